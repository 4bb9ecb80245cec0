"""Offers that lapsed with no line in the chronicle. They are kept so that their makers can be told."""

from typing import Any

from sqlalchemy import Connection, delete

from domain.core.records import Key, Record
from domain.dynasty.offers import Offer
from ledger.database import batches, insert_rows, to_json
from ledger.head import Step
from projections import tables
from projections.writing.changes import Changes


def _waits(record: Record | None) -> bool:
    return isinstance(record, Offer) and record.waiting


def _former_player(step: Step, offer: Offer) -> int | None:
    """Who played the offer's maker, if this step gave the maker to someone else."""
    maker = offer.maker.mention
    for kind, id, before, after in step.changes:
        if (kind, id) == (maker.kind, maker.id):
            player: int | None = getattr(before, "player", None)
            return None if player == getattr(after, "player", None) else player
    return None


class Lapses:
    def __init__(self) -> None:
        # None is for an offer that has begun to wait. A ruling can bring back one that had lapsed.
        self._rows: dict[Key, tuple[Any, ...] | None] = {}

    def follow(self, step: Step) -> None:
        for kind, id, before, after in step.changes:
            if _waits(after):
                self._rows[kind, id] = None
            elif isinstance(before, Offer) and before.waiting:
                self._note(step, before)

    def _note(self, step: Step, offer: Offer) -> None:
        closing = type(offer.closed("lapsed"))
        for event in (entry.event for entry in step.entries if type(entry.event.fact) is closing):
            if offer.lapses_by(event.fact) and not event.fact.tell():
                row = (event.position, offer.id, step.year, _former_player(step, offer), offer.KIND, to_json(offer))
                self._rows[offer.KIND, offer.id] = row

    def write(self, connection: Connection, build: int, changes: Changes) -> None:
        table = tables.lapses
        for kind in {kind for kind, _ in self._rows}:
            for ids in batches([id for of_kind, id in self._rows if of_kind == kind]):
                earlier = delete(table).where(table.c.build == build, table.c.kind == kind, table.c.offer.in_(ids))
                changes.of_rows(table, connection.execute(earlier.returning(table)).all())
        rows = [(build, *row) for row in self._rows.values() if row]
        insert_rows(connection, table, rows)
        changes.of_rows(table, rows)
