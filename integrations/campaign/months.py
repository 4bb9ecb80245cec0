"""Beginning the next month, in a game that has months."""

from domain.campaign.months import NextMonth
from domain.core.fields import Form
from domain.core.refusals import require
from domain.core.years import Month, date_in_words, month_among
from integrations.discord.calls import CommandContext, command
from integrations.discord.messages import DANGER, Button, Message, aside
from projections.reading.reader import Reader
from projections.reading.rolls import ActionQuery, actions

# What the confirming button's id begins with.
NEXT_MONTH = "month"


def month_now(reader: Reader) -> int:
    return month_among(reader.rules, reader.owned(Month, reader.present))


def month_code(reader: Reader) -> str:
    latest = actions(reader, ActionQuery(name=NextMonth.NAME, descending=True, limit=1))
    return f"{reader.present}/{month_now(reader)}/{latest[0].id if latest else 0}"


@command("next-month", role="moderator", private=True, needs=NextMonth.NAME)
def next_month(context: CommandContext, asked: Form) -> Message:
    """Begin the next month. You confirm first."""
    with context.reading() as reader:
        rules, year, month, code = reader.rules, reader.present, month_now(reader), month_code(reader)
    now = date_in_words(rules, year, month)
    require(month < len(rules.months), "last_month", f"{now} is the year's last month. Use /advance.")
    button = Button("Begin the month", DANGER, f"{NEXT_MONTH}:{context.call.campaign}:{code}")
    return aside(f"It is {now}. Begin {date_in_words(rules, year, month + 1)}?", rows=[[button]])
