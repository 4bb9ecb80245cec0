"""Setting up the Discord app."""

from typing import Annotated

from typer import Argument, Exit, Option, Typer

from application.accounts.link_store import Tie
from application.direct_messages import MESSAGES_PAUSED, RESTORED, resume_direct_messages
from cli.app import AsJson, Campaign
from cli.commands.members import Name, known
from cli.printing import print_json, print_table
from cli.settings import Settings
from cli.wiring import hosting, site_of
from domain.core.refusals import require

commands = Typer()

Id = Annotated[str | None, Option(metavar="ID")]


def _snowflake(text: str) -> str:
    message = "A Discord id is a long number. With Developer Mode on, right-click to copy one."
    require(text.isascii() and text.isdigit() and len(text) <= 20, "bad_id", message)
    return text


@commands.command()
def discord() -> None:
    """Register the slash commands with Discord, and check the app's set-up. Run it again after an upgrade.

    The app runs inside `regnal serve`, and reads nobody's messages. If Discord is down, a reply is tried for 15
    minutes, and a direct message until it arrives.

    Family trees for Discord are drawn with Latin, Greek and Cyrillic letters. Install `fonts-dejavu-core` to add
    scripts such as Armenian and Georgian. Chinese, Japanese and Korean names cannot be drawn.
    """
    from api.discord.setup import install_url, set_up  # FastAPI is slow to load

    site = site_of(Settings.from_environment())
    require(
        site.discord,
        "no_discord",
        "Set REGNAL_DISCORD_APP_ID and REGNAL_DISCORD_PUBLIC_KEY first. The steps are at /help/hosting on your site.",
    )
    assert site.discord
    checks = list(set_up(site))
    for check in checks:
        print(f"{'ok   ' if check.holds else 'TO DO'}  {check.text}")
    if not all(check.holds for check in checks):
        raise Exit(1)
    print(f"Add the app to a server: {install_url(site.discord)}")


@commands.command("discord-tie")
def discord_tie(
    campaign: Campaign, channel: Id = None, server: Id = None, end: Id = None, as_json: AsJson = False
) -> None:
    """Tie a Discord channel or server to a campaign, or end a tie. It lists the campaign's ties.

    A private campaign answers in public only in a channel that is tied to it.
    """
    new = [Tie(campaign, _snowflake(channel), "channel", "")] if channel else []
    new += [Tie(campaign, _snowflake(server), "server", "")] if server else []
    with hosting(campaign) as application:
        if end:  # first, since it alone can be refused
            application.accounts.untie(campaign, end)
        for tie in new:
            application.accounts.tie(tie)
        ties = application.accounts.ties(campaign=campaign)
    print_json(ties) if as_json else print_table(ties, ("place", "kind", "name"))


@commands.command("discord-messages")
def discord_messages(
    campaign: Campaign, resume: Annotated[bool, Option("--resume", help="Send them again.")] = False
) -> None:
    """Show whether a restore has paused a campaign's direct messages, or resume them."""
    with hosting(campaign) as application:
        if resume:
            resume_direct_messages(application, campaign)
        print(
            RESTORED
            if MESSAGES_PAUSED.get(application, campaign)
            else "Direct messages go to the members who ask for them."
        )


@commands.command("discord-link")
def discord_link(
    campaign: Campaign,
    name: Name,
    user: Annotated[str | None, Argument(metavar="[USER_ID]", help="Leave it out to unlink.")] = None,
) -> None:
    """Link a member to a Discord user, who can then act as them. Members can do this themselves on the site."""
    with hosting(campaign) as application:
        member = known(application, campaign, name)
        if user:
            require(not member.revoked, "revoked", "That member's access is revoked. Restore it first.")
            application.accounts.link_discord(campaign, member.id, _snowflake(user), None)
        else:
            application.accounts.unlink_discord(campaign, member.id)
    print(f"{member.name} is linked to {f'the Discord user {user}' if user else 'no Discord user'}.")
