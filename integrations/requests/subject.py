"""Reading private requests in Discord."""

from domain.core.fields import Form
from domain.requests.records import Reply
from integrations.discord.calls import CommandContext, command
from integrations.discord.messages import Message
from integrations.posts.bulletins import Bulletin, PostItem
from projections.requests.lists import RequestQuery, requests

MAX_SHOWN = 10


def _answer(reply: Reply) -> str:
    rolled = f" Rolled {reply.roll.expression}: {reply.roll.outcome}." if reply.roll else ""
    return f"Answer: {reply.text}{rolled}"


@command("requests", role="player", private=True, subject="requests")
def latest_requests(context: CommandContext, asked: Form) -> Message:
    """The latest private requests that you may read, with their answers. Only you see this."""
    with context.reading() as reader:
        title, found = f"{reader.name}: private requests", requests(reader, RequestQuery(limit=MAX_SHOWN))
    items = [
        PostItem(
            f"Request {each.id} from {each.player_name} ({each.status}): {each.text}",
            details=tuple(map(_answer, each.answers)),
        )
        for each in found
    ]
    return context.telling(Bulletin(title, "requests", [] if items else ["There are none. Send one with /ask."], items))


SUBJECT = (latest_requests,)
