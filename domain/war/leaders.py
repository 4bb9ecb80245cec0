"""The named characters of an army: its commander, and those who ride with it."""

from collections.abc import Iterable, Iterator

from domain.core.actions import Action, action
from domain.core.actors import Actor
from domain.core.editing import Edits, Input, VisibleRecords, edits, record_in
from domain.core.facts import Fact, Telling, fact
from domain.core.fields import CharacterId
from domain.core.records import Record, record
from domain.core.refusals import Refused, require
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.consent import HeldAction, NeedsConsent, OfferEnded, Particulars
from domain.dynasty.control import (
    Party,
    plays,
    require_authority,
    require_fighting_age,
    require_free,
    require_living,
    speaks_for,
)
from domain.dynasty.people import Character, who
from domain.dynasty.players import changed_player
from domain.realm.grants import require_fit_to_hold
from domain.war.armies import Army, ArmyId, ArmyLed, mention_army
from domain.war.battles import battle_of
from domain.war.loyalty import opposes, rides_with_an_enemy
from domain.war.wars import hostile, player_of


@record("wound")
class Wound(Record, frozen=True):
    """A character's wound from a battle. Its id is the character's id."""

    healed: int


@fact("wounded_in_battle")
class WoundedInBattle(Fact, frozen=True):
    character: int
    healed: int
    roll: int

    def apply(self, state: State) -> None:
        state[Wound].put(Wound(self.character, self.healed))

    def tell(self) -> Telling:
        return (who(self.character), f" was carried wounded from the field, and cannot ride until {self.healed}.")


@fact("rider_left")
class RiderLeft(Fact, frozen=True):
    """This fact only adds a line to the chronicle. An `ArmyLed` records who remains with the army."""

    army: int
    character: int
    led: bool

    def tell(self) -> Telling:
        return (who(self.character), " no longer leads " if self.led else " left ", mention_army(self.army), ".")


def riding_with(armies: Iterable[Army], id: int) -> Army | None:
    return next((army for army in armies if id in army.named), None)


def require_unengaged(state: State, army: Army, field: str) -> None:
    if battle := battle_of(state, army):
        raise Refused("in_battle", f"{army.name} must first fight the {battle.name}.", field)


def require_fit_to_ride(state: State, id: int, field: str) -> None:
    person, wound = require_living(state, id, field), state[Wound].get(id)
    require(person.captor is None, "captive", f"{person.name} is a captive.", field)
    require_fit_to_hold(state, id, field)
    require_fighting_age(state, id, field)
    if wound and wound.healed > state.year:
        raise Refused("wounded", f"{person.name} is wounded until {wound.healed}. Choose someone else, or wait.", field)


def require_spare(state: State, id: int, field: str) -> None:
    require_fit_to_ride(state, id, field)
    if army := riding_with(state[Army], id):
        message = f"{state[Character][id].name} is with {army.name}. They must leave that army first."
        raise Refused("in_the_field", message, field)


def require_loyal(state: State, id: int, lord: int, field: str) -> None:
    one, other = (state[Character][each].name for each in (id, lord))
    require(not hostile(state, id, lord), "enemy", f"{one} is at war with {other}.", field)
    divided = opposes(state, id, lord) or rides_with_an_enemy(state, id, lord)
    message = f"The player of {one} fights against {other} with another character. No player may be on both sides."
    require(not divided, "both_sides", message, field)


def require_able_to_lead(state: State, actor: Actor, id: int, lord: int) -> None:
    """Refuses a commander from outside the army who is not free to join it, or who is on an enemy's side."""
    require_free(state, actor, id, "commander")
    require_spare(state, id, "commander")
    require_loyal(state, id, lord, "commander")


def is_spare(state: State, id: int) -> bool:
    try:
        require_spare(state, id, "")
    except Refused:
        return False
    return True


def require_orders(state: State, actor: Actor, id: int, field: str) -> Army:
    """An army takes orders from its lord, its lord's regent or its commander."""
    army = state[Army][id]
    if not (actor.moderates or (army.commander and plays(actor, state[Character][army.commander]))):
        require_authority(state, actor, army.lord, field)
    return army


def require_lordship(state: State, actor: Actor, id: int, field: str) -> Army:
    army = state[Army][id]
    if not actor.moderates:
        require_authority(state, actor, army.lord, field)
    return army


def dismount(scene: Scene, army: Army, gone: set[int], cause: int | None = None) -> None:
    commander = None if army.commander in gone else army.commander
    scene.record(ArmyLed(army.id, commander, tuple(id for id in army.companions if id not in gone)), cause)


def tell_of_leaving(scene: Scene, army: Army, id: int) -> None:
    scene.record(RiderLeft(army.id, id, id == army.commander))


def _fallen(state: State, id: int) -> bool:
    person, wound = state[Character][id], state[Wound].get(id)
    return not person.alive or person.captor is not None or bool(wound and wound.healed > state.year)


def _must_leave(state: State, id: int, lord: int, handed_over: set[int]) -> bool:
    # If the rider or the lord has a new player, the two players have never agreed to ride together.
    strangers = not handed_over.isdisjoint((id, lord)) and player_of(state, id) not in (None, player_of(state, lord))
    return _fallen(state, id) or strangers or opposes(state, id, lord) or rides_with_an_enemy(state, id, lord)


def settle_riders(scene: Scene) -> None:
    """Removes from each army the riders who are dead, captive or wounded, or whose player is at war with its lord."""
    state, people = scene.state, scene.state[Character]
    handed_over = changed_player(state) if state.engine >= 3 and state[Army] else set()
    # Find them all before removing any, so that a player with riders on both sides loses them on both.
    leaving = [
        (army, [id for id in army.named if _must_leave(state, id, army.lord, handed_over)]) for army in state[Army]
    ]
    for army, gone in leaving:
        for id in gone:
            # A death, capture or wound has its own line. Add another only for a commander from outside the lord's
            # house.
            if not _fallen(state, id) or (id == army.commander and people[id].dynasty != people[army.lord].dynasty):
                tell_of_leaving(scene, army, id)
        if gone:
            dismount(scene, army, set(gone))


@action("give_command", "player")
class GiveCommand(Action):
    """Put an army under one of your characters, or anyone who rides with it or has asked to. They may then march it.

    The commander's player can also split the army and give battle.
    """

    AFFECTS = ("right", "offer")
    EDITS = edits("army", Army, "commander")
    PHRASE = "Put {army} under the command of {commander}"

    army: ArmyId
    commander: CharacterId

    def _request_to_ride(self, state: State) -> HeldAction | None:
        wanted = (RideWith.NAME, {"character": self.commander, "army": self.army})
        return next((offer for offer in state[HeldAction] if (offer.action, offer.input) == wanted), None)

    def check(self, state: State, actor: Actor) -> None:
        army = require_lordship(state, actor, self.army, "army")
        message = "Nothing would change. Choose a different commander for this army."
        require(self.commander != army.commander, "no_change", message, "commander")
        if self.commander in army.companions:
            return
        if request := self._request_to_ride(state):
            request.require_possible(state)
        else:
            require_able_to_lead(state, actor, self.commander, army.lord)
        if not actor.moderates:
            require_unengaged(state, army, "army")

    def decide(self, scene: Scene) -> None:
        if request := self._request_to_ride(scene.state):
            scene.record(OfferEnded(request, "accepted"))
        companions = tuple(id for id in scene.state[Army][self.army].named if id != self.commander)
        scene.record(ArmyLed(self.army, self.commander, companions, self.commander))


def _current_army(records: VisibleRecords, given: Input) -> Input:
    person = record_in(records, Character, given.get("character"))
    if person is None:
        return {}
    army = riding_with(records.all(Army), person.id)
    return {"character": person.id, "army": army.id if army else None}


@action("ride_with", "player", label="Ride with an army")
class RideWith(NeedsConsent):
    """Have a character join an army and share its dangers, if its lord accepts. With no army, they leave theirs.

    The lord of an army may also send away anyone who rides with it.

    If the lord or a rider changes player, a rider who now has a different player from the lord leaves.
    """

    AFFECTS = ("offer", "right")
    EDITS = Edits(_current_army)
    PHRASE = "Change the army that {character} rides with[ to {army}]"

    character: CharacterId
    army: ArmyId | None = None
    """Leave empty to leave the army that they ride with."""

    def check(self, state: State, actor: Actor) -> None:
        if self.army:
            self._check_joining(state, actor, state[Army][self.army])
            return
        army = riding_with(state[Army], self.character)
        if army and state.engine >= 3 and not speaks_for(state, actor, Party(self.character)):
            require_lordship(state, actor, army.id, "character")
        else:
            require_free(state, actor, self.character, "character")
        require(army, "no_change", f"{state[Character][self.character].name} is with no army.", "character")
        if army and not actor.moderates:
            require_unengaged(state, army, "character")

    def _check_joining(self, state: State, actor: Actor, army: Army) -> None:
        require_free(state, actor, self.character, "character")
        require_spare(state, self.character, "character")
        require_loyal(state, self.character, army.lord, "army")
        # Otherwise a player could bring a better commander to any waiting battle.
        if state.engine >= 3 and not actor.moderates:
            require_unengaged(state, army, "army")

    def maker(self, state: State, actor: Actor) -> Party:
        return Party(self.character)

    def consents(self, state: State, actor: Actor) -> Iterator[Party]:
        if self.army:
            yield Party(state[Army][self.army].lord, "estate")

    def in_words(self, maker: Party, particulars: Particulars) -> Telling:
        asks = (who(self.character), " asks to ride with ", mention_army(self.army or 0))
        return (*asks, ". A companion gives it no orders, and its lord can send them away.")

    def carry_out(self, scene: Scene, actor: Actor) -> None:
        if army := scene.state[Army].get(self.army):
            scene.record(ArmyLed(army.id, army.commander, (*army.companions, self.character), self.character))
        elif army := riding_with(scene.state[Army], self.character):
            tell_of_leaving(scene, army, self.character)
            dismount(scene, army, {self.character})
