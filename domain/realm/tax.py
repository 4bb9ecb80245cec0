"""Tax. It begins once a state is declared, and each vassal passes a share up to their liege."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from domain.core.actions import Action, action
from domain.core.actors import Actor
from domain.core.facts import Fact, Telling, fact
from domain.core.fields import Name
from domain.core.records import Record, record
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import ONLY, State
from domain.realm.abeyance import purse_for, set_aside
from domain.realm.tenure import grants_on
from domain.realm.territories import Grant, Territory
from domain.realm.treasury import Payment


@record("realm")
class Realm(Record, frozen=True):
    name: str
    declared: int


@fact("state_declared")
class StateDeclared(Fact, frozen=True):
    name: str

    def apply(self, state: State) -> None:
        state[Realm].put(Realm(ONLY, self.name, state.year))

    def tell(self) -> Telling:
        return (f"{self.name} was declared. Tax is collected from next year.",)


@fact("tax_collected")
class TaxCollected(Payment, frozen=True):
    territory: int


@fact("share_paid")
class SharePaid(Payment, frozen=True):
    territory: int


class Taking(NamedTuple):
    """One lord's part in a territory's tax."""

    lord: int
    received: int
    # The percentage that this lord owes their liege. The overlord owes nothing.
    share: int

    @property
    def passed_up(self) -> int:
        return self.received * self.share // 100

    @property
    def kept(self) -> int:
        return self.received - self.passed_up


def takings(territory: Territory, grants: Sequence[Grant]) -> list[Taking]:
    """Each lord's part in a territory's tax, from the lowest lord who may collect it up to the overlord."""
    overlord = grants[0].liege if grants else territory.possessor
    owing = [(grant.vassal, grant.share) for grant in reversed(grants) if "tax" in grant.powers]
    flow: list[Taking] = []
    for lord, share in [*owing, (overlord, 0)] if overlord else ():
        flow.append(Taking(lord, flow[-1].passed_up if flow else territory.yearly_yield, share))
    return flow


def _tax(scene: Scene, territory: Territory) -> None:
    state = scene.state
    flow = takings(territory, grants_on(state, territory.id))
    collector, reason = purse_for(state, flow[0].lord), f"Tax from {territory.name}"
    collected = scene.record(TaxCollected(None, collector, territory.yearly_yield, reason, territory.id))
    for vassal, liege in pairwise(flow):
        if liege.received:
            reason = f"The liege's share of {territory.name}: {vassal.share}% of {vassal.received:,}"
            purses = purse_for(state, vassal.lord), purse_for(state, liege.lord)
            scene.record(SharePaid(*purses, liege.received, reason, territory.id), collected)
    for taking in flow:
        set_aside(scene, taking.lord, taking.kept, collected)


def collect_tax(scene: Scene) -> None:
    for territory in scene.state[Territory] if scene.state[Realm] else ():
        if territory.possessor and territory.yearly_yield:
            _tax(scene, territory)


@action("declare_state", "moderator")
class DeclareState(Action):
    """Declare that a state exists. Territories are taxed in every turn from then on."""

    name: Name

    def check(self, state: State, actor: Actor) -> None:
        require(not state[Realm], "already_declared", "A state has already been declared.")

    def decide(self, scene: Scene) -> None:
        scene.record(StateDeclared(self.name))
