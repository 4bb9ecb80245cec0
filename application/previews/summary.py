"""The few sentences that open a preview. They must fit on the first screen of a phone."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from application.previews.consequences import PurseChange, Run
from domain.core.facts import Mention, Telling
from domain.core.rewinding import ActionDropped
from domain.core.words import Words
from domain.realm.treasury import purse_of
from projections.reading.subjects import combined
from projections.reading.told import Told

MAX_NEWS, MAX_PURSES, MAX_PLAYERS = 2, 3, 4
# The weight of a line to which its subject gives none.
_ORDINARY = 10


class Effects(NamedTuple):
    """What a ruling would do, whichever way any new dice fall or for one way."""

    said: list[Told]
    struck: list[Told]
    rolls: list[Telling]
    purses: list[PurseChange]
    falls: list[ActionDropped]
    new_dice: list[Telling]


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _joined(parts: Sequence[Telling], most: int, noun: str) -> Telling:
    shown = [*parts[:most], *[(_counted(len(parts) - most, f"more {noun}"),)] * (len(parts) > most)]
    commas = ["", *[", "] * (len(shown) - 2), " and "]
    return tuple(word for comma, part in zip(commas, shown, strict=False) for word in (comma, *part))


def _weightiest(lines: list[Told], count: int) -> list[Told]:
    """In the order of the game. Of lines that weigh the same the earliest win, as they are nearest to the mistake."""
    by_type = combined().headlines | combined().preview_weights
    weights = [0 if line.type in combined().lesser else by_type.get(line.type, _ORDINARY) for line in lines]
    return [lines[place] for place in sorted(sorted(range(len(lines)), key=lambda place: -weights[place])[:count])]


def _news(sure: Effects) -> Iterator[Telling]:
    headings = [line for line in sure.said if line.type in combined().ruling_headings and line.action is None]
    yield from [line.telling for line in headings] or sure.rolls[:1]
    said = [line for line in sure.said if line.type not in combined().ruling_formalities and line not in headings]
    chosen = {"No longer so: ": _weightiest(sure.struck, MAX_NEWS)}
    chosen["Now: " if sure.struck else ""] = _weightiest(said, MAX_NEWS)
    yield from ((label, *line.telling) for label, lines in chosen.items() for line in lines)
    if more := len(said) + len(sure.struck) - sum(map(len, chosen.values())):
        yield (f"{_counted(more, 'more line')} of the chronicle {'changes' if more == 1 else 'change'}.",)


def _purses(changes: list[PurseChange], words: Words) -> Iterator[Telling]:
    largest = sorted(changes, key=lambda change: -abs(change.now - change.was))
    parts = [(purse_of(each.holder), f" from {words.money(each.was)} to {words.money(each.now)}") for each in largest]
    if parts:
        yield ("Purses change: ", *_joined(parts, MAX_PURSES, "purse"), ".")


def _whose(member: int | None) -> Telling:
    return (Mention("member", member), "'s") if member else ("the host's",)


def _falls(falls: list[ActionDropped]) -> Iterator[Telling]:
    first, *others = falls
    name = f" “{first.name.replace('_', ' ')}”"
    if not others:
        yield ("One later action falls, ", *_whose(first.member), f"{name}: {first.why}")
        return
    players = [(f"{count:,} of ", *_whose(member)) for member, count in Counter(f.member for f in falls).most_common()]
    whose = _joined(players, MAX_PLAYERS, "member") if len(players) > 1 else ("all are ", *_whose(first.member))
    yield (f"{len(falls):,} later actions fall: ", *whose, ".")
    yield ("The first is ", *_whose(first.member), f"{name}: {first.why}")


def summary(sure: Effects, unsure: Effects, run: Run, words: Words) -> Iterator[Telling]:
    """`unsure` is what hangs on new dice."""
    yield from _news(sure)
    yield from _purses(sure.purses, words)
    if sure.falls:
        yield from _falls(sure.falls)
    elif run.revisited and not (run.stops_at or unsure.falls):
        yield (
            "No later action falls, unless it is one that is sealed from you."
            if run.hides
            else "No later action falls.",
        )
    if dice := len(sure.new_dice):
        falling = f" Up to {_counted(len(unsure.falls), 'more action')} may fall." if unsure.falls else ""
        yield (f"{_counted(dice, 'roll')} will need new dice, so not all of the outcome is known yet.{falling}",)
    elif any(unsure):
        yield ("Some of the outcome hangs on new dice.",)
