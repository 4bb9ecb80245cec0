"""The rows of a correction. What an action says again stays as it was, and only the difference is written."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sqlalchemy import Connection, Table, bindparam, select, update

from domain.core.facts import FACTS
from ledger.database import insert_rows
from projections import tables
from projections.places import after_their_neighbours

Row = dict[str, Any]


class _Comparison(NamedTuple):
    # The rows that the replay gave again, as stored and as decided.
    kept: list[tuple[Row, Row]]
    fresh: list[Row]
    # The stored rows that it did not give again, with those that earlier corrections replaced.
    left: list[Row]


def _is_told(row: Row) -> bool:
    """Whether a replay would give this line or payment again, if nothing had changed."""
    return not (row["struck"] or FACTS[row["type"]].LASTING)


# What makes a row of a replay the same as a stored one. A row for which this is false matches no other.
_GISTS: dict[Table, Callable[[Row], Hashable]] = {
    tables.rolls: lambda r: (r["id"], r["part"]),
    tables.payments: lambda r: _is_told(r) and (r["holder"], r["other"], r["amount"], r["type"]),
    tables.deliveries: lambda r: _is_told(r) and (r["holder"], r["other"], r["amount"], r["type"], r["good"]),
    tables.chronicle: lambda r: _is_told(r) and (r["type"], r["telling"], r["part"] > 0),
}


@dataclass
class Correction:
    build: int
    ruling: int
    # The first action that it played again, and all of them.
    since: int
    replayed: set[int] = field(default_factory=set)
    rows: defaultdict[Table, list[tuple[Any, ...]]] = field(default_factory=lambda: defaultdict(list))

    def write(self, connection: Connection) -> set[tuple[int, int]]:
        """Returns the position and part of each line that is new to the chronicle."""
        compared = {table: self._compare(connection, table) for table in _GISTS}
        # Only public rows count as neighbours, or a public place would show whether something sealed had changed.
        public = (pair for each in compared.values() for pair in each.kept if not pair[0].get("part"))
        retold = {row["origin"] for table in _GISTS for row in self._decided(table) if not row.get("part")}
        moved = after_their_neighbours({was["place"]: now["place"] for was, now in public}, retold)
        for table, (kept, fresh, left) in compared.items():
            changes = [(was, _renewed(was, now)) for was, now in kept]
            changes += [(was, {"place": moved(was["place"])} | self._striking(was)) for was in left]
            _update(connection, table, changes)
            insert_rows(connection, table, [(*row.values(),) for row in fresh])
        return {(line["position"], line["part"]) for line in compared[tables.chronicle].fresh}

    def _decided(self, table: Table) -> list[Row]:
        names = table.c.keys()
        return [dict(zip(names, row, strict=True)) for row in self.rows[table]]

    def _compare(self, connection: Connection, table: Table) -> _Comparison:
        gist, names = _GISTS[table], table.c.keys()
        stored: defaultdict[Hashable, deque[Row]] = defaultdict(deque)
        since = (table.c.position if table is tables.chronicle else table.c.action) >= self.since
        found = connection.execute(select(table).where(table.c.build == self.build, since))
        for each in sorted(found, key=lambda each: (each.place, each.position)):
            if (action := each.origin or each.action) in self.replayed:
                row = dict(zip(names, each, strict=True))
                stored[action, gist(row)].append(row)
        kept, fresh = [], []
        for row in self._decided(table):
            if same := stored[row["origin"], gist(row)]:
                kept.append((same.popleft(), row))
            else:
                fresh.append(row)
        return _Comparison(kept, fresh, [row for rows in stored.values() for row in rows])

    def _striking(self, row: Row) -> Row:
        """A roll is struck by a fact of its own."""
        return {"struck": self.ruling} if "struck" in row and _is_told(row) else {}


def _renewed(was: Row, now: Row) -> Row:
    """A line may now come from another roll. A roll that keeps its id may have other sealed workings."""
    columns = ("place", "body", "position") if was.get("body") != now.get("body") else ("place", "roll")
    return {name: now[name] for name in columns if name in now}


def _update(connection: Connection, table: Table, changes: list[tuple[Row, Row]]) -> None:
    """Each change is a stored row, and the values that it should have."""
    key = table.primary_key.columns.keys()
    by_columns: defaultdict[tuple[str, ...], list[Row]] = defaultdict(list)
    for row, values in changes:
        if differing := {name: value for name, value in values.items() if row[name] != value}:
            by_columns[tuple(differing)].append({f"key_{name}": row[name] for name in key} | differing)
    for given in by_columns.values():
        connection.execute(update(table).where(*(table.c[name] == bindparam(f"key_{name}") for name in key)), given)
