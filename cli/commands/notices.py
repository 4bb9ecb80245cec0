"""What a member has to be told."""

from typing import Annotated

from typer import Argument, Typer

from application.notices import notices_of
from cli.app import AsJson, Campaign
from cli.commands.members import known
from cli.printing import print_json
from cli.wiring import hosting
from domain.core.actors import HOST
from domain.core.refusals import Missing

commands = Typer()


@commands.command()
def notices(
    campaign: Campaign,
    name: Annotated[str | None, Argument(metavar="[NAME]", help="A member's name.")] = None,
    as_json: AsJson = False,
) -> None:
    """Print what awaits a member, and their unread news. Without a name, print the moderators' inbox."""
    with hosting(campaign) as application:
        viewer = application.accounts.actor(campaign, known(application, campaign, name).id) if name else HOST
        if viewer is None:
            raise Missing("revoked", f"{name}'s access is revoked.")
        with application.read(campaign, viewer) as reader:
            found = notices_of(application, reader)
    if as_json:
        return print_json(found)
    print("\n".join(notice.text + (" [secret]" if notice.secret else "") for notice in found.current) or "None.")
    return None
