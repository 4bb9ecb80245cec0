"""Taking actions and rolling dice."""

import sys
from typing import Annotated

from typer import Argument, Option, Typer

from application.catalogue import catalogue
from application.inputs import decoded
from application.orders.sealing import as_sealed
from cli.app import AsJson, Campaign
from cli.printing import print_json, print_outcome, print_table
from cli.schemas import print_fields
from cli.waiting import Wait, awaited
from cli.wiring import hosting
from domain.core.actions import action_named

commands = Typer()


@commands.command()
def actions(
    name: Annotated[str | None, Argument(help="Show this action's fields.")] = None, as_json: AsJson = False
) -> None:
    """List the actions, or the fields of one."""
    offers = [offer for offer in catalogue() if name is None or offer.name == action_named(name).NAME]
    if as_json:
        print_json(offers)
    elif name is None:
        print_table(offers, ("name", "permission", "summary"))
    else:
        for offer in offers:
            print(f"{offer.summary} For a {offer.permission}.")
            print_fields(offer.schema, offer.schema.get("$defs", {}))


@commands.command()
def act(
    campaign: Campaign,
    action: Annotated[str, Argument(help="See `regnal actions`.")],
    input: Annotated[str, Argument(metavar="[JSON]", help="The action's fields, or - to read them from stdin.")] = "{}",
    key: Annotated[str | None, Option(help="An idempotency key, which makes a retry safe.")] = None,
    seal: Annotated[bool, Option("--seal", help="Give it as a sealed order for the next month.")] = False,
    repeat: Annotated[bool, Option("--repeat", help="Give it as a sealed order for every month.")] = False,
    wait: Wait = 600,
    as_json: AsJson = False,
) -> None:
    """Take an action. Characters, houses and territories can be given by name."""
    fields = decoded(sys.stdin.buffer.read() if input == "-" else input)
    with hosting(campaign) as application:
        if (seal or repeat) and isinstance(fields, dict):
            action, fields = as_sealed(action, fields, repeat)
        outcome = awaited(application, campaign, application.act(campaign, action, fields, key=key), wait)
    print_json(outcome) if as_json else print_outcome(outcome)


@commands.command(context_settings={"ignore_unknown_options": True})
def roll(
    campaign: Campaign,
    expression: Annotated[str, Argument(help="Such as d20+5, 3d6*10 or 4d6kh3.")],
    purpose: Annotated[str | None, Option(help="What the roll is for.")] = None,
    character: Annotated[str | None, Option(help="Who rolls.")] = None,
    luck: Annotated[str, Option(help="A word to mix into the dice.")] = "",
    wait: Wait = 600,
    as_json: AsJson = False,
) -> None:
    """Roll any dice, on the record."""
    input = {"expression": expression, "purpose": purpose, "character": character, "luck": luck}
    with hosting(campaign) as application:
        receipt = application.act(campaign, "roll", {name: value for name, value in input.items() if value is not None})
        rolled = awaited(application, campaign, receipt, wait).rolls[0]
    print_json(rolled) if as_json else print(*rolled.rows, f"Roll {rolled.id}, draw {rolled.draw}.", sep="\n")
