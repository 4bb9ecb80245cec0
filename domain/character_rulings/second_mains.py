"""A main character who is brought back to life, after their player has already carried on as another."""

from domain.character_rulings.restoring import LifeRestored
from domain.core.facts import Fact, Telling, fact
from domain.core.scene import Scene
from domain.core.undoing import Undone
from domain.dynasty.characters import mains_allowed, mains_of
from domain.dynasty.people import Character, member


@fact("mains_exceeded")
class MainsExceeded(Fact, frozen=True):
    player: int
    mains: int

    def tell(self) -> Telling:
        return (member(self.player), f" now has {self.mains} main characters. A moderator may allow it, or demote one.")


def count_mains(scene: Scene) -> None:
    state = scene.state
    if not scene.recorded(LifeRestored) and not scene.recorded(Undone):
        return
    risen = (now for was, now in state.changed(Character) if was and now and now.alive and not was.alive)
    for player in sorted({person.player for person in risen if person.player and person.role == "main"}):
        if (mains := len(mains_of(state, player))) > mains_allowed(state, player):
            scene.record(MainsExceeded(player, mains))
