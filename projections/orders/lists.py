"""The reader's own orders, and everyone's once they have been opened."""

from typing import Any, Literal

from msgspec import Struct

from domain.core.stages import STAGES
from domain.orders.records import Envelope, OrderResult, SealedOrder, StandingOrder
from domain.orders.standing import has_run_its_course
from projections import tables
from projections.orders.dates import in_words, today
from projections.orders.wording import described
from projections.reading.listings import Id, Query
from projections.reading.reader import Reader

# An order that is "under_way" has been opened, and will be sealed again for the next month. One that is "to_run_again"
# was opened in a month that has been taken back.
Status = Literal["sealed", "under_way", "withdrawn", "to_run_again", "carried_out", "already_so", "failed"]


class OwnOrder(Struct, frozen=True):
    id: int
    action: str
    # With its secret goal, as long as it has one.
    input: dict[str, Any]
    text: str
    # What everyone reads when it is opened, if that is less than the whole.
    opens_as: str | None
    repeats: bool
    status: Status
    # Why it failed or changed nothing.
    why: str
    year: int
    month: int
    due: str
    player: int | None
    # The moderator or co-player who entered it for the player.
    entered_by: int | None
    # The action that sealed it, and the event that holds its digest.
    sealed_by: int
    event: int

    @property
    def in_force(self) -> bool:
        return self.status in ("sealed", "under_way")


class OwnOrderQuery(Query):
    id: Id | None = None
    past: bool = False
    """List all of them, latest first, and not only those that are still in force."""


def standing_orders(reader: Reader) -> dict[int, StandingOrder]:
    """Those that the reader may know of and that still go on, by the number of the latest order of each."""
    now = reader.as_of(None)
    standing = now.all(StandingOrder)
    now.many(SealedOrder, (each.latest for each in standing))  # one query for them all
    return {each.latest: each for each in standing if not has_run_its_course(now, each, today(now))}


def _in_force(reader: Reader) -> list[SealedOrder]:
    waiting = reader.select_kind(Envelope, tables.records.c.id).where(tables.records.c.owner.is_(None))
    unopened = reader.all(SealedOrder, tables.records.c.id.in_(waiting.correlate(None)))
    ids = [order.id for order in unopened if not order.withdrawn]
    envelopes = reader.many(Envelope, ids)
    ids = [id for id in ids if envelopes[id].status == "waiting"]
    return list(reader.many(SealedOrder, [*ids, *standing_orders(reader)]).values())


def _status(envelope: Envelope, result: OrderResult | None, goes_on: bool) -> Status:
    if envelope.status != "opened":
        return "sealed" if envelope.status == "waiting" else "withdrawn"
    return "under_way" if goes_on else result.outcome if result else "to_run_again"


def own_orders(reader: Reader, found: list[SealedOrder]) -> list[OwnOrder]:
    ids, standing = [order.id for order in found], standing_orders(reader)
    envelopes, results = reader.many(Envelope, ids), reader.many(OrderResult, ids)
    wholes = [standing[order.id].terms if order.id in standing else order.terms for order in found]
    texts = zip(described(reader, wholes), described(reader, (order.terms for order in found)), strict=True)
    return [
        OwnOrder(
            id=order.id,
            action=whole.action,
            input=whole.input,
            text=text,
            opens_as=opened if opened != text else None,
            repeats=bool(order.standing) and whole.action not in STAGES,
            status=_status(envelopes[order.id], results.get(order.id), order.id in standing),
            why=results[order.id].why if order.id in results else "",
            year=envelopes[order.id].due.year,
            month=envelopes[order.id].due.month,
            due=in_words(reader, envelopes[order.id].due),
            player=whole.author,
            entered_by=whole.actor.person if whole.actor.person != whole.author else None,
            sealed_by=envelopes[order.id].sealed_by,
            event=envelopes[order.id].event,
        )
        for order, whole, (text, opened) in zip(found, wholes, texts, strict=True)
    ]


def orders(reader: Reader, query: OwnOrderQuery) -> list[OwnOrder]:
    """Your sealed orders, and any that you entered for a player. Nobody else can read them."""
    now = reader.as_of(None)
    if query.id is not None:
        return own_orders(now, list(now.many(SealedOrder, [query.id]).values()))
    if query.past:
        latest = now.select_kind(SealedOrder).order_by(tables.records.c.id.desc())
        return own_orders(now, now.records(SealedOrder, query.page(latest)))
    return own_orders(now, query.slice(_in_force(now)))


class OpenedOrder(Struct, frozen=True):
    id: int
    action: str
    input: dict[str, Any]
    text: str
    player: int | None
    player_name: str
    outcome: Literal["carried_out", "already_so", "failed"]
    why: str
    due: str
    # The month or the turn that ran it.
    run_by: int


class OpenedOrderQuery(Query):
    id: Id | None = None


def opened_orders(reader: Reader, query: OpenedOrderQuery) -> list[OpenedOrder]:
    """Every sealed order that has been opened and run, latest first."""
    c = tables.records.c
    found = reader.select_kind(OrderResult).where(*([] if query.id is None else [c.id == query.id]))
    results = reader.records(OrderResult, query.page(found.order_by(c.id.desc())))
    envelopes = reader.as_of(None).many(Envelope, (result.id for result in results))
    opened = [(result, terms) for result in results if (terms := envelopes[result.id].terms)]
    return [
        OpenedOrder(
            *(result.id, terms.action, terms.input, text),
            *(result.author, reader.members.get(result.author or 0, "The moderators"), result.outcome, result.why),
            *(in_words(reader, envelopes[result.id].due), result.action),
        )
        for (result, terms), text in zip(opened, described(reader, (terms for _, terms in opened)), strict=True)
    ]
