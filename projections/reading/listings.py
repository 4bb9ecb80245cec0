"""A list is defined once. Its route, OpenAPI schema and `regnal list` entry follow from that."""

import inspect
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import islice
from typing import Annotated, Any, TypeVar, get_args, get_type_hints

from pydantic import Field
from sqlalchemy import Select

from domain.core.fields import MAX_ID, Form, Name, Year
from domain.core.records import RECORDS, R, Record
from domain.core.refusals import Missing
from domain.subjects import SUBJECTS, part_in
from projections import tables
from projections.reading.reader import Reader, shared

T = TypeVar("T")
Id = Annotated[int, Field(ge=0, le=MAX_ID)]


class Query(Form):
    year: Year | None = None
    """The list as it stood at the end of this year."""
    month: Name | int | None = None
    """In a game with months, as it stood at the end of this month of that year. Give its name or its number."""
    limit: Annotated[int, Field(ge=1, le=MAX_ID)] = 100
    offset: Id = 0

    def dated(self, reader: Reader) -> Reader:
        """The reader at the query's date. A query with no date leaves it where it is."""
        return reader if self.year is None and self.month is None else reader.as_of(self.year, self.month)

    def page(self, query: Select[Any]) -> Select[Any]:
        return query.limit(self.limit).offset(self.offset)

    def slice(self, items: Iterable[T]) -> list[T]:
        return list(islice(items, self.offset, self.offset + self.limit))


class Listing:
    """A function `(reader, query) -> list[Item]` as a list. The reader that it gets stands in the query's year.

    The list has the function's name and docstring. A table for people shows `columns`, or all fields if none is given.
    """

    def __init__(self, answer: Callable[[Reader, Any], list[Any]], *columns: str) -> None:
        hints = get_type_hints(answer)
        self.name = answer.__name__
        self.summary = " ".join((inspect.getdoc(answer) or "").split())
        self.query: type[Query] = hints["query"]
        self.item: type = get_args(hints["return"])[0]
        self.answer = shared(answer)
        self.columns = columns


class RecordQuery(Query):
    id: Id | None = None
    owner: Id | None = None
    """The id of the character, house or other record that these belong to."""

    def found(self, reader: Reader, kind: type[R]) -> list[R]:
        c = tables.records.c
        wanted = [c[field] == value for field in ("id", "owner") if (value := getattr(self, field)) is not None]
        return reader.records(kind, self.page(reader.select_kind(kind).where(*wanted).order_by(c.id)))


def _record_listing(name: str, kind: type[Record]) -> Listing:
    """For a kind of record that is listed just as it is stored."""

    def answer(reader: Reader, query: RecordQuery) -> list[Record]:
        return query.found(reader, kind)

    listing = Listing(answer)
    about = " ".join((kind.__doc__ or "").split("\n\n")[0].split())
    listing.name, listing.item = name, kind
    listing.summary = about and f"Each item is {about[0].lower()}{about[1:]}"
    return listing


def _each_listing() -> Iterator[Listing]:
    """Loads one subject at a time, so that a command that prints a common list starts quickly."""
    for name in SUBJECTS:
        if subject := part_in("projections", name):
            yield from subject.lists
    yield from (_record_listing(kind.LIST, kind) for kind in RECORDS.values() if kind.LIST)


@cache
def all_listings() -> dict[str, Listing]:
    return {listing.name: listing for listing in sorted(_each_listing(), key=lambda listing: listing.name)}


@cache
def listing_named(name: str) -> Listing:
    for listing in _each_listing():
        if listing.name == name:
            return listing
    raise Missing("unknown_list", f"There is no list called {name!r}. There are: {', '.join(all_listings())}.")
