"""After a month is reversed or a year is taken back, its orders have been read. Nobody may now change their own."""

from domain.core.actions import Action
from domain.core.actors import Actor
from domain.core.history import PastAction
from domain.core.records import RECORDS
from domain.core.refusals import Refused, require
from domain.core.state import State
from domain.core.years import Date, date_in_words, date_of
from domain.orders.records import Envelope
from domain.year_undo.locks import locks_in_force


def next_date(state: State) -> Date:
    return date_of(state).following(state.rules)


def was_played(state: State, date: Date) -> bool:
    """Whether a month that is still to come has been played once already."""
    taken_back = any(date <= (lock.year, lock.month) for lock in locks_in_force(state))
    return taken_back or bool(state[Envelope].where("opened_in", date))


def require_unlocked(state: State, wish: str = "seal new orders") -> None:
    message = (
        f"{date_in_words(state.rules, *next_date(state))} was taken back after everyone had seen it, so any sealed "
        f"orders will run again as they were. You can {wish} once it has been played again."
    )
    require(not was_played(state, next_date(state)), "orders_locked", message)


def _to_run_again(state: State) -> list[Envelope]:
    """The orders of the rest of this year, and of all the next, that have been opened already."""
    dates = [next_date(state)]
    while (date := dates[-1].following(state.rules)).year <= state.year + 1:
        dates.append(date)
    return [envelope for date in dates for envelope in state[Envelope].where("opened_in", date)]


def _has_order_to_run_again(state: State, actor: Actor) -> bool:
    """A quick look, because pages ask this for every button, and the answer is nearly always no."""
    own = state[Envelope].where("owner", actor.member)
    return bool(own) and max(envelope.due for envelope in own) > date_of(state)


def _require_no_meddling(state: State, action: Action, actor: Actor, taken_at: int | None) -> None:
    if state.in_sealed_order or action.PERMISSION != "player" or action.subject() == "orders":
        return
    actor = action.acting(actor)
    if actor.moderates or not _has_order_to_run_again(state, actor):
        return
    for envelope in _to_run_again(state):
        assert envelope.terms and envelope.opened_by
        if envelope.owner != actor.member or (taken_at is not None and taken_at < envelope.opened_by):
            continue
        shared = (named for named in envelope.terms.asked.named if named in action.named and named.kind in RECORDS)
        if (named := next(shared, None)) and action.sealed_for(state, actor) is None:
            message = (
                f"{state.tables[named.kind][named.id].title} is named in sealed order {envelope.id}, which runs again "
                f"when {date_in_words(state.rules, *envelope.due)} is played again. "
                "Wait until then, or ask a moderator for a ruling."
            )
            raise Refused("orders_locked", message)


def opened_orders_stand(state: State, action: Action, actor: Actor) -> None:
    """Otherwise a player could make their own order fail, such as by sending home an army that is to march."""
    _require_no_meddling(state, action, actor, None)


def opened_orders_stand_in_replay(state: State, past: PastAction, action: Action) -> None:
    """The same goes for what a player did after the orders were opened, when a reversal would put it before them."""
    if past.order:
        _require_no_meddling(state, action, past.order.actor, past.id)
