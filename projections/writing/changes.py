"""Listing what each write to a build changes, so that readers in every process know what they may keep.

The topics are stored in the same transaction as the write. A turn, a correction, an unsealing, a hiding, a change of
rules and any write of more than `MAX_LISTED` records and rows store no topics, and so empty the whole cache.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import Connection, Table, bindparam, delete

from domain.campaign.game import Rulebook
from domain.core.records import Record
from domain.core.state import Calendar, Change
from domain.dynasty.people import Character
from domain.moderation.hiding import Hiding
from ledger.database import insert_rows, to_json
from projections import tables
from projections.name_keys import name_key
from projections.topics import COLUMNS, WHOLE, group_naming, group_of, no_topics

# With more records and rows than this, it is quicker for readers to start again.
MAX_LISTED = 2_000
# Every page depends on these, so readers do not note that they read them.
_SWEEPING = (Calendar.KIND, Rulebook.KIND, Hiding.KIND)
_FORGET = delete(tables.changes).where(tables.changes.c.build == bindparam("build"))


class Changes:
    def __init__(self) -> None:
        self._topics, self._room = no_topics(), MAX_LISTED

    def of_everything(self) -> None:
        self._room = -1

    def _fits(self, count: int) -> bool:
        self._room -= count
        return self._room >= 0

    def of_records(self, changes: Sequence[Change]) -> None:
        if any(change.kind in _SWEEPING for change in changes):
            self.of_everything()
        for change in changes if self._fits(len(changes)) else ():
            if change.after is None:
                self._topics[group_of(tables.tombstones)].add(WHOLE)
            for record in filter(None, (change.before, change.after)):
                self._of_record(record)

    def _of_record(self, record: Record) -> None:
        table = tables.characters if isinstance(record, Character) else tables.records
        for group in (record.KIND, group_of(table)):
            self._topics[group].add(WHOLE)
        for column in COLUMNS[table]:
            value = name_key(record.title) if column == "name_key" else getattr(record, column)
            self._topics[f"{record.KIND}.{column}"].add(value)

    def of_rows(self, table: Table, rows: Sequence[Sequence[Any]]) -> None:
        """Each row has all of the table's columns, in order."""
        if rows and self._fits(len(rows)):
            self._topics[group_of(table)].add(WHOLE)
            for column in COLUMNS.get(table, ()):
                at = table.c.keys().index(column)
                self._topics[f"{group_of(table)}.{column}"].update(row[at] for row in rows)
            for _, kind, id, *_ in rows if table is tables.mentions else ():
                self._topics[group_naming(kind)].add(id)

    def write(self, connection: Connection, build: int, after: str, position: int, checkpoint: str) -> None:
        """A reader who finds no list of what came after its position keeps nothing."""
        if self._room < 0:
            connection.execute(_FORGET, {"build": build})
        else:
            listed: dict[str, Iterable[object]] = {group: list(values) for group, values in self._topics.items()}
            insert_rows(connection, tables.changes, [(build, position, after, checkpoint, to_json(listed))])
