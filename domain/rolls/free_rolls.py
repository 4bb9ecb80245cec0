"""Rolls that no rule calls for."""

from domain.core.actions import Rolling, action
from domain.core.actors import Actor
from domain.core.dice import Rolled
from domain.core.fields import CharacterId, Line
from domain.core.limits import yearly
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.control import require_control, require_living
from domain.rolls.lines import Expression
from domain.rolls.requests import parse
from domain.rolls.throwing import Throw

NO_PURPOSE = "no stated purpose"


def check_free_roll(state: State, actor: Actor, expression: str, character: int | None) -> None:
    parse(expression, state.engine)
    if character:
        require_control(state, actor, character, "character")
        require_living(state, character, "character")


def whole_purpose(expression: str, purpose: str, engine: int) -> str:
    """A roll's purpose, including any words that were typed beside the dice."""
    if (words := parse(expression, engine).words) in ("", purpose):
        return purpose
    return words if purpose == NO_PURPOSE else f"{purpose} ({words})"


def throw_freely(scene: Scene, expression: str, purpose: str, character: int | None) -> Rolled:
    """The roll, not yet recorded."""
    engine = scene.state.engine
    request, note = parse(expression, engine), whole_purpose(expression, purpose, engine)
    throw = Throw(request, lambda index, sides: scene.roll(f"free/{index}", sides))
    dice, rows = tuple(throw.dice), (*throw.workings, f"{request.dice} = {throw.outcome}")
    return Rolled(scene.next_roll, "free", character, dice, throw.outcome, rows, total=throw.total, note=note)


@action("roll", "player")
class FreeRoll(Rolling):
    """Roll any dice, on the record.

    Several results make one roll with one link, which has no total. Words after the dice are added to the purpose. Dice
    among those words are rolled as the next result, and the roll is refused where they cannot be, as in `d20 attack +
    1d4`.
    """

    LIMITS = (yearly(2_000, "free rolls", "roll"),)
    NAMES_ITS_ROLLER = True
    SLASH_COMMAND = "roll"

    expression: Expression
    """Such as d20+5, 4d6kh3, 6d10>=8 or 6#3d6. Words after it are its purpose."""
    purpose: Line = NO_PURPOSE
    """What the roll is for. Saying so first is what makes it count."""
    character: CharacterId | None = None

    def check(self, state: State, actor: Actor) -> None:
        check_free_roll(state, actor, self.expression, self.character)

    def decide(self, scene: Scene) -> None:
        scene.record(throw_freely(scene, self.expression, self.purpose, self.character))
