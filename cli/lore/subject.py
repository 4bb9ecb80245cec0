"""Biographies and pictures, from files."""

from typing import Annotated

from typer import Argument, BadParameter, FileBinaryRead, Option, Typer

from application.pictures.decoding import MAX_FILE
from application.pictures.uploads import act_with_picture
from cli.app import AsJson, Campaign
from cli.printing import print_json, print_outcome
from cli.wiring import hosting
from domain.lore.profiles import MAX_BIOGRAPHY, SetPicture, WriteBiography
from formats.decoding import decoded

commands = Typer()

Whose = Annotated[str | None, Option(help="By name or id.")]


def _subject(character: str | None, dynasty: str | None) -> dict[str, str]:
    given = {kind: name for kind, name in {"character": character, "dynasty": dynasty}.items() if name}
    if len(given) != 1:
        raise BadParameter("Give either --character or --dynasty.")
    return given


@commands.command()
def picture(
    campaign: Campaign,
    file: Annotated[FileBinaryRead, Argument(help="A JPEG, PNG, WebP or GIF, or - to read it from stdin.")],
    character: Whose = None,
    dynasty: Whose = None,
    as_json: AsJson = False,
) -> None:
    """Give a character a portrait, or a house its arms."""
    of, upload = _subject(character, dynasty), file.read(MAX_FILE + 1)
    with hosting(campaign) as application:
        outcome = application.outcome(campaign, act_with_picture(application, campaign, SetPicture.NAME, of, upload))
    print_json(outcome) if as_json else print_outcome(outcome)


@commands.command()
def biography(
    campaign: Campaign,
    file: Annotated[FileBinaryRead, Argument(help="Markdown in UTF-8, or - to read it from stdin.")],
    character: Whose = None,
    dynasty: Whose = None,
    as_json: AsJson = False,
) -> None:
    """Give a character or a house its biography."""
    of, content = _subject(character, dynasty), file.read(8 * MAX_BIOGRAPHY)
    if len(content) == 8 * MAX_BIOGRAPHY:
        raise BadParameter(f"A biography has at most {MAX_BIOGRAPHY:,} characters.", param_hint="FILE")
    text = decoded(content)
    with hosting(campaign) as application:
        receipt = application.act(campaign, WriteBiography.NAME, of | {"text": text.replace("\r\n", "\n")})
        outcome = application.outcome(campaign, receipt)
    print_json(outcome) if as_json else print_outcome(outcome)


SUBJECT = commands
