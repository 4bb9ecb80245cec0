"""The slash command that says how two characters are related."""

from domain.core.fields import CharacterId, Form, Year
from integrations.discord.calls import CommandContext, command
from integrations.discord.messages import Message
from integrations.posts.bulletins import Bulletin, PostItem
from projections.kinship.relationships import in_a_sentence, relationships


class Pair(Form):
    character: CharacterId
    other: CharacterId
    """The answer says what this one is to the first."""
    year: Year | None = None
    """As it stood at the end of this year."""


@command("related", subject="kinship")
def related(context: CommandContext, asked: Pair) -> Message:
    """How two characters are related, and through whom."""
    with context.reading() as today:
        reader = today.as_of(asked.year)
        found = relationships(reader, asked.character, asked.other)
        answer = in_a_sentence(reader, asked.character, asked.other, found)
    page = f"relationship?character={asked.character}&other={asked.other}" + f"&year={asked.year}" * reader.is_past
    items = [PostItem(f"{each.name[:1].upper()}{each.name[1:]}. {each.through}") for each in found]
    return context.telling(Bulletin("How are they related?", page, [answer], items))


SUBJECT = (related,)
