"""Reversing an action of this year. The year goes back to just before it, and all later play is played again."""

from domain.core.actions import action
from domain.core.actors import Actor
from domain.core.facts import Fact, Telling, fact
from domain.core.held_dice import passed_time
from domain.core.history import PastAction
from domain.core.revising import WITHDRAWALS, ActionReversed
from domain.core.rewinding import Rewound
from domain.core.scene import Scene
from domain.core.state import State
from domain.core.years import Month, Turn
from domain.disputes.looking_back import openly_asked_in
from domain.disputes.revisable import Revision, author_of
from domain.year_undo.locks import lock
from domain.year_undo.taking_back import TakeBackYear


@fact("month_taken_back")
class MonthTakenBack(Fact, frozen=True):
    LASTING = True

    name: str

    def tell(self) -> Telling:
        return (f"{self.name} was taken back. Its dice will stand when it is played again.",)


def _take_back_months(scene: Scene, first: PastAction, cause: int) -> None:
    """Takes back a month and all later ones.

    Later actions that rolled are locked too, since the replay may drop them.
    """
    state, latest = scene.state, first
    months = {month.action: month for month in state[Month].where("year", state.year)}
    for past in (past for past in state.history if past.id >= first.id):
        if month := months.get(past.id):
            latest, taken_back = past, scene.record(MonthTakenBack(month.name), cause)
            scene.record(lock(state, past, until=past), taken_back)
        elif past.rolls and not past.secret and past.before:
            scene.record(lock(state, past, until=latest), cause)


@action("reverse_action", "moderator")
class ReverseAction(Revision):
    """Undo an action of this year, as if it had never been taken. Later play stands wherever it still can.

    Reversing an action that rolled dice counts as a void, and the audit lists it. Reversing a month keeps its dice, and
    reverses the later months too. What they changed is locked until they are played again. Their sealed orders run
    again on the same dice, and nobody can seal new ones meanwhile.

    Reversing the turn takes the year back. If anything has been done since, use `take_back_year`. You cannot reverse a
    secret action that is sealed from you.

    Sealed orders, private requests, unsealings, hidings, disputes and corrections can be neither reversed nor amended.
    To undo a reversal, give the action again.
    """

    def _taking_back(self, state: State) -> TakeBackYear | None:
        """If the action to reverse is the turn, the `TakeBackYear` that does it. Otherwise None."""
        if self.action not in state[Turn]:
            return None
        return TakeBackYear.parse({"year": state.year, "reason": self.reason})

    def rolls(self, state: State) -> bool:
        return self.action not in state[Turn]

    def check(self, state: State, actor: Actor) -> None:
        super().check(state, actor)
        if taking_back := self._taking_back(state):
            taking_back.check(state, actor)

    def decide(self, scene: Scene) -> None:
        state, past = scene.state, scene.state.past(self.action)
        if taking_back := self._taking_back(state):
            self.settle_disputes(scene, "reversed", scene.action)
            taking_back.decide(scene)
            return
        name = past.order.name if past.order and not past.secret else "sealed"
        undone = scene.record(ActionReversed(past.id, name, author_of(past), scene.action, self.reason))
        if name in WITHDRAWALS:
            scene.record(WITHDRAWALS[name](state, openly_asked_in(past)), undone)
        if passed_time(past):
            _take_back_months(scene, past, undone)
        self.settle_disputes(scene, "reversed", undone)
        scene.record(Rewound(past.id, without_it=True), undone)
