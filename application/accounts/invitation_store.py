"""Links that let a whole community join, up to a limit and until they expire."""

import time
from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from msgspec import Struct
from pydantic import Field
from sqlalchemy import delete, func, insert, select, update
from sqlalchemy.exc import IntegrityError

from application.accounts.attendance_store import DAY
from application.accounts.credential_store import CredentialStore, FormSubmission, digest_of, new_secret
from application.accounts.member_store import Member, name_taken
from application.accounts.tables import credentials, invitations
from domain.core.fields import Form
from domain.core.refusals import Missing


class NewInvitation(Form):
    places: Annotated[int, Field(ge=1, le=1_000)] = 60
    """How many people may join by it."""
    days: Annotated[int, Field(ge=1, le=365)] = 7
    """How long it lasts."""
    role: Literal["player", "spectator"] = "player"


class Invitation(Struct, frozen=True):
    id: str
    campaign: str
    role: Literal["player", "spectator"]
    places: int
    used: int
    expires: int

    @property
    def until(self) -> str:
        return f"{datetime.fromtimestamp(self.expires, UTC):%Y-%m-%d %H:%M} UTC"


def _open() -> list[Any]:
    return [invitations.c.expires > time.time(), invitations.c.used < invitations.c.places]


class InvitationStore(CredentialStore):
    def invite(self, campaign: str, new: NewInvitation, tap: FormSubmission | None = None) -> str:
        terms = {"campaign": campaign, "role": new.role, "places": new.places, "used": 0}
        row = insert(invitations).values(expires=int(time.time()) + new.days * DAY, **terms)
        return self._new_secret(campaign, tap, lambda digest: [row.values(digest=digest)])

    def _invitations(self, **equal: str) -> list[Invitation]:
        rows = self._read(select(invitations).filter_by(**equal).where(*_open()).order_by(invitations.c.expires))
        return [Invitation(r.digest[:16], r.campaign, r.role, r.places, r.used, r.expires) for r in rows]

    def invitations(self, campaign: str) -> list[Invitation]:
        """Those that can still be used."""
        return self._invitations(campaign=campaign)

    def invitation(self, secret: str) -> Invitation | None:
        return next(iter(self._invitations(digest=digest_of(secret))), None)

    def withdraw_invitation(self, campaign: str, id: str) -> None:
        this = delete(invitations).filter_by(campaign=campaign).where(func.substr(invitations.c.digest, 1, 16) == id)
        if not (id.isalnum() and self._write(this)):
            raise Missing("not_found", "There is no such invitation.")

    def accept_invitation(self, secret: str, name: str, attempt: str) -> tuple[str, int] | None:
        """The campaign and the new member, or None if no place is left. A second tap gets the same member."""
        tap = f"{secret} {attempt or new_secret()}"
        while True:
            invitation = self.invitation(secret)
            taken = invitation and self.named(invitation.campaign, name)
            # Only now, so that it sees a first tap that took the name or the last place a moment ago.
            if joined := self.find(tap, "second_tap"):
                return joined.campaign, joined.member
            if invitation is None:
                return None
            if taken:
                raise name_taken(taken.name)
            campaign = invitation.campaign
            member = Member(self._next_id(campaign), name, invitation.role, False)
            place = update(invitations).filter_by(digest=digest_of(secret)).where(*_open())
            try:
                with self.engine.begin() as connection:
                    if connection.execute(place.values(used=invitations.c.used + 1)).rowcount:
                        connection.execute(self._insert(campaign, member))
                        connection.execute(delete(credentials).filter_by(digest=digest_of(tap)))
                        connection.execute(self._granting(digest_of(tap), campaign, member.id, "second_tap"))
            except IntegrityError:  # another newcomer took the id or the name
                continue
