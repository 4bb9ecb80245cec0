"""A receipt lets an order's author show that it was sealed, and what it said."""

from msgspec import Struct

from application.application import Application
from domain.core.actors import Actor
from domain.core.refusals import Missing
from ledger.lines import digest, read_line
from projections.orders.lists import OwnOrder, OwnOrderQuery, orders


class OrderReceipt(Struct, frozen=True):
    order: OwnOrder
    # The exact text that will be opened. Its SHA-256 is `digest`, which the public log has held since it was sealed.
    part: str
    digest: str
    # The hash of the log up to the order's event. `regnal verify --checkpoint` fails on any log that lacks it.
    checkpoint: str


def receipt_for(application: Application, campaign: str, viewer: Actor, id: int) -> OrderReceipt:
    with application.read(campaign, viewer) as reader:
        found, mask = orders(reader, OwnOrderQuery(id=id)), reader.mask
    if not found:
        raise Missing("not_found", f"You have no order {id}. Your orders are on the page Orders.")
    line = read_line(application.ledger.store.line_at(campaign, found[0].event))
    part = line.sealed[0]
    return OrderReceipt(found[0], mask(bytes(part).decode()), digest(part), line.hash)
