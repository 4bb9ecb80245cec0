"""Which topics a query reads, worked out from its conditions."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from hashlib import blake2b
from typing import Any

from msgspec import msgpack
from sqlalchemy import Alias, BinaryExpression, BindParameter, BooleanClauseList, Column, Select, Table
from sqlalchemy.sql import operators
from sqlalchemy.sql.visitors import iterate

from projections import tables
from projections.topics import COLUMNS, WHOLE, Topics, group_naming, group_of, no_topics

# The parameter that holds the reader's audiences. A query leaves it open, so another reader can run the same one.
ADMITTED = "admitted"

Values = dict[str, Sequence[Hashable]]
_encode = msgpack.Encoder().encode


def fingerprint(rows: Sequence[Any]) -> bytes:
    return blake2b(_encode(list(map(tuple, rows))), digest_size=16).digest()


def _table(source: Any) -> Table | None:
    table = source.element if isinstance(source, Alias) else source
    return table if isinstance(table, Table) else None


def _fixed(condition: Any) -> tuple[Column[Any], Sequence[Hashable]] | None:
    """The column and the values of a condition such as `id = 7` or `id IN (7, 8)`."""
    if not (isinstance(condition, BinaryExpression) and isinstance(condition.left, Column)):
        return None
    if not isinstance(given := condition.right, BindParameter) or given.value is None:
        return None
    if condition.operator is operators.eq:
        return condition.left, [given.value]
    return (condition.left, given.value) if condition.operator is operators.in_op else None


def _conditions(clause: Any) -> Iterator[Any]:
    """Those that must all hold."""
    if isinstance(clause, BooleanClauseList) and clause.operator is operators.and_:
        for part in clause.clauses:
            yield from _conditions(part)
    else:
        yield clause


def _narrowest(table: Table, values: Values, topics: Topics) -> None:
    if table is tables.mentions and values.keys() >= {"kind", "id"}:
        for kind in values["kind"]:
            topics[group_naming(str(kind))].update(values["id"])
        return
    of_kinds = table is tables.records and "kind" in values
    usable = COLUMNS.get(table, ()) if of_kinds or table is not tables.records else ()
    column = next((name for name in usable if name in values), None)
    for group in map(str, values["kind"]) if of_kinds else [group_of(table)]:
        topics[f"{group}.{column}" if column else group].update(values[column] if column else [WHOLE])


def topics_of(query: Select[Any]) -> Topics:
    """Each use of a table has a condition on its build. A use that is not understood reads the whole table."""
    topics, uses, understood = no_topics(), Counter[Table](), Counter[Table]()
    for part in iterate(query):
        if (table := _table(part.table if isinstance(part, Column) else part)) is not None:
            uses[table] += 0
        elif (fixed := _fixed(part)) and fixed[0].name == "build" and (table := _table(fixed[0].table)) is not None:
            uses[table] += 1
        elif isinstance(part, Select):
            by_source: defaultdict[Any, Values] = defaultdict(dict)
            for column, given in filter(None, map(_fixed, _conditions(part.whereclause))):
                by_source[column.table][column.name] = given
            for source, values in by_source.items():
                if "build" in values and (table := _table(source)) is not None:
                    understood[table] += 1
                    _narrowest(table, values, topics)
    for table, count in uses.items():
        if not count or count > understood[table]:
            topics[group_of(table)].add(WHOLE)
    return topics


def may_read_secrets(query: Select[Any]) -> bool:
    return any(isinstance(part, BindParameter) and part.key == ADMITTED for part in iterate(query))
