"""Making a couple's plan for children.

Either player may stop births. If the wife is played, only her player may agree to the risk.
"""

from typing import Annotated

from msgspec import structs
from pydantic import Field

from domain.core.actions import Action, action
from domain.core.actors import Actor
from domain.core.editing import Edits, Input, VisibleRecords
from domain.core.fields import CharacterId
from domain.core.refusals import Forbidden, require
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.characters import CharacterPromoted
from domain.dynasty.control import plays, require_living
from domain.dynasty.marriage import MarriageEnded
from domain.dynasty.offers import Declines
from domain.dynasty.people import Character
from domain.dynasty.players import PlayerAssigned
from domain.lifecycle.conception import BirthRequest, BirthRequestEnded, bar_to_birth, husbands_of, request_of
from domain.lifecycle.module import LifeRules
from domain.lifecycle.plans import (
    FamilyPlan,
    FamilyPlanEnded,
    FamilyPlanned,
    PlanDropped,
    PlanProposed,
    ProposedPlan,
    Terms,
)

MOST_PLANNED = 12


def _require_partner(actor: Actor, wife: Character, *husbands: Character) -> None:
    if not any(plays(actor, person) for person in (wife, *husbands)):
        raise Forbidden("not_yours", f"Neither {wife.name} nor her husband is your character.", "wife")


def _current_plan(records: VisibleRecords, given: Input) -> Input:
    plan = request_of(records, FamilyPlan, given.get("wife"))
    return {"wife": plan.id, "husband": plan.husband} | structs.asdict(plan.terms) if plan else {}


@action("plan_family", "player", label="Plan a family")
class PlanFamily(Action):
    """Give a couple one standing order for children, with spacing and an end. A birth roll can kill the mother.

    If another player has the wife, it waits for their consent.

    Rolls stop at whichever end comes first, and a plan for 0 children stops all births. The plan replaces the couple's
    birth request. It ends with the marriage, or when the wife can bear no more.

    If a child dies, the couple try again. They wait while either is a captive. The husband's player can always stop
    births.
    """

    AFFECTS = ("offer", "right")
    EDITS = Edits(_current_plan)
    SLASH_COMMAND = "plan-family"
    LABELS = {"until_heir": "Until they have an heir", "until_age": "Until she is"}
    PHRASE = "Plan a family for {wife}[ and {husband}][, with {spacing} years between births]"

    wife: CharacterId
    spacing: Annotated[int, Field(ge=1, le=10)] = 2
    """Years from one birth to the next roll."""
    children: Annotated[int, Field(ge=0, le=MOST_PLANNED)] | None = None
    """Stop while this many of their children are living. 0 stops all births."""
    until_heir: bool = False
    """Stop while they have an heir: a son, if the house's law puts sons first."""
    until_age: Annotated[int, Field(ge=15, le=200)] | None = None
    """The oldest that she will be at a birth."""
    husband: CharacterId | None = None
    """Only needed if she has more than one."""

    @property
    def terms(self) -> Terms:
        return Terms(self.spacing, self.children, self.until_heir, self.until_age)

    def _husband(self, state: State) -> Character:
        wife = state[Character][self.wife]
        husbands = [man for man in husbands_of(state, wife) if self.husband in (None, man.id)]
        require(husbands, "not_married", f"{wife.name} has no {'such ' if self.husband else ''}husband.", "wife")
        require(len(husbands) == 1, "which_husband", f"{wife.name} has several husbands. Name one.", "husband")
        return husbands[0]

    def _settles_it(self, wife: Character, actor: Actor) -> bool:
        return wife.player is None or plays(actor, wife) or self.children == 0

    def check(self, state: State, actor: Actor) -> None:
        wife = require_living(state, self.wife, "wife")
        require(wife.sex == "F", "cannot_bear", f"{wife.name} is not a woman. Name the wife.", "wife")
        _require_partner(actor, wife, husband := self._husband(state))
        bar = bar_to_birth(LifeRules.of(state), wife, state.year + 1)
        require(not bar, "cannot_bear", f"{wife.name} {bar}.", "wife")
        ends = self.children is not None or self.until_heir or self.until_age
        require(ends, "no_end", "Give the plan an end: a number of children, an heir or an age.", "children")
        in_time = self.until_age is None or (wife.age_in(state.year + 1) or 0) <= self.until_age
        require(in_time, "too_late", f"{wife.name} will be past {self.until_age} by the next turn.", "until_age")
        if self._settles_it(wife, actor):
            same = state[FamilyPlan].get(wife.id) == FamilyPlan(wife.id, husband.id, self.terms, wife.player)
            settled = wife.id not in state[ProposedPlan] and wife.id not in state[BirthRequest]
            require(not (same and settled), "no_change", "That is their plan already.")
        else:
            same = state[ProposedPlan].get(wife.id) == ProposedPlan(wife.id, husband.id, self.terms)
            require(not same, "already_asked", f"That plan is waiting for {wife.name}'s player.")

    def decide(self, scene: Scene) -> None:
        state = scene.state
        wife, husband = state[Character][self.wife], self._husband(state)
        if not self._settles_it(wife, self.acting(scene.actor)):
            scene.record(PlanProposed(wife.id, husband.id, self.terms))
            return
        planned = scene.record(FamilyPlanned(wife.id, husband.id, self.terms, wife.player))
        request = state[BirthRequest].get(wife.id)
        if request and request.father in (None, husband.id):
            scene.record(BirthRequestEnded(wife.id), planned)


@action("decline_family_plan", "player", label="Decline or withdraw a plan for children")
class DeclineFamilyPlan(Declines):
    """Decline a plan that waits for the wife's consent, or withdraw your own."""

    FIELD = "wife"
    PHRASE = "Decline or withdraw the family plan for {wife}"

    wife: CharacterId

    def find_offer(self, state: State) -> ProposedPlan:
        message = f"No plan is waiting for {state[Character][self.wife].name}."
        require(self.wife in state[ProposedPlan], "no_plan", message, "wife")
        return state[ProposedPlan][self.wife]


def end_plans_of_the_parted(scene: Scene) -> None:
    state = scene.state
    for position, ended in scene.recorded(MarriageEnded).items():
        for wife, husband in (ended.partners, ended.partners[::-1]):
            if (plan := state[FamilyPlan].get(wife)) and plan.husband == husband:
                scene.record(FamilyPlanEnded(wife), position)
            if (proposed := state[ProposedPlan].get(wife)) and proposed.husband == husband:
                scene.record(PlanDropped(wife, husband), position)


def end_requests_made_for_the_unplayed(scene: Scene) -> None:
    """Engine 2 ended a request only when a player took up an unplayed woman."""
    state = scene.state
    if state.engine != 2 or not any((scene.recorded(PlayerAssigned), scene.recorded(CharacterPromoted))):
        return
    for was, now in state.changed(Character):
        if was and now and was.player is None and now.player and now.id in state[BirthRequest]:
            scene.record(BirthRequestEnded(now.id))


def end_requests_of_former_players(scene: Scene) -> None:
    """Ends a birth request when the woman changes player, since the new player never agreed to the risk.

    It stays if she was unplayed and the new player made the request for her husband.
    """
    state = scene.state
    for was, now in state.changed(Character) if state.engine >= 3 and state[BirthRequest] else ():
        if was and now and was.player != now.player and now.id in state[BirthRequest]:
            husbands = (man for man in husbands_of(state, now) if man.player_since != state.current.id)
            if was.player or not any(man.player == now.player for man in husbands):
                scene.record(BirthRequestEnded(now.id))
