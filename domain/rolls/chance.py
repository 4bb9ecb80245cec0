"""A chance in twenty. A chance of x succeeds on a d20 of x or less, and modifiers change x."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Struct
from pydantic import Field

from domain.core.actions import Action
from domain.core.actors import Actor
from domain.core.dice import Die, Modifier, Rolled, total_of
from domain.core.fields import NamedModifier
from domain.dynasty.control import require_moderator

SIDES = 20
Modifiers = Annotated[list[NamedModifier], Field(max_length=20)]


class Chance(Struct, frozen=True):
    base: int
    # Where the base comes from.
    rule: str
    modifiers: tuple[Modifier, ...] = ()

    @property
    def in_twenty(self) -> int:
        return min(max(self.base + total_of(self.modifiers), 0), SIDES)

    def plus(self, modifiers: tuple[Modifier, ...]) -> "Chance":
        return Chance(self.base, self.rule, self.modifiers + modifiers)

    def met_by(self, die: Die) -> bool:
        return die.value <= self.in_twenty

    def rolled(self, id: int, purpose: str, character: int | None, die: Die, outcomes: tuple[str, str]) -> Rolled:
        """The record of this roll. `outcomes` gives the result of a low die, and then of a high one."""
        rows = [f"{self.rule}: {self.base} in {SIDES}"]
        if self.modifiers:
            rows.append(f"The modifiers make that {self.in_twenty} in {SIDES}")
        outcome = outcomes[0] if self.met_by(die) else outcomes[1]
        return Rolled(id, purpose, character, (die,), outcome, tuple(rows), self.modifiers, die.value, self.in_twenty)


_RULING = "a moderator's ruling ("


def at_discretion(modifiers: Iterable[NamedModifier]) -> tuple[Modifier, ...]:
    return tuple(Modifier(given.name, given.value, f"{_RULING}{given.reason})") for given in modifiers)


def as_given(modifiers: Iterable[Modifier]) -> list[dict[str, object]]:
    """Turns a moderator's modifiers back into the input that `at_discretion` made them from."""
    return [{"name": one.name, "value": one.value, "reason": one.source[len(_RULING) : -1]} for one in modifiers]


def require_discretion(action: Action, actor: Actor, **given: list[NamedModifier]) -> None:
    for field, modifiers in given.items():
        if modifiers:
            require_moderator(action, actor, "Only a moderator may add modifiers.", field)
