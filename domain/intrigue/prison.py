"""Breaking out of prison: one chance in twenty, once a year."""

from typing import Annotated

from domain.core.actions import Rolling, action
from domain.core.actors import Actor
from domain.core.dice import Modifier, nonzero
from domain.core.facts import Fact, Telling, fact
from domain.core.fields import FOR_MODERATORS, CharacterId
from domain.core.records import Record, record
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.control import require_control
from domain.dynasty.people import Character, who
from domain.dynasty.skills import asset_bonuses, skill_bonus
from domain.intrigue.captivity import CaptivityEnded, require_captive
from domain.intrigue.module import IntrigueRules
from domain.rolls.chance import SIDES, Chance, Modifiers, at_discretion, require_discretion

BREAKS_OUT = 1


@record("prison_break")
class PrisonBreak(Record, frozen=True):
    """A character's latest attempt to escape. Its id is the character's id."""

    PLURAL = "captives' attempts to escape"

    year: int


@fact("prison_break_tried")
class PrisonBreakTried(Fact, frozen=True):
    captive: int
    roll: int

    def apply(self, state: State) -> None:
        state[PrisonBreak].put(PrisonBreak(self.captive, state.year))

    def tell(self) -> Telling:
        return (who(self.captive), " tried to break out.")


def chance_to_break_out(rules: IntrigueRules, captive: Character, ruled: tuple[Modifier, ...] = ()) -> Chance:
    survival = nonzero(skill_bonus(rules, captive, "prison_break")) if rules.prison_survival else ()
    return Chance(BREAKS_OUT, "Escape from prison", survival + asset_bonuses(captive, "prison_break") + ruled)


@action("attempt_escape", "player")
class AttemptEscape(Rolling):
    """Try to break out of prison. A captive gets one roll a year.

    In the steppe game, the chance is 1/20, plus Survival. A captive still grows older. Captives pass to their captor's
    heir, and if there is none, a moderator decides their fate.
    """

    AFFECTS = ("hostile",)
    PHRASE = "Have {captive} try to escape"

    captive: CharacterId
    modifiers: Annotated[Modifiers, FOR_MODERATORS] = []
    """For moderators: such as bribed guards or friends with influence."""

    def check(self, state: State, actor: Actor) -> None:
        captive = require_control(state, actor, self.captive, "captive")
        require_captive(state, captive.id, "captive")
        require_discretion(self, actor, modifiers=self.modifiers)
        tried = state[PrisonBreak].get(captive.id) == PrisonBreak(captive.id, state.year)
        message = (
            f"{captive.name} has already tried in {state.rules.words.year(state.year)}. They can try again next year."
        )
        require(not tried, "once_a_year", message, "captive")

    def decide(self, scene: Scene) -> None:
        state, id = scene.state, scene.next_roll
        chance = chance_to_break_out(
            IntrigueRules.of(state), state[Character][self.captive], at_discretion(self.modifiers)
        )
        die = scene.roll(f"{state.year}/prison_escape/{self.captive}/0", SIDES)
        chance = chance.plus(scene.added(die))
        rolled = scene.record(chance.rolled(id, "prison_escape", self.captive, die, ("escapes", "stays_captive")))
        scene.record(PrisonBreakTried(self.captive, id), rolled)
        if chance.met_by(die):
            scene.record(CaptivityEnded(self.captive, "escaped", id), rolled)
