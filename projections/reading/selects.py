"""The conditions that keep a query to one build, one date and the rows that its reader may see."""

from functools import lru_cache
from typing import Any

from sqlalchemy import ColumnElement, Select, Table, Text, bindparam, or_, select

from domain.core.records import Record
from domain.dynasty.people import Character
from projections import tables
from projections.reading import queries
from projections.tables import EVERYONE, FOREVER

Condition = ColumnElement[bool]


def table_of(kind: type[Record]) -> Table:
    return tables.characters if kind is Character else tables.records


@lru_cache(maxsize=2_000)
def conditions_for(table: Any, build: int, at: int | None, secrets: bool) -> tuple[Condition, ...]:
    """`at` is a moment, or FOREVER for the present, or None for all years."""
    c, audiences = table.c, bindparam(queries.ADMITTED, type_=Text(), expanding=True)
    conditions = [c.build == build]
    if "audience" in c:
        conditions.append(c.audience.in_(audiences) if secrets else c.audience == EVERYONE)
    if "shadow" in c:
        conditions.append(or_(c.shadow.is_(None), c.shadow.not_in(audiences)))
    if "since" in c and at is not None:
        conditions += [c.until == FOREVER] if at == FOREVER else [c.since <= at, c.until > at]
    return tuple(conditions)


def select_kind(kind: type[Record], build: int, at: int, *columns: Any) -> Select[Any]:
    table = table_of(kind)
    query = select(*columns or (table.c.body,)).select_from(table).where(*conditions_for(table, build, at, kind.SECRET))
    return query if kind is Character else query.where(table.c.kind == kind.KIND)


@lru_cache(maxsize=2_000)
def select_by(kind: type[Record], column: str | None, build: int, at: int) -> Select[Any]:
    """Made once, since that takes longer than running it."""
    c = table_of(kind).c
    if column is None:
        return select_kind(kind, build, at).order_by(c.id)
    return select_kind(kind, build, at, c.body, c[column]).where(c[column].in_(bindparam("values", expanding=True)))
