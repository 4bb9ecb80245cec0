"""Overruling a roll from now on: what can be given back, and what stays as it was played."""

from collections.abc import Iterator

from domain.character_rulings.corrections import CharacterCorrected
from domain.character_rulings.restoring import restore
from domain.core.facts import Fact, Telling, fact
from domain.core.lookups import declared
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.death import end_life
from domain.dynasty.people import Character


@fact("birth_restated")
class BirthRestated(Fact, frozen=True):
    child: int
    roll: int
    defect: bool

    def apply(self, state: State) -> None:
        state[Character].edit(self.child, birth_roll=self.roll, defect=self.defect)


def killed_by(state: State, roll: int) -> list[Character]:
    return state[Character].where("death_roll", roll)


def _lift_harm(scene: Scene, roll: int) -> None:
    state, people = scene.state, scene.state[Character]
    for person in killed_by(state, roll):
        restore(scene, person.id)
    for woman in people.where("barren_roll", roll):
        if woman.barren:
            scene.record(CharacterCorrected(woman.id, barren=False))
    for child in people.where("birth_roll", roll):
        if child.defect:
            scene.record(BirthRestated(child.id, roll, False))
    for lift in declared("lift_harm"):
        lift(scene, roll)


def overrule(scene: Scene, roll: int | None, dies: int | None) -> None:
    if roll:
        _lift_harm(scene, roll)
    if (person := scene.state[Character].get(dies)) and person.alive:
        end_life(scene, person.id, "by a moderator's ruling")


def what_stays(state: State, roll: int) -> Iterator[Telling]:
    """What overruling a roll from now on does not put right, besides what `left_over.py` says of a death."""
    for stays in declared("what_stays"):
        yield from stays(state, roll)
    yield ("Every other result of the roll, and all that was played after it, stays as it is.",)
