"""The sheets of levies, wars, armies and sieges."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from decimal import Decimal
from itertools import pairwise, product, takewhile, zip_longest
from typing import Annotated, Any

from pydantic import Field

from domain.core.facts import Fact, fact
from domain.core.fields import Name, Year
from domain.core.refusals import require
from domain.core.sheets import Addition, Cells, Column, Position, PositionRow
from domain.core.state import State
from domain.dynasty.intake import Intake, name_of
from domain.dynasty.people import Character
from domain.economy.books import Books
from domain.geography.places import Walls
from domain.geography.routes import Route, roads_of, ways_from
from domain.realm.territories import Territory
from domain.war.armies import Army, ArmyRaised, ArmyReinforced, Levy, levy_of, warriors
from domain.war.declaring import enlist
from domain.war.leaders import require_loyal, require_spare
from domain.war.module import WAR
from domain.war.raising import LevySet, Size
from domain.war.sieges import Siege, SiegeLaid, all_sieges, besiegers, sieges_of, walls_of
from domain.war.wars import War, WarDeclared, enemy_land, side_in

Count = Annotated[int, Field(ge=0, le=10**9)]
Names = Annotated[list[Name], Field(max_length=1_000)]
DaysLeft = Annotated[int, Field(ge=1, le=10**9)]


@fact("journeys_imported")
class JourneysImported(Fact, frozen=True):
    territory: int
    journeys: dict[int, int]

    def apply(self, state: State) -> None:
        state[Levy].edit(self.territory, journeys=self.journeys)


def _read_journeys(cell: str, whole: Callable[[str], int]) -> dict[int, int]:
    """Reads a cell such as `200 in 30 days; 50 in 12 days`."""
    journeys = Counter[int]()
    for part in filter(None, map(str.strip, cell.lower().split(";"))):
        if not (given := re.fullmatch(r"(.+?)(?: warriors?)? in (.+?) days?", part)):
            raise ValueError(f"{part} does not say how many arrive, and when. Type one such as 200 in 30 days.")
        journeys[whole(given[2])] += whole(given[1])
    return dict(journeys)


def _write_journeys(journeys: dict[int, int]) -> str:
    return "; ".join(f"{size} in {days} day{'s' if days > 1 else ''}" for days, size in sorted(journeys.items()))


def _is_unusual(levy: Levy) -> bool:
    return bool(levy.size is not None or levy.lost or levy.journeys)


class LevyEntry(PositionRow):
    SHEET = "levies"
    CALLED = "Levies"
    GUIDE = "Size: only if it does not follow from the yield. On the way home: such as “200 in 30 days”."
    MODULE = WAR
    CARRIES = (Levy,)

    territory: Annotated[Name, Column("name,land,province", names=Territory)]
    size: Annotated[Count | None, Column("levy,troops")] = None
    lost: Count | None = None
    on_the_way_home: Annotated[
        Annotated[dict[DaysLeft, Size], Field(max_length=1_000)] | None,
        Column("returning", read=_read_journeys, write=_write_journeys),
    ] = None
    """Numbers of warriors, by the days that they have still to go."""

    def enter(self, intake: Intake) -> None:
        land = intake.named(Territory, self.territory, "territory")
        intake.once("territory", Levy, land.id)
        if land.id in intake.state[Levy]:
            known = levy_of(intake.state, land.id)
            same = {"size": self.size == known.size, "lost": self.lost == known.lost}
            self.compare(f"The levy of {land.name}", on_the_way_home=self.on_the_way_home == known.journeys, **same)
        elif self.size is not None or self.lost or self.on_the_way_home:
            intake.scene.record(LevySet(land.id, self.size, self.lost or 0))
            if self.on_the_way_home:
                intake.scene.record(JourneysImported(land.id, self.on_the_way_home))

    @classmethod
    def exported(cls, position: Position) -> Iterator[Cells]:
        for levy in filter(_is_unusual, position.all(Levy)):
            yield cls.cells(levy, territory=levy.id, on_the_way_home=levy.journeys)

    @classmethod
    def added(cls, state: State, record: Levy) -> Addition | None:
        detail = f"{record.lost:,} lost, {record.returning:,} on the way home"
        return Addition("levy", state[Territory][record.id].name, detail) if _is_unusual(record) else None


class WarEntry(PositionRow):
    """A war. Further rows with the same name add more lords to it. The lords in the first row lead the two sides."""

    SHEET = "wars"
    CALLED = "Wars"
    GUIDE = "The first row of a war names its leaders. More rows under the same name add allies."
    MODULE = WAR
    CARRIES = (War,)
    KEY = ("name", "attacker", "defender")
    ENDED = "The war between {attacker} and {defender} ({name})"

    name: Annotated[Name, Column("war")]
    attacker: Annotated[Name, Column(names=Character)]
    defender: Annotated[Name, Column(names=Character)]
    began: Annotated[Year | None, Column("since,year")] = None

    def enter(self, intake: Intake) -> None:
        state = intake.state
        one, other = intake.living(self.attacker, "attacker").id, intake.living(self.defender, "defender").id
        require(one != other, "own_enemy", "No one makes war on themselves.", "defender")
        began = state.year if self.began is None else self.began
        intake.require_past(began, "began")
        known = intake.find(War, self.name)
        if known is None:
            intake.scene.record(WarDeclared(War(state[War].next_id, self.name, ((one,), (other,)), began), True))
        elif intake.is_new(known):
            for side, (field, lord) in enumerate((("attacker", one), ("defender", other))):
                war = state[War][known.id]
                message = "They are on the other side of this war. List each lord on one side only."
                require(war.side_of(lord) != 1 - side, "both_sides", message, field)
                if war.side_of(lord) is None:
                    enlist(intake.scene, war, side, lord)
        else:
            self.compare(known.name, attacker=known.side_of(one) == 0, defender=known.side_of(other) == 1)

    @classmethod
    def exported(cls, position: Position) -> Iterator[Cells]:
        for war in (war for war in position.all(War) if war.raging):
            for one, other in zip_longest(*war.sides):
                yield cls.cells(war, attacker=one or war.sides[0][0], defender=other or war.sides[1][0])

    @classmethod
    def added(cls, state: State, record: War) -> Addition:
        return Addition("war", record.name, " against ".join(name_of(state, side[0]) for side in record.sides))

    @classmethod
    def keys_of(cls, record: War) -> list[tuple[Any, ...]]:
        return [(record.name, *foes) for foes in product(*record.sides) if record.raging]


class ArmyEntry(PositionRow):
    """An army of several territories' warriors has a row for each, under one name."""

    SHEET = "armies"
    CALLED = "Armies,Hosts"
    GUIDE = (
        "Home: the territory that the warriors are of. An army with several homes has a row for each.\n"
        "Route: the territories still to enter, with “;” between. Days marched: towards the first.\n"
        "Beaten: the year in which it fell back to where it stands."
    )
    MODULE = WAR
    CARRIES = (Army,)
    FIRST = ("name", "lord", "commander")
    KEY = ("name", "lord")
    ENDED = "The army {name}"

    name: Annotated[Name, Column("army")]
    lord: Annotated[Name, Column("owner", names=Character)]
    size: Annotated[Size, Column("troops,men,warriors,strength")]
    place: Annotated[Name, Column("location,territory", names=Territory)]
    commander: Annotated[Name | None, Column("general,leader", names=Character)] = None
    home: Annotated[Name | None, Column("raised in", names=Territory)] = None
    """The territory that the warriors are of. By default, where they stand."""
    bound_for: Annotated[Name | None, Column("destination,marching to", names=Territory)] = None
    route: Annotated[Names | None, Column(names=Territory, commas=False)] = None
    """The territories still to enter, in order. By default, the shortest way to where it is bound."""
    days_marched: Annotated[Decimal, Field(ge=0, le=10**9, decimal_places=2)] | None = None
    """How much of the road to the next territory is behind it, in days at the usual speed."""
    came_from: Annotated[Name | None, Column(names=Territory)] = None
    beaten: Year | None = None
    """The year in which it fell back to where it stands."""
    companions: Annotated[Names | None, Column("riders", names=Character)] = None

    def enter(self, intake: Intake) -> None:
        state = intake.state
        lord, place = intake.living(self.lord, "lord").id, intake.named(Territory, self.place, "place").id
        home = intake.named(Territory, self.home, "home").id if self.home else place
        intake.once("name", Army, self.name.casefold(), home)
        if known := intake.find(Army, self.name):
            same = {"lord": lord == known.lord, "place": place == known.place}
            if not intake.is_new(known):
                self.compare(known.name, size=self.size == known.troops.get(home), **same)
                return
            for field, agrees in same.items():
                message = f"An earlier row gives {known.name} another {field}. Make the rows agree."
                require(agrees, "differs", message, field)
            intake.scene.record(ArmyReinforced(known.id, {home: self.size}))
            return
        commander = intake.person(self.commander, "commander").id if self.commander else None
        if commander:
            require_spare(state, commander, "commander")
        path, progress = self._path(intake, place), int(100 * (self.days_marched or 0))
        require(path or not progress, "not_marching", "Say where the army is bound, or empty this.", "days_marched")
        intake.require_past(self.beaten, "beaten")
        came_from = intake.named(Territory, self.came_from, "came_from").id if self.came_from else None
        whole = (state[Army].next_id, self.name, lord, commander, place, {home: self.size})
        new = Army(*whole, self._companions(intake, lord, commander), path, progress, came_from, self.beaten)
        intake.scene.record(ArmyRaised(new, imported=True))

    def _companions(self, intake: Intake, lord: int, commander: int | None) -> tuple[int, ...]:
        listed = dict.fromkeys(intake.person(ref, "companions").id for ref in self.companions or ())
        for id in listed:
            require_spare(intake.state, id, "companions")
            require_loyal(intake.state, id, lord, "companions")
        return tuple(id for id in listed if id != commander)

    def _path(self, intake: Intake, place: int) -> tuple[int, ...]:
        lands = intake.state[Territory]
        if not (self.route or self.bound_for):
            return ()
        roads = roads_of(intake.state[Route])
        goal = intake.named(Territory, self.bound_for, "bound_for").id if self.bound_for else None
        if not self.route:
            ways = ways_from(roads, place)
            require(goal in ways, "no_route", f"No route leads from {self.place} to {self.bound_for}.", "bound_for")
            return ways[goal or place][1]
        path = tuple(intake.named(Territory, name, "route").id for name in self.route)
        message = f"This does not end in {self.bound_for}. Empty it to take the shortest way there."
        require(goal in (None, path[-1]), "other_goal", message, "route")
        for one, other in pairwise((place, *path)):
            require(
                other in roads[one], "no_route", f"No route joins {lands[one].name} and {lands[other].name}.", "route"
            )
        return path

    @classmethod
    def exported(cls, position: Position) -> Iterator[Cells]:
        roads = roads_of(position.all(Route))
        for army in position.all(Army):
            # An army halts where a route has been closed, so that is where its march ends.
            legs = takewhile(lambda leg: leg[1] in roads[leg[0]], pairwise((army.place, *army.path)))
            route = [end for _, end in legs]
            marched = Decimal(army.progress) / 100 if route and army.progress else None
            way = {"route": route, "bound_for": route[-1] if route else None, "days_marched": marched}
            yield from (cls.cells(army, home=home, size=size, **way) for home, size in army.troops.items())

    @classmethod
    def added(cls, state: State, record: Army) -> Addition:
        detail = f"{warriors(record.size)} of {name_of(state, record.lord)} in {state[Territory][record.place].name}"
        return Addition("army", record.name, detail)


class SiegeEntry(PositionRow):
    """The progress of a siege. No row is needed to begin one, since armies in an enemy's land do that anyway."""

    SHEET = "sieges"
    CALLED = "Sieges"
    GUIDE = (
        "Breaches: how many are made. Days: since the last assault.\n"
        "War: it is needed only if the land has since passed to a neutral.\n"
        "Without this sheet, sieges begin from where the armies stand."
    )
    MODULE = WAR
    CARRIES = (Siege,)
    KEY = ("territory", "besieger")
    ENDED = "The siege of {territory}"

    territory: Annotated[Name, Column("place,location", names=Territory)]
    besieger: Annotated[Name, Column("attacker,lord", names=Character)]
    breaches: Count | None = None
    days: Count | None = None
    """Since the last assault."""
    began: Annotated[Year | None, Column("since,year")] = None
    walls: Walls | None = None
    """The breaches that are needed, if the territory's walls have changed since it began."""
    war: Name | None = None
    """Needed only if the land has since passed to someone who is not an enemy."""

    def enter(self, intake: Intake) -> None:
        state = intake.state
        land, lord = intake.named(Territory, self.territory, "territory"), intake.living(self.besieger, "besieger")
        intake.once("territory", Siege, land.id, lord.id)
        war = intake.named(War, self.war, "war") if self.war else enemy_land(state, lord.id, land.id)
        # Each war may have a siege of its own there.
        sieges = sieges_of(state, land.id)
        if known := next((each for each in sieges if not war or each.war == war.id or each.besieger == lord.id), None):
            same = {"breaches": self.breaches == known.breaches, "days": self.days == known.days}
            self.compare(f"The siege of {land.name}", besieger=lord.id == known.besieger, **same)
            return
        require(war, "not_at_war", f"{lord.name} is not at war with those who hold {land.name}.", "besieger")
        assert war
        fights = side_in(state, war, lord.id) is not None
        require(fights, "not_at_war", f"{lord.name} has no side in {war.name}.", "besieger")
        walls = self.walls or walls_of(Books(state), land.id)
        breaches, began = self.breaches or 0, state.year if self.began is None else self.began
        require(
            breaches < walls, "fallen", f"{land.name} falls at {walls} breaches. Give it its new holder.", "breaches"
        )
        intake.require_past(began, "began")
        siege = Siege(land.id, war.id, lord.id, began, walls, breaches, self.days or 0)
        intake.scene.record(SiegeLaid(siege, land.possessor or 0))
        # Check this after laying the siege, because an existing siege may go on against a new holder.
        camped = any(army.lord == lord.id for army in besiegers(state, war, land.id))
        require(camped, "no_army", f"{lord.name} has no army large enough standing in {land.name}.", "besieger")

    @classmethod
    def exported(cls, position: Position) -> Iterator[Cells]:
        for siege in all_sieges(position.all(Siege)):
            yield cls.cells(siege, territory=siege.id, war=position.one(War, siege.war).name)

    @classmethod
    def added(cls, state: State, record: Siege) -> Addition:
        return Addition("siege", state[Territory][record.id].name, f"by {name_of(state, record.besieger)}")

    @classmethod
    def keys_of(cls, record: Siege) -> list[tuple[Any, ...]]:
        return [(record.id, record.besieger)]
