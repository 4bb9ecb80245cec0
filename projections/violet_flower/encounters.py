"""The encounter tracker: who stands where, and what the fight is waiting for."""

from typing import Literal

from msgspec import Struct, json, structs

from domain.core.dice import Rolled
from domain.core.undoing import StruckRoll
from domain.violet_flower.base import listed
from domain.violet_flower.encounter.field import (
    Band,
    Blow,
    Encounter,
    EncounterId,
    Morale,
    Strike,
    Tally,
    Turn,
    is_awaited,
)
from domain.violet_flower.encounter.nerve import CAUSES
from domain.violet_flower.encounter.turns import Volley
from domain.violet_flower.fighters import Fighter
from domain.violet_flower.module import ExpeditionRules
from projections import tables
from projections.reading.listings import Id, Query
from projections.reading.reader import Reader
from projections.reading.rolls import Roll
from projections.violet_flower.heroes import Profile, profile_of

ROLLS_IN_A_TURN = 2_000

Step = Literal["foes", "shields", "morale", "orders", "close", "round", "end", "over"]


class TrackedBand(Struct, frozen=True):
    id: int
    name: str
    label: str
    hero: int | None
    leader: int | None
    turn: Turn | None
    initiative_roll: int | None
    ordered: bool
    busy: tuple[int, ...]
    morale: Morale
    strength: int
    strength_left: int
    awaited: bool
    # Why it must test morale now.
    shaken: list[str]
    # Hits on its shield-bearers that await an answer.
    blows: list[Blow]
    members: list[Profile]


class Tracker(Struct, frozen=True):
    id: int
    name: str
    year: int
    round: int
    turn: Turn | None
    ended: bool
    tallies: tuple[Tally, ...]
    # What comes next, for programs and in words.
    step: Step
    waiting_for: str
    bands: list[TrackedBand]
    strikes: list[Blow]
    last_strikes: list[Blow]


def _next_step(encounter: Encounter, bands: list[TrackedBand]) -> tuple[Step, str]:
    if encounter.ended:
        return "over", "nothing"
    if all(band.hero for band in bands):
        return "foes", "foes to be added"
    if struck := [blow.target_name for band in bands for blow in band.blows]:
        return "shields", f"{listed(struck)} to take a blow or give up a shield"
    if shaken := [band.label for band in bands if band.shaken]:
        return "morale", f"{listed(shaken)} to test morale"
    sides = {band.hero is None for band in bands if any(member.stands for member in band.members)}
    dying = any(member.condition == "dying" for band in bands for member in band.members)
    if len(sides) < 2 and not encounter.strikes and (False in sides or not dying):
        return "end", "a moderator to end the encounter"
    if waiting := [band.label for band in bands if band.awaited]:
        return "orders", f"orders for {listed(waiting)}"
    if encounter.turn:
        return "close", "a moderator to close the turn"
    return "round", f"round {encounter.round + 1} to begin"


def tracker_of(reader: Reader, encounter: Encounter) -> Tracker:
    bands = [] if encounter.ended else reader.owned(Band, encounter.id)
    fighters = reader.many(Fighter, (id for band in bands for id in band.members))

    def blows(strikes: tuple[Strike, ...]) -> list[Blow]:
        return [strike.between(fighters) for strike in strikes]

    def tracked(band: Band) -> TrackedBand:
        members = [fighters[id] for id in band.members]
        same = ("id", "name", "label", "hero", "leader", "turn", "initiative_roll", "ordered", "busy", "morale")
        return TrackedBand(
            **{field: getattr(band, field) for field in same},
            strength=band.strength,
            strength_left=sum(member.stands and member.fights for member in members),
            awaited=is_awaited(encounter, band, members),
            shaken=[CAUSES[trigger] for trigger in band.shaken],
            blows=[blow for blow in declared if blow.state == "held" and blow.target in band.members],
            members=[profile_of(ExpeditionRules.of(reader), member) for member in members],
        )

    declared = blows(encounter.strikes)
    field = list(map(tracked, bands))
    heading = (encounter.id, encounter.name, encounter.year, encounter.round, encounter.turn, encounter.ended)
    step, waiting_for = _next_step(encounter, field)
    return Tracker(*heading, encounter.tallies, step, waiting_for, field, declared, blows(encounter.last_strikes))


class EncounterQuery(Query):
    id: Id | None = None
    ended: bool | None = None


def encounters(reader: Reader, query: EncounterQuery) -> list[Tracker]:
    """Violet Flower's encounters, the latest first, each with its bands and what it is waiting for."""
    found = reader.all(Encounter, *([] if query.id is None else [tables.records.c.id == query.id]))
    wanted = query.slice(each for each in reversed(found) if query.ended in (None, each.ended))
    return [tracker_of(reader, each) for each in wanted]


class Attack(Blow, frozen=True):
    round: int = 0


class AttackQuery(Query):
    encounter: EncounterId
    round: Id | None = None


def attacks(reader: Reader, query: AttackQuery) -> list[Attack]:
    """Every attack of an encounter's finished turns, in order, each with the roll by which it can be disputed."""
    volleys = (each for each in reader.owned(Volley, query.encounter) if query.round in (None, each.round))
    return query.slice(Attack(**structs.asdict(blow), round=each.round) for each in volleys for blow in each.blows)


def damage_from(reader: Reader, attack: Roll) -> Rolled | None:
    """The damage of a hit. It comes in a later action if a shield was asked about, and never if one was given up."""
    c, swing = tables.rolls.c, attack.dice[0].key.removeprefix("attack/")
    standing = c.id.not_in(reader.as_of(None).select_kind(StruckRoll, tables.records.c.id))
    later = (c.place > attack.place, c.purpose.in_(("expedition_attack", "expedition_damage")), standing)
    rows = reader.rows(reader.select(tables.rolls).where(*later).order_by(c.place).limit(ROLLS_IN_A_TURN))
    rolls = (json.decode(row.body, type=Rolled) for row in rows)
    same = next((roll for roll in rolls if roll.dice[0].key.partition("/")[2] == swing), None)
    return same if same and same.purpose == "expedition_damage" else None
