"""A ruling on a secret roll, as the public can check it: it undoes the action, and decides it again in its own name."""

from domain.character_rulings.engine_1.remedies import Redoing, VoidRoll
from domain.core.actors import Actor
from domain.core.orders import Ruled
from domain.core.playing import ruling_of
from domain.core.scene import Scene
from domain.core.sealed_stubs import Claims, SealedActionStub, bound, stub_for
from domain.core.state import State
from domain.disputes.filing import Settlement
from domain.disputes.sealed_stubs import CorrectionStub


class RedoingStub(CorrectionStub):
    def ruling(self, state: State) -> Redoing:
        ruling = super().ruling(state)
        assert isinstance(ruling, Redoing)
        return ruling

    def check(self, state: State, actor: Actor) -> None:
        ruling = self.ruling(state)
        Settlement.check(ruling, state, actor)
        ruling.require_standing(state)
        ruling.require_clear_way(state)

    def decide(self, scene: Scene) -> None:
        state = scene.state
        ruling, (past, roll) = self.ruling(state), self.disputed(state)
        redone, voids = stub_for(state, self._claims.again(past)), isinstance(ruling, VoidRoll)
        bound(redone.ROLLS, "It does not roll again.")
        assert scene.dice
        scene.dice.kept = {die.label: die for made in past.rolls if not voids or made != roll for die in made.dice}
        scene.record(ruling_of(ruling, scene))
        settled = ruling.settle(scene, "voided" if voids else "corrected")
        for undone in ruling.undoing(state, scene.action):
            scene.record(undone, settled)
        redone.decide(scene)


def a_ruling(state: State, claims: Claims) -> SealedActionStub | None:
    return RedoingStub.of(claims) if state.engine == 1 and claims.first(Ruled) and not claims.before else None
