"""The days of a month, one by one: warriors come home, sieges go on and armies march.

Things happen in the order of their days, so no army passes an enemy. How far each has got is recorded at the end.
"""

from collections import Counter, defaultdict
from fractions import Fraction
from typing import NamedTuple

from domain.core.dice import Rolled
from domain.core.scene import Scene
from domain.core.years import month_of, months_in_year
from domain.dynasty.people import Character
from domain.geography.routes import Roads, Route, roads_of
from domain.realm.territories import Territory
from domain.war.armies import Army, Levy, WarriorsTravelled
from domain.war.assaults import assault, turn_on_the_conqueror
from domain.war.battles import Battle
from domain.war.loyalty import send_the_unwilling_home
from domain.war.marching import ArmyMoved, MarchOrdered, pace
from domain.war.meeting import meet, rearray
from domain.war.module import WarRules
from domain.war.sieges import Siege, all_sieges, is_interrupted, note_progress, settle_siege, siege_in, sieges_of
from domain.war.wars import wars_of


class Leg(NamedTuple):
    """One route of a march."""

    start: int
    end: int


def enter_next(scene: Scene, army: Army, progress: int, roads: Roads) -> tuple[Army, int]:
    """Moves an army into the next territory of its path.

    Returns the army and its leftover progress. A closed route stops it.
    """
    place, *path = army.path
    days = roads[army.place].get(place)
    if days is None:
        scene.record(MarchOrdered(army.id, army.lord, army.place, (), 0, 0))
    else:
        scene.record(
            ArmyMoved(army.id, place, tuple(path), 0, army.place, "on_the_way" if path else "arrived", army.lord)
        )
    return scene.state[Army][army.id], progress - 100 * days if days and path else 0


def settle_place(scene: Scene, place: int, comer: Army | None) -> None:
    for fight in scene.state[Battle].where("waits_at", place):
        rearray(scene, fight)
    meet(scene, place, comer)
    settle_siege(scene, place)


class Days:
    def __init__(self, scene: Scene) -> None:
        self.scene, self.state = scene, scene.state
        self.tables, self.roads = WarRules.of(scene.state).war_tables, roads_of(scene.state[Route])
        self.date = f"{scene.state.year}/{month_of(scene.state)}"
        self.progress = {army.id: army.progress for army in scene.state[Army]}
        # By territory and war: the days since a siege's last assault, once they differ from its record.
        self.besieged = dict[tuple[int, int], int]()
        # How many assaults, and how many races to arrive first, each territory has had in this month.
        self.assaults, self.races = Counter[int](), Counter[int]()
        # The days that returning warriors have walked since that was last recorded, and the days until the first get
        # home.
        self.walked, self.first_home = 0, self._first_home()
        self._find_sides()

    def _find_sides(self) -> None:
        """Works out which sides each lord is on and fights against.

        Within a month, only the fall of a territory changes that.
        """
        lords = {army.lord for army in self.state[Army]}
        self.sides = {id: {(war.id, side) for war, side in wars_of(self.state, id)} for id in lords}
        self.enemies = {id: {(war, 1 - side) for war, side in sides} for id, sides in self.sides.items()}

    def pass_all(self) -> None:
        state, year = self.state, self.tables.marches.days_in_year
        if not (state[Siege] or self.first_home or any(army.path for army in state[Army])):
            return
        month, months = month_of(state), months_in_year(state)
        for _ in range(year * (month - 1) // months, year * month // months):
            self.walked += 1
            if self.walked == self.first_home:
                self._record_journeys()
            self._press_sieges()
            self._march()
        self._record_journeys()
        for army in state[Army]:
            if army.path and self.progress[army.id] != army.progress:
                self.scene.record(ArmyMoved(army.id, army.place, army.path, self.progress[army.id], army.came_from))
        self._record_days(all_sieges(state[Siege]))

    def _record_days(self, sieges: list[Siege]) -> None:
        for siege in sieges:
            if (days := self.besieged.get((siege.id, siege.war), siege.days)) != siege.days:
                note_progress(self.scene, siege, siege.besieger, days)

    def _first_home(self) -> int | None:
        return min((days for levy in self.state[Levy] for days in levy.journeys), default=None)

    def _record_journeys(self) -> None:
        for levy in self.state[Levy] if self.walked else ():
            if levy.journeys:
                arrived = sum(size for days, size in levy.journeys.items() if days <= self.walked)
                self.scene.record(WarriorsTravelled(levy.id, self.walked, arrived))
                self._settle_siege(levy.id)
        self.walked, self.first_home = 0, self._first_home()

    def _settle_siege(self, territory: int) -> None:
        settle_siege(self.scene, territory)
        self.besieged = {
            key: days for key, days in self.besieged.items() if key[0] != territory or siege_in(self.state, *key)
        }

    def _press_sieges(self) -> None:
        """Moves the sieges on.

        A waiting battle delays assaults, but the days still count, so a token attack gains the besieged no time.
        """
        state, between = self.state, self.tables.sieges.days
        for siege in all_sieges(state[Siege]):
            if not any(fight.held for fight in state[Battle].where("waits_at", siege.id)):
                self.besieged[siege.id, siege.war] = self.besieged.get((siege.id, siege.war), siege.days) + 1
        for key in [(siege.id, siege.war) for siege in all_sieges(state[Siege])]:
            while self.besieged.get(key, 0) >= between:
                self._settle_siege(key[0])  # the fall of another territory may have changed who is where
                due = siege_in(state, *key)
                if due is None or is_interrupted(state, due):
                    break
                self._assault(due)

    def _assault(self, siege: Siege) -> None:
        self.besieged[siege.id, siege.war] -= self.tables.sieges.days
        self.assaults[siege.id] += 1
        assault(self.scene, siege, f"{self.date}/{self.assaults[siege.id]}")
        if not siege_in(self.state, siege.id, siege.war):
            self._after_a_fall(siege)
        self._settle_siege(siege.id)

    def _after_a_fall(self, siege: Siege) -> None:
        del self.besieged[siege.id, siege.war]
        self._record_days(sieges_of(self.state, siege.id))
        turn_on_the_conqueror(self.scene, siege.id, siege.besieger)
        self._find_sides()
        # Record the journeys so far, before the fallen territory's warriors start for home.
        self._record_journeys()
        send_the_unwilling_home(self.scene)
        settle_place(self.scene, siege.id, None)
        self.first_home = self._first_home()

    def _meets_an_enemy(self, army: Army, others: list[Army]) -> bool:
        enemies = self.enemies[army.lord]
        return any(not enemies.isdisjoint(self.sides[lord]) for lord in {other.lord for other in others})

    def _held_up(self, army: Army) -> bool:
        """Whether an enemy in the same territory stops the army from marching. The enemy may be in another battle."""
        return self._meets_an_enemy(army, self.state[Army].where("place", army.place))

    def _pace(self, army: Army) -> int:
        return pace(self.state.rules, self.state[Character].get(army.commander))

    def _march(self) -> None:
        state = self.state
        for army in state[Army]:
            if army.path and not (state[Battle].where("waits_at", army.place) and self._held_up(army)):
                self.progress[army.id] += self._pace(army)
        while arriving := self._next_to_arrive():
            self._arrive(arriving)

    def _next_to_arrive(self) -> dict[Leg, list[Army]]:
        """Of the armies that finish a route today, those that finish earliest in the day."""
        by_lead = defaultdict[Fraction, dict[Leg, list[Army]]](dict)
        for army in (army for army in self.state[Army] if army.path):
            beyond = self.progress[army.id] - 100 * self.roads[army.place].get(army.path[0], 0)
            if beyond >= 0 and not self._held_up(army):
                by_lead[Fraction(beyond, self._pace(army))].setdefault(Leg(army.place, army.path[0]), []).append(army)
        return by_lead[max(by_lead)] if by_lead else {}

    def _arrive(self, arriving: dict[Leg, list[Army]]) -> None:
        """Moves all of these armies before any battle begins, so that allies who arrive together fight together."""
        comers = dict[int, Army | None]()
        while arriving:
            for army in arriving.pop(self._first_of(arriving)):
                moved, self.progress[army.id] = enter_next(self.scene, army, self.progress[army.id], self.roads)
                stopped = self._held_up(moved)
                comers[moved.place] = comers.get(moved.place) or (moved if stopped else None)
                if stopped:
                    self.progress[army.id] = 0
            still_free = {leg: [army for army in armies if not self._held_up(army)] for leg, armies in arriving.items()}
            arriving = {leg: armies for leg, armies in still_free.items() if armies}
        if any(comers.values()):
            # Record the journeys so far, before any force is brushed aside and starts for home.
            self._record_journeys()
        for place, comer in comers.items():
            settle_place(self.scene, place, comer)
            self._settle_siege(place)
        self.first_home = self._first_home()

    def _first_of(self, arriving: dict[Leg, list[Army]]) -> Leg:
        """When enemies finish their routes at the same moment and the order matters, a die decides who is first."""
        state, (leg, *others) = self.state, sorted(arriving)

        def races(other: Leg) -> bool:
            cross = other.end in leg or other.start == leg.end
            return cross and any(self._meets_an_enemy(army, arriving[other]) for army in arriving[leg])

        legs = [leg, *filter(races, others)]
        if len(legs) == 1:
            return leg
        self.races[leg.end] += 1
        die = self.scene.roll(f"{self.date}/race/{leg.end}/{self.races[leg.end]}", len(legs))
        lands = state[Territory]
        faces = (f"{n} from {lands[start].name} to {lands[end].name}" for n, (start, end) in enumerate(legs, 1))
        row = f"Enemies ended their marches at the same moment. The die says which came first: {', '.join(faces)}"
        first = legs[die.value - 1]
        lord = min(army.lord for army in arriving[first])
        self.scene.record(Rolled(self.scene.next_roll, "march_order", lord, (die,), "comes_first", (row,)))
        return first
