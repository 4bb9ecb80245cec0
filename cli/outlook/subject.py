"""A house's outlook."""

import sys
import time
from typing import Annotated

from rich.console import Console
from rich.progress import Progress
from typer import Argument, Typer

from application.outlook import outlooks
from cli.app import AsJson, Campaign
from cli.printing import print_json, print_table
from cli.wiring import hosting
from domain.core.actors import HOST
from domain.core.refusals import Refused

commands = Typer()


@commands.command()
def outlook(
    campaign: Campaign, house: Annotated[str, Argument(help="By name or id.")], as_json: AsJson = False
) -> None:
    """Simulate a house's next 25 years: whether it survives, and who rules. Nothing is recorded."""
    bar = Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty())
    with hosting(campaign) as application, bar:
        dynasty, task = application.lookup(campaign, HOST)("dynasty", house), bar.add_task("Futures", total=100)
        outlooks.ask(application, campaign, dynasty)
        while (job := outlooks.outlook_of(application, campaign, dynasty)).pending:
            bar.update(task, completed=job.percent)
            outlooks.work_out(application, campaign, dynasty, lambda percent: bar.update(task, completed=percent))
            time.sleep(0.1)  # a worker may have taken it first
        with application.read(campaign) as reader:
            words = reader.rules.words
    if (found := job.outlook) is None:
        raise Refused("failed", "The outlook could not be worked out. The worker's log says why.")
    if as_json:
        print_json(found)
        return
    last = words.year(found.to_year)
    print(f"The house lives to {last} in {found.survives} of {found.runs:,} futures. Its head then:")
    print_table(found.rulers, ("name", "character", "chance"))
    print("Ranges hold the true chance 19 times in 20. No one marries, plots or asks for anything new.")


SUBJECT = commands
