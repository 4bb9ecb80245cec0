"""Applications to play a house."""

from typing import Literal

from msgspec import Struct, structs
from sqlalchemy import select, update

from application.accounts.credential_store import digest_of
from application.accounts.tables import Store, applications

# One to be a co-player is first put to the house's player, whose secrets it would share.
Status = Literal["with_player", "with_moderators", "approved", "declined"]
OPEN: tuple[Status, ...] = ("with_player", "with_moderators")


class JoinRequest(Struct, frozen=True):
    digest: str
    campaign: str
    made: int
    name: str
    dynasty: int
    note: str
    status: Status
    member: int | None = None
    player: int | None = None
    discord_user: str | None = None
    told: bool = False

    @property
    def id(self) -> str:
        return self.digest[:16]

    @property
    def is_open(self) -> bool:
        return self.status in OPEN


class ApplicationStore(Store):
    def file(self, join_request: JoinRequest) -> None:
        self._write(self._upsert(applications, **structs.asdict(join_request)))

    def applications(self, campaign: str, *statuses: Status, **equal: object) -> list[JoinRequest]:
        """Oldest first."""
        query = select(applications).filter_by(campaign=campaign, **equal)
        query = query.where(applications.c.status.in_(statuses)) if statuses else query
        return [JoinRequest(*row) for row in self._read(query.order_by(applications.c.made, applications.c.digest))]

    def join_request(self, secret: str) -> JoinRequest | None:
        found = self._read(select(applications).filter_by(digest=digest_of(secret)))
        return JoinRequest(*found[0]) if found else None

    def amend_application(self, join_request: JoinRequest, **changes: object) -> bool:
        """False if someone else has changed it since it was read."""
        this = update(applications).filter_by(digest=join_request.digest, status=join_request.status)
        return bool(self._write(this.values(changes)))
