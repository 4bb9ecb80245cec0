"""What every action of the expedition game shares."""

from typing import Annotated

from pydantic import Field

from domain.core.actions import Rolling
from domain.core.actors import Actor
from domain.core.dice import Die, Modifier, Rolled, total_of
from domain.core.fields import FOR_MODERATORS, NamedModifier
from domain.core.refusals import Forbidden
from domain.core.scene import Scene
from domain.core.state import State
from domain.violet_flower.fighters import Hero


class ModifiedDraw(Rolling):
    modifiers: Annotated[Annotated[list[NamedModifier], Field(max_length=10)], FOR_MODERATORS] = []
    """For moderators: anything else that bears on the roll."""

    def admit(self, state: State, actor: Actor) -> None:
        super().admit(state, actor)
        if self.modifiers and not actor.moderates:
            message = "Only a moderator may add modifiers. Leave them empty, or ask a moderator to roll."
            raise Forbidden("role", message, "modifiers")

    @property
    def discretion(self) -> tuple[Modifier, ...]:
        return tuple(Modifier(given.name, given.value, f"moderator: {given.reason}") for given in self.modifiers)


def throw(scene: Scene, label: str, count: int, sides: int = 6) -> tuple[Die, ...]:
    return tuple(scene.roll(f"{label}/{index}", sides) for index in range(count))


def total(dice: tuple[Die, ...], modifiers: tuple[Modifier, ...] = ()) -> int:
    return sum(die.value for die in dice) + total_of(modifiers)


def record_roll(
    scene: Scene,
    purpose: str,
    roller: int | None,
    dice: tuple[Die, ...],
    outcome: str,
    *rows: str,
    modifiers: tuple[Modifier, ...] = (),
    total: int | None = None,
    needs: int | None = None,
) -> int:
    """Returns the roll's id. A hero's roll is also filed under their character in the dynasty."""
    hero, id = scene.state[Hero].get(roller), scene.next_roll
    scene.record(Rolled(id, purpose, hero.character if hero else None, dice, outcome, rows, modifiers, total, needs))
    return id


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(things: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(things[:-1]), *things[-1:])))
