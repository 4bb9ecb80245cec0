"""Advancing the years."""

import sys
from typing import Annotated

from rich.console import Console
from rich.progress import track
from typer import Option, Typer

from application.campaign.forecasts import forecast_of
from cli.app import AsJson, Campaign
from cli.printing import print_json, print_report, print_table
from cli.waiting import Wait, awaited
from cli.wiring import hosting
from projections.reading import reports

commands = Typer()

LINES_FOR_ONE_YEAR = 200
LINES_FOR_EACH_OF_MANY = 5


@commands.command()
def advance(
    campaign: Campaign,
    years: Annotated[int, Option(min=1, max=1_000)] = 1,
    from_year: Annotated[
        int | None, Option(help="The year to start from. Years already played are not doubled.")
    ] = None,
    luck: Annotated[str, Option(help="A word to mix into the dice.")] = "",
    carry_over: Annotated[bool, Option("--carry-over", help="Go ahead although a battle is being held.")] = False,
    wait: Wait = 600,
    as_json: AsJson = False,
) -> None:
    """Run the year's turn, and print its report."""
    done = []
    with hosting(campaign) as application:
        # Read first: if a turn was left pending, it is this command's first and not one more.
        with application.read(campaign) as reader:
            first = reader.present if from_year is None else from_year
        application.wake(campaign)
        quiet = years == 1 or not sys.stderr.isatty()
        for year in track(range(first, first + years), "Years", console=Console(stderr=True), disable=quiet):
            receipt = application.act(campaign, "advance", {"from_year": year, "luck": luck, "carry_over": carry_over})
            awaited(application, campaign, receipt, wait)
            with application.read(campaign) as reader:
                words = reader.rules.words
                done.append(
                    reports.report(reader, year + 1, LINES_FOR_ONE_YEAR if years == 1 else LINES_FOR_EACH_OF_MANY)
                )
            if not as_json:
                if receipt.repeated and not receipt.pending:
                    print(f"The turn from {words.year(year)} had already been asked for.")
                print_report(done[-1], words)
    if as_json:
        print_json(done)


@commands.command()
def report(campaign: Campaign, year: Annotated[int | None, Option()] = None, as_json: AsJson = False) -> None:
    """Print the whole report of a year's turn. By default, the latest."""
    with hosting(campaign) as application, application.read(campaign) as reader:
        found = reports.report(reader, reader.present if year is None else year)
        print_json(found) if as_json else print_report(found, reader.rules.words)


@commands.command()
def forecast(campaign: Campaign, as_json: AsJson = False) -> None:
    """Show who will roll in the next turn, and at what odds."""
    with hosting(campaign) as application:
        coming = forecast_of(application, campaign)
        with application.read(campaign) as reader:
            year = reader.rules.words.year(coming.year)
    if as_json:
        print_json(coming)
    else:
        print_table(coming.risks, ("character", "name", "age", "purpose", "death", "modifiers"))
        print(f"{len(coming.risks):,} rolls in {year}. About {coming.expected_deaths:.1f} will die.")
