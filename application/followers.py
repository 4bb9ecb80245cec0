"""Those who follow a campaign's log in order to pass its news on, and how far each has come."""

from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import Connection

from application.accounts.tables import follower_positions
from application.application import Application
from ledger.database import for_reading
from ledger.tracking import Positions, Tracking


@dataclass(frozen=True)
class Follower:
    name: str

    def position(self, application: Application, campaign: str) -> int:
        """The position of the last event that this follower has dealt with, or 0."""
        with for_reading(application.accounts.engine) as connection:
            return self.positions(connection).max_tracking_id(campaign) or 0

    def advance(self, connection: Connection, campaign: str, position: int) -> None:
        """Move this follower's position forward. It never goes back."""
        positions = self.positions(connection)
        if not positions.has_tracking_id(campaign, position):
            positions.insert_tracking(Tracking(campaign, position))

    def positions(self, connection: Connection) -> Positions:
        return Positions(connection, follower_positions, follower=self.name)


class Reached(NamedTuple):
    follower: Follower
    position: int
