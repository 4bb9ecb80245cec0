"""Dice as the rules see them, and the record of a roll."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Protocol

from msgspec import Struct, structs

from domain.core.facts import Fact, Mention, Prose, Telling, fact
from domain.core.numbering import ROLL, Numbering
from domain.core.purposes import purpose_named

Faces = Callable[[str, int], int]
"""Gives the face for a label and a number of sides. The ledger's comes from a committed secret."""


class Die(Struct, frozen=True, gc=False):
    label: str
    sides: int
    value: int
    draw: int

    @property
    def key(self) -> str:
        """The label that the rules asked for. A die that is first rolled in a replay also names its action."""
        return self.label.partition("@")[0]


def family_of(key: str) -> str:
    """The key that matches this die for every roller in one action. Its numbers are replaced by stars."""
    return "every " + re.sub("[0-9]+", "*", key)


def order_prefix(year: int, month: int, member: int, place: int) -> str:
    """Many sealed orders roll in one draw. Each has its own dice, by its place among its player's orders."""
    return f"{year}/{month}/order/{member}/{place}/"


def is_of_an_order(key: str) -> bool:
    return key.split("/")[2:3] == ["order"]


class Modifier(Struct, frozen=True, gc=False):
    name: str
    value: int
    source: Prose


def total_of(modifiers: Iterable[Modifier]) -> int:
    return sum(modifier.value for modifier in modifiers)


def nonzero(*modifiers: Modifier) -> tuple[Modifier, ...]:
    return tuple(modifier for modifier in modifiers if modifier.value)


class Dice:
    """The dice of one action. A die in `kept` shows its earlier face, and any other is rolled from this draw."""

    def __init__(
        self,
        faces: Faces,
        draw: int,
        kept: Mapping[str, Die],
        engine: int,
        sealed: bool = False,
        replayed: int | None = None,
    ) -> None:
        self.faces, self.draw, self.kept = faces, draw, kept
        self.rolled: dict[str, Die] = {}
        # Kept dice that are read on a table with other sides, by label.
        self.rescaled: dict[str, Die] = {}
        self._rescales = engine >= 2
        # Nobody could check the labels that a sealed action chose, so its dice are numbered instead.
        self._numbered = sealed and engine >= 2
        # One draw serves every action of a replay, and two may use the same label.
        self._suffix = f"@{replayed}" if replayed else ""
        # It begins the label of each die while a sealed order is carried out. See `order_prefix`.
        self.prefix = ""

    @property
    def made_up(self) -> bool:
        """They come from no draw, so the action is only being tried."""
        return not self.draw

    def roll(self, label: str, sides: int) -> Die:
        key = f"sealed/{len(self.rolled)}" if self._numbered else self.prefix + label
        die = self.kept.get(key)
        if die is None or not (die.sides == sides or self._rescales):
            if key in self.rolled:
                raise AssertionError(f"the label {key} was used twice in one draw")
            label = key + self._suffix
            die = Die(label, sides, self.faces(label, sides), self.draw)
        self.rolled[key] = die
        if die.sides == sides:
            return die
        # Scale the old value to the new die, so that changing a table is not a way to get a new roll.
        self.rescaled[die.label] = die
        return Die(die.label, sides, (2 * die.value - 1) * sides // (2 * die.sides) + 1, die.draw)

    def as_thrown(self, roll: "Rolled") -> "Rolled":
        """The roll with the faces that were really rolled, and a note for each die that was scaled to a new size."""
        thrown = [self.rescaled.get(die.label, die) for die in roll.dice]
        notes = (
            f"The d{real.sides} that was kept shows {real.value}, which counts as {read.value} on a d{read.sides}"
            for real, read in zip(thrown, roll.dice, strict=True)
            if real != read
        )
        return structs.replace(roll, dice=tuple(thrown), rows=(*notes, *roll.rows))


class _State(Protocol):
    """The part of `State` that a roll uses. `State` imports this file, so this file cannot import it."""

    numbering: Numbering
    rolled: list["Rolled"]


# How the line of a roll begins if it is no character's.
NO_ROLLER = "Rolled"


@fact("rolled")
class Rolled(Fact, frozen=True):
    """The only fact that carries dice, so a verifier needs no rules to find them all."""

    id: int
    purpose: str
    character: int | None
    dice: tuple[Die, ...]
    outcome: str
    # The table rows or the rule that turned the dice into the outcome, in words.
    rows: tuple[Prose, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    total: int | None = None
    threshold: int | None = None
    # What the roller said it was for, or the name of its table.
    note: str = ""

    def apply(self, state: _State) -> None:
        state.numbering.take(ROLL, self.id)
        state.rolled.append(self)

    def tell(self) -> Telling | None:
        if not self.note or purpose_named(self.purpose).titled:
            return None
        roller: Telling = (Mention("character", self.character), " rolled") if self.character else (NO_ROLLER,)
        return (*roller, f" {self.what_for}: {self.outcome.replace('_', ' ')}.")

    @property
    def what_for(self) -> str:
        """Completes “rolled …”, as in “for loot” or “to seduce Offa”."""
        purpose = self.note or self.purpose.replace("_", " ")
        first, _, rest = purpose.partition(" ")
        return f"{first.lower()} {rest}" if rest and first.lower() in ("to", "for") else f"for {purpose}"

    @property
    def key(self) -> str:
        """Stays the same when its action is played again."""
        return self.dice[0].key if self.dice else ""

    @property
    def roll(self) -> int:
        return self.id


@fact("workings")
class Workings(Fact, frozen=True):
    """The full details of a secret roll. They are sealed, and the public event shows only an outline."""

    whole: Rolled

    def apply(self, state: _State) -> None:
        state.rolled[-1] = self.whole
