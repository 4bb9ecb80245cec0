"""Noting what a check looks at in one record, to learn which other records it would treat in the same way.

The check is given a `WatchedId` in place of an id. If it only looked at `holder`, say, then it does the same for every
record that has that holder. If it looked at nothing, its answer does not depend on the record at all.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Self

from msgspec import structs

from domain.core.records import Record


@dataclass(eq=False)
class Watch:
    """All that a check has learnt about a record of one kind."""

    kind: type[Record]
    fields: set[str] = field(default_factory=set)
    # The ids that its id was compared with, and the other watched ids among them.
    compared: set[int] = field(default_factory=set)
    other_watched: set[int] = field(default_factory=set)
    # Each is a kind of record, and the field of that kind in which its id was looked for.
    sought_in: set[tuple[type[Record], str]] = field(default_factory=set)
    # Its id was used in some other way, so what the check did says nothing about any other record.
    singled_out: bool = False

    def add(self, other: "Watch") -> None:
        self.fields |= other.fields
        self.compared |= other.compared
        self.sought_in |= other.sought_in
        self.singled_out |= other.singled_out


def _singling_out(method: Callable[..., Any]) -> Any:
    def noting(id: "WatchedId", *given: object) -> Any:
        for each in (id, *given):
            if isinstance(each, WatchedId):
                each.watch.singled_out = True
        return method(id, *given)

    return noting


class WatchedId(int):
    watch: Watch

    def __new__(cls, id: int, watch: Watch) -> Self:
        watched = super().__new__(cls, id)
        watched.watch = watch
        return watched

    def __eq__(self, other: object) -> bool:
        if isinstance(other, WatchedId):
            if other.watch is not self.watch:
                for one, another in ((self, other), (other, self)):
                    one.watch.other_watched.add(int(another))
                    one.watch.singled_out |= one.watch.kind is not another.watch.kind
        elif isinstance(other, int):
            self.watch.compared.add(other)
        return int.__eq__(self, other) is True

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__, __repr__ = _singling_out(int.__hash__), _singling_out(int.__repr__)
    __lt__, __le__ = _singling_out(int.__lt__), _singling_out(int.__le__)
    __gt__, __ge__ = _singling_out(int.__gt__), _singling_out(int.__ge__)


def watched(record: Record, id: WatchedId) -> Record:
    """A copy of a record that notes which of its fields are read."""
    return _watching(type(record))(**structs.asdict(record) | {"id": id})


@cache
def _watching(kind: type[Record]) -> Callable[..., Record]:
    # Checks put a record's name into their messages, and decide nothing by it.
    noted = set(kind.__struct_fields__) - {"id", "name"}

    def read(record: Record, name: str) -> Any:
        if name in noted:
            object.__getattribute__(record, "id").watch.fields.add(name)
        return object.__getattribute__(record, name)

    def equals(record: Record, other: object) -> bool:
        object.__getattribute__(record, "id").watch.singled_out = True
        return isinstance(other, kind) and structs.astuple(record) == structs.astuple(other)

    methods = {
        "__getattribute__": read,
        "__eq__": equals,
        "__ne__": lambda record, other: not equals(record, other),
        "__hash__": lambda record: hash(structs.astuple(record)),
    }
    return type(kind.__name__, (kind,), methods)
