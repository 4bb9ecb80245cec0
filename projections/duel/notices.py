"""Turns to fight, and duels that need a moderator. A challenge is an offer, and is told with the others."""

from collections.abc import Iterator

from domain.core.facts import Mention
from domain.duel.duels import Duel
from domain.dynasty.people import Character
from projections.reading.namesakes import called
from projections.reading.notice import Answer, Notice, grave, see, take
from projections.reading.reader import Reader


def see_the_duel(duel: Duel) -> list[Answer]:
    return [see("See the duel", f"/duels/{duel.id}")]


def _due(reader: Reader) -> Iterator[tuple[Duel, list[Character]]]:
    """Each duel that is being fought, with the fighters who have yet to agree to its next round."""
    for duel in reader.all(Duel):
        if duel.status == "fighting":
            yield duel, [reader.one(Character, id) for id in duel.pair if id not in duel.ready]


def _answers(duel: Duel, fighter: Character) -> tuple[Answer, ...]:
    own = {"duel": duel.id, "fighter": fighter.id}
    fight = take("Fight", "fight_round", round=len(duel.rounds) + 1, **own)
    return fight, grave(take("Yield", "yield_duel", **own)), grave(take("Break off", "stop_duel", **own))


def _round(reader: Reader, duel: Duel, due: list[Character]) -> str:
    health = " and ".join(f"{called(reader, f.character)} has {f.health}" for f in duel.fighters)
    awaited = " and ".join(called(reader, person.id) for person in due)
    return f"Round {len(duel.rounds) + 1} of the duel waits on {awaited}. {health} health."


def rounds(reader: Reader) -> Iterator[Notice]:
    for duel, due in _due(reader):
        text, key = _round(reader, duel, due), f"duel {duel.id}, round {len(duel.rounds) + 1}"
        for fighter in due:
            answers = (*_answers(duel, fighter), *see_the_duel(duel))
            yield Notice(text, answers, (fighter.player,), Mention(Duel.KIND, duel.id), key)


def duels_that_need_a_moderator(reader: Reader) -> Iterator[Notice]:
    for duel in reader.all(Duel):
        if duel.waiting and not duel.approved and reader.one(Character, duel.opponent).player:
            review = (see("Review", f"/duels/{duel.id}"), take("Allow it", "approve_duel", duel=duel.id))
            sides = f"{called(reader, duel.challenger)} against {called(reader, duel.opponent)}"
            yield Notice(f"The duel of {sides} has an auxiliary in it.", review, key=f"allow duel {duel.id}")
    for duel, due in _due(reader):
        if unplayed := next((person for person in due if person.player is None), None):
            text = f"A duel waits on {called(reader, unplayed.id)}, whom nobody plays."
            key = f"duel {duel.id}, round {len(duel.rounds)}, for {unplayed.id}"
            answers = (see("Answer", f"/duels/{duel.id}"), *_answers(duel, unplayed)[:2])
            yield Notice(text, answers, about=Mention(Duel.KIND, duel.id), key=key)
