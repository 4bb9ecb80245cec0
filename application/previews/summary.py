"""The few sentences that open a preview. They must fit on the first screen of a phone."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from application.previews.consequences import Run
from application.subjects import PurseChange
from domain.core.action_labels import label_in_a_sentence
from domain.core.facts import Amount, Mention, Telling
from domain.core.rewinding import ActionDropped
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
    shown = list(parts[:most])
    if len(parts) > most:
        shown.append((_counted(len(parts) - most, f"more {noun}"),))
    commas = ["", *[", "] * (len(shown) - 2), " and "]
    return tuple(word for comma, part in zip(commas, shown, strict=False) for word in (comma, *part))


def _most_important(lines: list[Told], count: int) -> list[Told]:
    """In the order of the game. Of lines that weigh the same the earliest win, as they are nearest to the mistake."""
    by_type = combined().headlines | combined().preview_weights
    weights = [0 if line.type in combined().lesser else by_type.get(line.type, _ORDINARY) for line in lines]
    return [lines[place] for place in sorted(sorted(range(len(lines)), key=lambda place: -weights[place])[:count])]


def _successor(struck: Told, said: list[Told]) -> Told | None:
    """The line that takes a struck one's place, such as the new result of a battle."""
    alike = [line for line in said if (line.action, line.type) == (struck.action, struck.type)]
    return max(alike, key=lambda line: len(set(line.telling) & set(struck.telling)), default=None)


def _first_sentence(line: Told) -> Telling:
    """A line's first sentence gives its result, and the rest gives details."""
    return (*takewhile(lambda word: word != ". ", line.telling), ".") if ". " in line.telling else line.telling


def _unsure_result(struck: Told, extremes: dict[str, Effects]) -> Iterator[Telling]:
    found = {name: _successor(struck, effects.said) for name, effects in extremes.items()}
    results = {name: _first_sentence(line) for name, line in found.items() if line}
    if len(results) == len(extremes) and len(set(results.values())) == 1:
        results = {"lowest or the highest": results["lowest"]}
    yield from ((f"With the {name} new dice: ", *result) for name, result in results.items())


def _news(sure: Effects, extremes: dict[str, Effects]) -> Iterator[Telling]:
    headings = [line for line in sure.said if line.type in combined().ruling_headings and line.action is None]
    yield from [line.telling for line in headings] or sure.rolls[:1]
    said = [line for line in sure.said if line.type not in combined().ruling_formalities and line not in headings]
    struck = _most_important(sure.struck, MAX_NEWS)
    successors = {line: _successor(line, said) for line in struck}
    for line in (line for line in struck if not successors[line]):
        yield from _unsure_result(line, extremes)
    now = list(dict.fromkeys([*filter(None, successors.values()), *_most_important(said, MAX_NEWS)]))[:MAX_NEWS]
    yield from (("Now: " if struck else "", *line.telling) for line in now)
    yield from (("No longer so: ", *line.telling) for line in struck)
    if more := len(said) + len(sure.struck) - len(now) - len(struck):
        yield (f"{_counted(more, 'more line')} of the chronicle {'changes' if more == 1 else 'change'}.",)


def _purses(changes: list[PurseChange]) -> Iterator[Telling]:
    largest = sorted(changes, key=lambda change: -abs(change.now - change.was))
    parts = [(each.holder, " from ", Amount(each.was), " to ", Amount(each.now)) for each in largest]
    if parts:
        yield ("Purses change: ", *_joined(parts, MAX_PURSES, "purse"), ".")


def _whose(member: int | None) -> Telling:
    return (Mention("member", member), "'s") if member else ("the host's",)


def _falls(falls: list[ActionDropped]) -> Iterator[Telling]:
    first, *others = falls
    name = f" “{label_in_a_sentence(first.name)}”"
    if not others:
        yield ("One later action falls, ", *_whose(first.member), f"{name}: {first.why}")
        return
    players = [(f"{count:,} of ", *_whose(member)) for member, count in Counter(f.member for f in falls).most_common()]
    whose = _joined(players, MAX_PLAYERS, "member") if len(players) > 1 else ("all are ", *_whose(first.member))
    yield (f"{len(falls):,} later actions fall: ", *whose, ".")
    yield ("The first is ", *_whose(first.member), f"{name}: {first.why}")


def summary(sure: Effects, extremes: dict[str, Effects], run: Run) -> Iterator[Telling]:
    """`extremes` has what hangs on new dice, for their "lowest" and their "highest" faces."""
    unsure = Effects(*(max(pair, key=len) for pair in zip(*extremes.values(), strict=True)))
    yield from _news(sure, extremes)
    yield from _purses(sure.purses)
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
