"""A member's Discord link, and where a campaign is played."""

from typing import Annotated

from fastapi import Depends

from api.access import AnyMember, Moderator, TheApplication
from api.bodies import body_as
from api.routing import CAMPAIGN, Router
from application.accounts.link_store import Tie
from application.direct_messages import resume_direct_messages
from application.hidden_text import masked
from integrations.discord.wishes import DiscordPreferences, LinkStatus, link_status, set_preferences

router = Router("discord")


@router.json("GET", f"{CAMPAIGN}/discord/link")
def discord_link(campaign: str, application: TheApplication, caller: AnyMember) -> LinkStatus | None:
    """Your Discord account, and what you have asked to be sent."""
    return link_status(application, campaign, caller.person or 0)


@router.json("PATCH", f"{CAMPAIGN}/discord/link", takes=DiscordPreferences)
def set_discord_wishes(
    campaign: str,
    application: TheApplication,
    caller: AnyMember,
    wishes: Annotated[DiscordPreferences, Depends(body_as(DiscordPreferences))],
) -> LinkStatus:
    """Choose whether you get direct messages and pings."""
    return set_preferences(application, campaign, caller.person or 0, wishes)


@router.json("DELETE", f"{CAMPAIGN}/discord/link")
def unlink_discord(campaign: str, application: TheApplication, caller: AnyMember) -> None:
    """Unlink your Discord account."""
    application.accounts.unlink_discord(campaign, caller.person or 0)


@router.json("POST", f"{CAMPAIGN}/discord/messages/resume")
def resume_discord_messages(campaign: str, application: TheApplication, _: Moderator) -> None:
    """Send direct messages again, after a restore has paused them."""
    resume_direct_messages(application, campaign)


@router.json("GET", f"{CAMPAIGN}/discord/ties")
def discord_ties(campaign: str, application: TheApplication, _: Moderator) -> list[Tie]:
    """The Discord servers and channels in which commands mean this campaign."""
    return masked(application, campaign, application.accounts.ties(campaign=campaign))


@router.json("DELETE", f"{CAMPAIGN}/discord/ties/{{id}}")
def untie_discord(campaign: str, id: str, application: TheApplication, _: Moderator) -> None:
    """End the tie of a server or channel. One is made in Discord, or by the host."""
    application.accounts.untie(campaign, id)
