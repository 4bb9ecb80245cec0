"""What a process keeps of each campaign's read models, and which topics have changed since it was read.

It holds only public records, with hidden words masked. Secret records always come from a query for the reader's
audiences. Records are loaded when they are first asked for, because no page shows all of a campaign's dead. A small
kind is loaded whole once it has been asked for a few times. See `copies.py`.
"""

import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any

from cachetools import LRUCache
from msgspec import json
from sqlalchemy import Connection, Row, bindparam, select

from domain.core.records import Record
from projections import tables
from projections.reading.copies import MAX_COPIED, QUERIES_BEFORE_COPYING, Copy
from projections.reading.masking import Mask, masks_in

# In all campaigns together. That is about 60 MB.
MAX_RECORDS = 100_000
MAX_CAMPAIGNS = 200
# A process that has missed more writes than this starts again.
MAX_MISSED = 2_000

_c = tables.changes.c
_SINCE = (
    select(tables.changes)
    .where(_c.build == bindparam("build"), _c.position > bindparam("position"))
    .order_by(_c.position)
    .limit(MAX_MISSED)
)


def _size(found: object) -> int:
    return 1 + len(found) if isinstance(found, list | dict) else 1


class Memory:
    """It serves readers at any position from its first on, until a write changes everything, as a turn does."""

    def __init__(self, build: Row[Any], mask: Mask) -> None:
        self._build, self.mask = (build.id, build.made), mask
        self._position: int = build.position
        self._checkpoints: dict[int, str] = {build.position: build.checkpoint}
        # The position at which each topic last changed.
        self._changed: defaultdict[str, dict[Hashable, int]] = defaultdict(dict)
        self._latest_in: dict[str, int] = {}
        # What was found under each value of a group, with the position at which it was read.
        self._indexes: defaultdict[Hashable, dict[Hashable, tuple[int, Any]]] = defaultdict(dict)
        self.size = 0
        # None stands for a kind that has too many records to copy.
        self._copies: dict[Hashable, Copy | None] = {}
        self._queries = Counter[Hashable]()
        # It stands for this memory in keys that may outlive it.
        self.key = object()

    def knows(self, build: Row[Any]) -> bool:
        return (build.id, build.made) == self._build and self._checkpoints.get(build.position) == build.checkpoint

    def follow(self, connection: Connection) -> None:
        """Take in the changes that others have listed, as far as the list is unbroken."""
        for row in connection.execute(_SINCE, {"build": self._build[0], "position": self._position}).all():
            if row.after != self._checkpoints[self._position]:
                return
            for group, values in json.decode(row.topics).items():
                self._changed[group].update(dict.fromkeys(values, row.position))
                self._latest_in[group] = row.position
            self._position, self._checkpoints[row.position] = row.position, row.checkpoint

    def same_at(self, topics: Mapping[str, Iterable[Hashable]], one: int, other: int) -> bool:
        """Whether these topics are known to be the same at two positions."""
        if one == other:
            return True
        since = min(one, other)
        for group, values in topics.items():
            if self._latest_in.get(group, 0) > since:
                changed = self._changed[group]
                if any(changed.get(value, 0) > since for value in values):
                    return False
        return True

    def look_up(
        self, index: Hashable, group: str, values: Iterable[Any], position: int, load: Callable[[list[Any]], Any]
    ) -> dict[Any, Any]:
        """`load` gives a mapping with each of the values that are not in memory, or whose topic has changed."""
        held, changed = self._indexes[index], self._changed[group]
        found, missing = {}, []
        for value in values:
            known = held.get(value)
            if known and (known[0] == position or changed.get(value, 0) <= min(known[0], position)):
                found[value] = known[1]
            else:
                missing.append(value)
        if missing:
            loaded = load(missing)
            self.keep(index, loaded, position)
            found.update(loaded)
        return found

    def keep(self, index: Hashable, loaded: Mapping[Any, Any], position: int) -> None:
        held = self._indexes[index]
        for value, found in loaded.items():
            replaced, held[value] = held.get(value), (position, found)
            self.size += _size(found) - (_size(replaced[1]) if replaced else 0)
        if self.size > MAX_RECORDS:
            self.drop_records()

    def copy_of(self, kind: Hashable, position: int, load: Callable[[int], list[Record] | None]) -> Copy | None:
        """Call this before a query for a few records. `load(most)` gives them all, or None if there are more."""
        self._queries[kind] += 1
        copies = self._copies
        if kind not in copies and self._queries[kind] > QUERIES_BEFORE_COPYING:
            records = load(MAX_COPIED)
            copies[kind] = None if records is None else Copy(position, records)
            self.size += len(records or ())
        return copies.get(kind)

    def drop_records(self) -> None:
        self._indexes, self._copies, self.size = defaultdict(dict), {}, 0


class Memories:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._following: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)
        self._memories: LRUCache[str, Memory] = LRUCache(MAX_CAMPAIGNS)

    def at(self, build: Row[Any]) -> Memory | None:
        """The campaign's memory, if it has come as far as this build."""
        with self._lock:
            memory = self._memories.get(build.campaign)
        return memory if memory and memory.knows(build) else None

    def brought_to(self, build: Row[Any], connection: Connection) -> Memory:
        if memory := self.at(build):
            return memory
        with self._following[build.campaign]:
            with self._lock:
                memory = self._memories.get(build.campaign)
            if memory and not memory.knows(build):
                memory.follow(connection)
            if not (memory and memory.knows(build)):
                memory = Memory(build, masks_in(connection, [build.id])[build.id])
            with self._lock:
                self._memories[build.campaign] = memory
        return memory

    def make_room(self) -> None:
        with self._lock:
            memories = list(self._memories.values())
        while sum(memory.size for memory in memories) > MAX_RECORDS:
            max(memories, key=lambda memory: memory.size).drop_records()

    def clear(self) -> None:
        with self._lock:
            self._memories.clear()
