"""The map of one year, coloured one way. The page and the saved picture both draw this."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import NamedTuple, get_args

from application.application import Application
from application.geography.captions import Caption, caption_for
from application.geography.colours import land_colour
from application.geography.terrain import Road, Terrain, terrain_of
from domain.dynasty.people import Dynasty
from domain.geography.routes import Route
from projections.geography.atlas import routes_of
from projections.geography.holdings import Holding, Level, Lord, holdings_of
from projections.reading.reader import Reader

LEVELS: dict[Level, str] = {"realm": "Realms", "vassal": "Great vassals", "holder": "Holders"}
# A map on which one colour covers more than this says little.
MOST_OF_ONE_COLOUR = 0.55
# A map of up to this many territories always names them, and opens with all its routes.
SMALL = 40
# Invented borders do not tell which neighbours have a route, so such a map opens with its routes up to this size.
MOST_WITH_ROUTES = 200


class Group(NamedTuple):
    """The territories that have one colour."""

    lord: Lord
    colour: str
    lands: list[int]
    # For the legend: the lord's name, and their house if another lord has that name.
    label: str


class Chart:
    """The chart of a past year is given `today`'s, and keeps to its colours, so that a time-lapse can be followed."""

    def __init__(
        self,
        terrain: Terrain,
        holdings: tuple[Holding, ...],
        routes: tuple[Route, ...],
        by: Level | None,
        today: "Chart | None",
    ) -> None:
        self.terrain = terrain
        self.holdings = {held.land.id: held for held in holdings if held.land.id in terrain.seats}
        self.unplaced = [held.land for held in holdings if held.land.id not in terrain.seats]
        self.routes = [route for route in routes if route.ends[0] in self.holdings and route.ends[1] in self.holdings]
        self.by: Level = today.by if today else by or self._most_telling()
        # By house, and by the lord's place among that house's lords, so that an heir takes over a colour.
        self._palette: dict[tuple[int | None, int], str] = dict(today._palette) if today else {}
        self.colours: dict[int, str] = {}
        self.groups = sorted(self._coloured_groups(), key=lambda group: (-len(group.lands), group.lord.name))

    def _most_telling(self) -> Level:
        """The highest level at which no one lord covers the map, or else the one with the most lords."""
        levels: tuple[Level, ...] = get_args(Level)
        held = [holding for holding in self.holdings.values() if holding.holder]
        counts = {by: Counter(map(attrgetter(by), held)) for by in levels}
        telling = (by for by, of in counts.items() if max(of.values(), default=0) <= MOST_OF_ONE_COLOUR * of.total())
        return next(telling, max(levels, key=lambda by: len(counts[by])))

    def _coloured_groups(self) -> Iterator[Group]:
        """Each gets a colour unlike those of its neighbours, and of the other lords of its house."""
        lands: defaultdict[Lord, list[int]] = defaultdict(list)
        for id, held in self.holdings.items():
            if lord := held.lord(self.by):
                lands[lord].append(id)
        names = Counter(lord.name for lord in lands)
        of_house: defaultdict[int | None, list[str]] = defaultdict(list)
        for lord in sorted(lands, key=lambda lord: (lord.house or 0, lord.kind != Dynasty.KIND, -len(lands[lord]))):
            kin = of_house[lord.house]
            if not (colour := self._palette.get((lord.house, len(kin)))):
                around = (self.colours.get(other) for id in lands[lord] for other in self.terrain.neighbours[id])
                colour = self._palette[lord.house, len(kin)] = land_colour(lord.house, {*filter(None, around), *kin})
            kin.append(colour)
            self.colours |= dict.fromkeys(lands[lord], colour)
            in_doubt = names[lord.name] > 1 and lord.house_name
            yield Group(lord, colour, lands[lord], f"{lord.name} ({lord.house_name})" if in_doubt else lord.name)

    @property
    def unheld(self) -> int:
        return len(self.holdings) - len(self.colours)

    def _borders_between(self, level: Level) -> list[int]:
        lords: dict[int | None, Lord | None] = {id: held.lord(level) for id, held in self.holdings.items()}
        return [index for index, one, other in self.terrain.inland_borders if lords.get(one) != lords.get(other)]

    @cached_property
    def frontiers(self) -> list[int]:
        """The borders of realms, by their indexes among the terrain's borders."""
        return self._borders_between("realm")

    @cached_property
    def inner_borders(self) -> list[int]:
        """Those between the lords inside a realm."""
        return sorted(set(self._borders_between("holder" if self.by == "holder" else "vassal")) - set(self.frontiers))

    @cached_property
    def captions(self) -> list[Caption]:
        """The largest first."""
        found = (caption_for(self.terrain, group.lord.name, tuple(group.lands)) for group in self.groups)
        return sorted(filter(None, found), key=lambda caption: -caption.size)

    @property
    def is_small(self) -> bool:
        return len(self.terrain.seats) <= SMALL

    @property
    def opens_with_routes(self) -> bool:
        return self.is_small or (not self.terrain.is_imported and len(self.terrain.seats) <= MOST_WITH_ROUTES)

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
    terrain, now = terrain_of(application, reader), reader.as_of(None)
    today = _chart(terrain, tuple(holdings_of(now)), tuple(routes_of(now)), by, None)
    return today if reader is now else _chart(terrain, tuple(holdings_of(reader)), tuple(routes_of(reader)), by, today)
