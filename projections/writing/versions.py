"""Records through time. A change in one month supersedes whatever was written for that month or later."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from typing import Any

from sqlalchemy import Connection, Delete, Integer, Table, Update, bindparam, delete, tuple_, update

from domain.core.actors import Audience
from domain.core.records import Key, Record, SecretRecord
from domain.core.state import Change
from domain.dynasty.people import Character
from ledger.database import batches, insert_rows, to_json
from projections import tables
from projections.name_keys import name_key
from projections.tables import EVERYONE, FOREVER


def _names(record: Record) -> tuple[str, str]:
    key = name_key(record.title)
    former = getattr(record, "former_names", None)
    return key, "\n".join((key, *map(name_key, former))) if former else key


@cache
def _superseding(table: Table) -> tuple[Delete, Update]:
    """The statements that replace old versions. They are cached, because building them is slower than running them."""
    c, at = table.c, bindparam("at", type_=Integer)
    these = [c.build == bindparam("in_build"), c.id.in_(bindparam("ids", expanding=True))]
    these += [c.kind == bindparam("of_kind")] if "kind" in c else []
    ending = update(table).prefix_with("OR FAIL", dialect="sqlite")  # as in `bulk_inserts`
    return delete(table).where(*these, c.since >= at), ending.where(*these, c.until > at).values(until=at)


class Versions:
    def __init__(self) -> None:
        self._history: dict[Key, list[tuple[int, Record | None]]] = {}
        self._new: set[Key] = set()
        self._tombstones: dict[Key, str] = {}

    def add(self, moment: int, changes: list[Change]) -> None:
        for kind, id, before, after in changes:
            key = (kind, id)
            if key not in self._history and before is None and kind == Character.KIND:
                self._new.add(key)  # a character's id is never reused, so there is nothing to supersede
            history = self._history.setdefault(key, [])
            while history and history[-1][0] >= moment:
                history.pop()
            history.append((moment, after))

    def note_gone(self, changes: list[Change]) -> None:
        for kind, id, before, after in changes:
            if after is None and before and hasattr(before, "name") and not isinstance(before, SecretRecord):
                self._tombstones[kind, id] = before.title

    def __len__(self) -> int:
        return len(self._history)

    def write(self, connection: Connection, build: int, key_of: Callable[[Audience], str]) -> None:
        self._supersede(connection, build)
        people: list[tuple[Any, ...]] = []
        others: list[tuple[Any, ...]] = []
        for (kind, id), history in self._history.items():
            until = FOREVER
            for since, r in reversed(history):
                if isinstance(r, Character):
                    life = (r.born, r.died, int(r.alive), r.dynasty, r.living_in)
                    ties = (r.father, r.mother, r.adopter, r.player, r.birth_order)
                    people.append((build, id, since, until, *life, *ties, r.sex, r.role, *_names(r), to_json(r)))
                elif r is not None:
                    audience = key_of(r.audience) if isinstance(r, SecretRecord) else EVERYONE
                    others.append((build, kind, id, since, until, r.owner, *_names(r), audience, to_json(r)))
                until = since
        insert_rows(connection, tables.characters, people)
        insert_rows(connection, tables.records, others)
        self._write_tombstones(connection, build)

    def _write_tombstones(self, connection: Connection, build: int) -> None:
        """An undoing can itself be undone, so a record may go more than once."""
        c = tables.tombstones.c
        for batch in batches(list(self._tombstones)):
            connection.execute(delete(tables.tombstones).where(c.build == build, tuple_(c.kind, c.id).in_(batch)))
        insert_rows(connection, tables.tombstones, [(build, *key, title) for key, title in self._tombstones.items()])

    def _supersede(self, connection: Connection, build: int) -> None:
        changed: defaultdict[tuple[str, int], list[int]] = defaultdict(list)
        for (kind, id), history in self._history.items():
            if (kind, id) not in self._new:
                changed[kind, history[0][0]].append(id)
        for (kind, at), ids in changed.items():
            for statement in _superseding(tables.characters if kind == Character.KIND else tables.records):
                for batch in batches(ids):
                    connection.execute(statement, {"in_build": build, "of_kind": kind, "ids": batch, "at": at})
