"""Opening a reader on a campaign's read models."""

from collections.abc import Iterator
from contextlib import contextmanager

from domain.core.actors import Actor
from projections.reading.memos import Memos
from projections.reading.reader import MemberNames, Reader
from projections.writing.projector import Projector


class Readers:
    def __init__(self, projector: Projector) -> None:
        self._projector, self.memos = projector, Memos()

    @contextmanager
    def open(self, campaign: str, viewer: Actor, members: MemberNames, year: int | None = None) -> Iterator[Reader]:
        with self._projector.live_build(campaign) as (connection, build):
            yield Reader(connection, build, viewer, members, self.memos, year)
