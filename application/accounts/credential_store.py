"""The secrets by which members are recognised: API tokens, sign-in links and sessions."""

import hashlib
import hmac
import secrets
import time
from base64 import urlsafe_b64encode
from collections.abc import Callable
from datetime import timedelta
from typing import Any, Literal, NamedTuple

from msgspec import Struct
from sqlalchemy import delete, func, insert, or_, select, update
from sqlalchemy.exc import IntegrityError

from application.accounts.access_store import way_in
from application.accounts.member_store import SERVER, MemberStore
from application.accounts.tables import credentials
from domain.core.refusals import Missing, Refused

Kind = Literal["token", "link", "session", "second_tap", "salt"]
LIFETIMES: dict[Kind, timedelta | None] = {
    "token": None,
    "link": timedelta(days=7),
    "session": timedelta(days=180),
    "second_tap": timedelta(minutes=2),
    "salt": timedelta(minutes=2),
}


class Credential(Struct, frozen=True):
    id: str
    campaign: str
    member: int
    kind: Kind
    label: str
    made: int


class FormSubmission(NamedTuple):
    """One sending of a form that makes a secret. The same form, sent twice by one browser, has the same `key`."""

    # 0 for the owner.
    member: int
    # Known only to that browser, since its cookie goes into it.
    key: str

    def secret(self, salt: str) -> str:
        return f"rg_{urlsafe_b64encode(hmac.digest(salt.encode(), self.key.encode(), 'sha256')).decode().rstrip('=')}"


def new_secret() -> str:
    return f"rg_{secrets.token_urlsafe(32)}"


def _times(kind: Kind) -> dict[str, int | None]:
    made, lifetime = int(time.time()), LIFETIMES[kind]
    return {"made": made, "expires": made + int(lifetime.total_seconds()) if lifetime else None}


def digest_of(secret: str) -> str:
    """A secret has 256 random bits, so a slow hash would add nothing."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _expired(kind: Kind) -> Any:
    return delete(credentials).where(credentials.c.kind == kind, credentials.c.expires <= time.time())


def _credential(row: Any) -> Credential:
    return Credential(row.digest[:16], row.campaign, row.member, row.kind, row.label, row.made)


class CredentialStore(MemberStore):
    def issue(
        self,
        campaign: str,
        member: int,
        kind: Kind,
        label: str = "",
        by: int | None = None,
        tap: FormSubmission | None = None,
    ) -> str:
        """Only the digest is kept, so this is the one time that the secret is known. `by` is None for the host."""
        if campaign != SERVER and self.member(campaign, member).revoked:
            raise Refused("revoked", "That member's access is revoked. Restore it first.")
        # A new link replaces the old, which may have gone astray.
        stale = [delete(credentials).filter_by(campaign=campaign, member=member, kind=kind)] if kind == "link" else []
        # Whoever makes another's way in could use it.
        lent = campaign != SERVER and by != member
        noted = [way_in(campaign, member, kind, by)] if lent and (kind == "link" or kind == "token") else []
        return self._new_secret(
            campaign, tap, lambda digest: [*stale, *noted, self._granting(digest, campaign, member, kind, label)]
        )

    def _new_secret(self, campaign: str, tap: FormSubmission | None, storing: Callable[[str], list[Any]]) -> str:
        """A new secret, stored by its digest.

        A form that is sent twice gets the same secret, as its salt is kept briefly.
        """
        if tap is None:
            self._write(*storing(digest_of(secret := new_secret())))
            return secret
        salt = new_secret()
        kept = self._granting(digest_of(tap.key), campaign, tap.member, "salt", salt)
        try:
            self._write(_expired("salt"), kept, *storing(digest_of(tap.secret(salt))))
        except IntegrityError:
            (first,) = self._read(select(credentials).filter_by(digest=digest_of(tap.key), kind="salt"))
            salt = first.label
        return tap.secret(salt)

    def submission_mark(self, campaign: str, member: int) -> str:
        """A mark for forms to carry. It changes with each submission, so that a fresh form makes a new secret."""
        return digest_of(str(sorted(c.id for c in self.credentials(campaign, "salt") if c.member == member)))[:16]

    def _granting(self, digest: str, campaign: str, member: int, kind: Kind, label: str = "") -> Any:
        row = {"digest": digest, "campaign": campaign, "member": member, "kind": kind, "label": label}
        return insert(credentials).values(row | _times(kind))

    def grant_link(self, digest: str, campaign: str, member: int) -> None:
        """Make a secret that only its holder knows into their sign-in link."""
        self._write(delete(credentials).filter_by(digest=digest), self._granting(digest, campaign, member, "link"))

    def use_link(self, secret: str, attempt: str) -> Credential | None:
        """Of two who race to use a link up, only one gets it.

        `attempt` names one showing of its page. A second tap there gets what the first did, since the browser has
        thrown the first answer away.
        """
        if not attempt:
            return self.spend(secret, "link")
        this = update(credentials).filter_by(digest=digest_of(secret), kind="link")
        spent = {"digest": digest_of(f"{secret} {attempt}"), "kind": "second_tap", **_times("second_tap")}
        self._write(_expired("second_tap"), this.where(credentials.c.expires > time.time()).values(spent))
        return self.find(f"{secret} {attempt}", "second_tap")

    def find(self, secret: str, kind: Kind) -> Credential | None:
        found = self._read(self._live().where(credentials.c.digest == digest_of(secret), credentials.c.kind == kind))
        return _credential(found[0]) if found else None

    def spend(self, secret: str, kind: Kind) -> Credential | None:
        """Use up a credential. If two requests race for it, only one succeeds."""
        found = self.find(secret, kind)
        spent = found and self._write(delete(credentials).where(credentials.c.digest == digest_of(secret)))
        return found if spent else None

    def credentials(self, campaign: str, kind: Kind) -> list[Credential]:
        query = self._live().filter_by(campaign=campaign, kind=kind).order_by(credentials.c.made)
        return list(map(_credential, self._read(query)))

    def revoke(self, campaign: str, id: str) -> None:
        this = delete(credentials).filter_by(campaign=campaign).where(func.substr(credentials.c.digest, 1, 16) == id)
        if not (id.isalnum() and self._write(this)):
            raise Missing("not_found", "There is no such token.")

    def _live(self) -> Any:
        return select(credentials).where(or_(credentials.c.expires.is_(None), credentials.c.expires > time.time()))
