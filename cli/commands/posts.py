"""Posts to paste, the webhook and the feed."""

import sys
from collections.abc import Callable
from inspect import Parameter, Signature, signature
from typing import Annotated

from typer import Argument, BadParameter, Option, Typer

from application.application import Application
from application.webhook_status import webhook_status
from cli.app import AsJson, Campaign
from cli.printing import print_json
from cli.wiring import hosting
from cli.years import year_in
from domain.core.actors import HOST
from domain.core.fields import MAX_ID, MAX_YEAR
from integrations.posts.copies import copy_for
from integrations.posts.feed import atom_feed
from integrations.posts.markdown import Destination
from integrations.posts.webhook import Connection, ReportLength, Retry, connect, disconnect, retry, set_report_length
from projections.reading.subjects import combined

commands = Typer()


def _warn_without_links(application: Application) -> None:
    if not application.site.url:
        print("Set REGNAL_PUBLIC_URL to the site's address, and posts will link to their rolls.", file=sys.stderr)


def _with_story_options(command: Callable[..., None]) -> Callable[..., None]:
    """Shows Typer one option for each kind of story, such as --battle, in place of the command's `**stories`."""
    *own, _ = signature(command).parameters.values()
    number = Annotated[int | None, Option(metavar="ID", min=0, max=MAX_ID)]
    added = [
        Parameter(each.record.KIND, Parameter.KEYWORD_ONLY, default=None, annotation=number)
        for each in combined().stories
    ]
    vars(command)["__signature__"] = Signature([*own, *added])
    return command


@commands.command()
@_with_story_options
def post(
    campaign: Campaign,
    to: Annotated[Destination, Option("--for", case_sensitive=False)] = "discord",
    year: Annotated[str | None, Option(help="A year's report.")] = None,
    roll: Annotated[int | None, Option(metavar="ID", min=0, max=MAX_ID)] = None,
    action: Annotated[int | None, Option(metavar="ID", min=0, max=MAX_ID, help="Such as a duel round.")] = None,
    full: Annotated[bool, Option("--full", help="All of a year's news, and not only its headlines.")] = False,
    as_json: AsJson = False,
    **stories: int | None,
) -> None:
    """Print a report, roll, action or longer story as posts to paste. By default, the latest year's headlines.

    A post holds only what a stranger may see, and a long one is split into parts.
    """
    if sum(given is not None for given in (year, roll, action, *stories.values())) > 1:
        *options, last = (f"--{name}" for name in ("year", "roll", "action", *stories))
        raise BadParameter(f"Give only one of {', '.join(options)} and {last}.")
    with hosting(campaign) as application:
        numbers: dict[str, int | None] = {
            "reports": year_in(application, campaign, year),
            "rolls": roll,
            "actions": action,
            **{story.page: stories[story.record.KIND] for story in combined().stories},
        }
        if abs(numbers["reports"] or 0) > MAX_YEAR:
            raise BadParameter(f"No year is past {MAX_YEAR:,}.", param_hint="--year")
        chosen = [(page, number) for page, number in numbers.items() if number is not None]
        with application.read(campaign) as reader:
            page, number = chosen[0] if chosen else ("reports", reader.present)
        posts = copy_for(application, campaign, HOST, page, number, to, None, full)
        _warn_without_links(application)
    if as_json:
        print_json(posts)
        return
    for index, text in enumerate(posts, 1):
        print(f"----- Post {index} of {len(posts)} -----\n{text}" if len(posts) > 1 else text)


@commands.command()
def webhook(
    campaign: Campaign,
    address: Annotated[str | None, Argument(help="The webhook's address, or - to read it from stdin.")] = None,
    again: Annotated[bool, Option("--retry", help="Try again now, or resume after a restore.")] = False,
    skip: Annotated[bool, Option("--skip", help="Leave out a post that was refused, and go on.")] = False,
    off: Annotated[bool, Option("--off", help="Stop posting, and forget the address.")] = False,
    full: Annotated[
        bool | None, Option("--full/--headlines", help="Post all of a year's news, or only its headlines.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Post public news to a Discord webhook, or show how it is doing. A server or worker does the posting.

    If Discord is down, Regnal keeps trying, and no turn waits for it. If Discord refuses a post, posting stops until
    you retry or skip that post. A post can appear twice if Discord's answer is lost. Posts are never edited, so a
    correction is a new post.
    """
    if sum([address is not None, again or skip, off]) > 1:
        raise BadParameter("Give only one of an address, --retry, --skip and --off.")
    with hosting(campaign) as application:
        if address is not None:
            connect(
                application,
                campaign,
                Connection.parse({"address": sys.stdin.readline() if address == "-" else address}),
            )
            _warn_without_links(application)
        elif again or skip:
            retry(application, campaign, Retry(skip=skip))
        elif off:
            disconnect(application, campaign)
        if full is not None and not off:
            set_report_length(application, campaign, ReportLength(full=full))
        status = webhook_status(application, campaign)
    print_json(status) if as_json else print(status or f"{campaign} has no webhook.")


@commands.command()
def feed(campaign: Campaign) -> None:
    """Print the chronicle's Atom feed."""
    with hosting(campaign) as application:
        sys.stdout.buffer.write(atom_feed(application, campaign, HOST) + b"\n")
