"""Allowances, archiving, deleting, and backups on a schedule."""

import sys
from typing import Annotated, Literal

from typer import Argument, BadParameter, Option, Typer

from application.accounts import SERVER
from application.archiving import set_archived
from application.members.allowances import NewAllowance, allowances, set_allowance
from cli.app import AsJson, Campaign
from cli.printing import print_json, print_table
from cli.wiring import hosting
from domain.core.actors import HOST
from domain.core.refusals import Missing, require
from formats.backups.deleting import delete_campaign
from formats.backups.folder import PLAN, BackupSchedule, folder_of, set_schedule, stored_backups

commands = Typer()


@commands.command()
def allowance(
    campaign: Campaign,
    member: Annotated[str | None, Argument(help="A member's name.")] = None,
    megabytes: Annotated[int | None, Argument(help="Their new allowance.")] = None,
    as_json: AsJson = False,
) -> None:
    """List how much of the log each member may fill, or raise one's allowance."""
    if (member is None) != (megabytes is None):
        raise BadParameter("Give both a member and their megabytes, or neither.")
    with hosting(campaign) as application:
        if member is not None:
            if not (found := application.accounts.named(campaign, member)):
                raise Missing("not_found", f"No member is called {member}.")
            set_allowance(application, campaign, found.id, NewAllowance.parse({"megabytes": megabytes}))
        listed = allowances(application, campaign)
    print_json(listed) if as_json else print_table(listed, ("member_name", "used_megabytes", "megabytes"))


@commands.command()
def archive(campaign: Campaign, reopen: Annotated[bool, Option("--reopen", help="Let play go on.")] = False) -> None:
    """End play in a campaign, and leave it to be read."""
    with hosting() as application:
        set_archived(application, campaign, not reopen)
    print(f"{campaign} is open again. Its clock, if any, is paused." if reopen else f"{campaign} is archived.")


@commands.command()
def delete(
    campaign: Campaign,
    confirm: Annotated[str | None, Option(metavar="CAMPAIGN", help="Its address again, in place of typing it.")] = None,
) -> None:
    """Write a backup of a campaign, and then delete it with its members and settings.

    The backup goes to the folder `backups` in the data folder, and stays until you remove it. The database reuses the
    freed space, but its file does not shrink.
    """
    with hosting() as application:
        application.admit(campaign, HOST)
        if confirm is None:
            print(f"This deletes {campaign} for good. Type its address to go on: ", end="", file=sys.stderr, flush=True)
            confirm = sys.stdin.readline()
        require(confirm.strip() == campaign, "unconfirmed", f"That is not {campaign}. Nothing was deleted.")
        backup = delete_campaign(application, campaign)
    print(f"Deleted {campaign}. Its backup is {backup}, which `regnal restore` brings back, archived.")


@commands.command()
def backups(
    every: Annotated[Literal["never", "daily", "weekly"] | None, Option(help="A server or worker makes them.")] = None,
    keep: Annotated[int | None, Option(help="How many scheduled backups to keep. At first, 7.")] = None,
) -> None:
    """List the backups that this server keeps, or put them on a schedule.

    They are kept in the folder `backups` in the data folder. A scheduled backup that fails is shown on the owner's
    page, and is tried again after 30 minutes.
    """
    with hosting() as application:
        plan = PLAN.get(application, SERVER)
        if every or keep is not None:
            if not (every or plan):
                raise BadParameter("There is no schedule yet.", param_hint="--every")
            standing = {"every": plan.every, "keep": plan.keep} if plan else {}
            given = {name: value for name, value in {"every": every, "keep": keep}.items() if value is not None}
            set_schedule(application, BackupSchedule.parse(standing | given))
            plan = PLAN.get(application, SERVER)
        print(f"Backups are made {plan.every}, and {plan.keep} are kept." if plan else "Backups are on no schedule.")
        if plan and plan.trouble:
            print(f"The last one failed: {plan.trouble}")
        print(
            f"In {folder_of(application)}:", *(f"  {each.path.name}" for each in stored_backups(application)), sep="\n"
        )
