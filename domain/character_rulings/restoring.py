"""Giving a life back, with the seat, land, purse, items, marriage and other bonds that ended with it."""

from collections.abc import Iterator

from domain.character_rulings.legacies import Legacy, Lordship
from domain.character_rulings.lost_bonds import LostBonds, lost_by, restore_bonds
from domain.core.facts import Amount, Fact, Telling, fact
from domain.core.records import Key
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.marriage import Marriage
from domain.dynasty.people import Character, Dynasty, who
from domain.dynasty.succession import seat
from domain.intrigue.items import Item, ItemPassed
from domain.lifecycle.module import LifeRules
from domain.realm.abeyance import Abeyance, free_balance
from domain.realm.tenure import LandGranted, lords_of, pass_on, untie_loops, would_loop
from domain.realm.territories import Grant, Territory, TerritoryPassed
from domain.realm.treasury import Payment, Treasury, purse_of

HOW = "restoration"


@fact("life_restored")
class LifeRestored(Fact, frozen=True):
    character: int
    ruling: int | None = None

    def apply(self, state: State) -> None:
        alive = {"alive": True, "died": None, "cause_of_death": None, "death_roll": None}
        state[Character].edit(self.character, **alive, revived=self.ruling)
        state[Legacy].remove(self.character)
        state[LostBonds].remove(self.character)

    def tell(self) -> Telling:
        return (who(self.character), " lives after all.")


@fact("marriage_restored")
class MarriageRestored(Fact, frozen=True):
    id: int
    partners: tuple[int, int]

    def apply(self, state: State) -> None:
        state[Marriage].edit(self.id, ended=None, ended_by=None)
        for one, other in (self.partners, self.partners[::-1]):
            state[Character].edit(one, spouses=(*state[Character][one].spouses, other))

    def tell(self) -> Telling:
        return (who(self.partners[0]), " and ", who(self.partners[1]), " are still married.")


@fact("money_restored")
class MoneyRestored(Payment, frozen=True):
    def tell(self) -> Telling:
        payer, payee = purse_of(self.payer or 0), purse_of(self.payee or 0)
        return (Amount(self.amount), " went back from ", payer, " to ", payee, ".")


def _heirs(state: State, heir: int | None) -> Iterator[int]:
    """The heir, and theirs in turn for as long as each has since died."""
    seen: set[int] = set()
    while heir is not None and heir not in seen:
        seen.add(heir)
        yield heir
        legacy = state[Legacy].get(heir)
        heir = legacy.heir if legacy else None


def changed_by_death(state: State, person: Character) -> set[Key]:
    legacy = state[Legacy].get(person.id) or Legacy(person.id)
    marriages = [state[Marriage][id] for id in person.marriages]
    widowed = [m.other(person.id) for m in marriages if m.ended_by == "death" and m.ended == person.died]
    heirs = [legacy.heir, state[Dynasty][legacy.seat].head if legacy.seat else None]
    return {
        *((Character.KIND, id) for id in (person.id, *widowed, *heirs) if id),
        *((Treasury.KIND, id) for id in [legacy.heir] if id is not None),
        *((Dynasty.KIND, id) for id in [legacy.seat] if id),
        *((Territory.KIND, place.territory) for place in legacy.places),
        *((Item.KIND, id) for id in legacy.items),
    }


def restore(scene: Scene, id: int, cause: int | None = None) -> None:
    state = scene.state
    was, legacy = state[Character][id], state[Legacy].get(id) or Legacy(id)
    bonds = lost_by(state, id) if state.engine >= 3 else ()
    cause = scene.record(LifeRestored(id, scene.action if state.engine >= 2 else None), cause)
    _rejoin_spouses(scene, was, cause)
    if legacy.seat and legacy.seat == was.dynasty:
        seat(scene, legacy.seat, id, HOW, cause)
    heirs = list(_heirs(state, legacy.heir))
    restore_bonds(scene, id, bonds, heirs, cause)
    for item in (state[Item][item] for item in legacy.items if item in state[Item]):
        if item.holder != id:
            scene.record(ItemPassed(item.id, item.name, item.holder, id, HOW), cause)
    if id in state[Abeyance]:
        return  # an estate that is still waiting for an heir returns to its owner in the aftermath
    for place in legacy.places:
        _give_back(scene, id, place, cause)
    untie_loops(scene, id, cause)
    payer = heirs[-1] if heirs else id
    if payer != id and (money := min(legacy.money + legacy.tax, free_balance(state, payer))) > 0:
        scene.record(MoneyRestored(payer, id, money, f"The estate of {was.name}, restored"), cause)


def _rejoin_spouses(scene: Scene, was: Character, cause: int) -> None:
    """Restores the marriages that the death ended, except where the spouse has married again."""
    state = scene.state
    for marriage in (state[Marriage][id] for id in was.marriages):
        couple = [state[Character][id] for id in marriage.partners]
        free = all(person.alive and len(person.spouses) < LifeRules.of(state).spouses for person in couple)
        if marriage.ended_by == "death" and free and couple[1].id not in couple[0].spouses:
            scene.record(MarriageRestored(marriage.id, marriage.partners), cause)


def _give_back(scene: Scene, id: int, place: Lordship, cause: int) -> None:
    state, land = scene.state, place.territory
    lords = lords_of(state, land)
    if id in lords:
        return
    if grant := place.lapsed:
        # The liege may since have died, or granted it to another. Then it is a moderator's to give.
        if state[Territory][land].holder == grant.liege and not would_loop(state, grant.liege, id):
            scene.record(LandGranted(state[Grant].next_id, land, grant.liege, id, grant.share, grant.powers), cause)
    elif lords:
        successor = next((heir for heir in _heirs(state, place.successor) if heir in lords), lords[-1])
        pass_on(scene, land, successor, id, HOW, cause)
    else:
        scene.record(TerritoryPassed(land, None, id, HOW), cause)
