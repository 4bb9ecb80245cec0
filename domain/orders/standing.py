"""Orders that repeat, and orders with a secret goal. Just before a month begins, each is sealed anew for that month."""

from typing import Annotated

from pydantic import Field

from domain.core.actions import Action, action
from domain.core.actors import Actor, Audience
from domain.core.records import Records
from domain.core.refusals import Forbidden, Missing
from domain.core.rules import MAX_MONTHS
from domain.core.scene import Scene
from domain.core.stages import STAGES
from domain.core.state import State
from domain.core.years import Date, date_of
from domain.dynasty.people import Character
from domain.orders.locking import next_date, was_played
from domain.orders.module import OrderRules
from domain.orders.records import Envelope, OrdersRenewed, SealedOrder, StandingOrder, Terms
from domain.orders.sealing import refusal_of, seal, stage_of, withdraw


def coming_dates(state: State, months: int) -> list[Date]:
    dates = [next_date(state)]
    while len(dates) < months:
        dates.append(dates[-1].following(state.rules))
    return dates


def has_run_its_course(records: Records, standing: StandingOrder, today: Date) -> bool:
    """Such as a march whose army has arrived. It stays on record until the next month is about to begin."""
    stages, latest = STAGES.get(standing.terms.action), records.get(SealedOrder, standing.latest)
    assert latest
    return bool(stages and latest.due <= today and stages.is_over(records, standing.terms.input, latest.terms.input))


def _is_lost(state: State, terms: Terms) -> bool:
    """Its author can no longer give it at all. One that only fails for now, such as for lack of money, goes on."""
    plays = any(person.alive for person in state[Character].where("player", terms.author)) if terms.author else False
    if not (plays or terms.asked.acting(terms.actor).moderates):
        return True
    refusal = refusal_of(state, terms)
    return isinstance(refusal, Forbidden | Missing) or bool(refusal and refusal.code in ("dead", "game_off"))


def _renew(scene: Scene, standing: StandingOrder, dates: list[Date]) -> None:
    state, latest = scene.state, scene.state[SealedOrder][standing.latest]
    if latest.due <= date_of(state) and (
        has_run_its_course(state, standing, date_of(state)) or _is_lost(state, standing.terms)
    ):
        withdraw(scene, latest)
        return
    stages, previous = STAGES.get(standing.terms.action), latest.terms
    if stages and not all(named.id in state.tables.get(named.kind, (named.id,)) for named in previous.asked.named):
        return  # its waiting order will fail, and say why
    for due in (date for date in dates if date > latest.due):
        terms = stage_of(state, standing.terms, due)
        if not stages or terms != previous:  # otherwise the last stage lasts through that month too
            seal(scene, terms, due, standing)
        previous = terms


@action("renew_orders", "host")
class RenewOrders(Action):
    """Seal the coming months' repeating orders, and the next legs of marches."""

    MAY_BE_SECRET = True

    months: Annotated[int, Field(ge=1, le=MAX_MONTHS)]
    """More than one if the year's turn comes early, and plays the months that are left."""

    def sealed_for(self, state: State, actor: Actor) -> Audience:
        return Audience()

    def decide(self, scene: Scene) -> None:
        scene.record(OrdersRenewed())
        # A month that is played again takes no new orders.
        dates = [date for date in coming_dates(scene.state, self.months) if not was_played(scene.state, date)]
        for standing in scene.state[StandingOrder] if dates else ():
            _renew(scene, standing, dates)


def renewal(state: State, months: int) -> Action | None:
    """It is taken whether or not anything stands, so that it shows nothing."""
    if not OrderRules.of(state).sealed_orders or not state[Envelope]:
        return None
    return RenewOrders.parse({"months": months})


def keeps_an_order_from(state: State, moderator: Actor) -> bool:
    """An order is private until its month has begun, even if it was withdrawn. So is a standing order that lasts."""
    today = date_of(state)
    orders = (order for order in state[SealedOrder] if order.due > today and not state[Envelope][order.id].terms)
    standing = (each for each in state[StandingOrder] if not has_run_its_course(state, each, today))
    return not all(each.audience.admits(moderator) for each in (*orders, *standing))
