"""A note of what each death passed on, so that a ruling in any later year can give it back."""

from msgspec import Struct, structs

from domain.character_rulings.lost_bonds import keep_notes, note_bonds
from domain.core.facts import Fact, fact
from domain.core.records import Record, record
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.death import Died
from domain.dynasty.people import Character, Dynasty
from domain.intrigue.items import ItemPassed
from domain.realm.abeyance import AbeyanceEnded
from domain.realm.inheritance import MoneyInherited
from domain.realm.tax import SharePaid, TaxCollected
from domain.realm.tenure import GrantEnded
from domain.realm.territories import Grant, TerritoryPassed


class Lordship(Struct, frozen=True):
    """A lord's place in one territory."""

    territory: int
    successor: int | None
    # The grant that he held it by, if that ended with him.
    lapsed: Grant | None = None


@record("legacy", tally=True)
class Legacy(Record, frozen=True, omit_defaults=True):
    """What one death passed on, and to whom. Its id is the dead character's id."""

    HISTORY_OR_RULES = True

    seat: int | None = None
    places: tuple[Lordship, ...] = ()
    # Who inherited the money, how much it was, and how much tax the land paid them in that turn.
    heir: int | None = None
    money: int = 0
    tax: int = 0
    items: tuple[int, ...] = ()


@fact("legacy_noted")
class LegacyNoted(Fact, frozen=True):
    legacy: Legacy

    def apply(self, state: State) -> None:
        state[Legacy].put(self.legacy)
        keep_notes(state)  # the logs of engines 1 and 2 have no `bonds_noted`


def _with(legacy: Legacy, passed: Fact, grants: dict[int, Grant]) -> Legacy:
    if isinstance(passed, MoneyInherited):
        return structs.replace(legacy, heir=passed.payee, money=passed.amount)
    if isinstance(passed, ItemPassed) and passed.id not in legacy.items:
        return structs.replace(legacy, items=(*legacy.items, passed.id))
    if isinstance(passed, TerritoryPassed) and passed.former == legacy.id:
        place = Lordship(passed.territory, passed.holder)
    elif isinstance(passed, GrantEnded) and passed.vassal == legacy.id:
        place = Lordship(passed.territory, None, grants.get(passed.id))
    else:
        return legacy
    others = (other for other in legacy.places if other.territory != place.territory)
    return structs.replace(legacy, places=tuple(sorted((*others, place), key=lambda place: place.territory)))


def _taxed(legacy: Legacy, taxes: list[TaxCollected | SharePaid]) -> Legacy:
    takers = {place.territory: place.successor for place in legacy.places if place.successor}
    gains = (
        paid.amount * ((paid.payee == takers[paid.territory]) - (paid.payer == takers[paid.territory]))
        for paid in taxes
        if paid.territory in takers
    )
    heir = legacy.heir if legacy.heir is not None else next(iter(takers.values()), None)
    return structs.replace(legacy, heir=heir, tax=sum(gains)) if taxes else structs.replace(legacy, heir=heir)


def note_legacies(scene: Scene) -> None:
    _note_estates(scene)
    note_bonds(scene)


def _note_estates(scene: Scene) -> None:
    state = scene.state
    # An estate passes at the death, or later if it had to wait for a vacant seat to be filled.
    endings: dict[int, Died | AbeyanceEnded] = {**scene.recorded(Died), **scene.recorded(AbeyanceEnded)}
    ends = {at: ending.character for at, ending in endings.items() if not state[Character][ending.character].alive}
    if not ends:
        return
    dead = set(ends.values())
    grants = {old.id: old for old, _ in state.changed(Grant) if old}
    noted = {
        old.head: structs.replace(state[Legacy].get(old.head) or Legacy(old.head), seat=old.id)
        for old, _ in state.changed(Dynasty)
        if old and old.head and old.head in dead
    }
    for kind in (GrantEnded, TerritoryPassed, MoneyInherited, ItemPassed):
        for position in scene.recorded(kind):
            event = scene.events[position - scene.events[0].position]
            if id := ends.get(event.cause or 0):
                noted[id] = _with(noted.get(id) or state[Legacy].get(id) or Legacy(id), event.fact, grants)
    taxes: list[TaxCollected | SharePaid] = [
        *scene.recorded(TaxCollected).values(),
        *scene.recorded(SharePaid).values(),
    ]
    for id in sorted(noted):
        legacy = _taxed(noted[id], taxes) if noted[id].places else noted[id]
        if legacy != (state[Legacy].get(id) or Legacy(id)):
            scene.record(LegacyNoted(legacy))
