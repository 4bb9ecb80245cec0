"""Trying an action without taking it."""

from typing import Annotated

from typer import Argument, Typer

from application.inputs import decoded
from application.previews import actions
from cli.app import AsJson, Campaign
from cli.printing import print_json
from cli.wiring import hosting

commands = Typer()


@commands.command()
def rehearse(
    campaign: Campaign,
    action: Annotated[str, Argument(help="A correction, or an action without dice.")],
    input: Annotated[str, Argument(metavar="[JSON]", help="The action's fields.")] = "{}",
    as_json: AsJson = False,
) -> None:
    """Show what an action would do, transfers included, and keep nothing."""
    fields = decoded(input)
    with hosting(campaign) as application:
        found = actions.preview_action(application, campaign, action, fields)
    if as_json:
        print_json(found)
        return
    print("In short:", *found.summary, sep="\n  ")
    for section in found.sections:
        print(f"{section.heading}:", *section.lines, sep="\n  ")
    print("Nothing was changed.")
