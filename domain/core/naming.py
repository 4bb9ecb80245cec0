"""Keeping names unique, for the kinds of record that people pick by name alone."""

from collections.abc import Iterable

from domain.core.records import Record
from domain.core.refusals import Refused


def require_new_name(records: Iterable[Record], name: str, own: int | None = None, field: str = "name") -> None:
    for other in records:
        if other.id != own and other.title.casefold() == name.casefold():
            message = f"There is already a {other.KIND.replace('_', ' ')} called {name}. Choose another name."
            raise Refused("name_taken", message, field)
