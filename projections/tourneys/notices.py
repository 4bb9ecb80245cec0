"""Tourneys that are open to entry, or wait to be run."""

from collections.abc import Iterator

from domain.core.facts import Mention
from domain.dynasty.people import Character
from domain.tourneys.tourneys import Tourney, can_appear, tourney
from projections.reading.lookups import played, played_by, player_for
from projections.reading.notice import Notice, grave, see, take
from projections.reading.reader import Reader


def _live(reader: Reader) -> list[Tourney]:
    return [held for held in reader.all(Tourney) if held.live]


def _to_run(reader: Reader) -> Iterator[Notice]:
    for held in _live(reader):
        due, able = len(held.columns), sum(map(can_appear, reader.many(Character, held.entrants).values()))
        if held.status == "open" and able < 2:
            continue
        state = f"has {able} entrants" if held.status == "open" else f"waits for round {due}"
        answers = (
            take("Run it all", "run_tourney", tourney=held.id, round=due),
            take("Run one round", "run_tourney", tourney=held.id, round=due, through="one_round"),
            see("See it", f"/tourneys/{held.id}"),
        )
        to = (player_for(reader, held.host),)
        yield Notice(f"{held.name} {state}.", answers, to, tourney(held.id), f"tourney {held.id}, round {due}")


def tourneys(reader: Reader) -> Iterator[Notice]:
    for held in (held for held in _live(reader) if held.status == "open"):
        entered = {person.player for person in reader.many(Character, (held.host, *held.entrants)).values()}
        if others := tuple(dict.fromkeys(p.player for p in played(reader) if p.player not in entered)):
            prize = f", for a prize of {reader.rules.words.money(held.prize)}" if held.prize else ""
            answers = (see("Enter", f"/tourneys/{held.id}"),)
            yield Notice(f"The lists of {held.name} are open{prize}.", answers, others, tourney(held.id))
    yield from _to_run(reader)


def tourneys_with_no_host_to_run_them(reader: Reader) -> Iterator[Notice]:
    for held in (held for held in _live(reader) if not reader.one(Character, held.host).alive):
        answers = (grave(take("Call it off", "cancel_tourney", tourney=held.id)),)
        yield Notice(f"The host of {held.name} is dead, and no heir has taken over.", answers, about=tourney(held.id))
    for due in (due for due in _to_run(reader) if not any(due.to)):
        yield Notice(due.text, due.answers, about=due.about, key=due.key)


def own_tourneys(reader: Reader) -> Iterator[Mention]:
    """Makes a host's tourneys news to them, so that they hear of each entry."""
    hosted = reader.owned(Tourney, *(person.id for person in played_by(reader, reader.viewer.member)))
    return (tourney(held.id) for held in hosted if held.status == "open")
