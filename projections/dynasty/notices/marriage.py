"""What became of a proposal that did not end in a wedding."""

from collections.abc import Iterator

from msgspec import json

from domain.core.orders import Order
from domain.dynasty.marriage import DeclineMarriage
from domain.dynasty.people import Character
from projections import tables
from projections.reading.namesakes import called
from projections.reading.notice import Notice
from projections.reading.reader import Reader

REFUSALS_READ = 500


def refusals(reader: Reader, after: int) -> Iterator[Notice]:
    """Tells the other side that a proposal has ended, since the chronicle has no line for that."""
    c = tables.actions.c
    latest = reader.select(tables.actions).where(c.name == DeclineMarriage.NAME, c.id > after).order_by(c.id.desc())
    rows = reader.rows(latest.where(reader.still_stands(c.id)).limit(REFUSALS_READ))
    orders = [json.decode(row.body, type=Order) for row in rows]
    people = reader.many(Character, (order.input[side] for order in orders for side in ("suitor", "to")))
    for row, order in zip(rows, orders, strict=True):
        suitor, to = people.get(order.input["suitor"]), people.get(order.input["to"])
        if not (suitor and to) or row.member == reader.viewer.person:
            continue
        withdrawn = suitor.player is not None and suitor.player == (order.input["on_behalf_of"] or order.actor.member)
        if reader.viewer.member == (to if withdrawn else suitor).player:
            asker, asked = called(reader, suitor.id), called(reader, to.id)
            told = f"{asker} no longer asks to marry {asked}." if withdrawn else f"{asked} declined to marry {asker}."
            yield Notice(told, event=row.id, year=row.year)
