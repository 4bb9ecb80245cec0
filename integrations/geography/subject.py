"""The slash command that shows the map."""

from msgspec.structs import replace

from application.geography.saving import map_as_picture
from domain.core.fields import Form, Year
from integrations.discord.calls import CommandContext, command
from integrations.discord.messages import Message, clipped
from integrations.posts.bulletins import Bulletin
from projections.geography.holdings import Level


class OfMap(Form):
    year: Year | None = None
    """As it stood at the end of this year."""
    by: Level | None = None
    """Colour it by realm, by great vassal or by holder."""


@command("map", subject="geography", slow=True)
def show_map(context: CommandContext, asked: OfMap) -> Message:
    """The atlas as a picture, with its legend."""
    with context.reading() as now:
        reader = now.as_of(asked.year)
        picture = map_as_picture(context.application, reader, asked.by)
        title = f"The map of {reader.name}, {reader.date}"
    told = context.telling(Bulletin(title, f"atlas?year={reader.year}", [], []))
    return replace(told, picture=picture, caption=clipped(title, 200))


SUBJECT = (show_map,)
