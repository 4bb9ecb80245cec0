"""Beginning and ending a duel. Nobody fights without consent, and either may stop between rounds."""

from typing import ClassVar

from domain.core.actions import Action, Ruling, Way, action
from domain.core.actors import Actor
from domain.core.fields import CharacterId, Line
from domain.core.held_dice import id_for
from domain.core.limits import yearly
from domain.core.refusals import Forbidden, require
from domain.core.scene import Scene
from domain.core.state import State
from domain.duel.blows import Duellist, Terms, armed
from domain.duel.duels import Duel, DuelApproved, DuelBegan, DuelEnded, DuelId, DuelOffered, live_duels
from domain.duel.module import DuelRules
from domain.dynasty.control import players_behind, require_control, require_fighting_age, require_free, require_living
from domain.dynasty.offers import WAITING_OFFERS, Accepts
from domain.dynasty.people import Character
from domain.intrigue.items import Item, ItemId, Use, best, require_item


class Arming(Action):
    weapon: ItemId | None = None
    """By default the best that the fighter owns."""
    armour: ItemId | None = None
    """By default the best that the fighter owns."""

    def check_gear(self, state: State, fighter: int) -> None:
        if self.weapon:
            require_item(state, self.weapon, {fighter}, "weapon", "weapon")
        if self.armour:
            require_item(state, self.armour, {fighter}, "armour", "armour")


def _fighter(state: State, id: int, terms: Terms, weapon: int | None, armour: int | None) -> Duellist:
    owned = state[Item].where("holder", id)

    def chosen(wanted: int | None, use: Use) -> Item | None:
        return next((item for item in owned if item.id == wanted), None) or best(owned, use)

    return armed(state.rules, state[Character][id], terms, chosen(weapon, "weapon"), chosen(armour, "armour"))


@action("challenge", "player", label="Issue a challenge")
class Challenge(Arming):
    """Challenge a character to a duel. It begins when their player accepts.

    Both fighters must be at least 10, and an auxiliary needs a moderator's approval. In the steppe game, health is 20
    plus half of Survival. Attack is your weapon plus Melee, and defence is your armour plus Melee. Under the house rule
    of mercy, a fighter at 0 health becomes the other's captive instead of dying.

    The duel keeps the house rules that were in force at the challenge. Health is fresh in each duel, and damage is
    never below 0. Under the house rule of mercy, nobody wins if both fall.
    """

    AFFECTS = ("offer",)
    LIMITS = (WAITING_OFFERS, yearly(100, "challenges", "challenge"))
    SLASH_COMMAND = "challenge"
    LABELS = {"mounted": "On horseback", "bows": "With bows", "bare": "Without gear"}
    PHRASE = "Have {challenger} challenge {opponent} to a duel[, with {weapon}][, in {armour}]"

    challenger: CharacterId
    """Your own character."""
    opponent: CharacterId
    cause: Line | None = None
    """What the duel is about. Everyone can read this."""
    mounted: bool = False
    """On horseback, skill counts half."""
    bows: bool = False
    """The skill for shots attacks in place of that for blows."""
    bare: bool = False
    """Neither fighter's weapon or armour counts."""

    def check(self, state: State, actor: Actor) -> None:
        require_free(state, actor, self.challenger, "challenger")
        opponent = require_living(state, self.opponent, "opponent")
        message = "No one duels themselves. Choose another opponent."
        require(opponent.id != self.challenger, "own_opponent", message, "opponent")
        require(opponent.captor is None, "captive", f"{opponent.name} is a captive and cannot fight.", "opponent")
        require_fighting_age(state, self.challenger, "challenger")
        require_fighting_age(state, self.opponent, "opponent")
        pending = any({self.challenger, self.opponent} == set(duel.pair) for duel in live_duels(state))
        message = "Those two already have a duel to settle. Finish that one first."
        require(not pending, "already_challenged", message, "opponent")
        self.check_gear(state, self.challenger)

    def decide(self, scene: Scene) -> None:
        state, rules = scene.state, DuelRules.of(scene.state)
        one, other = state[Character][self.challenger], state[Character][self.opponent]
        duel = Duel(
            id_for(state, Duel, tuple(sorted((one.id, other.id)))),
            name=f"{one.name} against {other.name}",
            year=state.year,
            challenger=one.id,
            opponent=other.id,
            cause=self.cause or "",
            terms=Terms(
                self.mounted, self.bows, self.bare, rules.duel_defence, rules.duel_damage_cap, rules.duel_at_zero
            ),
            gear=(self.weapon, self.armour),
            approved=one.role == other.role == "main" or self.acting(scene.actor).moderates,
        )
        scene.record(DuelOffered(duel))


class OnDuel(Action):
    AFFECTS: ClassVar[tuple[Way, ...]] = ("offer",)

    duel: DuelId

    def require_status(self, state: State, *wanted: str) -> Duel:
        duel = state[Duel][self.duel]
        says = {"challenged": "has not been accepted", "fighting": "has already begun", "over": "is over"}
        require(duel.status in wanted, f"duel_{duel.status}", f"That duel {says[duel.status]}.", "duel")
        return duel


def names_own_duel(state: State, action: Action, member: int) -> bool:
    duels = (state[Duel][named.id] for named in action.named if named.kind == Duel.KIND)
    return any(member in players_behind(state, id) for duel in duels for id in duel.pair)


class ByFighter(OnDuel):
    fighter: CharacterId | None = None
    """By default your own."""

    def loser_first(self, state: State, actor: Actor) -> tuple[int, int]:
        duel = state[Duel][self.duel]
        if self.fighter:
            require(self.fighter in duel.pair, "not_a_fighter", "That character is not in this duel.", "fighter")
            return require_control(state, actor, self.fighter, "fighter").id, duel.other(self.fighter)
        own = [id for id in duel.pair if actor.member and state[Character][id].player == actor.member]
        if not (own or actor.moderates):
            raise Forbidden("not_yours", "Neither fighter is your character.", "duel")
        require(len(own) == 1, "which_fighter", "Say which fighter does this.", "fighter")
        return own[0], duel.other(own[0])


@action("accept_duel", "player")
class AcceptDuel(Arming, OnDuel, Accepts):
    """Accept a challenge to a character of yours. A duel can kill."""

    FIELD = "duel"
    PHRASE = "Accept {duel}[, with {weapon}][, in {armour}]"

    def find_offer(self, state: State) -> Duel:
        return self.require_status(state, "challenged")

    def check(self, state: State, actor: Actor) -> None:
        super().check(state, actor)
        duel = self.find_offer(state)
        require_free(state, actor, duel.opponent, "duel")
        message = "An auxiliary fights only with a moderator's approval. Ask a moderator to approve the duel."
        require(duel.approved or actor.moderates, "unapproved", message, "duel")
        busy = any(set(other.pair) & set(duel.pair) for other in state[Duel].where("status", "fighting"))
        message = "One of them is fighting another duel. Accept this one when that is over."
        require(not busy, "already_fighting", message, "duel")
        self.check_gear(state, duel.opponent)

    def decide(self, scene: Scene) -> None:
        state, duel = scene.state, scene.state[Duel][self.duel]
        challenger = _fighter(state, duel.challenger, duel.terms, *duel.gear)
        opponent = _fighter(state, duel.opponent, duel.terms, self.weapon, self.armour)
        scene.record(DuelBegan(duel.id, (challenger, opponent)))


@action("approve_duel", "moderator")
class ApproveDuel(OnDuel, Ruling):
    """Let an auxiliary fight a duel."""

    def check(self, state: State, actor: Actor) -> None:
        duel = self.require_status(state, "challenged")
        require(not duel.approved, "no_change", "That duel needs no approval.", "duel")

    def decide(self, scene: Scene) -> None:
        scene.record(DuelApproved(self.duel))


@action("stop_duel", "player", label="Decline or break off a duel")
class StopDuel(ByFighter):
    """Decline or withdraw a challenge, or break off between rounds. Nobody wins."""

    SLASH_COMMAND = "stop-duel"

    def check(self, state: State, actor: Actor) -> None:
        self.require_status(state, "challenged", "fighting")
        self.loser_first(state, actor)

    def decide(self, scene: Scene) -> None:
        begun = scene.state[Duel][self.duel].status == "fighting"
        pair = self.loser_first(scene.state, self.acting(scene.actor))
        scene.record(DuelEnded(self.duel, pair, "stopped" if begun else "declined"))


@action("yield_duel", "player", label="Yield in a duel")
class YieldDuel(ByFighter):
    """Give up between rounds. The other fighter wins."""

    ASKS_FIRST = True

    def check(self, state: State, actor: Actor) -> None:
        self.require_status(state, "fighting")
        self.loser_first(state, actor)

    def question(self, state: State) -> str | None:
        return "The duel ends at once, and your opponent wins it. This cannot be undone."

    def decide(self, scene: Scene) -> None:
        pair = self.loser_first(scene.state, self.acting(scene.actor))
        scene.record(DuelEnded(self.duel, pair, "yielded", pair[1]))


@action("end_duel", "moderator")
class EndDuel(OnDuel, Ruling):
    """End a stalemate, or a duel that a player has abandoned."""

    winner: CharacterId | None = None
    """Leave empty to end it with no winner."""

    def check(self, state: State, actor: Actor) -> None:
        duel = self.require_status(state, "challenged", "fighting")
        require(self.winner in (None, *duel.pair), "not_a_fighter", "That character is not in this duel.", "winner")

    def decide(self, scene: Scene) -> None:
        duel = scene.state[Duel][self.duel]
        pair = (duel.other(self.winner), self.winner) if self.winner else duel.pair
        scene.record(DuelEnded(duel.id, pair, "ruling", self.winner))
