"""Sending a spy, and calling one back. Nothing is rolled until the next month has begun."""

from typing import Annotated

from domain.core.actions import Action, action
from domain.core.actors import Actor, Audience
from domain.core.facts import Mention
from domain.core.fields import CharacterId, DynastyId, Ref
from domain.core.limits import yearly
from domain.core.refusals import Forbidden, require
from domain.core.rules import Rules
from domain.core.scene import Scene
from domain.core.state import State
from domain.core.years import date_in_words
from domain.dynasty.characters import mains_allowed
from domain.dynasty.control import Party, player_for, require_fighting_age, require_living
from domain.dynasty.people import Character, Dynasty, house
from domain.orders.locking import next_date, require_unlocked
from domain.rolls.final import seal_for_good
from domain.scouting.module import ScoutingRules, spies_can_be_sent
from domain.scouting.records import Errand, Mission, SpyRecalled, SpySent
from domain.war.armies import Army, mention_army


def require_able_to_spy(state: State, spy: int, target: Mention) -> None:
    """It goes by public records alone, so the public audit asks the same of a spy who is exposed."""
    require(spy in state[Character], "not_found", "The spy is no longer in the campaign.", "spy")
    person, term = require_living(state, spy, "spy"), state.rules.words.reword
    require(person.captor is None, "captive", f"{person.name} is a captive and cannot act.", "spy")
    require(person.approved, "unapproved", f"A moderator must approve {person.name} first.", "spy")
    require_fighting_age(state, spy, "spy")
    require(person.dynasty, "no_house", term("Only a member of a house can spy."), "spy")
    found = state.tables[target.kind].get(target.id)
    require(found, "not_found", "The target no longer exists.", target.kind)
    if isinstance(found, Dynasty):
        require(found.seat != "extinct", "extinct", term("That house is extinct."), "dynasty")
        require(found.id != person.dynasty, "own_side", term("Choose a house other than the spy's own."), "dynasty")


def limit_reached(state: State, player: int, of_house: int, of_player: int) -> str | None:
    """Why no more spies can go, if a house and a player have sent so many.

    A player has a limit too, or they could found a house for each spy.
    """
    rules = ScoutingRules.of(state)
    for who, sent, most in (
        ("A house", of_house, rules.spies_per_month),
        ("However many houses you play, you", of_player, rules.spies_per_month * mains_allowed(state, player)),
    ):
        if sent >= most:
            spies = "one spy" if most == 1 else f"{most} spies"
            return rules.words.reword(f"{who} can send only {spies} for each {'month' if rules.months else 'turn'}.")
    return None


@action("scout", "player", label="Send a spy")
class Scout(Action):
    """Spy on a house or an army. The answer comes to you alone, just after the next month or turn begins.

    The spy must be free, at least 10 years old, and a member of a house. By default, a house can send one each month.
    A player has that limit too, for each main character that they may have, however many houses they play.
    Spying on a house covers its members, their armies and their land.

    An exact report gives an army's secret goal, the whole of a repeating order that has run once, and the value of a
    secret field that the target's player can see. A rough report tells how far beyond the army's leg its goal lies, to
    within 30 days. It gives only the kind of a repeating order. For a field, it gives a number's first digit and size,
    or says that the field is filled in.

    Others see only how many spies rolled, and their dice. A report stands through any correction, and its roll is never
    made again.

    The spy does not go if they have died, been captured or gone to another player by then, or if the target is gone.
    Two players of one house share its limit, and the house's own player goes first. A report lists at most 200 things
    of each kind. A moderator who enters the mission for a player never sees the report.

    If the month is taken back, its spies do not roll again, and no new one can be sent until it has been played again.
    """

    MAY_BE_SECRET = True
    SLASH_COMMAND = "scout"
    LIMITS = (yearly(2_000, "spies sent", "scout"),)
    LABELS = {"dynasty": "House to spy on", "army": "Army to spy on"}

    spy: CharacterId
    """One of your own characters. If the roll goes very badly, everyone learns of it."""
    dynasty: DynastyId | None = None
    """The house to spy on. Give a house or an army, not both."""
    army: Annotated[int, Ref(Army.KIND)] | None = None
    """The army to spy on."""

    @classmethod
    def offered(cls, rules: Rules) -> bool:
        return spies_can_be_sent(rules)

    @property
    def target(self) -> Mention:
        return mention_army(self.army) if self.army else house(self.dynasty or 0)

    def _errand(self, state: State, actor: Actor) -> Errand:
        dynasty, player = state[Character][self.spy].dynasty, self.acting(actor).member
        assert dynasty and player
        return Errand(self.spy, dynasty, self.target, player, next_date(state))

    def check(self, state: State, actor: Actor) -> None:
        # A moderator who could send anyone's character could read everyone's orders.
        if actor.member is None or player_for(state, Party(self.spy)) != actor.member:
            message = f"{state[Character][self.spy].name} is not your character. Only a spy's own player can send them."
            raise Forbidden("not_yours", message, "spy")
        message = state.rules.words.reword("Choose either a house or an army to spy on.")
        require(bool(self.dynasty) != bool(self.army), "wrong_target", message, "dynasty")
        require_able_to_spy(state, self.spy, self.target)
        require_unlocked(state, "send a spy")

    def require_allowed(self, state: State, actor: Actor) -> None:
        """Only missions that the actor can read count here. The limit is applied to them all when they are due."""
        super().require_allowed(state, actor)
        errand = self._errand(state, actor)
        known = [each.errand for each in state[Mission].where("counted_in", errand.due) if each.audience.admits(actor)]
        of_house = sum(each.dynasty == errand.dynasty for each in known)
        limit = limit_reached(state, errand.player, of_house, sum(each.player == errand.player for each in known))
        require(not limit, "limit", f"{limit} Call one back first, or wait.", "spy")

    def sealed_for(self, state: State, actor: Actor) -> Audience:
        return Audience.only(self.acting(actor).member, actor.member)

    def decide(self, scene: Scene) -> None:
        state = scene.state
        mission = Mission(scene.action, self.sealed_for(state, scene.actor), self._errand(state, scene.actor))
        seal_for_good(scene, mission.audience, SpySent(mission, date_in_words(state.rules, *mission.errand.due)))


@action("recall_spy", "player", label="Call a spy back")
class RecallSpy(Action):
    """Call off a spy's mission before its month begins. You can then send another."""

    MAY_BE_SECRET = True
    SLASH_COMMAND = "recall-spy"

    mission: Annotated[int, Ref(Mission.KIND)]
    """The mission's number."""

    def check(self, state: State, actor: Actor) -> None:
        mission = state[Mission][self.mission]
        if actor.member not in mission.audience.members:
            raise Forbidden("not_yours", "That is not their mission.", "mission")
        require(mission.status == "waiting", "not_waiting", "That mission is over, or has been called off.", "mission")

    def sealed_for(self, state: State, actor: Actor) -> Audience:
        return state[Mission][self.mission].audience

    def decide(self, scene: Scene) -> None:
        mission = scene.state[Mission][self.mission]
        seal_for_good(scene, mission.audience, SpyRecalled(mission.id, mission.owner))


def keeps_a_mission_from(state: State, moderator: Actor) -> bool:
    return not all(each.audience.admits(moderator) for each in state[Mission].where("status", "waiting"))
