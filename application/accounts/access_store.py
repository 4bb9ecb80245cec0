"""The public list of changes to who may see what. It is only ever added to."""

import time
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any, Literal

from msgspec import Struct
from sqlalchemy import case, insert, or_, select

from application.accounts.tables import Store, access_changes, attendance, credentials, discord_links, members

Change = Literal[
    "moderator",
    "player",
    "spectator",
    "revoked",
    "restored",
    "link",
    "token",
    "discord",
    "co_player",
    "alone",
    "backup",
]
WORDING: dict[Change, str] = {
    "moderator": "{by} made {member} a moderator.",
    "player": "{by} made {member} a player.",
    "spectator": "{by} made {member} a spectator.",
    "revoked": "{by} revoked the access of {member}.",
    "restored": "{by} restored the access of {member}.",
    "link": "{by} made a sign-in link for {member}.",
    "token": "{by} made an API token for {member}.",
    "discord": "{by} linked a Discord account to {member}.",
    "co_player": "{by} made {member} a co-player with {other}.",
    "alone": "{by} ended the co-playing of {member}.",
    "backup": "{by} took a backup of the campaign, with every secret in it.",
}


class AccessChange(Struct, frozen=True):
    at: str
    change: Change
    member: int
    # None for the host.
    by: int | None
    text: str


def access_change(campaign: str, member: int, change: Change, by: int | None, other: object = None) -> Any:
    """A statement, for the same transaction as the change itself."""
    row = {"campaign": campaign, "at": time.time_ns() // 1_000, "member": member, "change": change}
    return insert(access_changes).values(**row, by=by, other=other)


def way_in(campaign: str, member: int, change: Change, by: int | None) -> Any:
    """The same for a link, a token or a Discord link. Run it before storing that, so it can tell if it is the first."""
    own = {"campaign": campaign, "member": member}
    traces = (select(table).filter_by(**own).exists() for table in (attendance, credentials, discord_links))
    return access_change(campaign, member, change, by, other=case((~or_(*traces), member)))


class AccessStore(Store):
    def note_backup(self, campaign: str, by: int | None) -> None:
        self._write(access_change(campaign, by or 0, "backup", by))

    def access_changes(self, campaign: str, limit: int | None = None, offset: int = 0) -> list[AccessChange]:
        """The latest first."""
        latest = select(access_changes).filter_by(campaign=campaign).order_by(access_changes.c.at.desc())
        return self._told(campaign, self._read(latest.limit(limit).offset(offset)))

    def ways_in(self, campaign: str, since: datetime) -> dict[int, list[AccessChange]]:
        """By member: each time that someone else opened a way to what they can read. The latest first.

        A newcomer has to be let in somehow, so their first way in is listed only beside another.
        """
        c, found = access_changes.c, dict[int, list[AccessChange]]()
        wanted = (c.change.in_(("link", "token", "discord", "co_player")), c.at >= int(since.timestamp()) * 10**6)
        rows = self._read(select(access_changes).where(c.campaign == campaign, *wanted).order_by(c.at.desc()))
        rows = [row for row in rows if (row.other or row.member) != row.by]
        warned = {row.other or row.member for row in rows if row.other != row.member}
        for row, change in zip(rows, self._told(campaign, rows) if rows else (), strict=True):
            if (exposed := row.other or row.member) in warned:
                found.setdefault(exposed, []).append(change)
        return found

    def _told(self, campaign: str, rows: Iterable[Any]) -> list[AccessChange]:
        names = {row.id: row.name for row in self._read(select(members).filter_by(campaign=campaign))}

        def told(row: Any) -> AccessChange:
            people = {
                "by": names.get(row.by, "The host"),
                "member": names.get(row.member),
                "other": names.get(row.other),
            }
            at = datetime.fromtimestamp(row.at // 10**6, UTC).isoformat().replace("+00:00", "Z")
            return AccessChange(at, row.change, row.member, row.by, WORDING[row.change].format(**people))

        return list(map(told, rows))
