"""The picture under the atlas from a file, and the atlas saved to one."""

from functools import partial
from typing import Annotated

from typer import Argument, FileBinaryRead, Option, Typer

from application.geography.map_picture import set_map_picture
from application.geography.saving import Theme, map_as_picture
from application.pictures.decoding import MAX_FILE
from cli.app import AsJson, Campaign
from cli.commands.backups import Output, writing
from cli.printing import print_json, print_outcome
from cli.wiring import hosting
from cli.years import year_in
from domain.core.actors import PUBLIC
from domain.core.refusals import require
from projections.geography.holdings import Level

commands = Typer()


@commands.command()
def map_picture(
    campaign: Campaign,
    file: Annotated[FileBinaryRead, Argument(help="A JPEG, PNG, WebP or GIF, or - to read it from stdin.")],
    as_json: AsJson = False,
) -> None:
    """Put your own picture under the atlas."""
    with hosting(campaign) as application:
        outcome = set_map_picture(application, campaign, file.read(MAX_FILE + 1))
    print_json(outcome) if as_json else print_outcome(outcome)


@commands.command()
def save_map(
    campaign: Campaign,
    output: Output,
    year: Annotated[str | None, Option(help="As it stood at the end of this year.")] = None,
    by: Annotated[Level | None, Option(help="What the colours stand for. By default, whichever shows most.")] = None,
    theme: Theme = "light",
) -> None:
    """Save the atlas as a PNG picture, with a legend."""
    require(output.suffix.lower() in ("", ".png"), "wrong_ending", "The map is a PNG. End the file's name in .png.")
    with hosting(campaign) as application:
        members, then = partial(application.accounts.names, campaign), year_in(application, campaign, year)
        with application.readers.open(campaign, PUBLIC, members, then) as reader:
            picture = map_as_picture(application, reader, by, theme)
    with writing(output, private=False) as file:
        file.write(picture)


SUBJECT = commands
