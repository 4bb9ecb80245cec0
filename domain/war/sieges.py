"""An army that stands in an enemy's land besieges it. The garrison is the levy that stayed at home."""

from collections.abc import Iterable
from itertools import dropwhile

from msgspec import Struct, structs

from domain.core.dice import total_of
from domain.core.facts import Amount, Fact, Telling, fact
from domain.core.records import Record, record
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.people import who
from domain.economy.bonuses import added_in
from domain.economy.books import Books
from domain.geography.places import Place
from domain.realm.tenure import lords_of
from domain.realm.territories import Territory, land
from domain.realm.treasury import Payment, purse_of
from domain.war.armies import Army, foremost, ready_in
from domain.war.battles import Battle, battle_of
from domain.war.module import WarRules
from domain.war.wars import War, enemy_land, hostile, in_same_hands, player_of, side_in, side_of_land


class Rival(Struct, frozen=True):
    """A later siege of the same territory, in another war. Its fields are those of a `Siege`."""

    war: int
    besieger: int
    began: int
    walls: int
    breaches: int
    days: int
    spared: tuple[int, ...]


@record("siege", listed_as="sieges")
class Siege(Record, frozen=True):
    """A siege of a territory. Its id is its territory's.

    Each war may have one siege there, and the oldest holds the others as `rivals`.
    """

    war: int
    # The lord who began it, or has taken it over.
    besieger: int
    began: int
    walls: int
    breaches: int = 0
    # The days since the last assault.
    days: int = 0
    # The lieges who ranked above every enemy lord when the siege began. They keep their places if the territory falls.
    spared: tuple[int, ...] = ()
    rivals: tuple[Rival, ...] = ()

    @property
    def with_rivals(self) -> list["Siege"]:
        return [structs.replace(self, rivals=()), *(Siege(self.id, **structs.asdict(each)) for each in self.rivals)]


def all_sieges(records: Iterable[Siege]) -> list[Siege]:
    return [siege for oldest in records for siege in oldest.with_rivals]


def sieges_of(state: State, territory: int) -> list[Siege]:
    oldest = state[Siege].get(territory)
    return oldest.with_rivals if oldest else []


def siege_in(state: State, territory: int, war: int | None) -> Siege | None:
    """A territory's siege in this war. If no war is given, it is the territory's oldest siege."""
    return next((siege for siege in sieges_of(state, territory) if war in (None, siege.war)), None)


def _store(state: State, territory: int, sieges: list[Siege]) -> None:
    if not sieges:
        state[Siege].remove(territory)
        return
    rivals = tuple(Rival(*(getattr(siege, name) for name in Rival.__struct_fields__)) for siege in sieges[1:])
    state[Siege].put(structs.replace(sieges[0], rivals=rivals))


def _edit(state: State, territory: int, war: int | None, **changes: int) -> None:
    old = siege_in(state, territory, war)
    _store(state, territory, [structs.replace(s, **changes) if s == old else s for s in sieges_of(state, territory)])


def rival_war(state: State, siege: Siege) -> int | None:
    """The war that a fact must name to identify this siege.

    It is None for the oldest siege, which the territory alone identifies.
    """
    return None if state[Siege][siege.id].war == siege.war else siege.war


def walls_of(books: Books, territory: int) -> int:
    """How many breaches are needed to take a territory, including what its assets add. It is at least one."""
    place = books.records.get(Place, territory)
    own = (place and place.walls) or WarRules.of(books).war_tables.sieges.walls
    return max(1, own + total_of(added_in(books, territory, "walls")))


@fact("siege_laid")
class SiegeLaid(Fact, frozen=True):
    siege: Siege
    holder: int

    def apply(self, state: State) -> None:
        territory, war = self.siege.id, state[War][self.siege.war]
        lords, side = lords_of(state, territory), side_in(state, war, self.siege.besieger)
        foes = (place for place, lord in enumerate(lords) if side_in(state, war, lord) not in (None, side))
        laid = structs.replace(self.siege, spared=tuple(lords[: next(foes, 0)]))
        _store(state, territory, [*sieges_of(state, territory), laid])

    def tell(self) -> Telling:
        return (who(self.siege.besieger), " laid siege to ", land(self.siege.id), ", held by ", who(self.holder), ".")


@fact("siege_went_on")
class SiegeWentOn(Fact, frozen=True):
    territory: int
    besieger: int
    days: int
    war: int | None = None

    def apply(self, state: State) -> None:
        _edit(state, self.territory, self.war, besieger=self.besieger, days=self.days)


@fact("walls_assaulted")
class WallsAssaulted(Fact, frozen=True):
    territory: int
    leader: int
    made: int
    # The breaches still to be made.
    left: int
    roll: int
    war: int | None = None

    def apply(self, state: State) -> None:
        siege = siege_in(state, self.territory, self.war)
        assert siege
        _edit(state, self.territory, self.war, breaches=siege.walls - self.left, days=0)

    def tell(self) -> Telling:
        if not self.made:
            return (who(self.leader), " was thrown back from the walls of ", land(self.territory), ".")
        if not self.left:
            return (who(self.leader), " stormed ", land(self.territory), ".")
        return (who(self.leader), " breached the walls of ", land(self.territory), f", with {self.left} more to make.")


@fact("siege_ended")
class SiegeEnded(Fact, frozen=True):
    territory: int
    taken: bool = False
    war: int | None = None

    def apply(self, state: State) -> None:
        ended = siege_in(state, self.territory, self.war)
        _store(state, self.territory, [siege for siege in sieges_of(state, self.territory) if siege != ended])

    def tell(self) -> Telling | None:
        return None if self.taken else ("The siege of ", land(self.territory), " was lifted.")


@fact("territory_looted")
class TerritoryLooted(Payment, frozen=True):
    territory: int

    def tell(self) -> Telling:
        took = (purse_of(self.payee or 0), " took ", Amount(self.amount), " from ", purse_of(self.payer or 0))
        return (*took, " in the sack of ", land(self.territory), ".")


def lords_at_stake(state: State, siege: Siege) -> list[int]:
    """The lords who lose their places if the territory falls.

    Spared lieges and their heirs keep theirs while they stay at peace.
    """

    def spared(lord: int) -> bool:
        return any(in_same_hands(state, lord, id) for id in siege.spared) and not hostile(state, siege.besieger, lord)

    return list(dropwhile(spared, lords_of(state, siege.id)))


def _besieging_side(state: State, war: War, territory: int) -> int | None:
    """The side of a war that can besiege this territory.

    A siege goes on until the besieger's own player, or a spared liege, has the territory outright. Otherwise the
    besieged could end it by passing the land to someone else and back.
    """
    held_by, siege = side_of_land(state, war, territory), siege_in(state, territory, war.id)
    side = side_in(state, war, siege.besieger) if siege and state.engine >= 3 else None
    if siege is None or side is None:
        return None if held_by is None else 1 - held_by
    lords = lords_of(state, territory)
    foes = any(side_in(state, war, lord) == 1 - side for lord in lords)
    won = held_by == side and not foes and player_of(state, lords[-1]) == player_of(state, siege.besieger)
    return None if won or (lords and not lords_at_stake(state, siege)) else side


def _war_served(state: State, lord: int, territory: int) -> int | None:
    """The war whose siege a lord's armies help here. They help only one: the lord's own, or else the oldest ally's."""
    for siege in sorted(sieges_of(state, territory), key=lambda siege: siege.besieger != lord):
        war = state[War][siege.war]
        side = side_in(state, war, lord)
        if side is not None and side == _besieging_side(state, war, territory):
            return war.id
    return None


def besiegers(state: State, war: War, territory: int) -> list[Army]:
    """The armies that besiege a territory: its enemies who stand in it, if they are numerous enough."""
    side = _besieging_side(state, war, territory)
    if side is None or not war.raging:
        return []
    halted = (army for army in state[Army].where("place", territory) if not army.path and army.beaten != state.year)
    camp = [army for army in halted if side_in(state, war, army.lord) == side]
    if any(siege.war != war.id for siege in sieges_of(state, territory)):
        camp = [army for army in camp if _war_served(state, army.lord, territory) in (None, war.id)]
    least = WarRules.of(state).war_tables.sieges.least * ready_in(state, territory)
    return camp if 100 * sum(army.size for army in camp) >= least else []


def note_progress(scene: Scene, siege: Siege, besieger: int, days: int, cause: int | None = None) -> None:
    scene.record(SiegeWentOn(siege.id, besieger, days, rival_war(scene.state, siege)), cause)


def end_siege(scene: Scene, siege: Siege, taken: bool = False, cause: int | None = None) -> None:
    scene.record(SiegeEnded(siege.id, taken, rival_war(scene.state, siege)), cause)


def settle_siege(scene: Scene, territory: int) -> None:
    state = scene.state
    for siege in sieges_of(state, territory):
        camp = besiegers(state, state[War][siege.war], territory)
        if not camp:
            end_siege(scene, siege)
        elif all(army.lord != siege.besieger for army in camp):
            note_progress(scene, siege, foremost(camp).lord, siege.days)
    for lord in dict.fromkeys(army.lord for army in state[Army].where("place", territory)):
        if state.engine < 3 and (territory in state[Siege] or state[Battle].where("waits_at", territory)):
            return
        war = enemy_land(state, lord, territory)
        camp = besiegers(state, war, territory) if war and not siege_in(state, territory, war.id) else []
        if war and camp and not any(battle_of(state, army) for army in camp):
            walls = walls_of(Books(state), territory)
            laid = Siege(territory, war.id, foremost(camp).lord, state.year, walls)
            scene.record(SiegeLaid(laid, state[Territory][territory].possessor or 0))


def is_interrupted(state: State, siege: Siege) -> bool:
    """Whether a waiting battle interrupts the siege.

    A battle between outsiders does not, or two friends could stage one.
    """
    battles = state[Battle].where("waits_at", siege.id)
    if not battles or any(fight.held for fight in battles):
        return bool(battles)
    camp = {army.lord for army in besiegers(state, state[War][siege.war], siege.id)}
    return any(hostile(state, lord, other.lord) for lord in camp for other in state[Army].where("place", siege.id))
