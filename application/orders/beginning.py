"""Beginning the next month as soon as every player is ready, where the house rules say so."""

from application.application import Application
from application.archived import ARCHIVED
from application.schedule.clock import CLOCK, bring_forward, run_due_turn
from application.schedule.months import next_step
from domain.core.actions import action_named
from domain.core.actors import HOST
from domain.core.refusals import Refused
from domain.core.years import Date
from domain.orders.module import OrderRules
from projections.orders.dates import is_locked, today
from projections.orders.readiness import all_are_ready


def month_to_end(application: Application, campaign: str) -> Date | None:
    """The present month, if all are ready and nothing is in the way. One that was taken back waits for a moderator."""
    with application.read(campaign) as reader:
        rules = OrderRules.of(reader)
        if not (rules.sealed_orders and rules.begin_when_ready) or is_locked(reader) or not all_are_ready(reader):
            return None
        date = today(reader)
    clock = CLOCK.get(application, campaign)
    # A clock that is paused holds everything, and one that is due will begin the month itself.
    if clock and (clock.next is None or clock.next <= application.ledger.clock()):
        return None
    if ARCHIVED.get(application, campaign) or application.ledger.awaited(campaign):
        return None
    name, input = next_step(rules, *date, clock.carry_over if clock else False)
    with application.ledger.state(campaign) as state:
        try:
            action_named(name).parse(input).admit(state, HOST)
        except Refused:  # a moderator is holding a battle, or the month has just begun
            return None
    return date


def begin_when_ready(application: Application, campaign: str) -> None:
    """The request names the month that is ending, so asking twice begins one month."""
    if (date := month_to_end(application, campaign)) is None:
        return
    if bring_forward(application, campaign, date):
        run_due_turn(application, campaign)
        return
    with application.read(campaign) as reader:
        rules = reader.rules
    application.act(campaign, *next_step(rules, *date))
