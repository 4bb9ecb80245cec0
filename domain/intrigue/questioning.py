"""Questioning a captured proxy. Only the assets of the target's house add to its die."""

from domain.core.dice import Die, Modifier, Rolled, total_of
from domain.core.facts import Fact, fact
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.people import Character
from domain.intrigue.module import IntrigueRules
from domain.intrigue.tables import Confession

STRANGERS_AGE = 30


@fact("stranger_taken")
class StrangerTaken(Fact, frozen=True):
    """A hireling becomes a character only once seen.

    They have no house or player, which could reveal who hired them.
    """

    id: int
    name: str
    born: int

    def apply(self, state: State) -> None:
        state[Character].put(Character(self.id, self.name, None, self.born, origin="created", approved=False))


def take_stranger(scene: Scene) -> int:
    id, year = scene.state[Character].next_id, scene.state.year
    name, born = f"The stranger of {year}", year - STRANGERS_AGE
    earlier = sum(person.name.startswith(name) for person in scene.state[Character].where("born", born))
    scene.record(StrangerTaken(id, f"{name} ({earlier + 1})" if earlier and scene.state.engine >= 2 else name, born))
    return id


def question(scene: Scene, proxy: int, die: Die, modifiers: tuple[Modifier, ...], cause: int) -> tuple[Confession, int]:
    total = die.value + total_of(modifiers)
    answer = IntrigueRules.of(scene.state).plot_tables.confession(total)
    row = f"Questioning, {answer.low} to {answer.high}: {answer.outcome.replace('_', ' ')}"
    roll = Rolled(scene.next_roll, "questioning", proxy, (die,), answer.outcome, (row,), modifiers, total)
    return answer, scene.record(roll, cause)
