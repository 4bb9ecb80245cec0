"""Bringing a fighter back to life by a ruling. Hirelings whom the death freed stay free."""

from domain.core.actions import Ruling, action
from domain.core.actors import Actor
from domain.core.facts import Fact, Telling, fact
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.people import Character
from domain.violet_flower.base import counted
from domain.violet_flower.control import has_set_out
from domain.violet_flower.fighters import Called, Fighter, FighterId, Hero, Stage, called


@fact("fighter_spared")
class FighterSpared(Fact, frozen=True):
    fighter: int
    who: Called
    hit_points: int
    # For a hero.
    stage: Stage | None = None

    def apply(self, state: State) -> None:
        state[Fighter].edit(self.fighter, condition="up", hit_points=self.hit_points, died_with=0, felled_by=())
        if self.stage:
            state[Hero].edit(self.fighter, stage=self.stage, fate=None)

    def tell(self) -> Telling:
        return (self.who, f" is back on the expedition, with {counted(self.hit_points, 'hit point')}.")


def spare(scene: Scene, id: int) -> None:
    fighter, hero = scene.state[Fighter][id], scene.state[Hero].get(id)
    stage: Stage | None = None
    if hero:
        stage = "questing" if has_set_out(scene.state, id) else "outfitting" if hero.skills else "skills"
    scene.record(FighterSpared(id, called(fighter), max(fighter.died_with, 1), stage))


@action("spare_fighter", "moderator")
class SpareFighter(Ruling):
    """Bring a dead hero or follower back from now on. One who died of wounds has 1 hit point."""

    fighter: FighterId

    def check(self, state: State, actor: Actor) -> None:
        fighter, hero = state[Fighter][self.fighter], state[Hero].get(self.fighter)
        require(fighter.condition == "dead", "alive", f"{fighter.name} is not dead.", "fighter")
        message = f"{fighter.name} is a dynasty's character. Spare the character, and the hero lives too."
        require(not (hero and hero.character), "dynasty", message, "fighter")

    def decide(self, scene: Scene) -> None:
        spare(scene, self.fighter)


def heroes_live_with_their_characters(scene: Scene) -> None:
    for hero in scene.state[Hero].where("stage", "dead"):
        person = scene.state[Character].get(hero.character)
        if person and person.alive:
            spare(scene, hero.id)
