"""Disputing a roll or an action, and the ruling that every dispute ends in."""

from typing import Annotated, Literal

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from domain.core.actions import Action, Ruling, action
from domain.core.actors import Actor, Audience
from domain.core.facts import Fact, Mention, Telling, fact
from domain.core.fields import MAX_ID, CharacterId, Form, Line, Ref
from domain.core.history import PastAction
from domain.core.limits import Limit
from domain.core.lookups import declared
from domain.core.records import Record, record
from domain.core.refusals import Forbidden, require
from domain.core.rewinding import Rewound
from domain.core.scene import Scene
from domain.core.state import State
from domain.core.undoing import RollStruck, Struck, StruckRoll, Undone
from domain.disputes.looking_back import asked_in, find_roll, openly_asked_in
from domain.disputes.stakes import has_stake_in

Remedy = Literal["upheld", "corrected", "voided", "overruled", "reversed", "amended", "lapsed"]
DisputeId = Annotated[int, Ref("dispute")]
ActionNumber = Annotated[int, Field(ge=1, le=MAX_ID)]

NO_ROLL = 0

SETTLED: dict[Remedy, str] = {
    "upheld": "stands",
    "corrected": "had a modifier corrected, and kept its dice",
    "voided": "was voided and rolled again",
    "overruled": "was overruled",
    "reversed": "was reversed",
    "amended": "was amended",
    "lapsed": "was undone by another ruling, so the dispute lapsed",
}


@record("dispute", listed_as="disputes", lasting=True)
class Dispute(Record, frozen=True):
    """A complaint about a roll or an action, with the ruling that answered it."""

    # NO_ROLL if the action itself is disputed.
    roll: int
    year: int
    by: int | None
    complaint: str
    # What the replay found when the dispute was raised.
    verdict: str
    findings: tuple[str, ...]
    action: int | None
    character: int | None
    remedy: Remedy | None = None
    ruling: int | None = None
    reason: str = ""
    outcome: str = ""

    @property
    def title(self) -> str:
        return f"roll {self.roll}" if self.roll else f"action {self.action}"

    @property
    def owner(self) -> int:
        return self.roll

    @property
    def still_open(self) -> bool:
        return self.remedy is None


def _open_disputes_of(state: State, member: int) -> int:
    return sum(dispute.remedy is None for dispute in state[Dispute].where("by", member))


OPEN_DISPUTES = Limit(20, "disputes waiting for a moderator", _open_disputes_of, "Wait for a ruling on one of them.")


@fact("dispute_raised")
class DisputeRaised(Fact, frozen=True):
    dispute: Dispute

    def apply(self, state: State) -> None:
        state[Dispute].put(self.dispute)

    def tell(self) -> Telling:
        raised = self.dispute
        disputer = Mention("member", raised.by) if raised.by else "The host"
        return (disputer, " disputed ", Mention(Dispute.KIND, raised.id), f": “{raised.complaint}”")


@fact("dispute_settled")
class DisputeSettled(Fact, frozen=True):
    LASTING = True

    id: int
    remedy: Remedy
    ruling: int
    reason: str
    outcome: str = ""

    def apply(self, state: State) -> None:
        state[Dispute].edit(self.id, remedy=self.remedy, ruling=self.ruling, reason=self.reason, outcome=self.outcome)

    def tell(self) -> Telling:
        instead = f": {self.outcome}" if self.outcome else "."
        return ("The disputed ", Mention(Dispute.KIND, self.id), f" {SETTLED[self.remedy]}{instead}")


@fact("dispute_reopened")
class DisputeReopened(Fact, frozen=True):
    """The dispute is open again, because the ruling on it has been undone."""

    LASTING = True

    id: int

    def apply(self, state: State) -> None:
        state[StruckRoll].remove(state[Dispute][self.id].roll)
        state[Dispute].edit(self.id, remedy=None, ruling=None, reason="", outcome="")

    def tell(self) -> Telling:
        return ("The dispute over ", Mention(Dispute.KIND, self.id), " is open again, and the roll stands.")


@fact("dispute_moved")
class DisputeMoved(Fact, frozen=True):
    """Another ruling has changed its roll, which has a new number."""

    id: int
    roll: int
    action: int

    def apply(self, state: State) -> None:
        state[Dispute].edit(self.id, roll=self.roll, action=self.action)


def open_disputes_over(state: State, action: int) -> list[Dispute]:
    return [each for each in state[Dispute].where("roll", NO_ROLL) if each.action == action and each.remedy is None]


def lapse_disputes(scene: Scene) -> None:
    """Keeps each dispute on its roll after a replay, and closes it if the roll no longer exists."""
    state = scene.state
    for position, struck in scene.recorded(RollStruck).items():
        for dispute in state[Dispute].where("roll", struck.id) if struck.replayed else ():
            if dispute.remedy is None and struck.successor:
                scene.record(DisputeMoved(dispute.id, struck.successor, scene.action), position)
            elif dispute.remedy is None:
                scene.record(DisputeSettled(dispute.id, "lapsed", scene.action, struck.reason), position)
    for position, undone in scene.recorded(Undone).items():
        rolls = {roll.id for past in state.history if past.id == undone.action for roll in past.rolls}
        for dispute in state[Dispute].where("remedy", None):
            if dispute.roll in rolls:
                scene.record(DisputeSettled(dispute.id, "lapsed", scene.action, undone.reason), position)
    if bool(scene.recorded(Rewound)) or bool(scene.recorded(Undone)):
        for dispute in state[Dispute].where("roll", NO_ROLL):
            if dispute.remedy is None and (fallen := state[Struck].get(dispute.action)):
                scene.record(DisputeSettled(dispute.id, "lapsed", scene.action, fallen.reason))


class Findings(Form):
    """The replay of a roll, as the public sees it. The server attaches this, whatever the asker sends."""

    verdict: str = "not replayed"
    lines: list[str] = []
    action: int | None = None
    character: int | None = None


def _require_standing(state: State, roll: int, action: int | None, field: str) -> None:
    found = find_roll(state, roll)
    struck = roll in state[StruckRoll] or (found[0].id if found else action) in state[Struck]
    require(
        not struck,
        "already_struck",
        f"A ruling has already struck roll {roll}. If it was made again, dispute the new one.",
        field,
    )


@action("dispute_roll", "player")
class DisputeRoll(Action):
    """Dispute a roll. It is replayed, the findings are attached, and a moderator rules in public.

    The roll stands until a moderator rules, and you get a notice when they do. They can let it stand, correct its
    modifiers, have it rolled again, or overrule it.

    After a correction, Regnal plays the rest of the year again with the same dice. If one of your later actions is no
    longer possible, or would now cost you more, it is dropped and you are told.
    """

    SLASH_COMMAND = "dispute"
    LIMITS = (OPEN_DISPUTES,)

    roll: Annotated[int, Field(ge=1, le=MAX_ID)]
    """The roll's number."""
    reason: Line
    """What you think is wrong. Everyone can read this."""
    findings: SkipJsonSchema[Findings] = Findings()

    def replayed(self) -> None:
        return None

    def check(self, state: State, actor: Actor) -> None:
        require(self.roll <= state.last_ids.get("roll", 0), "no_roll", f"There is no roll {self.roll}.", "roll")
        _require_standing(state, self.roll, self.findings.action, "roll")
        waiting = any(dispute.remedy is None for dispute in state[Dispute].where("roll", self.roll))
        message = f"Roll {self.roll} is already disputed. Wait for a moderator's ruling."
        require(not waiting, "already_disputed", message, "roll")

    def decide(self, scene: Scene) -> None:
        state, found = scene.state, self.findings
        raised = (state[Dispute].next_id, self.roll, state.year, self.acting(scene.actor).member, self.reason)
        scene.record(DisputeRaised(Dispute(*raised, found.verdict, tuple(found.lines), found.action, found.character)))


class _Roller(Action):
    """A dummy action that names one character, so that each subject can be asked who has a stake in them."""

    character: CharacterId


class Settlement(Ruling):
    dispute: DisputeId

    def replayed(self) -> Action | None:
        return None

    def first_asked(self, state: State) -> PastAction | None:
        """The action that is disputed or that made the roll, if that was this year."""
        dispute = state[Dispute][self.dispute]
        if dispute.roll == NO_ROLL:
            return state.find_past(dispute.action or 0)
        found = find_roll(state, dispute.roll)
        return found[0] if found else None

    def original(self, state: State) -> tuple[Action, Actor] | None:
        first = self.first_asked(state)
        asked = asked_in(first) if first else None
        return (asked, first.order.actor) if asked and first and first.order else None

    def secret_of(self, state: State) -> Audience | None:
        if state[Dispute][self.dispute].roll == NO_ROLL:
            disputed = self.first_asked(state)
            return disputed.audience if disputed else None
        original = self.original(state)
        return original[0].sealed_for(state, original[1]) if original else None

    def concerns(self, state: State, member: int) -> bool:
        """Whether a member has a publicly visible stake in the roller, or in anyone whom the action names."""
        dispute, first = state[Dispute][self.dispute], self.first_asked(state)
        if dispute.roll == NO_ROLL:
            return first is not None and has_stake_in(state, first, member)
        asked = openly_asked_in(first) if first else None
        roller = dispute.character in state.tables["character"] and _Roller.parse({"character": dispute.character})
        tests = declared("own_interest")
        return any(touches(state, each, member) for each in (asked, roller) if each for touches in tests)

    def check(self, state: State, actor: Actor) -> None:
        dispute, secret = state[Dispute][self.dispute], self.secret_of(state)
        require(dispute.remedy is None, "settled", "That dispute is settled.", "dispute")
        involved = (*(id for id in actor.bench if self.concerns(state, id)), *(secret.involved if secret else ()))
        if not Audience.of(involved=involved).judged_by(actor):
            raise Forbidden("involved", "Your own house is involved, so another moderator must rule.", "dispute")

    def require_standing(self, state: State) -> None:
        dispute = state[Dispute][self.dispute]
        _require_standing(state, dispute.roll, dispute.action, "dispute")

    def settle(self, scene: Scene, remedy: Remedy, outcome: str = "") -> int:
        return scene.record(DisputeSettled(self.dispute, remedy, scene.action, self.reason, outcome))


def rules_on_own_roll(state: State, action: Action, member: int) -> bool:
    return isinstance(action, Settlement) and action.concerns(state, member)


@action("uphold_roll", "moderator")
class UpholdRoll(Settlement):
    """Settle a dispute: the roll or action stands.

    A moderator whose house is involved cannot rule on a dispute while another moderator is not involved. If they are
    refused over a secret roll, they can tell that their house has some part in it.
    """

    def decide(self, scene: Scene) -> None:
        self.settle(scene, "upheld")
