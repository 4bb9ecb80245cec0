"""The public audit of a ruling on a secret roll or action. Only what the ruling adds or changes is hidden from it."""

from domain.core.actions import action_of
from domain.core.actors import Actor, Audience
from domain.core.dice import Rolled
from domain.core.history import PastAction
from domain.core.orders import Order, Ruled
from domain.core.playing import ruling_of
from domain.core.revising import ActionAmended
from domain.core.rewinding import Blank
from domain.core.scene import Scene
from domain.core.sealed_stubs import UNKNOWN, Claims, SealedActionStub, bound
from domain.core.state import State
from domain.disputes.amending import AmendAction
from domain.disputes.filing import Dispute, DisputeSettled, Settlement
from domain.disputes.looking_back import find_roll
from domain.disputes.remedies import CorrectRoll, Redoing, VoidRoll
from domain.disputes.revisable import Revision

INPUTS = {CorrectRoll.NAME: {"modifier": {"name": "Sealed", "value": 0, "reason": "Sealed"}}, VoidRoll.NAME: {}}


class RulingStub(SealedActionStub):
    ROLLS = True

    @property
    def actor(self) -> Actor:
        ruled = self._claims.first(Ruled)
        return Actor("moderator", ruled.moderator if ruled else None)


class CorrectionStub(RulingStub):
    def ruling(self, state: State) -> Settlement:
        ruled, settled = self._claims.first(Ruled), self._claims.first(DisputeSettled)
        bound(ruled and settled and ruled.action in INPUTS, "No ruling is sealed, but one that redoes a secret roll.")
        assert ruled and settled
        input = {"dispute": settled.id, "reason": ruled.reason, **INPUTS[ruled.action]}
        ruling = action_of(Order(ruled.action, input, self.actor), state.engine)
        assert isinstance(ruling, Settlement)
        return ruling

    def disputed(self, state: State) -> tuple[PastAction, Rolled]:
        found = find_roll(state, state[Dispute][self.ruling(state).dispute].roll)
        bound(found and found[0].secret, "It is a sealed ruling, and not on a secret roll of this year.")
        assert found
        return found

    def blind_for(self, state: State, actor: Actor) -> Audience | None:
        return UNKNOWN if self.disputed(state)[0].blind else None

    def check(self, state: State, actor: Actor) -> None:
        ruling = self.ruling(state)
        assert isinstance(ruling, Redoing)
        # A blind roll's purpose is sealed, so the public audit cannot check whether it takes modifiers.
        (Redoing if self.blind_for(state, actor) else type(ruling)).check(ruling, state, actor)

    def decide(self, scene: Scene) -> None:
        ruling = self.ruling(scene.state)
        scene.record(ruling_of(ruling, scene))
        ruling.decide(scene)


class AmendmentStub(RulingStub):
    @property
    def ruling(self) -> AmendAction:
        ruled, amended = self._claims.first(Ruled), self._claims.first(ActionAmended)
        assert ruled and amended
        return AmendAction(action=amended.action, changes={}, reason=ruled.reason)

    def blind_for(self, state: State, actor: Actor) -> Audience | None:
        return UNKNOWN if state.past(self.ruling.action).blind else None

    def check(self, state: State, actor: Actor) -> None:
        Revision.check(self.ruling, state, actor)
        bound(state.past(self.ruling.action).secret, "It is a sealed amendment, and its action is public.")

    def decide(self, scene: Scene) -> None:
        scene.record(ruling_of(self.ruling, scene))
        self.ruling.amend_under_seal(scene, UNKNOWN, Blank())


def a_ruling(state: State, claims: Claims) -> SealedActionStub | None:
    if claims.before or not claims.first(Ruled):
        return None
    return AmendmentStub.of(claims) if claims.first(ActionAmended) else CorrectionStub.of(claims)
