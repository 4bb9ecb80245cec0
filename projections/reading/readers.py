"""Opening a reader on a campaign's read models."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Row

from domain.core.actors import Actor
from projections.reading.memory import Memories
from projections.reading.reader import Reader
from projections.reading.results import NotInMemory, Outside, Results
from projections.reading.source import MemberNames, Source
from projections.writing.projector import Projector


class Readers:
    def __init__(self, projector: Projector) -> None:
        self._projector, self.memories, self._results = projector, Memories(), Results()

    @contextmanager
    def open(
        self,
        campaign: str,
        viewer: Actor,
        members: MemberNames,
        year: int | None = None,
        outside: Callable[[], Outside] | None = None,
    ) -> Iterator[Reader]:
        """Without `outside`, the reader trusts no kept result that depends on anything outside the log."""
        unknown = Outside(object(), object(), object())
        with self._projector.live_build(campaign) as (connection, build):
            memory = self.memories.brought_to(build, connection)
            size = memory.size
            outside = outside or (lambda: unknown)
            yield Reader(Source(connection, build, memory, self._results, viewer, members, outside), year)
        if memory.size > size:
            self.memories.make_room()

    def in_memory(self, build: Row[Any], viewer: Actor, outside: Callable[[], Outside]) -> Reader:
        """It never waits for the database. It raises `NotInMemory` instead."""
        if not (memory := self.memories.at(build)):
            raise NotInMemory
        return Reader(Source(None, build, memory, self._results, viewer, dict, outside))
