"""Asking about a campaign."""

from typing import Annotated, Any

from msgspec import to_builtins
from typer import Argument, BadParameter, Option, Typer
from typer.core import TyperCommand

from cli.app import AsJson, Campaign, pairs
from cli.printing import print_json, print_table
from cli.wiring import hosting
from cli.years import year_in
from domain.campaign.house_rules import SWITCHES, meaning_of
from domain.core.fields import MAX_ID
from domain.core.refusals import Missing
from projections.reading.listings import all_listings, listing_named

commands = Typer()

Year = Annotated[str | None, Option(help="As it stood at the end of this year. For rolls and news, only this year's.")]


class _NamingTheLists(TyperCommand):
    """Only when help is asked for, since naming them loads them all."""

    def get_help(self, ctx: Any) -> str:
        self.epilog = f"LIST is one of: {', '.join(all_listings())}."
        return super().get_help(ctx)


@commands.command("list", cls=_NamingTheLists)
def listed(
    campaign: Campaign,
    name: Annotated[str, Argument(metavar="LIST", help="Such as characters.")],
    year: Year = None,
    month: Annotated[str | None, Option(help="As it stood at the end of this month, by name or number.")] = None,
    character: Annotated[str | None, Option(help="By name or id.")] = None,
    dynasty: Annotated[str | None, Option(help="By name or id.")] = None,
    purpose: Annotated[str | None, Option(help="For rolls: old_age, childhood, birth...")] = None,
    where: Annotated[
        list[str] | None, Option(metavar="FIELD=VALUE", help="Any other filter that the API takes.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Print a list. A life story is `chronicle --character NAME`, and a house's history `chronicle --dynasty NAME`."""
    try:
        columns = listing_named(name).columns
    except Missing:
        raise BadParameter(f"Choose from {', '.join(all_listings())}.", param_hint="LIST") from None
    options = {"month": month, "character": character, "dynasty": dynasty, "purpose": purpose}
    filters = pairs(where, "--where")
    with hosting(campaign) as application:
        given = {"year": year_in(application, campaign, year), **options, "limit": MAX_ID}
        items = application.listed(campaign, name, {field: v for field, v in given.items() if v is not None} | filters)
    print_json(items) if as_json else print_table(items, columns)


@commands.command()
def rules(campaign: Campaign, year: Year = None, as_json: AsJson = False) -> None:
    """Print the house rules in force."""
    with (
        hosting(campaign) as application,
        application.read(campaign, year=year_in(application, campaign, year)) as reader,
    ):
        in_force = to_builtins(reader.rules)
    if as_json:
        print_json(in_force)
    else:
        print(*(f"{rule} = {in_force[rule]}\n    {meaning_of(rule)}" for rule in SWITCHES), sep="\n")
