"""Secret actions that stand through every correction, because what they told someone cannot be taken back.

They change only lasting records. In public they all look alike, apart from whether they rolled.
"""

from domain.core.actors import Actor, Audience
from domain.core.dice import Rolled
from domain.core.facts import Fact, Sealed, fact
from domain.core.rewinding import Blank
from domain.core.scene import Scene
from domain.core.sealed_stubs import UNKNOWN, Claims, SealedActionStub
from domain.core.state import State
from domain.rolls.blind import record_unseen


@fact("made_final")
class MadeFinal(Fact, frozen=True):
    """No correction plays its action again, and no ruling undoes it. Its one part says what was done."""

    def apply(self, state: State) -> None:
        state.amend(state.current.id, lasting=True)


def seal_for_good(scene: Scene, audience: Audience, done: Fact) -> None:
    scene.record(MadeFinal(), sealed=(Sealed(audience, done),))


class FinalStub(SealedActionStub):
    def decide(self, scene: Scene) -> None:
        seal_for_good(scene, UNKNOWN, Blank())


class FinalRollStub(FinalStub):
    ROLLS = True

    def blind_for(self, state: State, actor: Actor) -> Audience | None:
        return UNKNOWN

    def decide(self, scene: Scene) -> None:
        record_unseen(scene, Rolled(scene.next_roll, "blind", None, (), "sealed"), UNKNOWN)
        super().decide(scene)


def a_final_action(state: State, claims: Claims) -> SealedActionStub | None:
    """One that rolls in the open needs a stub of its own."""
    roll = claims.first(Rolled)
    if claims.before or not claims.first(MadeFinal) or (roll and roll.purpose != "blind"):
        return None
    return (FinalRollStub if roll else FinalStub).of(claims)
