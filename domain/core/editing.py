"""How an action declares that it edits something, so that its form can open with the current values.

An action declares `EDITS = edits("territory", Territory, "name")`, for example. Saving its form untouched then
changes nothing. With `partial=True`, the action is sent only the fields that were changed.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from domain.core.actors import Actor
from domain.core.records import R, Records

Input = dict[str, Any]


class VisibleRecords(Records, Protocol):
    """The records that one member may read. A page's reader is one, so a form cannot show a secret."""

    year: int

    @property
    def viewer(self) -> Actor: ...

    @property
    def rules(self) -> Any: ...

    def all(self, kind: type[R]) -> list[R]: ...

    def owned(self, kind: type[R], *owners: int) -> list[R]: ...


@dataclass(frozen=True)
class Edits:
    # Given input that names what is edited, this returns the input that would leave it as it is.
    # It returns nothing if there is no such thing yet.
    current: Callable[[VisibleRecords, Input], Input]
    # The action leaves alone whatever it is not given, so a form sends it only the fields that were changed.
    partial: bool = False


def record_in(records: Records, kind: type[R], id: object) -> R | None:
    """The record that a field of a half-filled form names, if it names one."""
    text = str(id)
    return records.get(kind, int(text)) if text.isascii() and text.isdigit() and len(text) < 10 else None


def values_of(record: object, *fields: str) -> Input:
    return {field: getattr(record, field) for field in fields}


def edits(
    field: str, kind: type[R], *same: str, values: Callable[[R], Input] | None = None, partial: bool = False
) -> Edits:
    """For an action that edits the record whose id is in `field`.

    `same` lists the fields that have one name in the action and in the record, and `values` gives any others.
    """

    def current(records: VisibleRecords, given: Input) -> Input:
        found = record_in(records, kind, given.get(field))
        if found is None:
            return {}
        return {field: found.id} | values_of(found, *same) | (values(found) if values else {})

    return Edits(current, partial)
