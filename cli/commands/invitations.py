"""Sign-in links, for the host to hand out."""

from typing import Annotated

from typer import Option, Typer

from application.accounts import OWNER, SERVER, MemberRole
from application.application import Application
from cli.app import Campaign
from cli.commands.members import Name, enrolled
from cli.wiring import hosting

commands = Typer()


def _link(application: Application, campaign: str, member: int) -> str:
    return f"{application.site.url_or_local}/sign-in/{application.accounts.issue(campaign, member, 'link')}"


@commands.command()
def invite(campaign: Campaign, name: Name, role: Annotated[MemberRole | None, Option()] = None) -> None:
    """Print a one-time sign-in link for a member, adding them if they are new. It begins with REGNAL_PUBLIC_URL."""
    with hosting(campaign) as application:
        print(_link(application, campaign, enrolled(application, campaign, name, role).id))


@commands.command()
def owner() -> None:
    """Print a one-time sign-in link for the server's owner, who creates campaigns on the site."""
    with hosting() as application:
        print(_link(application, SERVER, OWNER))
