"""Formulas as a game file holds them, with the game's look-up tables and the formulas that it gives a name."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from pydantic import Field, PlainValidator, WithJsonSchema

from domain.core.fields import Name
from domain.core.rules import Rules
from domain.dynasty.skillset import key_of
from domain.formulas.syntax import MAX_LENGTH, MAX_NUMBER, parse

MAX_DEFINITIONS = 100
MAX_LOOKUP_ROWS = 100


def _number_or_text(given: object, wanted: str) -> int | str:
    """A form sends a number as text."""
    if isinstance(given, str) and re.fullmatch(r"\s*[+-]?[0-9]{1,13}\s*", given):
        given = int(given)
    if isinstance(given, str) and given.strip():
        return given
    if type(given) is not int:
        raise ValueError(f"Give a whole number, or {wanted}.")
    if abs(given) > MAX_NUMBER:
        raise ValueError(f"A number can be at most {MAX_NUMBER:,}.")
    return given


def _formula(given: object) -> int | str:
    formula = _number_or_text(given, 'a formula in quotes such as "2 * level"')
    if isinstance(formula, str):
        parse(formula)
    return formula


def _key(given: object) -> int | str:
    return _number_or_text(given, "a word")


_EITHER = {"type": ["integer", "string"], "maxLength": MAX_LENGTH}
# A whole number, or text whose grammar is checked here. Its names are checked by `formula_flaws`.
Formula = Annotated[int | str, PlainValidator(_formula), WithJsonSchema(_EITHER | {"x-formula": True})]


@dataclass(frozen=True, kw_only=True)
class LookupRow:
    key: Annotated[
        int | str,
        PlainValidator(_key),
        WithJsonSchema(_EITHER),
        Field(description="A word, or the lowest number for which this row holds."),
    ]
    value: Formula
    """The number or formula that this key gives."""


@dataclass(frozen=True, kw_only=True)
class LookupTable:
    name: Name
    """Its name. Formulas write `_` for each space."""
    rows: Annotated[tuple[LookupRow, ...], Field(min_length=1, max_length=MAX_LOOKUP_ROWS)]
    """The value for each key."""
    otherwise: Annotated[
        Formula, Field(description="The value for a word that no row has, or for a number below every row.")
    ] = 0

    @cached_property
    def _by_key(self) -> dict[int | str, int | str]:
        return {key_of(row.key) if isinstance(row.key, str) else row.key: row.value for row in self.rows}

    @cached_property
    def _starts(self) -> list[int]:
        return sorted(key for key in self._by_key if isinstance(key, int))

    def find(self, key: int | str) -> int | str:
        if isinstance(key, str):
            return self._by_key.get(key, self.otherwise)
        place = bisect_right(self._starts, key)
        return self._by_key[self._starts[place - 1]] if place else self.otherwise


@dataclass(frozen=True, kw_only=True)
class NamedFormula:
    name: Name
    """Its name. Other formulas write `_` for each space."""
    value: Formula
    """The formula. Its names mean what they mean where it is used, and its dice are rolled anew each time."""


@dataclass(frozen=True, kw_only=True)
class FormulaRules(Rules):
    formulas: tuple[NamedFormula, ...] = ()
    """Up to 100 formulas that other formulas can use by name. Any formula may have 500 characters and 150 values and
    signs, or 1,000 with the named formulas and look-up tables that it uses. At worst it may take 100,000 steps and
    1,000 dice."""
    lookups: tuple[LookupTable, ...] = ()
    """Up to 100 look-up tables. A formula reads one by its name and a key, as in `road_cost(ground)`."""

    @cached_property
    def _formulas_by_key(self) -> dict[str, int | str]:
        return {key_of(named.name): named.value for named in self.formulas}

    @cached_property
    def _lookups_by_key(self) -> dict[str, LookupTable]:
        return {key_of(table.name): table for table in self.lookups}

    def formula_keyed(self, key: str) -> int | str | None:
        return self._formulas_by_key.get(key)

    def lookup_keyed(self, key: str) -> LookupTable | None:
        return self._lookups_by_key.get(key)
