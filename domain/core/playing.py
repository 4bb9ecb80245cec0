"""Deciding an action: the ruling, the action itself, and then what follows from it."""

from collections.abc import Iterator
from contextlib import contextmanager

from domain.core.actions import Action, Ruling
from domain.core.actors import Actor
from domain.core.dice import Dice, Faces
from domain.core.fields import MAX_ID
from domain.core.lookups import declared
from domain.core.orders import ActionTaken, Order, Ruled
from domain.core.refusals import Refused
from domain.core.replaying import StandIn, replay
from domain.core.scene import Phase, Scene
from domain.core.state import ENGINE, State

# Made-up dice for trying an action before its real dice exist: every die at its lowest, and every die at its highest.
EXTREMES: tuple[Faces, ...] = (lambda label, sides: 1, lambda label, sides: sides)


def play(action: Action, scene: Scene, aftermath: Phase, secret: bool = False, trust: StandIn | None = None) -> None:
    """Decide an action that has been admitted. An audit that lacks secrets gives `trust`: see `replay`."""
    try:
        with scene.state.veiled(not secret):
            if isinstance(action, Ruling):
                scene.record(ruling_of(action, scene))
            action.decide(scene)
        scene.require_every_die_recorded()
        if scene.state.replaying:
            replay(scene, aftermath, trust)
        with scene.state.veiled():
            aftermath(scene)
    except Refused as refusal:
        raise AssertionError(f"{action.NAME} refused after it was admitted: {refusal}") from refusal


def ruling_of(action: Ruling, scene: Scene) -> Ruled:
    member = scene.actor.member
    own = member is not None and any(touches(scene.state, action, member) for touches in declared("own_interest"))
    return Ruled(scene.action, action.NAME, action.reason, member, own)


def declared_aftermath(scene: Scene) -> None:
    """The phases that follow any action, for rules that cannot import that list because it imports them."""
    for phase in declared("aftermath"):
        phase(scene)


@contextmanager
def trying(state: State, action: Action, actor: Actor, faces: Faces, aftermath: Phase) -> Iterator[Scene]:
    """The scene after an admitted action, on made-up dice. The state is put back on leaving."""
    id = MAX_ID // 2  # beyond any real position
    scene, secret = Scene(state, actor, id, id), action.sealed_for(state, actor) is not None
    scene.dice = Dice(faces, 0, {}, ENGINE, sealed=secret)
    try:
        scene.record(ActionTaken(id, state.latest_time, state.engine, Order(action.NAME, action.input(), actor)))
        state.amend(id, secret=secret)
        play(action, scene, aftermath, secret)
        yield scene
    finally:
        state.roll_back()
