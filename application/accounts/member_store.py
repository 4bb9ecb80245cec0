"""A campaign's members, whom the log knows only by id."""

from typing import Any, Literal

from msgspec import Struct, structs
from sqlalchemy import bindparam, delete, insert, select, update
from sqlalchemy.exc import IntegrityError

from application.accounts.access_store import Change, access_change
from application.accounts.tables import Store, co_players, credentials, discord_links, members
from domain.core.actors import HOST, Actor
from domain.core.fields import Form, Name
from domain.core.refusals import Missing, Refused
from projections.name_keys import name_key

MemberRole = Literal["moderator", "player", "spectator"]

# The owner of the server is member 0 of the campaign with no name.
SERVER, OWNER = "", 0


class Member(Struct, frozen=True):
    id: int
    name: str
    role: MemberRole
    revoked: bool


class NewMember(Form):
    name: Name
    role: MemberRole = "player"


def name_taken(name: str) -> Refused:
    return Refused("name_taken", f"{name} is already a member. Choose another name.", "name")


# Made once, since every page asks.
_MEMBERS = (
    select(members.c.id, members.c.name, members.c.role, members.c.revoked)
    .filter_by(campaign=bindparam("campaign"))
    .order_by(members.c.id)
)
_SHARED = (co_players.c.campaign == members.c.campaign) & (co_players.c.member == members.c.id)
_WITH_THE_BENCH = (
    _MEMBERS.add_columns(co_players.c.player)
    .outerjoin(co_players, _SHARED)
    .where(~members.c.revoked, (members.c.id == bindparam("id")) | (members.c.role == "moderator"))
)


class MemberStore(Store):
    def members(self, campaign: str) -> list[Member]:
        return [Member(*row) for row in self._read(_MEMBERS, campaign=campaign)]

    def names(self, campaign: str) -> dict[int, str]:
        return {member.id: member.name for member in self.members(campaign)}

    def member(self, campaign: str, id: int) -> Member:
        for member in self.members(campaign):
            if member.id == id:
                return member
        raise Missing("not_found", f"There is no member {id}.")

    def named(self, campaign: str, name: str) -> Member | None:
        return next((m for m in self.members(campaign) if name_key(m.name) == name_key(name)), None)

    def add(self, campaign: str, new: NewMember, id: int | None = None, by: int | None = None) -> Member:
        """A member needs no credential: a moderator can enter everything for them."""
        while not (taken := self.named(campaign, new.name)):
            member = Member(id or self._next_id(campaign), new.name, new.role, False)
            # A new moderator may read what an involved one may not.
            noted = [access_change(campaign, member.id, "moderator", by)] if new.role == "moderator" else []
            try:
                self._write(self._insert(campaign, member), *noted)
            except IntegrityError:
                if id:
                    raise
            else:
                return member
        raise name_taken(taken.name)

    def _next_id(self, campaign: str) -> int:
        return max((member.id for member in self.members(campaign)), default=0) + 1

    def _insert(self, campaign: str, member: Member) -> Any:
        return insert(members).values(campaign=campaign, name_key=name_key(member.name), **structs.asdict(member))

    def change(
        self, campaign: str, id: int, role: MemberRole | None = None, revoked: bool | None = None, by: int | None = None
    ) -> Member:
        """Revoking ends every way in too, so that restoring a member does not revive a stolen one."""
        was = self.member(campaign, id)
        now = Member(id, was.name, role or was.role, was.revoked if revoked is None else revoked)
        steps = [update(members).filter_by(campaign=campaign, id=id).values(role=now.role, revoked=now.revoked)]
        ended = [credentials, discord_links] if revoked else []
        changes: list[Change] = [now.role] if now.role != was.role else []
        if now.revoked != was.revoked:
            changes.append("revoked" if now.revoked else "restored")
        if (now.role != "player" or now.revoked) and id in self.co_players(campaign):
            ended.append(co_players)
            changes.append("alone")
        self._write(
            *steps,
            *(delete(table).filter_by(campaign=campaign, member=id) for table in ended),
            *(access_change(campaign, id, change, by) for change in changes),
        )
        return now

    def rename(self, campaign: str, id: int, name: str) -> None:
        this = update(members).filter_by(campaign=campaign, id=self.member(campaign, id).id)
        try:
            self._write(this.values(name=name, name_key=name_key(name)))
        except IntegrityError:
            raise name_taken(name) from None

    def co_players(self, campaign: str) -> dict[int, int]:
        """For each co-player, the player whom they act as."""
        return {row.member: row.player for row in self._read(select(co_players).filter_by(campaign=campaign))}

    def set_co_player(self, campaign: str, id: int, player: int | None, by: int | None) -> None:
        if self.co_players(campaign).get(id) != player:
            new = [insert(co_players).values(campaign=campaign, member=id, player=player)] if player else []
            noted = access_change(campaign, id, "co_player" if player else "alone", by, player)
            self._write(delete(co_players).filter_by(campaign=campaign, member=id), *new, noted)

    def actor(self, campaign: str, id: int) -> Actor | None:
        """A co-player acts as their player, with a player's rights, so the rules need know of one member alone."""
        if campaign == SERVER:
            return HOST
        active = self._read(_WITH_THE_BENCH, campaign=campaign, id=id)
        bench = tuple(row.id for row in active if row.role == "moderator")
        for row in active:
            if row.id == id:
                return Actor("player", row.player, bench, id) if row.player else Actor(row.role, id, bench)
        return None
