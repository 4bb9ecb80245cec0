"""Taking an action for a Discord user, and telling what came of it."""

from msgspec.structs import replace

from application.notices import awaiting
from application.notices.gathering import distinct
from application.stored_webhook import WEBHOOK
from domain.core.actions import ACTIONS
from domain.core.facts import Mention
from integrations.discord.buttons import listed
from integrations.discord.calls import CommandContext, NotYet
from integrations.discord.messages import Message
from integrations.posts.bulletins import of_action
from integrations.posts.pings import pings_for
from projections.reading.notice import Notice
from projections.reading.reader import Reader
from projections.reading.rolls import ActionView, action_numbered

LINES_SHOWN = 25


def _next_steps(context: CommandContext, reader: Reader, taken: ActionView) -> list[Notice]:
    """What now waits on anyone, about whatever the action made or named."""
    named = ACTIONS[taken.name].parse(taken.input).named if taken.input else []
    touched = {context.call.about, *named, *(Mention(kind, id) for kind, ids in taken.created.items() for id in ids)}
    return [notice for notice in awaiting(context.application, reader) if notice.about and notice.about in touched]


def _as_shown(context: CommandContext, notice: Notice) -> Notice:
    """Without buttons that nobody who sees them could use."""
    if not any(notice.to):
        return replace(notice, text=f"{notice.text} It waits on a moderator.", answers=())
    return notice if not context.call.private or context.viewer.member in notice.to else replace(notice, answers=())


def act(context: CommandContext, action: str) -> Message:
    application, call = context.application, context.call
    if application.ledger.awaited(call.campaign):
        raise NotYet
    receipt = application.act(call.campaign, action, call.input, context.viewer, f"discord-{call.id}")
    status = application.outcome(call.campaign, receipt, context.viewer).status
    if status == "pending":
        raise NotYet
    with context.reading() as reader:
        taken = action_numbered(reader, receipt.action)
        bulletin, steps = of_action(reader, taken, LINES_SHOWN), _next_steps(context, reader, taken)
        # A webhook pings for whatever has news, and nobody wants two.
        pinged = call.private or (bulletin.has_news and WEBHOOK.get(application, call.campaign))
        pings = [] if pinged else pings_for(application, reader, taken, (id for notice in steps for id in notice.to))
    shown = sorted((_as_shown(context, notice) for notice in steps), key=lambda notice: not notice.answers)
    items, rows = listed(distinct(shown), call.campaign, context.home)
    bare = [] if bulletin.has_news or items else ["That is done." if status == "done" else "That was cancelled."]
    told = replace(bulletin, lead=[*bulletin.lead, *bare], items=[*bulletin.items, *items])
    return replace(context.telling(told, rows), pings=pings)
