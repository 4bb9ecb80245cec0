"""Levies and armies. Every warrior is of one territory, and is at home, in an army, on the way home or lost."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from typing import Annotated, Literal

from msgspec import structs

from domain.core.dice import total_of
from domain.core.facts import Fact, Mention, Telling, fact
from domain.core.fields import MAX_NAME, Ref
from domain.core.records import Record, record
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.people import who
from domain.economy.bonuses import added_in
from domain.economy.books import Books
from domain.economy.budget import BudgetLine
from domain.economy.module import MONEY
from domain.geography.module import GeographyRules
from domain.geography.routes import days_in_words, roads_in, ways_from
from domain.realm.tenure import lords_of, powers_over
from domain.realm.territories import Territory, land
from domain.war.module import WarRules
from domain.war.tables import Levies

ArmyId = Annotated[int, Ref("army")]
Troops = dict[int, int]
"""Warriors by the territory that they are of."""
Leaving = Literal["home", "deserted", "fell", "attrition"]


@record("levy")
class Levy(Record, frozen=True):
    """The warriors of one territory. Its id is the territory's id."""

    PLURAL = "levies"

    # A size that a moderator has set. With None, the size is worked out from the territory's yield.
    size: int | None = None
    away: int = 0
    lost: int = 0
    # The warriors who are on their way home, by the days that they have still to go.
    journeys: dict[int, int] = {}

    @property
    def returning(self) -> int:
        return sum(self.journeys.values())

    def full(self, books: Books) -> int:
        """The levy's full size, including what the assets in its territory add."""
        land, levies = books.records.get(Territory, self.id), WarRules.of(books).war_tables.levies
        of_yield = land.yearly_yield * levies.per_hundred_yield // 100 if land else 0
        return max(0, (of_yield if self.size is None else self.size) + total_of(added_in(books, self.id, "levy")))

    def ready(self, books: Books) -> int:
        return max(0, self.full(books) - self.away - self.returning - self.lost)


@record("army")
class Army(Record, frozen=True):
    PLURAL = "armies"

    name: str
    # The lord who pays it, and in whose wars it fights.
    lord: int
    commander: int | None
    # The territory that it stands in. On the march, that is the last one that it entered.
    place: int
    troops: Troops
    companions: tuple[int, ...] = ()
    # The territories that it has still to enter, and how far it has gone towards the first, in hundredths of a day's
    # march.
    path: tuple[int, ...] = ()
    progress: int = 0
    came_from: int | None = None
    # The year in which it retreated to where it stands. It cannot lay a siege there until the next year.
    beaten: int | None = None
    # By territory, the lord who raised those warriors, if they have since passed to another. It is None for
    # warriors who were imported under a lord with no command there.
    lent_by: dict[int, int | None] = {}

    @property
    def raisers(self) -> dict[int, int | None]:
        return {home: self.lent_by.get(home, self.lord) for home in self.troops}

    @property
    def size(self) -> int:
        return sum(self.troops.values())

    @property
    def named(self) -> tuple[int, ...]:
        return (self.commander, *self.companions) if self.commander else self.companions

    @property
    def owner(self) -> int:
        return self.lord

    @property
    def identity(self) -> int:
        return self.place


def mention_army(id: int) -> Mention:
    return Mention(Army.KIND, id)


def warriors(count: int) -> str:
    return "1 warrior" if count == 1 else f"{count:,} warriors"


def levy_of(state: State, territory: int) -> Levy:
    return state[Levy].get(territory) or Levy(territory)


def ready_in(state: State, territory: int) -> int:
    return levy_of(state, territory).ready(Books(state))


def marshals_of(state: State, territory: int) -> list[int]:
    """The lords who have the power of command over a territory.

    The last raises its levy, and each other can call on the next.
    """
    return [lord for lord in lords_of(state, territory) if "command" in powers_over(state, territory, lord)]


def percent_up(amount: int, percent: int) -> int:
    return -(-amount * percent // 100)


def upkeep_of(size: int, levies: Levies) -> int:
    """What the warriors cost for a whole year."""
    return percent_up(size, levies.upkeep)


def upkeep_in(month: int, army: Army, rules: WarRules) -> int:
    """One month's share of the yearly upkeep. In a game without months, that is all of it."""
    yearly, months = upkeep_of(army.size, rules.war_tables.levies), len(rules.months) or 1
    return yearly * month // months - yearly * (month - 1) // months


def pay_in_the_budget(books: Books, dynasty: int, month: int) -> Iterator[BudgetLine]:
    """The lines of a house's budget for the upkeep of its head's armies."""
    head = books.head_of(dynasty)
    for army in books.owned(Army, head.id) if head else ():
        if owed := upkeep_in(month, army, WarRules.of(books)):
            yield BudgetLine(f"The upkeep of {army.name}", MONEY, -owed, -owed)


def apportion(amount: int, weights: Mapping[int, int]) -> dict[int, int]:
    """Whole shares in proportion, which add up exactly. The largest remainders take what is left."""
    whole = sum(weights.values())
    shares = {key: amount * weight // whole for key, weight in weights.items()}
    for key in sorted(weights, key=lambda key: (-(amount * weights[key] % whole), key))[
        : amount - sum(shares.values())
    ]:
        shares[key] += 1
    return {key: share for key, share in shares.items() if share}


def unused_name(records: Iterable[Record], name: str) -> str:
    taken = {record.title.casefold() for record in records}
    names = (name[:MAX_NAME] if n == 1 else f"{name[: MAX_NAME - 8]} ({n})" for n in count(1))
    return next(name for name in names if name.casefold() not in taken)


def _shift(state: State, troops: Troops, away: int, lost: int = 0) -> None:
    for home, size in troops.items():
        levy = levy_of(state, home)
        state[Levy].put(structs.replace(levy, away=levy.away + away * size, lost=levy.lost + lost * size))


def _note_raisers(state: State, id: int, raisers: Mapping[int, int | None]) -> None:
    army = state[Army][id]
    state[Army].edit(
        id, lent_by={home: lord for home, lord in raisers.items() if home in army.troops and lord != army.lord}
    )


def _note_imported(state: State, id: int, troops: Troops) -> None:
    army = state[Army][id]
    foreign = [home for home in troops if army.lord not in marshals_of(state, home)]
    _note_raisers(state, id, army.raisers | dict.fromkeys(foreign))


def _detach(state: State, id: int, troops: Troops) -> None:
    if left := Counter(state[Army][id].troops) - Counter(troops):
        state[Army].edit(id, troops=dict(left))
        _note_raisers(state, id, state[Army][id].raisers)
    else:
        state[Army].remove(id)


@fact("army_raised")
class ArmyRaised(Fact, frozen=True):
    army: Army
    imported: bool = False

    def apply(self, state: State) -> None:
        state[Army].put(self.army)
        _shift(state, self.army.troops, away=1)
        if self.imported:
            _note_imported(state, self.army.id, self.army.troops)

    def tell(self) -> Telling | None:
        new = self.army
        told = (who(new.lord), " raised ", mention_army(new.id), f", {new.size:,} strong, in ", land(new.place), ".")
        return None if self.imported else told


@fact("army_reinforced")
class ArmyReinforced(Fact, frozen=True):
    army: int
    troops: Troops

    def apply(self, state: State) -> None:
        state[Army].edit(self.army, troops=dict(Counter(state[Army][self.army].troops) + Counter(self.troops)))
        _shift(state, self.troops, away=1)
        _note_imported(state, self.army, self.troops)


@fact("army_split")
class ArmySplit(Fact, frozen=True):
    parent: int
    army: Army

    def apply(self, state: State) -> None:
        raisers = state[Army][self.parent].raisers
        _detach(state, self.parent, self.army.troops)
        state[Army].put(self.army)
        _note_raisers(state, self.army.id, raisers)

    def tell(self) -> Telling:
        return (
            mention_army(self.army.id),
            f", {self.army.size:,} strong, parted from ",
            mention_army(self.parent),
            ".",
        )


@fact("armies_joined")
class ArmiesJoined(Fact, frozen=True):
    army: int
    into: int
    lord: int
    size: int
    # Up to engine 2, an army with no commander took the one who came with the newcomers.
    keeps_command: bool = False

    def apply(self, state: State) -> None:
        joining, army = state[Army][self.army], state[Army][self.into]
        commander = army.commander if self.keeps_command else army.commander or joining.commander
        companions = tuple(id for id in (*army.named, *joining.named) if id != commander)
        troops = dict(Counter(army.troops) + Counter(joining.troops))
        state[Army].edit(army.id, troops=troops, commander=commander, companions=companions)
        state[Army].remove(joining.id)
        _note_raisers(state, army.id, army.raisers | joining.raisers)

    def tell(self) -> Telling:
        return (f"{warriors(self.size)} of ", who(self.lord), " joined ", mention_army(self.into), ".")


@fact("troops_left")
class TroopsLeft(Fact, frozen=True):
    army: int
    name: str
    lord: int
    troops: Troops
    why: Leaving
    # These were its last warriors, so the army no longer exists.
    last: bool = False
    # For those who go home, the days that it takes to reach each territory other than the one that they are in.
    days: dict[int, int] = {}

    def apply(self, state: State) -> None:
        _detach(state, self.army, self.troops)
        _shift(state, self.troops, away=-1, lost=self.why != "home")
        for home, days in self.days.items():
            journeys = Counter(state[Levy][home].journeys) + Counter({days: self.troops[home]})
            state[Levy].edit(home, journeys=dict(journeys))

    def tell(self) -> Telling | None:
        size, end = sum(self.troops.values()), " It is no more." if self.last else ""
        if self.why == "fell" and not self.last:
            return None  # the battle's round has already reported these losses
        journey = f" The journey takes {days_in_words(max(self.days.values()))}." if self.days else ""
        told = {
            "home": f" sent {warriors(size)} home.{end}{journey}",
            "deserted": f" went unpaid, and {size:,} deserted.{end}",
            "attrition": f" lost {size:,} to hunger and sickness.{end}",
            "fell": " was destroyed.",
        }
        return (self.name if self.last else mention_army(self.army), ", of ", who(self.lord), ",", told[self.why])


@fact("army_led")
class ArmyLed(Fact, frozen=True):
    army: int
    commander: int | None
    companions: tuple[int, ...]
    # Whoever has just taken their place in it.
    newcomer: int | None = None

    def apply(self, state: State) -> None:
        state[Army].edit(self.army, commander=self.commander, companions=self.companions)

    def tell(self) -> Telling | None:
        verb = " took command of " if self.newcomer == self.commander else " rides with "
        return (who(self.newcomer), verb, mention_army(self.army), ".") if self.newcomer else None


@fact("army_passed")
class ArmyPassed(Fact, frozen=True):
    army: int
    lord: int

    def apply(self, state: State) -> None:
        raisers = state[Army][self.army].raisers
        state[Army].edit(self.army, lord=self.lord)
        _note_raisers(state, self.army, raisers)

    def tell(self) -> Telling:
        return (mention_army(self.army), " now serves ", who(self.lord), ".")


@fact("warriors_travelled")
class WarriorsTravelled(Fact, frozen=True):
    """Some days have passed for all who are on their way home to a territory."""

    territory: int
    days: int
    arrived: int = 0

    def apply(self, state: State) -> None:
        journeys = state[Levy][self.territory].journeys.items()
        state[Levy].edit(self.territory, journeys={days - self.days: n for days, n in journeys if days > self.days})

    def tell(self) -> Telling | None:
        return (f"{warriors(self.arrived)} came home to ", land(self.territory), ".") if self.arrived else None


def _days_home(state: State, place: int, homes: Troops) -> dict[int, int]:
    """The days that warriors need to get home by the shortest way.

    If no route leads there, the game's usual route length is used.
    """
    ways, usual = ways_from(roads_in(state), place, homes), GeographyRules.of(state).map_tables.route_days
    return {home: ways[home][0] if home in ways else usual for home in homes if home != place}


def send_home(scene: Scene, army: Army, troops: Troops, cause: int | None = None) -> None:
    days = _days_home(scene.state, army.place, troops) if scene.state.engine >= 3 else {}
    scene.record(TroopsLeft(army.id, army.name, army.lord, troops, "home", troops == army.troops, days), cause)


def take_from(scene: Scene, army: Army, size: int, why: Leaving, cause: int | None = None) -> None:
    troops = apportion(min(size, army.size), army.troops)
    if troops and why == "home":
        send_home(scene, army, troops, cause)
    elif troops:
        scene.record(TroopsLeft(army.id, army.name, army.lord, troops, why, troops == army.troops), cause)


def take_from_all(scene: Scene, ids: Iterable[int], size: int, why: Leaving, cause: int | None = None) -> None:
    armies = {id: army for id in ids if (army := scene.state[Army].get(id))}
    for id, share in apportion(size, {id: army.size for id, army in armies.items()}).items() if armies else ():
        take_from(scene, armies[id], share, why, cause)


def foremost(armies: Iterable[Army]) -> Army:
    """The army that leads a group in battle: the largest that has a commander, or else the largest."""
    return max(armies, key=lambda army: (army.commander is not None, army.size))
