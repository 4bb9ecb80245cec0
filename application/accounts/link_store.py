"""Which Discord user each member is, what they have asked to be sent, and where each campaign is played."""

import time
from typing import Literal

from msgspec import Struct, structs
from sqlalchemy import delete, insert, select, update
from sqlalchemy.exc import IntegrityError

from application.accounts.access_store import way_in
from application.accounts.tables import Store, discord_links, discord_ties
from domain.core.refusals import Missing, Refused


class DiscordLink(Struct, frozen=True):
    campaign: str
    member: int
    discord_user: str
    direct_messages: bool
    pings: bool
    chosen: int


class Tie(Struct, frozen=True):
    """A Discord server or channel in which commands mean this campaign."""

    campaign: str
    place: str
    kind: Literal["server", "channel"]
    name: str


class LinkStore(Store):
    def discord_links(self, **equal: object) -> list[DiscordLink]:
        query = select(discord_links).filter_by(**equal).order_by(discord_links.c.campaign, discord_links.c.member)
        return [DiscordLink(*row) for row in self._read(query)]

    def discord_link(self, campaign: str, **equal: object) -> DiscordLink | None:
        return next(iter(self.discord_links(campaign=campaign, **equal)), None)

    def link_discord(self, campaign: str, member: int, user: str, by: int | None) -> None:
        if self.discord_link(campaign, member=member, discord_user=user):
            return
        noted = [way_in(campaign, member, "discord", by)] if by != member else []
        try:
            self._write(
                *noted,
                delete(discord_links).filter_by(campaign=campaign, member=member),
                insert(discord_links).values(campaign=campaign, member=member, discord_user=user),
            )
        except IntegrityError:
            raise Refused(
                "already_linked", "That Discord account is another member's. Unlink it there first."
            ) from None

    def unlink_discord(self, campaign: str, member: int) -> None:
        self._write(delete(discord_links).filter_by(campaign=campaign, member=member))

    def prefer(self, campaign: str, member: int, **wishes: object) -> None:
        self._write(update(discord_links).filter_by(campaign=campaign, member=member).values(wishes))

    def choose_campaign(self, campaign: str, member: int) -> None:
        self.prefer(campaign, member, chosen=time.time_ns() // 1_000)

    def ties(self, **equal: str) -> list[Tie]:
        query = select(discord_ties).filter_by(**equal).order_by(discord_ties.c.place, discord_ties.c.campaign)
        return [Tie(*row) for row in self._read(query)]

    def tie(self, tie: Tie) -> None:
        """In place of whatever was tied there."""
        others = delete(discord_ties).where(discord_ties.c.place == tie.place, discord_ties.c.campaign != tie.campaign)
        self._write(others, self._upsert(discord_ties, **structs.asdict(tie)))

    def untie(self, campaign: str, place: str) -> None:
        if not (place.isalnum() and self._write(delete(discord_ties).filter_by(campaign=campaign, place=place))):
            raise Missing("not_found", "That server or channel is not tied to this campaign.")
