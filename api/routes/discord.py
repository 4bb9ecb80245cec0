"""A member's Discord link, and where a campaign is played."""

from typing import Annotated

from fastapi import Depends

from api.access import AnyMember, Moderator, TheCourt
from api.bodies import body_as
from api.routing import CAMPAIGN, route
from court.accounts.link_store import Tie
from court.direct_messages import resume_direct_messages
from court.hidden_text import masked
from exchange.discord.wishes import LinkStatus, Wishes, link_status, set_wishes


@route("GET", f"{CAMPAIGN}/discord/link")
def discord_link(campaign: str, court: TheCourt, caller: AnyMember) -> LinkStatus | None:
    """Your Discord account, and what you have asked to be sent."""
    return link_status(court, campaign, caller.person or 0)


@route("PATCH", f"{CAMPAIGN}/discord/link", takes=Wishes)
def set_discord_wishes(
    campaign: str, court: TheCourt, caller: AnyMember, wishes: Annotated[Wishes, Depends(body_as(Wishes))]
) -> LinkStatus:
    """Choose whether you get direct messages and pings."""
    return set_wishes(court, campaign, caller.person or 0, wishes)


@route("DELETE", f"{CAMPAIGN}/discord/link")
def unlink_discord(campaign: str, court: TheCourt, caller: AnyMember) -> None:
    """Unlink your Discord account."""
    court.accounts.unlink_discord(campaign, caller.person or 0)


@route("POST", f"{CAMPAIGN}/discord/messages/resume")
def resume_discord_messages(campaign: str, court: TheCourt, _: Moderator) -> None:
    """Send direct messages again, after a restore has paused them."""
    resume_direct_messages(court, campaign)


@route("GET", f"{CAMPAIGN}/discord/ties")
def discord_ties(campaign: str, court: TheCourt, _: Moderator) -> list[Tie]:
    """The Discord servers and channels in which commands mean this campaign."""
    return masked(court, campaign, court.accounts.ties(campaign=campaign))


@route("DELETE", f"{CAMPAIGN}/discord/ties/{{id}}")
def untie_discord(campaign: str, id: str, court: TheCourt, _: Moderator) -> None:
    """End the tie of a server or channel. One is made in Discord, or by the host."""
    court.accounts.untie(campaign, id)
