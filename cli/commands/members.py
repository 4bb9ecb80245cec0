"""Members and their tokens."""

from typing import Annotated

from typer import Argument, Option, Typer

from application.accounts import Member, MemberRole, NewMember
from application.application import Application
from application.hidden_text import masked
from application.members.membership import MemberChange, change_member
from cli.app import AsJson, Campaign
from cli.printing import print_json, print_table
from cli.wiring import hosting
from domain.core.actors import HOST
from domain.core.refusals import Missing, require

commands = Typer()

Name = Annotated[str, Argument(metavar="NAME", help="The member's name.")]


def known(application: Application, campaign: str, name: str) -> Member:
    found = application.accounts.named(campaign, name)
    if found is None:
        raise Missing("not_found", f"No member is called {name}.")
    return found


def enrolled(application: Application, campaign: str, name: str, role: MemberRole | None) -> Member:
    """The member of that name, who is added if new."""
    new = NewMember.parse({"name": name, "role": role or "player"})
    member = application.accounts.named(campaign, new.name) or application.accounts.add(campaign, new)
    message = f"{member.name} is a {member.role}. To change that: regnal member {campaign} NAME --role {role}"
    require(role in (None, member.role), "other_role", message)
    return member


@commands.command()
def token(campaign: Campaign, name: Name, role: Annotated[MemberRole | None, Option()] = None) -> None:
    """Print a new API token for a member. One who is new is added, by default as a player."""
    with hosting(campaign) as application:
        print(application.accounts.issue(campaign, enrolled(application, campaign, name, role).id, "token"))


@commands.command()
def member(campaign: Campaign, name: Name, role: Annotated[MemberRole, Option()] = "player") -> None:
    """Add a member, or change their role. This also restores one who was revoked."""
    with hosting(campaign) as application:
        id = enrolled(application, campaign, name, None).id
        found = change_member(application, campaign, HOST, id, MemberChange(role=role, revoked=False))
    print(f"{found.name} is member {found.id}, a {found.role}.")


@commands.command()
def members(campaign: Campaign, as_json: AsJson = False) -> None:
    """List a campaign's members."""
    with hosting(campaign) as application:
        found = application.accounts.members(campaign)
        # The JSON moves a campaign's members to another server, so it must have their real names.
        print_json(found) if as_json else print_table(masked(application, campaign, found))


@commands.command()
def revoke(campaign: Campaign, name: Name) -> None:
    """End a member's access. Every token and sign-in of theirs stops working, and their houses are open."""
    with hosting(campaign) as application:
        found = known(application, campaign, name)
        change_member(application, campaign, HOST, found.id, MemberChange(revoked=True))
    print(f"{found.name} no longer has access.")


@commands.command()
def privacy(campaign: Campaign, private: Annotated[bool, Option("--private/--public")]) -> None:
    """Choose whether only members may read a campaign."""
    with hosting(campaign) as application:
        application.accounts.set(campaign, "private", private)
    print(f"{campaign} is {'private' if private else 'public'}.")
