"""The steps of an action. Play and audit both take them from here, so the two cannot drift apart."""

from collections.abc import Iterator
from datetime import datetime

from domain.core.actions import Action, action_of
from domain.core.actors import HOST
from domain.core.dice import Dice, Faces
from domain.core.draws import DrawRequested, DrawRevealed, Draws, DrawSecret, Request, draws_of
from domain.core.facts import Sealed
from domain.core.held_dice import dice_for, use_up_held_dice
from domain.core.lookups import declared
from domain.core.orders import ActionTaken, Order
from domain.core.playing import play
from domain.core.refusals import Busy
from domain.core.replaying import StandIn
from domain.core.scene import Event, Scene
from domain.core.sealed_stubs import SealedActionStub
from domain.core.state import ENGINE, ONLY, State
from domain.core.years import PassesTime
from ledger import beacon
from ledger.fair_dice import faces_from
from ledger.head import Head
from ledger.lines import FromTheFuture


def _aftermath(scene: Scene) -> None:
    from domain.campaign.order import aftermath  # it loads most of the rules, and many commands only read

    aftermath(scene)


def pending_in(state: State) -> Request | None:
    draws = state[Draws].get(ONLY)
    return draws.pending if draws else None


def admit(state: State, action: Action, order: Order, engine: int = ENGINE) -> None:
    action.authorise(order.actor)
    if pending_in(state) and not action.INTERRUPTS:
        raise Busy("pending", "The campaign is waiting on a turn or a roll. Try again in a moment.")
    if state.history and state.history[-1].engine > ENGINE:
        raise FromTheFuture("This campaign")
    with state.under(engine):
        action.admit(state, order.actor)


def preludes(state: State, action: Action) -> Iterator[tuple[Action, Order]]:
    """The host's actions that go just before an admitted one, such as sealing the next month's repeating orders."""
    if not isinstance(action, PassesTime):
        return
    for prelude in declared("preludes"):
        if first := prelude(state, action.months_passed(state)):
            yield first, Order(first.NAME, first.input(), HOST)


def postlude(state: State) -> tuple[Action, Order] | None:
    """The host's action that must follow the draw which has just been decided, such as scouting after a month."""
    following = next(filter(None, (each(state) for each in declared("postludes"))), None)
    return (following, Order(following.NAME, following.input(), HOST)) if following else None


def begin(head: Head, action: Action, order: Order, at: str, engine: int = ENGINE) -> list[Event]:
    """Decide an admitted action. If it rolls dice, stop after its request for them."""
    with head.state.under(engine):
        return _begin(head, action, order, at)


def _begin(head: Head, action: Action, order: Order, at: str) -> list[Event]:
    state, id = head.state, head.position + 1
    scene = Scene(state, order.actor, id, id)
    audience, rolls = action.sealed_for(state, order.actor), action.rolls(state)
    if audience is None:
        scene.record(ActionTaken(id, at, state.engine, order))
    else:
        scene.record(ActionTaken(id, at, state.engine), sealed=(Sealed(audience, order),))
    if not rolls:
        play(action, scene, _aftermath, secret=audience is not None)
        return scene.events
    draws = draws_of(state)
    luck = getattr(action, "luck", "") if audience is None else ""
    round = beacon.round_for(datetime.fromisoformat(at)) if state.rules.beacon else None
    if draws.cancelled:
        luck, round = draws.cancelled.luck, draws.cancelled.round if round else None
    scene.record(DrawRequested(draws.next, id, luck, round))
    return scene.events


def conclude(
    head: Head,
    secret: bytes,
    next_commitment: str,
    signature: str,
    faces: Faces | None = None,
    trust: StandIn | None = None,
    stub: SealedActionStub | None = None,
) -> list[Event]:
    """Reveal the pending draw's secret, and decide its action under the engine that it was admitted by.

    An audit that lacks secrets gives `trust` and, if the order is one of them, its `stub`.
    """
    state, past = head.state, head.state.history[-1]
    draws = draws_of(state)
    assert draws.pending
    if stub:
        action: Action = stub
        actor = stub.actor
    else:
        assert past.order
        action, actor = action_of(past.order, past.engine), past.order.actor
    scene = Scene(state, actor, draws.pending.action, head.position + 1)
    with state.under(past.engine):
        sealed, blind = action.sealed_for(state, actor), action.blind_for(state, actor)
        if blind is None:
            scene.record(DrawRevealed(draws.next, secret.hex(), next_commitment, signature))
        else:
            part = Sealed(blind, DrawSecret(draws.next, secret.hex()))
            scene.record(DrawRevealed(draws.next, None, next_commitment, signature), sealed=(part,))
        faces = faces or faces_from(secret, draws.pending.luck + signature)
        scene.dice = Dice(faces, draws.next, dice_for(state, action), state.engine, sealed=sealed is not None)
        play(action, scene, _aftermath, sealed is not None, trust)
        use_up_held_dice(scene)
        return scene.events
