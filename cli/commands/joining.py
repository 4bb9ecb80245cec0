"""Applications, invitations for many, co-players, and who has gone quiet."""

from typing import Annotated, Literal

from typer import BadParameter, Option, Typer

from application.accounts.application_store import OPEN
from application.accounts.invitation_store import NewInvitation
from application.hidden_text import masked
from application.members import joining, membership
from application.members.co_playing import share
from cli.app import AsJson, Campaign
from cli.commands.members import Name, known
from cli.printing import print_json, print_table
from cli.wiring import hosting
from domain.core.actors import HOST

commands = Typer()

Id = Annotated[str | None, Option(metavar="ID")]


@commands.command()
def applications(
    campaign: Campaign,
    approve: Id = None,
    decline: Id = None,
    taken: Annotated[bool | None, Option("--open/--closed", help="Whether new ones are taken.")] = None,
    as_json: AsJson = False,
) -> None:
    """List the applications to play a house, or answer one."""
    with hosting(campaign) as application:
        if sum(given is not None for given in (approve, decline, taken)) > 1:
            raise BadParameter("Give only one of --approve, --decline, --open and --closed.")
        if taken is not None:
            joining.set_admissions(application, campaign, taken)
            print(f"{campaign} {'takes' if taken else 'takes no'} applications.")
        if approve:
            print(joining.approve(application, campaign, HOST, approve))
        if decline:
            print(joining.decline(application, campaign, HOST, decline))
        if taken is None and not (approve or decline):
            with application.read(campaign) as reader:
                found = [joining.viewed(reader, each) for each in application.accounts.applications(campaign, *OPEN)]
            print_json(found) if as_json else print_table(found)


@commands.command()
def invitation(
    campaign: Campaign,
    places: Annotated[int, Option(help="How many people may join by it.")] = 60,
    days: Annotated[int, Option(help="How long it lasts.")] = 7,
    role: Literal["player", "spectator"] = "player",
) -> None:
    """Print one link by which a whole community can join. It begins with REGNAL_PUBLIC_URL."""
    new = NewInvitation.parse({"places": places, "days": days, "role": role})
    with hosting(campaign) as application:
        print(f"{application.site.url_or_local}/sign-in/{application.accounts.invite(campaign, new)}")


@commands.command()
def invitations(campaign: Campaign, withdraw: Id = None, as_json: AsJson = False) -> None:
    """List the invitations that can still be used, or withdraw one."""
    with hosting(campaign) as application:
        if withdraw:
            application.accounts.withdraw_invitation(campaign, withdraw)
        found = application.accounts.invitations(campaign)
    print_json(found) if as_json else print_table(found, ("id", "role", "places", "used", "until"))


@commands.command("co-player")
def co_player(
    campaign: Campaign,
    name: Name,
    player: Annotated[str | None, Option("--with", metavar="NAME", help="Leave it out to end the co-playing.")] = None,
) -> None:
    """Make a member the co-player of another, whose houses and secrets they then share."""
    with hosting(campaign) as application:
        member, other = known(application, campaign, name), known(application, campaign, player) if player else None
        share(application, campaign, HOST, member.id, other.id if other else None)
    print(f"{member.name} is {f'a co-player with {other.name}' if other else 'no co-player'}.")


@commands.command()
def attendance(campaign: Campaign, as_json: AsJson = False) -> None:
    """List what each member plays, and for how many days those who have gone quiet have been away.

    An absence of less than 14 days is not shown, because it could be matched to the time of a secret action.
    """
    with hosting(campaign) as application:
        found = masked(application, campaign, membership.attendance(application, campaign))
    print_json(found) if as_json else print_table(found)


@commands.command()
def access(campaign: Campaign, as_json: AsJson = False) -> None:
    """List every change of role, and every link or token made for another member. The latest comes first."""
    with hosting(campaign) as application:
        found = masked(application, campaign, application.accounts.access_changes(campaign))
    print_json(found) if as_json else print_table(found, ("at", "text"))
