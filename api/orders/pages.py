"""A player's orders, receipts and reports, and the moderators' view of who is ready."""

from typing import Any

from fastapi import Response

from api.web.forms import flattened
from api.web.page_context import PageContext
from api.web.routes import PageRouter
from application.orders.receipts import receipt_for
from application.schedule.clock import ClockStatus, clock_face
from domain.core.actions import ACTIONS, offered_actions
from domain.core.fields import MAX_ID
from domain.core.refusals import Missing
from domain.orders.module import OrderRules
from domain.orders.phases import PHASES, can_be_sealed
from projections.orders.dates import in_words, is_locked, next_date
from projections.orders.lists import OwnOrder

router = PageRouter()


def _coming(context: PageContext) -> dict[str, Any]:
    reader = context.reader
    return {"due": in_words(reader, next_date(reader)), "locked": is_locked(reader)}


def _clock(context: PageContext) -> ClockStatus | None:
    return context.outside(clock_face)


def _own_readiness(context: PageContext) -> Any:
    return next(
        (each for each in context.listed("readiness", limit=MAX_ID) if each.player == context.viewer.member), None
    )


@router.page("/orders", role="player")
def orders(context: PageContext) -> Response:
    def form_for(order: OwnOrder, changing: bool = False) -> str:
        given = {name: value for name, value in order.input.items() if context.moderates or name != "on_behalf_of"}
        marks = {"_seal": "true", "_replaces": order.id if changing else None}
        return context.url(
            f"/do/{order.action}", **flattened(given), **marks, _repeat="true" if order.repeats else None
        )

    rules = OrderRules.of(context.reader)
    sealable = [kind.NAME for kind in offered_actions() if can_be_sealed(rules, kind) and context.may(kind.NAME)]
    return context.render(
        "orders/orders.html",
        **_coming(context),
        clock=_clock(context),
        orders=context.listed("orders", limit=MAX_ID),
        reports=context.listed("order_reports", limit=1),
        mine=_own_readiness(context),
        form_for=form_for,
        usual=[name for name in rules.only_sealed if name in sealable],
        others=[name for name in sealable if name not in rules.only_sealed and not context.superseded(name)],
    )


@router.page("/orders/report", role="player")
def report(context: PageContext) -> Response:
    """The year is asked for as `of`, because `year` would show the whole page as it stood then."""
    reports, more = context.paged("order_reports", 6, year=context.query.get("of"), month=context.query.get("of_month"))
    return context.render("orders/reports.html", reports=reports, more=more)


@router.page("/orders/opened")
def opened(context: PageContext) -> Response:
    found, more = context.paged("opened_orders", id=context.number("id"))
    return context.render("orders/opened.html", orders=found, more=more)


@router.page("/orders/{id:number}", role="player")
def receipt(context: PageContext, id: int) -> Response:
    if not 0 < id <= MAX_ID:
        raise Missing("not_found", f"You have no order {id}.")
    return context.render(
        "orders/receipt.html", receipt=receipt_for(context.application, context.campaign, context.viewer, id)
    )


@router.page("/readiness", role="moderator")
def readiness(context: PageContext) -> Response:
    players = sorted(context.listed("readiness", limit=MAX_ID), key=lambda each: (each.ready, each.name))
    return context.render("orders/readiness.html", **_coming(context), clock=_clock(context), players=players)


def own_orders(context: PageContext, _: object) -> dict[str, Any] | None:
    if context.in_the_past or not context.is_member:
        return None
    return _coming(context) | {"count": len(context.listed("orders", limit=MAX_ID)), "mine": _own_readiness(context)}


def who_is_ready(context: PageContext, _: object) -> dict[str, Any]:
    players = context.listed("readiness", limit=MAX_ID)
    return _coming(context) | {"players": len(players), "ready": sum(each.ready for each in players)}


def phases(context: PageContext, _: object) -> list[tuple[str, list[str]]]:
    """Those of which this campaign plays any action."""
    rules = context.reader.rules
    played = (
        (each, [name for name in each.actions if name in ACTIONS and ACTIONS[name].offered(rules)]) for each in PHASES
    )
    return [(phase.title, names) for phase, names in played if names or not phase.actions]
