"""What a member has asked to be sent through Discord."""

from msgspec import Struct

from application.application import Application
from application.notices.gathering import read_to
from domain.core.actors import Actor
from domain.core.fields import Form
from domain.core.refusals import Missing, require
from integrations.discord.digests import trouble_for
from integrations.discord.rest import app_of


class DiscordPreferences(Form):
    direct_messages: bool | None = None
    """Send my notices to me, gathered."""
    pings: bool | None = None
    """Ping me in public posts that concern my house."""


class LinkStatus(Struct, frozen=True):
    discord_user: str
    direct_messages: bool
    pings: bool
    trouble: str | None


def link_status(application: Application, campaign: str, member: int) -> LinkStatus | None:
    link = application.accounts.discord_link(campaign, member=member)
    if link is None:
        return None
    return LinkStatus(link.discord_user, link.direct_messages, link.pings, trouble_for(application, link))


def set_preferences(application: Application, campaign: str, member: int, wishes: DiscordPreferences) -> LinkStatus:
    _linked(application, campaign, member)
    if wishes.direct_messages:
        message = "The host has given Regnal no bot token, so it cannot send direct messages."
        require(app_of(application.site).bot_token, "no_bot", message, "direct_messages")
        # With no mark, only the present year is new, and a turn would wipe out news that was about to be sent.
        with application.read(campaign, Actor("player", member)) as reader:
            application.accounts.mark_read(campaign, member, read_to(application, reader))
    if changes := wishes.model_dump(exclude_none=True):
        application.accounts.prefer(campaign, member, **changes)
        application.wake(campaign)
    return _linked(application, campaign, member)


def _linked(application: Application, campaign: str, member: int) -> LinkStatus:
    if status := link_status(application, campaign, member):
        return status
    raise Missing("not_linked", "No Discord account is linked to you.")
