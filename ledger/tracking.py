"""How far a follower has come in each campaign's log, behind the `eventsourcing` library's tracking interface.

The read models, the webhook and each member's direct messages are followers. Each records its position inside its own
transaction. To add one, make a `Follower` in `application/followers.py`. Whatever it tells people must come from a
`Reader`, because the log holds secrets.
"""

from eventsourcing.persistence import IntegrityError, Tracking, TrackingRecorder
from sqlalchemy import Connection, Table, insert, select, update

__all__ = ["Positions", "Tracking"]


class Positions(TrackingRecorder):
    """It works in the caller's transaction, so a position commits together with the work that it stands for.

    The table has the columns `campaign` and `position`, and `follower` picks out one follower's rows. What the library
    calls an application is a campaign here.
    """

    def __init__(self, connection: Connection, table: Table, **follower: object) -> None:
        self._connection, self._table, self._follower = connection, table, follower

    def max_tracking_id(self, application_name: str) -> int | None:
        """In a transaction that may write, this also keeps other writers from the position until it ends."""
        query = select(self._table.c.position).filter_by(campaign=application_name, **self._follower)
        reading = self._connection.get_execution_options().get("reading")
        position: int | None = self._connection.scalar(query if reading else query.with_for_update())
        return position

    def insert_tracking(self, tracking: Tracking) -> None:
        campaign, position = tracking.application_name, tracking.notification_id
        row = {"campaign": campaign, **self._follower}
        forward = update(self._table).filter_by(**row).where(self._table.c.position < position)
        if self._connection.execute(forward, {"position": position}).rowcount:
            return
        if self.max_tracking_id(campaign) is not None:
            raise IntegrityError(f"Event {position} of {campaign} has already been followed.")
        self._connection.execute(insert(self._table), row | {"position": position})
