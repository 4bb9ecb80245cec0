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


def require_may_roll_for(state: State, actor: Actor, character: int | None) -> None:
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

    Capitals and spaces do not matter, and a `/roll` or `!r` in front is ignored. Regnal does not read `d6!!`, groups in
    braces, sorting, penetrating dice, functions or variables.

    A roll is refused if its total would probably not be what you meant. For example, type `2d20kh1` instead of
    `2d20 take highest`, and `3#d20` instead of `3x d20`. Put `#` before a purpose that looks like arithmetic, as in
    `d100 # 1-50 boy`. To mention dice without rolling them, put them in the field for the purpose.

    Dice bots disagree about some notation, and Regnal reads it as follows. `6d10>8` counts the dice above 8, so an 8
    does not count. `2d6>=8` compares the total, because no single die could reach 8. `4d6k3` keeps the highest three.
    `2d6r2` rerolls each 2 until it is something else. `3d6e5` and `3d6!5` add a die for each 5, again and again, and
    `3d6ie5` does that for 5 or more. `4d6 ! a purpose` is a plain roll with a purpose.
    """

    LIMITS = (yearly(2_000, "free rolls", "roll"),)
    NAMES_ITS_ROLLER = True
    SLASH_COMMAND = "roll"
    PHRASE = "Roll {expression}[ for {character}]"

    expression: Expression
    """Such as d20+5, 4d6kh3, 6d10>=8 or 6#3d6. Words after it are its purpose."""
    purpose: Line = NO_PURPOSE
    """What the roll is for. Saying so first is what makes it count."""
    character: CharacterId | None = None
    """Whom the roll is for, if anyone."""

    def check(self, state: State, actor: Actor) -> None:
        require_may_roll_for(state, actor, self.character)
        parse(self.expression, state.engine)

    def decide(self, scene: Scene) -> None:
        scene.record(throw_freely(scene, self.expression, self.purpose, self.character))
