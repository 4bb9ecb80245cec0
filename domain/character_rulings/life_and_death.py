"""Killing or sparing a character by ruling."""

from domain.character_rulings.at_once import latest_killing, undo_killing
from domain.character_rulings.restoring import restore
from domain.core.actions import Ruling, action
from domain.core.actors import Actor
from domain.core.fields import CharacterId, Line
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.control import require_living
from domain.dynasty.death import end_life
from domain.dynasty.people import Character


@action("kill_character", "moderator")
class KillCharacter(Ruling):
    """Have a character die without a roll. Succession and inheritance follow at once."""

    character: CharacterId
    how: Line = "by a moderator's ruling"
    """It completes “died …”, as in: in the battle of the fords."""

    def check(self, state: State, actor: Actor) -> None:
        require_living(state, self.character, "character")

    def decide(self, scene: Scene) -> None:
        end_life(scene, self.character, self.how)


@action("spare_character", "moderator")
class SpareCharacter(Ruling):
    """Bring a dead character back from now on, with all that they lost and that nobody has changed since.

    They get back their seat, titles, land, items, commands, stipends and debts. Their purse is repaid as far as the
    heir's purse allows, and they get back whatever else the heir still has, such as armies and prisoners. Their
    marriage, betrothal, wardships, captivity and side in a war return, unless something has ended those since. In a
    game with hit points, they return with 1.

    Offers, plots, duels and family plans that ended with the death stay ended. If their player has carried on as
    another main character, they keep both. To undo a wrong killing of this year completely, reverse it instead.
    """

    character: CharacterId

    def check(self, state: State, actor: Actor) -> None:
        person = state[Character][self.character]
        require(not person.alive, "alive", f"{person.name} is alive.", "character")

    def decide(self, scene: Scene) -> None:
        if killing := latest_killing(scene.state, self.character):
            undo_killing(scene, self.character, killing)
        else:
            restore(scene, self.character)
