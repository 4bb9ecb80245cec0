"""When each member last came, and how far they have read."""

import time
from contextlib import suppress
from functools import cached_property

from sqlalchemy import select
from sqlalchemy.exc import SQLAlchemyError

from application.accounts.tables import Store, attendance

DAY = 86_400


def today() -> int:
    return int(time.time()) // DAY


class AttendanceStore(Store):
    @cached_property
    def _noted(self) -> dict[tuple[str, int], int]:
        return {}

    def note_visit(self, campaign: str, member: int) -> None:
        """One write a day. A database that takes none can still be read."""
        if self._noted.get((campaign, member)) != (day := today()):
            self._noted[campaign, member] = day
            with suppress(SQLAlchemyError):
                self._write(self._upsert(attendance, campaign=campaign, member=member, day=day))

    def last_days(self, campaign: str) -> dict[int, int]:
        return {row.member: row.day for row in self._read(select(attendance).filter_by(campaign=campaign)) if row.day}

    def read_to(self, campaign: str, member: int) -> int | None:
        found = self._read(select(attendance.c.read_to).filter_by(campaign=campaign, member=member))
        return found[0].read_to if found else None

    def mark_read(self, campaign: str, member: int, position: int) -> None:
        if position > (self.read_to(campaign, member) or 0):
            self._write(self._upsert(attendance, campaign=campaign, member=member, read_to=position))
