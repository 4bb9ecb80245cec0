"""The map of one year, coloured one way. The page and the saved picture both draw this."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache
from math import dist, sqrt
from typing import NamedTuple, get_args

from application.application import Application
from application.geography.colours import land_colour
from application.geography.shapes import Point
from application.geography.terrain import Road, Terrain, terrain_of
from domain.geography.routes import Route
from projections.geography.atlas import routes_of
from projections.geography.holdings import Holding, Level, Lord, holdings_of
from projections.reading.reader import Reader

LEVELS: dict[Level, str] = {"realm": "Realms", "vassal": "Great vassals", "holder": "Holders"}
# A map on which one colour covers more than this says little.
MOST_OF_ONE_COLOUR = 0.7
# On a larger map, the routes between neighbours would hide the borders. They are shown on request.
MOST_WITH_ROUTES = 40


class Group(NamedTuple):
    """The territories that have one colour."""

    lord: Lord
    colour: str
    lands: list[int]


class Caption(NamedTuple):
    """A group's name, across its largest block of land."""

    text: str
    at: Point
    # The height of its letters, in the map's units.
    size: int


class Chart:
    def __init__(self, terrain: Terrain, holdings: tuple[Holding, ...], routes: tuple[Route, ...], by: Level | None):
        self.terrain = terrain
        self.holdings = {held.land.id: held for held in holdings if held.land.id in terrain.seats}
        self.unplaced = [held.land for held in holdings if held.land.id not in terrain.seats]
        self.routes = [route for route in routes if all(end in self.holdings for end in route.ends)]
        self.by = by or self._most_telling()

    def _most_telling(self) -> Level:
        """The highest level at which no one lord covers the map, or else the one with the most lords."""
        levels: tuple[Level, ...] = get_args(Level)
        counts = {by: Counter(held.lord(by) for held in self.holdings.values() if held.holder) for by in levels}
        telling = (by for by, of in counts.items() if max(of.values(), default=0) <= MOST_OF_ONE_COLOUR * of.total())
        return next(telling, max(levels, key=lambda by: len(counts[by])))

    @cached_property
    def groups(self) -> list[Group]:
        """The largest first."""
        lands: defaultdict[Lord, list[int]] = defaultdict(list)
        for id, held in self.holdings.items():
            if lord := held.lord(self.by):
                lands[lord].append(id)
        groups, ranks = [], Counter[int | None]()
        # A house itself keeps the house's own colour, and its people follow by age in the records.
        for lord in sorted(lands, key=lambda lord: (lord.id != lord.house or lord.kind != "dynasty", lord.id)):
            groups.append(Group(lord, land_colour(lord.house, ranks[lord.house]), lands[lord]))
            ranks[lord.house] += 1
        return sorted(groups, key=lambda group: (-len(group.lands), group.lord.name))

    @cached_property
    def colours(self) -> dict[int, str]:
        return {id: group.colour for group in self.groups for id in group.lands}

    @property
    def unheld(self) -> int:
        return len(self.holdings) - len(self.colours)

    def _borders_between(self, level: Level) -> list[int]:
        lords: dict[int | None, Lord | None] = {id: held.lord(level) for id, held in self.holdings.items()}
        sides = zip(self.terrain.sides, self.terrain.shapes.borders, strict=True)
        return [
            index
            for index, ((one, other), border) in enumerate(sides)
            if not border.is_coast and lords.get(one) != lords.get(other)
        ]

    @cached_property
    def frontiers(self) -> list[int]:
        """The borders of realms, by their indexes among the terrain's borders."""
        return self._borders_between("realm")

    @cached_property
    def inner_borders(self) -> list[int]:
        """Those between the lords inside a realm."""
        return sorted(set(self._borders_between("holder" if self.by == "holder" else "vassal")) - set(self.frontiers))

    def _blocks(self, lands: Iterable[int]) -> list[list[int]]:
        left, blocks = dict.fromkeys(id for id in lands if id in self.terrain.regions), []
        while left:
            blocks.append(block := [left.popitem()[0]])
            for id in block:
                for neighbour in self.terrain.neighbours[id]:
                    if neighbour in left:
                        block.append(neighbour)
                        del left[neighbour]
        return blocks

    def _caption(self, name: str, block: list[int]) -> Caption:
        seats, areas = [self.terrain.seats[id] for id in block], [self.terrain.regions[id].area or 1 for id in block]
        x, y = (sum(seat[axis] * area for seat, area in zip(seats, areas, strict=True)) // sum(areas) for axis in (0, 1))
        # The middle of a crescent is someone else's land, so the name moves towards the nearest seat.
        near_x, near_y = min(seats, key=lambda seat: dist(seat, (x, y)))
        side = sqrt(sum(areas))
        size = min(1.25 * side / max(len(name), 5), self.terrain.view.width / 28)
        return Caption(name, ((x + 2 * near_x) // 3, (y + 2 * near_y) // 3), round(size))

    @cached_property
    def captions(self) -> list[Caption]:
        """The largest first."""
        found = []
        for group in self.groups:
            if blocks := self._blocks(group.lands):
                largest = max(blocks, key=lambda block: sum(self.terrain.regions[id].area for id in block))
                found.append(self._caption(group.lord.name, largest))
        return sorted(found, key=lambda caption: -caption.size)

    @property
    def is_small(self) -> bool:
        return len(self.terrain.seats) <= MOST_WITH_ROUTES

    def roads(self, every: bool) -> list[tuple[Road, int]]:
        """Each with its days. Unless `every` is set, only those that the borders do not make plain."""
        terrain = self.terrain
        ends = ((*route.ends, route.days) for route in self.routes)
        return [
            (terrain.road(one, other), days)
            for one, other, days in ends
            if every or other not in terrain.neighbours[one]
        ]


_chart = lru_cache(maxsize=16)(Chart)


def chart_of(application: Application, reader: Reader, by: Level | None = None) -> Chart:
    """It is cached under what it is made from, so an action that changes nothing on the map costs no drawing."""
    return _chart(terrain_of(application, reader), tuple(holdings_of(reader)), tuple(routes_of(reader)), by)
