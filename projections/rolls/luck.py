"""Dice as they fell, beside what fair dice would be expected to do."""

from collections import Counter, defaultdict
from math import sqrt
from statistics import NormalDist
from typing import Literal

from msgspec import Struct, json
from sqlalchemy import or_

from domain.core.dice import Die, Rolled
from domain.core.fields import MemberId
from projections import tables
from projections.reading.listings import Query
from projections.reading.reader import Reader

MAX_ROLLS = 20_000
MAX_BARS = 20
# Many players check several dice again and again. A higher threshold would often flag ordinary luck as unfair.
RARE = 0.001
# The chi-squared test is meaningless if fewer throws than this are expected for each bar.
ENOUGH = 5


class Bar(Struct, frozen=True):
    label: str
    count: int
    expected: float
    # Fair dice keep a bar between these about 19 times in 20.
    low: float
    high: float


class Spread(Struct, frozen=True):
    sides: int
    throws: int
    mean: float
    expected_mean: float
    # How often fair dice would look at least this uneven, by the chi-squared test.
    chance: float | None
    verdict: Literal["too_few", "ordinary", "unusual"]
    bars: list[Bar]


def _tail(statistic: float, freedom: int) -> float:
    """Wilson and Hilferty's cube-root approximation, which is ample for telling 1 in 1,000 from 1 in 10."""
    variance = 2 / (9 * freedom)
    return 1 - NormalDist(1 - variance, sqrt(variance)).cdf((statistic / freedom) ** (1 / 3))


def spread_of(sides: int, faces: list[int]) -> Spread:
    groups, throws = min(sides, MAX_BARS), len(faces)
    counts = Counter((face - 1) * groups // sides for face in faces)
    bars = []
    for group in range(groups):
        first, last = -(-group * sides // groups) + 1, -(-(group + 1) * sides // groups)
        share = (last - first + 1) / sides
        expected, leeway = throws * share, 1.96 * sqrt(throws * share * (1 - share))
        label = str(first) if first == last else f"{first}–{last}"
        bars.append(Bar(label, counts[group], expected, max(expected - leeway, 0), expected + leeway))
    means = (sum(faces) / throws, (sides + 1) / 2)
    if min(bar.expected for bar in bars) < ENOUGH:
        return Spread(sides, throws, *means, None, "too_few", bars)
    chance = _tail(sum((bar.count - bar.expected) ** 2 / bar.expected for bar in bars), groups - 1)
    return Spread(sides, throws, *means, chance, "unusual" if chance < RARE else "ordinary", bars)


class LuckQuery(Query):
    player: MemberId | None = None
    """Only the rolls of this player's characters, and their free rolls."""


def luck(reader: Reader, query: LuckQuery) -> list[Spread]:
    """How each kind of die has fallen in the latest 20,000 rolls, beside the spread of fair dice."""
    rolls, people, actions = tables.rolls.c, tables.characters.c, tables.actions.c
    wanted = reader.select(tables.rolls, rolls.body).where(rolls.year <= reader.year)
    if query.player:
        played = reader.select(tables.characters, people.id).where(people.player == query.player)
        asked = reader.select(tables.actions, actions.id).where(actions.name == "roll", actions.member == query.player)
        wanted = wanted.where(or_(rolls.character.in_(played), rolls.action.in_(asked)))
    rows = reader.rows(wanted.order_by(rolls.id.desc()).limit(MAX_ROLLS))
    # A set, because a redone action records the same die again.
    dice: set[Die] = {die for row in rows for die in json.decode(row.body, type=Rolled).dice if die.sides > 1}
    faces = defaultdict(list)
    for die in dice:
        faces[die.sides].append(die.value)
    most_thrown = sorted(faces, key=lambda sides: (-len(faces[sides]), sides))
    return [spread_of(sides, faces[sides]) for sides in query.slice(most_thrown)]
