"""The picture under the atlas, from a file."""

from typing import Annotated

from typer import Argument, FileBinaryRead, Typer

from application.geography.map_picture import set_map_picture
from application.pictures.decoding import MAX_FILE
from cli.app import AsJson, Campaign
from cli.printing import print_json, print_outcome
from cli.wiring import hosting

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


SUBJECT = commands
