"""What working assets add to rolls, and to a territory's levy, walls and defence."""

from domain.core.dice import Modifier
from domain.core.facts import Fact, fact
from domain.core.scene import Scene
from domain.core.state import ONLY, RULEBOOK, State
from domain.dynasty.people import Bonuses, Character
from domain.economy.books import Books
from domain.economy.module import EconomyRules
from domain.economy.records import Asset

# These go to the territory that the asset stands in. Any other addition goes to a roll of its owner's members.
TO_A_TERRITORY = ("levy", "walls", "defence")


def added_in(books: Books, territory: int, what: str) -> tuple[Modifier, ...]:
    """From everyone's assets in a territory."""
    if not any(what in kind.additions for kind in books.rules.assets):
        return ()
    working = ((books.kind_of(asset), asset.level or 0) for asset in books.assets_in(territory) if asset.working)
    added = ((kind, kind.additions.get(what, 0) * level) for kind, level in working)
    return tuple(Modifier(kind.name, value, "it stands in this territory") for kind, value in added if value)


def bonuses_of(books: Books, dynasty: int | None) -> Bonuses:
    """By the key of the roll or table. Of each kind, only the place where the house has the most counts."""
    best: dict[str, int] = {}
    for asset in books.assets_of(dynasty):
        if asset.working and books.kind_of(asset).additions:
            best[asset.kind] = max(best.get(asset.kind, 0), asset.level or 0)
    found: Bonuses = {}
    for kind, level in ((books.rules.assets_by_name[key], level) for key, level in best.items()):
        for roll, each in sorted(kind.additions.items()):
            if each and level and roll not in TO_A_TERRITORY:
                found[roll] = (*found.get(roll, ()), Modifier(kind.name, each * level, "an asset of the family"))
    return found


@fact("bonuses_set")
class BonusesSet(Fact, frozen=True):
    characters: tuple[int, ...]
    bonuses: Bonuses

    def apply(self, state: State) -> None:
        for id in self.characters:
            state[Character].edit(id, bonuses=self.bonuses)


def settle_bonuses(scene: Scene) -> None:
    """Each character's record keeps their house's bonuses, so a roll and its shown odds need only that record."""
    state, new_rules = scene.state, (RULEBOOK, ONLY) in scene.state.journal
    if not (new_rules or any(kind.additions for kind in EconomyRules.of(state).assets)):
        return
    if new_rules:
        people = {person.id for person in state[Character].where("alive", True)}
    else:
        houses = {each.dynasty for pair in state.changed(Asset) for each in pair if each and each.dynasty}
        people = {person.id for dynasty in houses for person in state[Character].where("dynasty", dynasty)}
        arrived = state.changed(Character)
        people.update(now.id for was, now in arrived if now and not (was and was.alive and was.dynasty == now.dynasty))
    books, by_house = Books(state), dict[int | None, list[Character]]()
    for person in (state[Character][id] for id in sorted(people)):
        if person.alive:
            by_house.setdefault(person.dynasty, []).append(person)
    for dynasty, members in by_house.items():
        bonuses = bonuses_of(books, dynasty)
        if stale := tuple(person.id for person in members if person.bonuses != bonuses):
            scene.record(BonusesSet(stale, bonuses))
