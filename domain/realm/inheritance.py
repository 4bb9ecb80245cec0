"""Inheritance.

What the dead leave goes to their heir. With no heir, each fief returns to its liege. Skills are not inherited.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from domain.core.facts import Amount, Telling, fact
from domain.core.scene import Scene
from domain.dynasty.death import deaths_in
from domain.dynasty.kinship import LiveKin
from domain.dynasty.laws import personal_heir
from domain.dynasty.people import DEFAULT_LAW, Character, Dynasty
from domain.dynasty.succession import HeadSeated
from domain.realm.abeyance import Abeyance, AbeyanceEnded, EstateInAbeyance, purse_for, set_aside
from domain.realm.tenure import (
    VassalFreed,
    end_grant,
    grant_by,
    grant_to,
    lands_of,
    liege_of,
    lords_above,
    pass_lands,
    pass_on,
    untie_loops,
)
from domain.realm.territories import Grant, Territory, TerritoryPassed
from domain.realm.treasury import UNCLAIMED, Payment, balance, purse_of


@fact("money_inherited")
class MoneyInherited(Payment, frozen=True):
    def tell(self) -> Telling:
        return (Amount(self.amount), " passed from ", purse_of(self.payer or 0), " to ", purse_of(self.payee or 0), ".")


@dataclass
class Estate:
    scene: Scene
    dead: Character
    death: int | None
    # The house that the dead character headed, if any.
    seat: Dynasty | None
    # Up to engine 2, the liege of someone with no heir took all that they left, and not only the fief.
    liege: int | None = None

    def __post_init__(self) -> None:
        if self.scene.state.engine >= 3:
            self.liege = None

    @property
    def waits(self) -> bool:
        return self.seat is not None and self.seat.seat == "vacant"

    def next_of_kin(self) -> int | None:
        """Who inherits.

        A head's estate goes to the next head. This walks the family tree, so call it only when it is needed.
        """
        if self.seat and self.seat.seat != "extinct":
            return self.seat.head
        state = self.scene.state
        dynasty = state[Dynasty].get(self.dead.dynasty)
        heir = personal_heir(LiveKin(state), self.dead, dynasty.law if dynasty else DEFAULT_LAW, state.engine >= 2)
        return heir.id if heir else None

    def heir(self) -> int | None:
        """The living person who takes it."""
        liege = self.scene.state[Character].get(self.liege)
        return self.next_of_kin() or (liege.id if liege and liege.alive and not self.waits else None)


def _escheat(estate: Estate, territory: int) -> None:
    scene, dead, cause = estate.scene, estate.dead.id, estate.death
    if held := grant_to(scene.state, territory, dead):
        end_grant(scene, held, "escheat", cause)
    elif estate.liege:
        pass_on(scene, territory, dead, estate.liege, "escheat", cause)
    elif given := grant_by(scene.state, territory, dead):
        scene.record(VassalFreed(given.id, territory, given.vassal), cause)
    else:
        scene.record(TerritoryPassed(territory, dead, None, "want of an heir"), cause)


def _hand_down(estate: Estate, heir: int | None, purse: int, money: int) -> None:
    scene, dead = estate.scene, estate.dead
    lands = lands_of(scene.state, dead.id)
    if heir:
        pass_lands(scene, lands, dead.id, heir, "inheritance", estate.death)
    else:
        for territory in lands:
            _escheat(estate, territory)
    taker = heir or estate.liege
    payee = purse_for(scene.state, taker) if taker else UNCLAIMED
    if money and payee != purse:
        scene.record(MoneyInherited(purse, payee, money, f"The estate of {dead.name}"), estate.death)
    if taker:
        set_aside(scene, taker, money, estate.death)
        untie_loops(scene, taker, estate.death)


def land_and_purse(estate: Estate) -> None:
    scene, state, dead = estate.scene, estate.scene.state, estate.dead
    money = balance(state, dead.id)
    if dead.id in state[Abeyance] or not (money or lands_of(state, dead.id)):
        return
    if not (estate.seat and estate.waits):
        _hand_down(estate, estate.next_of_kin(), dead.id, money)
        return
    in_hand = tuple(territory.id for territory in state[Territory].where("holder", dead.id))
    scene.record(EstateInAbeyance(dead.id, estate.seat.id, in_hand, money), estate.death)
    if money:
        scene.record(MoneyInherited(dead.id, UNCLAIMED, money, f"The estate of {dead.name}"), estate.death)


def settle_estates(scene: Scene, bequests: Iterable[Callable[[Estate], None]]) -> None:
    """Passes on the estates of the dead. Each bequest handles one subject's records. Running it twice does no harm."""
    state, deaths = scene.state, deaths_in(scene)
    seats = {old.head: now for old, now in state.changed(Dynasty) if old and now} if deaths else {}
    if state.engine >= 3:  # someone may succeed and then fall in battle within one turn
        seats |= {seated.head: state[Dynasty][seated.dynasty] for seated in scene.recorded(HeadSeated).values()}
    # Lieges go first, so that no fief returns to a dead liege whose own estate is still to be settled.
    for id in sorted(deaths, key=lambda id: len(lords_above(state, id))) if state[Grant] else deaths:
        estate = Estate(scene, state[Character][id], deaths[id], seats.get(id), liege_of(state, id))
        for bequeath in bequests:
            bequeath(estate)


def release_estates(scene: Scene) -> None:
    people, houses = scene.state[Character], scene.state[Dynasty]
    for waiting in scene.state[Abeyance]:
        if people[waiting.id].alive or houses[waiting.dynasty].seat != "vacant":
            _release(scene, scene.state[Abeyance][waiting.id])


def _release(scene: Scene, waiting: Abeyance) -> None:
    """Passes on a waiting estate, once the house has a head or is extinct, or a ruling revives the dead head."""
    state = scene.state
    owner, seat = state[Character][waiting.id], state[Dynasty][waiting.dynasty]
    estate = Estate(scene, owner, None, seat, liege_of(state, owner.id))
    estate.death = scene.record(AbeyanceEnded(owner.id))
    _hand_down(estate, owner.id if owner.alive else estate.next_of_kin(), UNCLAIMED, waiting.money)
