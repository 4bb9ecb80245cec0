"""Reading one's sealed orders in Discord."""

from domain.core.fields import Form
from integrations.discord.calls import CommandContext, command
from integrations.discord.messages import Message
from integrations.posts.bulletins import Bulletin, PostItem
from projections.orders.lists import OwnOrderQuery, orders
from projections.orders.reports import OrderReport, ReportQuery, order_reports


def _reported(report: OrderReport) -> list[PostItem]:
    return [
        PostItem(
            f"Order {each.order.id}, {each.outcome.replace('_', ' ')}: {each.order.text}. {each.order.why}".rstrip(),
            details=tuple(line.text for line in (*each.did, *each.afterwards)),
            section=f"Your report for {report.due}",
        )
        for each in report.orders
    ]


@command("orders", role="player", private=True, subject="orders")
def own_orders(context: CommandContext, asked: Form) -> Message:
    """Your sealed orders, and your latest report. Only you see this."""
    with context.reading() as reader:
        title, in_force = f"{reader.name}: your orders", orders(reader, OwnOrderQuery())
        reports = order_reports(reader, ReportQuery(limit=1))
    items = [PostItem(f"Order {each.id}: {each.text}{', every month' * each.repeats}.") for each in in_force]
    lead = ["Withdraw one with /withdraw-order." if items else "You have no sealed orders waiting."]
    return context.telling(Bulletin(title, "orders", lead, [*items, *(i for r in reports for i in _reported(r))]))


SUBJECT = (own_orders,)
