"""An outside projection: it follows a campaign's public log, and counts each year's events by their type.

    python examples/count_events.py http://localhost:8000/api/v1/campaigns/steppe counts.sqlite3

It needs only `eventsourcing` and `httpx`. Run it again whenever you like, and it goes on from where it stopped.
For a private campaign, put a member's token in REGNAL_TOKEN.
"""

import json
import os
import sqlite3
import sys
from collections.abc import Sequence
from contextlib import closing

import httpx
from eventsourcing.interface import NotificationLogInterface, NotificationLogJSONClient
from eventsourcing.system import NotificationLogReader

PAGE = 2_000
TABLES = """
CREATE TABLE IF NOT EXISTS counts (year INTEGER, type TEXT, events INTEGER, PRIMARY KEY (year, type));
CREATE TABLE IF NOT EXISTS followed (position INTEGER PRIMARY KEY);
"""
COUNT = "INSERT INTO counts VALUES (?, ?, 1) ON CONFLICT (year, type) DO UPDATE SET events = events + 1"


class Campaign(NotificationLogInterface):
    """Carries the library's requests to a Regnal server."""

    def __init__(self, http: httpx.Client, address: str) -> None:
        self._http, self._address = http, f"{address.rstrip('/')}/notifications"

    def get_notifications(
        self, start: int | None, limit: int, topics: Sequence[str] = (), *, inclusive_of_start: bool = True
    ) -> str:
        query = {"start": start or 0, "limit": limit, "topics": list(topics), "inclusive_of_start": inclusive_of_start}
        return self._http.get(self._address, params=query).raise_for_status().text

    def get_log_section(self, section_id: str) -> str:
        raise NotImplementedError("Regnal serves pages by start and limit, so use the reader's `select`.")


def follow(campaign: Campaign, database: sqlite3.Connection) -> None:
    database.executescript(TABLES)
    (position,) = database.execute("SELECT coalesce(max(position), 0) FROM followed").fetchone()
    reader = NotificationLogReader(NotificationLogJSONClient(campaign), PAGE)
    for page in reader.select(start=position + 1):
        # The counts and the position commit together, so no event is counted twice or missed.
        with database:
            for notification in page:
                year = json.loads(notification.state)["event"]["year"]
                if year is not None:
                    database.execute(COUNT, (year, notification.topic))
            database.execute("INSERT INTO followed VALUES (?)", (page[-1].id,))


def main(address: str, file: str) -> None:
    token = os.environ.get("REGNAL_TOKEN")
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    with httpx.Client(headers=headers, timeout=60) as http, closing(sqlite3.connect(file)) as database:
        follow(Campaign(http, address), database)
        for year, type, events in database.execute("SELECT * FROM counts ORDER BY year, type"):
            print(year, type, events)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
