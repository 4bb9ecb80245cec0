"""The records of a fight."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Struct, structs

from domain.core.actors import Actor
from domain.core.dice import Modifier
from domain.core.facts import Mention, PlainTelling, Prose, Telling
from domain.core.fields import Ref
from domain.core.records import Record, record
from domain.core.refusals import Forbidden, require
from domain.core.state import State
from domain.violet_flower.control import require_command
from domain.violet_flower.fighters import Fighter, the_hero

# Heroes who make their initiative act first, then every foe, then the other heroes.
Turn = Literal["first", "foes", "last"]
TURNS: tuple[Turn, ...] = ("first", "foes", "last")
Trigger = Literal["half_strength", "quarter_strength", "leader_lost", "ambushed", "horror", "friends_broke"]
Morale = Literal["holds", "organised_retreat", "disorganised_retreat"]
# A held strike has hit, and waits to hear whether a shield will be given up for it.
StrikeState = Literal["declared", "held", "missed", "shielded", "landed", "felled", "needless"]


class Strike(Struct, frozen=True, omit_defaults=True):
    attacker: int
    target: int
    # Which of the attacker's strikes this round it is.
    swing: int = 0
    modifiers: tuple[Modifier, ...] = ()
    state: StrikeState = "declared"
    damage: int = 0
    roll: int | None = None

    def between(self, fighters: Mapping[int, Fighter]) -> "Blow":
        attacker, target = fighters[self.attacker], fighters[self.target]
        return Blow(**structs.asdict(self), attacker_name=attacker.name, target_name=target.name)


class Blow(Strike, frozen=True, omit_defaults=False):
    """A strike with its names, since a foe's record goes when its encounter ends."""

    attacker_name: str = ""
    target_name: str = ""


class Tally(Struct, frozen=True):
    """How a band came out of an encounter."""

    name: Prose
    hero: int | None
    came: int
    dead: int
    withdrew: int
    surrendered: int
    morale: Morale


@record("encounter", watched=("round",), tally=True)
class Encounter(Record, frozen=True, omit_defaults=True):
    name: str
    year: int
    round: int = 0
    # None between rounds.
    turn: Turn | None = None
    # The strikes of this turn, and those of the last turn that had any.
    strikes: tuple[Strike, ...] = ()
    last_strikes: tuple[Strike, ...] = ()
    ended: bool = False
    tallies: tuple[Tally, ...] = ()

    @property
    def still_open(self) -> bool:
        return not self.ended


@record("band", watched=(), tally=True, part_of="encounter")
class Band(Record, frozen=True, omit_defaults=True):
    """Those who act on one order and share one morale: a hero with their followers, or a group of foes."""

    encounter: int
    name: str
    members: tuple[int, ...]
    # Its fighting strength when it entered the fight.
    strength: int
    hero: int | None = None
    leader: int | None = None
    horrific: bool = False
    turn: Turn | None = None
    initiative_roll: int | None = None
    ordered: bool = False
    # Those who have spent this round on something other than attacking.
    busy: tuple[int, ...] = ()
    morale: Morale = "holds"
    # The reasons why it must test morale now, and all the reasons that it has had so far.
    shaken: tuple[Trigger, ...] = ()
    suffered: tuple[Trigger, ...] = ()

    @property
    def owner(self) -> int:
        return self.encounter

    @property
    def title(self) -> str:
        return self.label

    @property
    def label(self) -> str:
        return f"{self.name}'s entourage" if self.hero else self.name

    @property
    def former_names(self) -> tuple[str, ...]:
        """Lets users pick a band by its hero's name alone."""
        return (self.name,)

    @property
    def called(self) -> PlainTelling:
        return (the_hero(self.hero), "'s entourage") if self.hero else (self.name,)

    def opposes(self, other: "Band") -> bool:
        return self.encounter == other.encounter and (self.hero is None) != (other.hero is None)


EncounterId = Annotated[int, Ref("encounter")]
BandId = Annotated[int, Ref("band")]


def in_the(encounter: int | None) -> Telling:
    """The start of each chronicle line about a fight. The fight's page finds its lines by this mention."""
    return (Mention(Encounter.KIND, encounter), ": ") if encounter else ()


def bands_in(state: State, encounter: int) -> list[Band]:
    return state[Band].where("encounter", encounter)


def members_of(state: State, band: Band) -> list[Fighter]:
    return [state[Fighter][id] for id in band.members]


def standing(state: State, band: Band) -> list[Fighter]:
    return [member for member in members_of(state, band) if member.stands]


def encounter_of(state: State, fighter: Fighter) -> Encounter | None:
    band = state[Band].get(fighter.band)
    return state[Encounter][band.encounter] if band else None


def is_awaited(encounter: Encounter, band: Band, members: list[Fighter]) -> bool:
    its_turn = encounter.turn is not None and band.turn == encounter.turn
    return its_turn and not band.ordered and any(each.stands and each.id not in band.busy for each in members)


def awaited(state: State, id: int) -> list[Band]:
    """The bands whose orders this turn still lacks."""
    return [band for band in bands_in(state, id) if is_awaited(state[Encounter][id], band, members_of(state, band))]


def require_band(state: State, actor: Actor, id: int, field: str = "band") -> Band:
    band = state[Band][id]
    if band.hero:
        require_command(state, actor, band.hero, field)
    elif not actor.moderates:
        raise Forbidden("not_yours", f"Only a moderator commands {band.name}.", field)
    return band


def require_open(state: State, id: int) -> Encounter:
    encounter = state[Encounter][id]
    require(not encounter.ended, "ended", f"{encounter.name} is over.", "encounter")
    return encounter


def require_no_strikes(encounter: Encounter) -> None:
    require(not encounter.strikes, "strikes_declared", "Attacks have been declared. Finish this turn first.")


def require_lull(state: State, fighter: Fighter) -> None:
    """Refuses a change of gear while attacks have been declared and their damage has not been rolled."""
    if encounter := encounter_of(state, fighter):
        require_no_strikes(encounter)


def require_unengaged(state: State, fighter: Fighter) -> None:
    """Like `require_lull`, but only for attacks that involve the fighter's own band.

    Otherwise an ally could stop a player from changing gear by giving orders first.
    """
    encounter = encounter_of(state, fighter)
    engaged = (id for strike in (encounter.strikes if encounter else ()) for id in (strike.attacker, strike.target))
    if state.engine < 3 or any(state[Fighter][id].band == fighter.band for id in engaged):
        require_lull(state, fighter)


def require_no_held_blow(state: State, encounter: Encounter) -> None:
    for strike in encounter.strikes:
        name = state[Fighter][strike.target].name
        require(strike.state != "held", "blow_held", f"{name} must first take a blow or give up a shield.")


def require_settled(state: State, encounter: Encounter) -> None:
    """Refuses while a shield or a morale test is still waiting for an answer."""
    require_no_held_blow(state, encounter)
    for band in bands_in(state, encounter.id):
        require(not band.shaken, "morale_due", f"{band.label} must test morale first.")


def question_before_deaths(state: State, id: int) -> str | None:
    """The question to ask before leaving a finished round, if that would kill heroes who were not helped in time."""
    encounter = state[Encounter][id]
    everyone = (member for band in bands_in(state, id) for member in members_of(state, band))
    names = " and ".join(each.name for each in everyone if each.dies_after_round == encounter.round)
    return f"Nobody helped {names} in time. Let {names} die?" if names and not encounter.turn else None
