"""What overruling a roll from now on does for the fighters whom it felled."""

from collections.abc import Iterator

from domain.character_rulings.restoring import restore
from domain.core.facts import Telling
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.people import Character
from domain.violet_flower.fighters import Fighter, Hero, called
from domain.violet_flower.sparing import spare
from domain.violet_flower.wounds import FighterHealed


def _felled_by(state: State, roll: int) -> list[Fighter]:
    return [each for each in state[Fighter] if roll in each.felled_by and each.condition not in ("up", "departed")]


def lift_harm(scene: Scene, roll: int) -> None:
    state, people = scene.state, scene.state[Character]
    for fighter in _felled_by(state, roll):
        hero = state[Hero].get(fighter.id)
        character = people.get(hero.character if hero else None)
        if fighter.condition != "dead":
            scene.record(FighterHealed(fighter.id, 1))
        elif character is None:
            spare(scene, fighter.id)
        elif not character.alive:
            restore(scene, character.id)  # the aftermath then revives the hero too


def what_stays(state: State, roll: int) -> Iterator[Telling]:
    for fighter in _felled_by(state, roll):
        yield (called(fighter), " comes back with 1 hit point. The fight is not fought again.")
