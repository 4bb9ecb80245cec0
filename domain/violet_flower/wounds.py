"""Wounds, dying and death. A hero and their character in the dynasty die together."""

from domain.core.facts import Fact, Prose, Telling, fact
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.death import end_life
from domain.dynasty.people import Character
from domain.violet_flower.control import company_of
from domain.violet_flower.encounter.field import encounter_of, in_the
from domain.violet_flower.encounter.nerve import update_statistics
from domain.violet_flower.fighters import Called, Fighter, Hero, called, the_hero
from domain.violet_flower.followers import depart

ROUNDS_TO_DIE = 2
UNTENDED = "of wounds that nobody tended"


@fact("fighter_wounded")
class FighterWounded(Fact, frozen=True):
    fighter: int
    damage: int

    def apply(self, state: State) -> None:
        state[Fighter].edit(self.fighter, hit_points=max(state[Fighter][self.fighter].hit_points - self.damage, 0))


@fact("fighter_healed")
class FighterHealed(Fact, frozen=True):
    fighter: int
    points: int

    def apply(self, state: State) -> None:
        points = state[Fighter][self.fighter].hit_points + self.points
        state[Fighter].edit(self.fighter, hit_points=points, condition="up", dies_after_round=None, felled_by=())


@fact("hero_fell")
class HeroFell(Fact, frozen=True):
    hero: int
    # None outside an encounter. There are then no rounds to count, and help is assumed to come in time.
    encounter: int | None = None
    dies_after_round: int | None = None
    roll: int | None = None

    def apply(self, state: State) -> None:
        condition = "dying" if self.encounter else "stable"
        state[Fighter].edit(self.hero, condition=condition, dies_after_round=self.dies_after_round)

    def tell(self) -> Telling:
        clock = f", and will die after round {self.dies_after_round} unless helped" if self.encounter else ""
        return (*in_the(self.encounter), the_hero(self.hero), f" fell{clock}.")


@fact("hero_stabilised")
class HeroStabilised(Fact, frozen=True):
    hero: int
    encounter: int
    helper: Called

    def apply(self, state: State) -> None:
        state[Fighter].edit(self.hero, condition="stable", dies_after_round=None)

    def tell(self) -> Telling:
        return (*in_the(self.encounter), self.helper, " kept ", the_hero(self.hero), " from dying.")


@fact("fighter_died")
class FighterDied(Fact, frozen=True):
    fighter: int
    # Completes "died ...".
    how: Prose
    # None if the chronicle does not name them. Ordinary followers are only counted.
    who: Called | None = None
    encounter: int | None = None
    roll: int | None = None

    def apply(self, state: State) -> None:
        had = state[Fighter][self.fighter].hit_points
        state[Fighter].edit(self.fighter, condition="dead", hit_points=0, died_with=had, dies_after_round=None)
        if self.fighter in state[Hero]:
            state[Hero].edit(self.fighter, stage="dead", fate=f"Died {self.how} in {state.year}")

    def tell(self) -> Telling | None:
        return (*in_the(self.encounter), self.who, f" died {self.how}.") if self.who else None


@fact("quest_cut_short")
class QuestCutShort(Fact, frozen=True):
    """A hero died with their character.

    This line reports only the end of the quest, since the death has its own line.
    """

    hero: int
    encounter: int | None = None

    def tell(self) -> Telling:
        return (*in_the(self.encounter), "Death ended the quest of ", the_hero(self.hero), ".")


def kill(scene: Scene, fighter: Fighter, how: str, roll: int | None = None, told: bool = True) -> None:
    state, encounter = scene.state, encounter_of(scene.state, fighter)
    who = called(fighter) if told else None
    death = scene.record(FighterDied(fighter.id, how, who, encounter.id if encounter else None, roll))
    hero = state[Hero].get(fighter.id)
    person = state[Character].get(hero.character if hero else None)
    if person and person.alive:
        end_life(scene, person.id, f"on expedition, {how}", roll, death)
    for follower in company_of(state, hero.id) if hero else ():
        if follower.debt:
            depart(scene, follower, "freed by that death")


def wound(scene: Scene, id: int, damage: int, how: str, roll: int | None = None, told: bool = True) -> None:
    scene.record(FighterWounded(id, damage))
    fighter = scene.state[Fighter][id]
    if fighter.hit_points or fighter.condition != "up":
        return
    if fighter.role != "hero":
        kill(scene, fighter, how, roll, told)
    elif encounter := encounter_of(scene.state, fighter):
        scene.record(HeroFell(id, encounter.id, encounter.round + ROUNDS_TO_DIE, roll))
    else:
        scene.record(HeroFell(id))


def heroes_die_with_their_characters(scene: Scene) -> None:
    state = scene.state
    for hero in state[Hero].where("active", True):
        person = state[Character].get(hero.character)
        if person and not person.alive:
            fighter = state[Fighter][hero.id]
            encounter = encounter_of(state, fighter)
            scene.record(QuestCutShort(hero.id, encounter.id if encounter else None))
            kill(scene, fighter, person.cause_of_death or "far from the quest", person.death_roll, told=False)
            if encounter:
                update_statistics(scene, encounter.id)
