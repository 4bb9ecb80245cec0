"""What a member has asked to be sent through Discord."""

from msgspec import Struct

from court.court import Court
from court.notices.gathering import read_to
from domain.core.actors import Actor
from domain.core.fields import Form
from domain.core.refusals import Missing, require
from exchange.discord.digests import trouble_for
from exchange.discord.rest import app_of


class Wishes(Form):
    direct_messages: bool | None = None
    """Send my notices to me, gathered."""
    pings: bool | None = None
    """Ping me in public posts that concern my house."""


class LinkStatus(Struct, frozen=True):
    discord_user: str
    direct_messages: bool
    pings: bool
    trouble: str | None


def link_status(court: Court, campaign: str, member: int) -> LinkStatus | None:
    link = court.accounts.discord_link(campaign, member=member)
    if link is None:
        return None
    return LinkStatus(link.discord_user, link.direct_messages, link.pings, trouble_for(court, link))


def set_wishes(court: Court, campaign: str, member: int, wishes: Wishes) -> LinkStatus:
    _linked(court, campaign, member)
    if wishes.direct_messages:
        message = "The host has given Regnal no bot token, so it cannot send direct messages."
        require(app_of(court.site).bot_token, "no_bot", message, "direct_messages")
        # With no mark, only the present year is new, and a turn would wipe out news that was about to be sent.
        with court.read(campaign, Actor("player", member)) as reader:
            court.accounts.mark_read(campaign, member, read_to(court, reader))
    if changes := wishes.model_dump(exclude_none=True):
        court.accounts.prefer(campaign, member, **changes)
        court.wake(campaign)
    return _linked(court, campaign, member)


def _linked(court: Court, campaign: str, member: int) -> LinkStatus:
    if status := link_status(court, campaign, member):
        return status
    raise Missing("not_linked", "No Discord account is linked to you.")
