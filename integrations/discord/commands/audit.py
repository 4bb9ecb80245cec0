"""Checking a roll."""

from typing import Annotated

from pydantic import Field

from application.audits import audit_one_roll
from domain.core.actors import Actor
from domain.core.fields import MAX_ID, Form
from integrations.discord.calls import CommandContext, command
from integrations.discord.messages import Message
from integrations.posts.bulletins import Bulletin, PostItem

# A spectator who is nobody, and so may read a private campaign and nothing that is sealed in it.
OUTSIDER = Actor("spectator", 0)


class OfRoll(Form):
    roll: Annotated[int, Field(ge=1, le=MAX_ID)]
    """The roll's number."""


@command("audit", slow=True)
def audit(context: CommandContext, asked: OfRoll) -> Message:
    """Replay a roll from its committed dice, and say whether it holds."""
    found = audit_one_roll(
        context.application, context.call.campaign, asked.roll, context.viewer if context.call.private else OUTSIDER
    )
    # The verdict comes first, since a long working may not fit.
    cut = -2 if found.failure else -1
    verdict, items = found.explanation[cut:], list(map(PostItem, found.explanation[:cut]))
    return context.telling(
        Bulletin(f"Roll {asked.roll}", f"rolls/{asked.roll}", verdict, items, found.action.checkpoint)
    )
