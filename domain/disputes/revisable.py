"""Which actions a moderator can reverse or amend, what those two rulings share, and disputing an action."""

from domain.core.actions import ACTIONS, Action, Ruling, action
from domain.core.actors import Actor
from domain.core.facts import Mention
from domain.core.fields import Line
from domain.core.history import MAX_PAST_ACTIONS, PastAction
from domain.core.refusals import Forbidden, Refused, require
from domain.core.revising import WITHDRAWALS
from domain.core.scene import Scene
from domain.core.state import State
from domain.core.undoing import Struck
from domain.core.unsealing import Unsealing
from domain.disputes.filing import (
    NO_ROLL,
    OPEN_DISPUTES,
    ActionNumber,
    Dispute,
    DisputeRaised,
    DisputeSettled,
    Remedy,
    Settlement,
    open_disputes_over,
)
from domain.disputes.looking_back import openly_asked_in, ruling_in_the_way
from domain.disputes.stakes import has_stake_in

_ON_RECORD = "Rulings on earlier play, disputes and hidings stay on record"


def why_final(asked: Action) -> str | None:
    """Why a public action can be neither reversed nor amended, or None if it can."""
    if isinstance(asked, Unsealing):
        return "What has been unsealed has been read, so it cannot be sealed again."
    if asked.PERMISSION == "host" or asked.INTERRUPTS:
        return "The opening, new epochs and cancellations are part of the record of the dice, and cannot be changed."
    if isinstance(asked, Settlement) or (asked.replayed() is None and asked.NAME not in WITHDRAWALS):
        return f"{_ON_RECORD}, and cannot be reversed or amended. Put it right with a new action or ruling."
    return None


def _why_out_of_reach(state: State, id: int) -> str:
    instead = "A moderator can still put it right from now on, with a new ruling."
    if id < state.history[0].id and len(state.history) >= MAX_PAST_ACTIONS:
        return f"Action {id} is too far back, because over {MAX_PAST_ACTIONS:,} actions have followed it. {instead}"
    # The state remembers only this year and the last, so any older number may have been an action.
    if id < (state.last_year or state.history)[0].id or any(past.id == id for past in state.last_year):
        return f"Action {id} is from an earlier year, so it cannot be reversed, amended or disputed. {instead}"
    return f"There is no action {id}. Check the number at the top of the action's page."


def standing_action(state: State, id: int) -> PastAction:
    """Finds an action that can still be put right, or refuses.

    It uses only public facts, so that a refusal reveals no secret.
    """
    past = state.find_past(id)
    if past is None:
        raise Refused("out_of_reach", _why_out_of_reach(state, id), "action")
    stands = id not in state[Struck] and (past.secret or not past.fell)
    require(stands, "already_struck", f"Action {id} no longer stands, so there is nothing to put right.", "action")
    message = (
        "A sealed order, a private request or a secret answer cannot be reversed, amended or disputed. "
        "Put its result right by a ruling."
    )
    require(not past.lasting, "final", message, "action")
    asked = openly_asked_in(past)
    if why := f"{_ON_RECORD}." if past.rewound else asked and why_final(asked):
        raise Refused("final", why, "action")
    return past


def require_judge_of(state: State, past: PastAction, actor: Actor) -> None:
    kind = ACTIONS.get(past.order.name) if past.order and state.engine >= 3 else None
    withheld = kind and past.order and kind.withholds(state, past.order.input, actor)
    if past.audience and (withheld or not past.audience.judged_by(actor)):
        message = "That action is secret, and your own house is involved. Another moderator must rule on it."
        raise Forbidden("involved", message, "action")


def author_of(past: PastAction) -> int | None:
    """The member whose action it is, unless that is a secret."""
    return past.order.author if past.order and not past.secret else None


class Revision(Ruling):
    # Any later action may turn out to need a die that it never rolled.
    ROLLS = True
    CONFIRMED = True

    action: ActionNumber
    """The action's number, which is at the top of its page."""

    def replayed(self) -> None:
        return None

    def newly_named(self, state: State) -> list[Mention]:
        return []

    def check(self, state: State, actor: Actor) -> None:
        past = standing_action(state, self.action)
        require_judge_of(state, past, actor)
        require(not past.fell, "already_struck", f"Action {past.id} no longer stands.", "action")
        if ruling := ruling_in_the_way(state, past.id):
            message = (
                f"The year cannot be played again from that action, because ruling {ruling} was made by an earlier "
                "release. Put it right from now on, by a new ruling."
            )
            raise Refused("in_the_way", message, "action")

    def settle_disputes(self, scene: Scene, remedy: Remedy, cause: int) -> None:
        for dispute in open_disputes_over(scene.state, self.action):
            scene.record(DisputeSettled(dispute.id, remedy, scene.action, self.reason), cause)


def revises_own_play(state: State, ruling: Action, member: int) -> bool:
    if not isinstance(ruling, Revision):
        return False
    return has_stake_in(state, state.past(ruling.action), member, ruling.newly_named(state))


@action("dispute_action", "player")
class DisputeAction(Action):
    """Dispute an action of this year. A moderator then reverses it, amends it or lets it stand, in public."""

    LIMITS = (OPEN_DISPUTES,)

    action: ActionNumber
    """The action's number, which is at the top of its page."""
    reason: Line
    """What you think is wrong. Everyone can read this."""

    def replayed(self) -> None:
        return None

    def check(self, state: State, actor: Actor) -> None:
        standing_action(state, self.action)
        message = f"Action {self.action} is already disputed, and waits for a moderator."
        require(not open_disputes_over(state, self.action), "already_disputed", message, "action")

    def decide(self, scene: Scene) -> None:
        state = scene.state
        raised = (state[Dispute].next_id, NO_ROLL, state.year, self.acting(scene.actor).member, self.reason)
        scene.record(DisputeRaised(Dispute(*raised, "not replayed", (), self.action, None)))
