"""Opening the orders as a month begins, and carrying them out.

From the moment that an order is unsealed it is public, so the public audit decides all of this again.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from json import dumps
from typing import NamedTuple

from domain.core.dice import Rolled, order_prefix
from domain.core.facts import Unsealed
from domain.core.lookups import declared
from domain.core.purposes import purpose_named
from domain.core.records import RECORDS
from domain.core.refusals import Missing, Refused
from domain.core.scene import Phase, Scene
from domain.core.sealed_stubs import bound
from domain.core.stages import STAGES
from domain.core.state import State
from domain.core.years import date_of
from domain.orders.phases import is_sealable, place_in_phases
from domain.orders.records import (
    Envelope,
    OrderGiven,
    OrderMade,
    OrderOpened,
    OrderResult,
    OrderRun,
    OrdersDone,
    SealedOrder,
    Terms,
    waiting_envelopes,
)

PRECEDENCE_SIDES = 1_000_000
# Stands for the author of the host's own orders.
NO_MEMBER = 0


class _Listed(NamedTuple):
    """An opened order in its player's list."""

    id: int
    terms: Terms
    member: int
    place: int


def _terms_in(state: State, envelope: Envelope) -> Terms:
    """The one look at a secret, which ends it. An audit of the public log reads the part that the log unseals."""
    with state.veiled(False):
        if order := state[SealedOrder].get(envelope.id):
            return order.terms
    part = state.unsealed.get((envelope.event, 0))
    bound(part, f"Sealed order {envelope.id} was not withdrawn, and this month does not open it.")
    bound(isinstance(part, OrderGiven) and part.id == envelope.id, f"What it opens is not order {envelope.id}.")
    assert isinstance(part, OrderGiven)
    bound(is_sealable(type(part.terms.asked)), f"Order {envelope.id} is of a kind that cannot be sealed.")
    return part.terms


def _unseal_due_orders(scene: Scene) -> None:
    state, today = scene.state, date_of(scene.state)
    for envelope in waiting_envelopes(state):
        if envelope.due <= today:
            terms = _terms_in(state, envelope)
            scene.record(OrderOpened(envelope.id, today, terms), scene.record(Unsealed(envelope.event, 0)))


def _rank(terms: Terms) -> tuple[object, ...]:
    """It goes by what the order says, and never by when or how it was entered."""
    own = {name: value for name, value in terms.input.items() if name not in ("on_behalf_of", "post")}
    return place_in_phases(terms.action), terms.action, dumps(own, sort_keys=True), terms.actor.role


def _lists(state: State) -> list[_Listed]:
    by_member = defaultdict[int, list[tuple[int, Terms]]](list)
    for envelope in state[Envelope].where("opened_in", date_of(state)):
        assert envelope.terms
        by_member[envelope.owner or NO_MEMBER].append((envelope.id, envelope.terms))
    return [
        _Listed(id, terms, member, place)
        for member, orders in by_member.items()
        for place, (id, terms) in enumerate(sorted(orders, key=lambda order: _rank(order[1])), 1)
    ]


def _precedence(scene: Scene, members: list[int]) -> list[int]:
    """Who goes first within each phase."""
    if len(members) < 2:
        return members
    year, month = date_of(scene.state)
    dice = {member: scene.roll(f"{year}/{month}/precedence/{member}", PRECEDENCE_SIDES) for member in members}
    row = (
        "Each player with sealed orders rolls one die, whose label ends in their member number. "
        "In each phase the highest goes first. On a tie, or if this roll is overruled, the lowest number does"
    )
    scene.record(Rolled(scene.next_roll, "order_precedence", None, tuple(dice.values()), "highest_first", (row,)))
    return members if scene.overruled(dice[members[0]]) else sorted(members, key=lambda member: -dice[member].value)


def _is_overruled(scene: Scene, prefix: str) -> bool:
    """Overruling a roll undoes the order that made it, unless the roll's own rule can leave it out."""
    earlier = scene.state.last_played.rolls if scene.state.last_played and scene.overrulings else ()
    alone = {roll.key for roll in earlier if purpose_named(roll.purpose).overruled_alone}
    return any(key.startswith(prefix) and key not in alone for key in scene.overrulings)


def _verdict(state: State, order: _Listed, obstacle: str | None) -> OrderRun:
    terms = order.terms
    run = (order.id, terms.action, terms.author)
    if obstacle:
        return OrderRun(*run, "failed", obstacle)
    asked = terms.asked
    try:
        asked.admit(state, terms.actor)
        # A replay leaves out the bars, because its actions have passed them once. This order may not have.
        for bar in declared("bars") if state.replaying else ():
            bar(state, asked, terms.actor)
    except Refused as refusal:
        gone = [each.kind for each in asked.named if each.kind in RECORDS and each.id not in state.tables[each.kind]]
        if isinstance(refusal, Missing) and gone:
            return OrderRun(*run, "failed", f"The {gone[0].replace('_', ' ')} that it names no longer exists.")
        return OrderRun(*run, "already_so" if refusal.code == "no_change" else "failed", str(refusal))
    if asked.sealed_for(state, terms.actor) or asked.blind_for(state, terms.actor):
        return OrderRun(*run, "failed", "What it concerns has become secret. Give it again in the usual way.")
    return OrderRun(*run, "carried_out")


@contextmanager
def _with_former_ids(scene: Scene, id: int) -> Iterator[None]:
    """A later order may name what this one makes, and nobody can change that order once it has been opened."""
    state, former = scene.state, scene.state[Envelope][id].made
    planned = former and not state.replaying  # a correction has its own plan
    if planned:
        state.numbering.follow(
            {kind: [id for id in ids if id not in state.tables[kind]] for kind, ids in former.items()}
        )
    yield
    if planned:
        state.numbering.follow(None)
    made = defaultdict[str, tuple[int, ...]](tuple)
    for (kind, new), was in state.journal.items():
        if was is None and new in state.tables[kind] and kind != OrderResult.KIND:
            made[kind] += (new,)
    if made and made != former:
        scene.record(OrderMade(id, dict(made)))


def _carry_out(month: Scene, order: _Listed, aftermath: Phase) -> None:
    state, terms = month.state, order.terms
    assert month.dice
    prefix = order_prefix(*date_of(state), order.member, order.place)
    stages = STAGES.get(terms.action)
    obstacle = stages.obstacle(state, terms.input) if stages else None
    if _is_overruled(month, prefix):
        obstacle = "A moderator overruled its roll."
    with state.for_sealed_order():
        verdict = _verdict(state, order, obstacle)
        run = month.record(verdict)
        if verdict.outcome != "carried_out":
            return
        month.dice.prefix = prefix
        with month.inside(terms.actor, run) as scene:
            with _with_former_ids(scene, order.id):
                terms.asked.decide(scene)
            aftermath(scene)
        month.dice.prefix = ""


def open_orders(scene: Scene, aftermath: Phase) -> None:
    state = scene.state
    if not state[Envelope]:
        return
    assert scene.dice
    # A correction runs the orders that were opened before, and a preview must not show those that are still sealed.
    if not (state.replaying or scene.dice.made_up):
        _unseal_due_orders(scene)
    if not (orders := _lists(state)):
        return
    aftermath(scene)  # the turn may have changed who can give them
    turns = {member: n for n, member in enumerate(_precedence(scene, sorted({order.member for order in orders})))}
    orders.sort(key=lambda order: (place_in_phases(order.terms.action)[0], turns[order.member], order.place))
    for order in orders:
        _carry_out(scene, order, aftermath)
    scene.record(OrdersDone(len(orders)))
