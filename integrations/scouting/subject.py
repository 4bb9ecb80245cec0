"""Reading one's spies' reports in Discord."""

from domain.core.fields import Form
from integrations.discord.calls import CommandContext, command
from integrations.discord.messages import Message
from integrations.posts.bulletins import Bulletin, PostItem
from projections.scouting.lists import MissionQuery, missions

MAX_SHOWN = 5


@command("spies", role="player", private=True, subject="scouting")
def own_spies(context: CommandContext, asked: Form) -> Message:
    """Your latest spies, and their reports. Only you see this."""
    with context.reading() as reader:
        title, found = f"{reader.name}: your spies", missions(reader, MissionQuery(limit=MAX_SHOWN))
    items = [
        PostItem(f"Mission {each.id}, on {each.target_name} in {each.due}: {each.summary}", details=tuple(each.learned))
        for each in found
    ]
    return context.telling(
        Bulletin(title, "scouting", [] if items else ["You have none. Send one with /scout."], items)
    )


SUBJECT = (own_spies,)
