"""Overruling a roll from now on: what can be given back, and what stays as it was played."""

from collections.abc import Iterator

from domain.character_rulings.corrections import CharacterCorrected
from domain.character_rulings.restoring import restore
from domain.core.facts import Fact, Mention, Telling, fact
from domain.core.scene import Scene
from domain.core.state import State
from domain.duel.duels import Duel
from domain.dynasty.death import end_life
from domain.dynasty.people import Character, who
from domain.intrigue.attempt import Attempt
from domain.intrigue.captivity import Captive
from domain.violet_flower.fighters import Fighter, Hero, called
from domain.violet_flower.sparing import spare
from domain.violet_flower.wounds import FighterHealed


@fact("birth_restated")
class BirthRestated(Fact, frozen=True):
    child: int
    roll: int
    defect: bool

    def apply(self, state: State) -> None:
        state[Character].edit(self.child, birth_roll=self.roll, defect=self.defect)


def killed_by(state: State, roll: int) -> list[Character]:
    return state[Character].where("death_roll", roll)


def _felled_by(state: State, roll: int) -> list[Fighter]:
    return [each for each in state[Fighter] if roll in each.felled_by and each.condition not in ("up", "departed")]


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
    for fighter in _felled_by(state, roll):
        hero = state[Hero].get(fighter.id)
        character = people.get(hero.character if hero else None)
        if fighter.condition != "dead":
            scene.record(FighterHealed(fighter.id, 1))
        elif character is None:
            spare(scene, fighter.id)
        elif not character.alive:
            restore(scene, character.id)  # the hero follows in the aftermath


def overrule(scene: Scene, roll: int | None, dies: int | None) -> None:
    if roll:
        _lift_harm(scene, roll)
    if (person := scene.state[Character].get(dies)) and person.alive:
        end_life(scene, person.id, "by a moderator's ruling")


def what_stays(state: State, roll: int) -> Iterator[Telling]:
    """What overruling a roll from now on does not put right, besides what `left_over.py` says of a death."""
    for duel in (duel for duel in state[Duel] if any(round.roll == roll for round in duel.rounds)):
        yield ("The rounds, wounds and result of ", Mention(Duel.KIND, duel.id), " stay on its page as they were.")
        yield from _captives(state, duel.pair)
    for attempt in (attempt for attempt in state[Attempt] if attempt.roll <= roll <= attempt.roll + 2):
        yield ("The attempt on ", who(attempt.target), " stays on record as it went, and so does what was confessed.")
        yield from _captives(state, attempt.attackers)
    for fighter in _felled_by(state, roll):
        yield (called(fighter), " comes back with 1 hit point. The fight is not fought again.")
    yield ("Every other result of the roll, and all that was played after it, stays as it is.",)


def _captives(state: State, ids: tuple[int, ...]) -> Iterator[Telling]:
    for id in (id for id in ids if id in state[Captive]):
        yield (who(id), " stays a captive. You can release them by a ruling of its own.")
