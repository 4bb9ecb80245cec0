"""Recording a death from any cause. The aftermath then ends marriages and passes on seats and estates."""

from domain.core.facts import Fact, Prose, Telling, fact
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.people import Character, after_died, who


@fact("died")
class Died(Fact, frozen=True):
    character: int
    # Completes "died ...", as in "of old age".
    how: Prose
    age: int | None = None
    roll: int | None = None

    def apply(self, state: State) -> None:
        state[Character].edit(
            self.character,
            alive=False,
            died=state.year,
            cause_of_death=self.how,
            death_roll=self.roll,
            captor=None,
        )

    def tell(self) -> Telling:
        return (who(self.character), f" died {after_died(self.how)}{f', aged {self.age}' if self.age else ''}.")


def end_life(scene: Scene, id: int, how: str, roll: int | None = None, cause: int | None = None) -> int:
    return scene.record(Died(id, how, scene.state[Character][id].age_in(scene.state.year), roll), cause)


def deaths_in(scene: Scene) -> dict[int, int]:
    """Who has died in this scene, with the position of each death."""
    return {died.character: position for position, died in scene.recorded(Died).items()}
