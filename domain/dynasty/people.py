"""The records that every other subject builds on: a character and a house."""

import re
from typing import Literal

from domain.core.dice import Modifier
from domain.core.facts import Mention
from domain.core.records import Record, record
from domain.core.state import State

Sex = Literal["F", "M"]
CharacterRole = Literal["main", "auxiliary"]
Law = Literal["male_preference", "absolute", "male_only", "ultimogeniture", "seniority", "appointment"]
Seat = Literal["held", "vacant", "extinct"]
Bonuses = dict[str, tuple[Modifier, ...]]
"""What is added to rolls, by the key of the roll or the table."""

DEFAULT_LAW: Law = "male_preference"
# How a cause of death begins if it can follow the word “died”, as in “of a fever” or “defending the ford”.
_FOLLOWS_DIED = re.compile(
    r"(?:of|in|by|at|on|from|under|after|before|during|while|when|with|without|for|through|near|far|as|among)\b"
    r"|(?:alone|young)\b|[a-z]+ly\b|[a-z]+ing \w"
)


def after_died(cause: str) -> str:
    """A cause of death as it follows the word “died”. A bare one, such as “a fall from a horse”, goes in brackets."""
    return cause if _FOLLOWS_DIED.match(cause) else f"({cause})"


@record("character", watched=("alive", "captor"))
class Character(Record, frozen=True, omit_defaults=True):
    name: str
    sex: Sex | None
    born: int | None
    alive: bool = True
    # None for the living, and for the dead whose year is unknown.
    died: int | None = None
    dynasty: int | None = None
    father: int | None = None
    mother: int | None = None
    adopter: int | None = None
    spouses: tuple[int, ...] = ()
    marriages: tuple[int, ...] = ()
    heir: int | None = None
    # The member who plays them. That is the house's player, unless they were given to someone else.
    player: int | None = None
    # The action that last gave them to another player.
    player_since: int | None = None
    role: CharacterRole = "auxiliary"
    skills: dict[str, int] = {}
    # "wed" is a newcomer whom the matchmaker brought in.
    origin: Literal["born", "imported", "created", "wed"] = "born"
    # False for an auxiliary whom a player made up and no moderator has approved.
    approved: bool = True
    legitimate: bool = True
    barren: bool = False
    defect: bool = False
    exempt: bool = False
    spared_childhood: bool = False
    captor: int | None = None
    betrothed: int | None = None
    # The house that their betrothal names for the children.
    betrothed_house: int | None = None
    # The order that they are sworn to. It bars them from inheriting and from marrying.
    vow: str | None = None
    disinherited: bool = False
    abdicated: bool = False
    ref: str | None = None
    former_names: tuple[str, ...] = ()
    birth_roll: int | None = None
    death_roll: int | None = None
    barren_roll: int | None = None
    # The latest ruling that brought them back to life.
    revived: int | None = None
    cause_of_death: str | None = None
    # Their place among their siblings, from 1. It decides where birth years are the same or unknown.
    birth_order: int | None = None
    # What the assets of their house add to their rolls.
    bonuses: Bonuses = {}

    def age_in(self, year: int) -> int | None:
        return None if self.born is None else year - self.born

    def skill(self, name: str) -> int:
        return self.skills.get(name, 0)

    @property
    def identity(self) -> tuple[object, ...]:
        return self.ref, self.mother, self.spouses[:1]

    @property
    def parents(self) -> tuple[int, ...]:
        return tuple(parent for parent in (self.adopter, self.father, self.mother) if parent)

    @property
    def how_died(self) -> str:
        return after_died(self.cause_of_death) if self.cause_of_death else ""

    @property
    def barred(self) -> bool:
        return self.disinherited or self.abdicated or self.vow is not None

    @property
    def may_inherit(self) -> bool:
        return self.alive and self.approved and self.legitimate and not self.barred

    @property
    def living_in(self) -> int | None:
        """Their house, if they are alive and approved. A house with no such member is extinct."""
        return self.dynasty if self.alive and self.approved else None


@record("dynasty", watched=())
class Dynasty(Record, frozen=True, omit_defaults=True):
    name: str
    founded: int
    law: Law = DEFAULT_LAW
    seat: Seat = "vacant"
    head: int | None = None
    reign: int | None = None
    regent: int | None = None
    nominated_regent: int | None = None
    player: int | None = None
    exempt: bool = False
    cadet_of: int | None = None
    sons_names: tuple[str, ...] = ()
    daughters_names: tuple[str, ...] = ()
    former_names: tuple[str, ...] = ()


def who(id: int) -> Mention:
    return Mention(Character.KIND, id)


def house(id: int) -> Mention:
    return Mention(Dynasty.KIND, id)


def member(id: int) -> Mention:
    return Mention("member", id)


def all_alive(state: State, *ids: int) -> bool:
    return all(state[Character][id].alive for id in ids)
