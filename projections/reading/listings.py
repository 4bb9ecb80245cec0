"""A list is defined once. Its route, OpenAPI schema and `regnal list` entry follow from that."""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Annotated, Any, TypeVar, get_args, get_type_hints

from pydantic import Field
from sqlalchemy import Select

from domain.core.fields import MAX_ID, Form, Year
from domain.core.records import R
from domain.core.refusals import Missing
from domain.core.registry import Registry
from projections import tables
from projections.reading.reader import Reader, shared

T = TypeVar("T")
Id = Annotated[int, Field(ge=0, le=MAX_ID)]


class Query(Form):
    year: Year | None = None
    """The list as it stood at the end of this year."""
    limit: Annotated[int, Field(ge=1, le=MAX_ID)] = 100
    offset: Id = 0

    def page(self, query: Select[Any]) -> Select[Any]:
        return query.limit(self.limit).offset(self.offset)

    def slice(self, items: Iterable[T]) -> list[T]:
        return list(islice(items, self.offset, self.offset + self.limit))


@dataclass(frozen=True)
class Listing:
    name: str
    summary: str
    query: type[Query]
    item: type
    answer: Callable[[Reader, Any], list[Any]]
    # The fields that a table for people shows. Empty means all.
    columns: tuple[str, ...] = ()


LISTINGS: Registry[str, Listing] = Registry("projections")
Answer = TypeVar("Answer", bound=Callable[..., list[Any]])


def listing(name: str, *columns: str) -> Callable[[Answer], Answer]:
    """Register `answer(reader, query) -> list[Item]`. The reader already stands in the query's year."""

    def add(answer: Answer) -> Answer:
        hints = get_type_hints(answer)
        summary = " ".join((inspect.getdoc(answer) or "").split())
        LISTINGS.add(
            name,
            Listing(name, summary, hints["query"], get_args(hints["return"])[0], shared(answer), columns),
        )
        return answer

    return add


def listing_named(name: str) -> Listing:
    if name not in LISTINGS:
        raise Missing("unknown_list", f"There is no list called {name!r}. There are: {', '.join(LISTINGS)}.")
    return LISTINGS[name]


class RecordQuery(Query):
    id: Id | None = None
    owner: Id | None = None
    """The id of the character, house or other record that these belong to."""

    def found(self, reader: Reader, kind: type[R]) -> list[R]:
        c = tables.records.c
        wanted = [c[field] == value for field in ("id", "owner") if (value := getattr(self, field)) is not None]
        return reader.records(kind, self.page(reader.select_kind(kind).where(*wanted).order_by(c.id)))
