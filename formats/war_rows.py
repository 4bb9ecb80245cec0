"""The atlas and the wars of a position, as rows of a workbook."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from domain.geography.places import Place
from domain.geography.routes import Route
from domain.realm.territories import Territory
from domain.war.armies import Army, Levy
from domain.war.sieges import Siege
from domain.war.wars import War
from projections.reading.reader import Reader

WAR_NOTES = {
    "Places": "X and y: 0 to 1000 from the map's top left. Ground: plain, hills, forest, marsh, mountains or desert.",
    "Routes": "One row joins two territories both ways. Days: how long it takes at the usual speed.",
    "Levies": "Only for a levy that does not follow from the yield, or that has lost warriors.",
    "Wars": "The first row of a war names its leaders. More rows under the same name add allies.",
    "Armies": "Home: the territory that the warriors are of. An army with several homes has a row for each.",
    "Sieges": "Breaches: how many are made. Days: since the last assault.",
}
Entries = Iterator[dict[str, Any]]


class WarRows:
    """Each method gives the rows of the part that it is named for. People are given by id."""

    _reader: Reader
    _lands: dict[int, Territory]

    def places(self) -> Entries:
        for place in self._reader.all(Place):
            lie = {"x": place.x, "y": place.y, "ground": place.ground, "walls": place.walls}
            yield {"territory": self._lands[place.id].name, **lie}

    def routes(self) -> Entries:
        for route in self._reader.all(Route):
            one, other = (self._lands[id].name for id in route.ends)
            yield {"territory": one, "to": other, "days": route.days}

    def levies(self) -> Entries:
        for levy in (levy for levy in self._reader.all(Levy) if levy.size is not None or levy.lost):
            yield {"territory": self._lands[levy.id].name, "size": levy.size, "lost": levy.lost}

    def wars(self) -> Entries:
        for war in (war for war in self._reader.all(War) if war.raging):
            for one, other in zip_longest(*war.sides):
                sides = {"attacker": one or war.sides[0][0], "defender": other or war.sides[1][0]}
                yield {"name": war.name, "began": war.began, **sides}

    def armies(self) -> Entries:
        for host in self._reader.all(Army):
            whole = {"name": host.name, "lord": host.lord, "commander": host.commander}
            goal = self._lands[host.path[-1]].name if host.path else None
            way = {"place": self._lands[host.place].name, "bound_for": goal}
            for home, size in host.troops.items():
                yield {**whole, **way, "home": self._lands[home].name, "size": size}

    def sieges(self) -> Entries:
        for siege in self._reader.all(Siege):
            progress = {"breaches": siege.breaches, "days": siege.days, "began": siege.began}
            yield {"territory": self._lands[siege.id].name, "besieger": siege.besieger, **progress}
