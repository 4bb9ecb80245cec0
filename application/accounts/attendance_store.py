"""When each member last came, and how far they have read."""

import time
from contextlib import suppress
from functools import cached_property

from sqlalchemy import bindparam, select
from sqlalchemy.exc import SQLAlchemyError

from application.accounts.tables import Store, attendance

DAY = 86_400
_MARKS = (
    select(attendance.c.member, attendance.c.read_to)
    .where(attendance.c.campaign == bindparam("campaign"), attendance.c.read_to.is_not(None))
    .order_by(attendance.c.member)
)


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
                self._write(
                    self._upsert(attendance, campaign=campaign, member=member, day=day), changes_only="settings"
                )

    def last_days(self, campaign: str) -> dict[int, int]:
        return {row.member: row.day for row in self._read(select(attendance).filter_by(campaign=campaign)) if row.day}

    def read_marks(self, campaign: str) -> dict[int, int]:
        """The position up to which each member has read their notices, if they ever have."""
        return dict(map(tuple, self._read(_MARKS, campaign=campaign)))

    def mark_read(self, campaign: str, member: int, position: int) -> None:
        if position > self.read_marks(campaign).get(member, 0):
            marked = self._upsert(attendance, campaign=campaign, member=member, read_to=position)
            self._write(marked, changes_only="read marks")
