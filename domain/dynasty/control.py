"""Who may act for whom. `player_for` is the one answer, for the rules and the pages alike.

A house's player is stored on the house, and plays every living member whom nobody else was given. After every action,
`settle_players` stores each character's player on their record, for lists to look up.

A co-player is an `Actor` whose `member` is the player and whose `by` is the co-player. Outside the rules,
`actor.person` is the member who is signed in.
"""

from typing import Literal

from msgspec import Struct

from domain.core.actions import Action
from domain.core.actors import Actor
from domain.core.facts import Mention
from domain.core.records import Records
from domain.core.refusals import Forbidden, require
from domain.core.state import ENGINE, State
from domain.dynasty import engine_2
from domain.dynasty.people import Character, Dynasty, house, who

FIGHTING_AGE = 10

Matter = Literal["person", "estate", "family", "house"]


class Party(Struct, frozen=True, array_like=True):
    """A character or a house, and the matter in which someone acts for them.

    person: the character's own life, such as a marriage or a duel.
    estate: their land, money and troops, in which a regent acts for a ward.
    family: a betrothal or a wardship, in which a parent speaks for a child whom nobody plays.
    house: the house itself, and then the id is the house's. No regent acts in this.
    """

    id: int
    matter: Matter = "person"

    @property
    def mention(self) -> Mention:
        return house(self.id) if self.matter == "house" else who(self.id)


def player_for(records: Records, party: Party, engine: int = ENGINE) -> int | None:
    """The member who may act for a party. None means that the moderators answer for it."""
    if engine < 3:
        return engine_2.player_for(records, party.id, party.matter)
    if party.matter == "house":
        dynasty = records.get(Dynasty, party.id)
        head = records.get(Character, dynasty.head) if dynasty and not dynasty.player else None
        return head.player if head else dynasty.player if dynasty else None
    person = records.get(Character, party.id)
    if person is None:
        return None
    if party.matter == "estate" and (regent := acting_regent(records, person)):
        return regent.player
    own = person.player
    if own is None and person.alive and person.dynasty:
        own = player_for(records, Party(person.dynasty, "house"))
    if own is None and party.matter == "family":
        parents = (parent for id in person.parents if (parent := records.get(Character, id)) and parent.alive)
        own = next((p.player for p in parents if p.player and person.dynasty in (None, p.dynasty)), None)
    return own


def may_be_regent(records: Records, dynasty: Dynasty, person: Character) -> bool:
    """Another player's character is a regent only if the house's player named them."""
    own = (None, player_for(records, Party(dynasty.id, "house")))
    return person.id == dynasty.nominated_regent or person.player in own


def acting_regent(records: Records, ward: Character, engine: int = ENGINE) -> Character | None:
    """The regent who acts in this character's place. If nobody plays the regent, the ward's own player acts."""
    dynasty = records.get(Dynasty, ward.dynasty)
    regent = records.get(Character, dynasty.regent) if dynasty and dynasty.head == ward.id else None
    if not (dynasty and regent and regent.player):
        return None
    return regent if engine < 3 or may_be_regent(records, dynasty, regent) else None


def speaks_for(state: State, actor: Actor, party: Party) -> bool:
    """Whether the actor may act for this party. Moderators may act for anyone."""
    return actor.moderates or (actor.member is not None and player_for(state, party, state.engine) == actor.member)


def player_of_house(state: State, dynasty: Dynasty) -> int | None:
    return player_for(state, Party(dynasty.id, "house"), state.engine)


def plays(actor: Actor, character: Character) -> bool:
    """A quicker `speaks_for` for a character's personal matters. It reads the player that is stored on their record."""
    return actor.moderates or (character.player is not None and character.player == actor.member)


def require_moderator(action: Action, actor: Actor, message: str, field: str) -> None:
    """Refuses an option of a player's action that only moderators may use, unless a moderator entered it for the
    player.
    """
    if not (actor.moderates or action.on_behalf_of):
        raise Forbidden("role", message, field)


def require_control(state: State, actor: Actor, id: int, field: str) -> Character:
    """Refuses unless the actor plays this character. The character may be dead or a captive."""
    character = state[Character][id]
    if not speaks_for(state, actor, Party(id)):
        hint = "" if character.player else " Nobody plays them, and a moderator can assign them to you."
        raise Forbidden("not_yours", f"{character.name} is not your character.{hint}", field)
    return character


def require_living(state: State, id: int, field: str) -> Character:
    character = state[Character][id]
    require(character.alive, "dead", f"{character.name} is dead.", field)
    return character


def require_fighting_age(state: State, id: int, field: str) -> None:
    person = state[Character][id]
    age = person.age_in(state.year)
    message = f"{person.name} is not yet {FIGHTING_AGE}. Choose someone older."
    require(age is None or age >= FIGHTING_AGE, "too_young", message, field)


def require_free(state: State, actor: Actor, id: int, field: str) -> Character:
    """Refuses unless the actor plays this character, and the character is alive and not a captive."""
    require_control(state, actor, id, field)
    character = require_living(state, id, field)
    message = f"{character.name} is a captive and cannot act. They must first be freed or escape."
    require(character.captor is None, "captive", message, field)
    return character


def require_authority(state: State, actor: Actor, id: int, field: str) -> Character:
    """Refuses unless the actor may manage this character's land and money. A regent does that in place of a ward."""
    character = require_living(state, id, field)
    if actor.moderates and any(dynasty.regent for dynasty in state[Dynasty].where("head", id)):
        return character
    regent = acting_regent(state, character, state.engine)
    if regent is None:
        return require_free(state, actor, id, field)
    if not plays(actor, regent):
        message = f"{regent.name} acts for {character.name} as regent. Only the regent's player can do this."
        raise Forbidden("regency", message, field)
    return character


def require_house(state: State, actor: Actor, id: int, field: str, regent_may: bool = True) -> Dynasty:
    dynasty = state[Dynasty][id]
    head = state[Character].get(dynasty.head) if regent_may else None
    regent = acting_regent(state, head, state.engine) if head else None
    if not (speaks_for(state, actor, Party(id, "house")) or (regent and plays(actor, regent))):
        message = f"House {dynasty.name} is not yours to direct. Ask its player or a moderator."
        raise Forbidden("not_yours", message, field)
    return dynasty


def require_voice(state: State, actor: Actor, field: str, *parties: Party) -> None:
    """Refuses unless the actor may act for at least one of these parties."""
    if not any(speaks_for(state, actor, party) for party in parties):
        names = " or ".join(dict.fromkeys(name_of(state, party) for party in parties))
        raise Forbidden("not_yours", f"You do not speak for {names}. Ask their player or a moderator.", field)


def name_of(state: State, party: Party) -> str:
    return f"House {state[Dynasty][party.id].name}" if party.matter == "house" else state[Character][party.id].name


def players_behind(state: State, id: int) -> tuple[int, ...]:
    """The members with a stake in a character: their player, and their house's."""
    character = state[Character][id]
    dynasty = state[Dynasty].get(character.dynasty)
    stakes = (character.player, dynasty and player_of_house(state, dynasty))
    return tuple(player for player in stakes if player)


def names_own_people(state: State, action: Action, member: int) -> bool:
    return any(
        (named.kind == Character.KIND and member in players_behind(state, named.id))
        or (named.kind == Dynasty.KIND and member == player_of_house(state, state[Dynasty][named.id]))
        or (named.kind == "member" and named.id == member)
        for named in action.named
    )
