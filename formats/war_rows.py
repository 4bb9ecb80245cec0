"""The atlas and the wars of a position, as rows of a workbook."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise, takewhile, zip_longest
from typing import Any

from domain.dynasty.people import Character
from domain.geography.places import Place
from domain.geography.routes import Route, roads_of
from domain.realm.territories import Territory
from domain.rolls.chance import as_given
from domain.war.armies import Army, Levy
from domain.war.battles import SIDES, Battle
from domain.war.leaders import Wound
from domain.war.sieges import Siege, all_sieges
from domain.war.wars import War
from formats.spreadsheets.list_cells import joined
from projections.reading.reader import Reader

WAR_NOTES = {
    "Places": "X and y: 0 to 1000 from the map's top left. Ground: plain, hills, forest, marsh, mountains or desert.",
    "Routes": "One row joins two territories both ways. Days: how long it takes at the usual speed.",
    "Levies": "Size: only if it does not follow from the yield. On the way home: such as “200 in 30 days”.",
    "Wars": "The first row of a war names its leaders. More rows under the same name add allies.",
    "Armies": "Home: the territory that the warriors are of. An army with several homes has a row for each.",
    "Their marches": "Route: the territories still to enter, with “;” between. Days marched: towards the first.",
    "Sieges": "Breaches: how many are made. Days: since the last assault.",
    "Battles": "Only those that wait. Ambush: defenders, attackers or nobody. Ready: the side that has agreed.",
    "Battle modifiers": "Side: attackers or defenders. Murder: yes if it comes from a murder on the field.",
    "Wounds": "Until: the year in which they can ride again.",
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
        for levy in (levy for levy in self._reader.all(Levy) if levy.size is not None or levy.lost or levy.journeys):
            homeward = "; ".join(
                f"{size} in {days} day{'s' * (days > 1)}" for days, size in sorted(levy.journeys.items())
            )
            yield {
                "territory": self._lands[levy.id].name,
                "size": levy.size,
                "lost": levy.lost,
                "on_the_way_home": homeward,
            }

    def wars(self) -> Entries:
        for war in (war for war in self._reader.all(War) if war.raging):
            for one, other in zip_longest(*war.sides):
                sides = {"attacker": one or war.sides[0][0], "defender": other or war.sides[1][0]}
                yield {"name": war.name, "began": war.began, **sides}

    def armies(self) -> Entries:
        roads = roads_of(self._reader.all(Route))
        for host in self._reader.all(Army):
            # An army halts where a route has been closed, so that is where its march ends.
            legs = takewhile(lambda leg: leg[1] in roads[leg[0]], pairwise((host.place, *host.path)))
            route = tuple(self._lands[end].name for _, end in legs)
            marched = Decimal(host.progress if route else 0) / 100
            whole = {"name": host.name, "lord": host.lord, "commander": host.commander, "companions": host.companions}
            way = {
                "place": self._lands[host.place].name,
                "bound_for": route[-1] if route else None,
                "route": joined(route),
                "days_marched": str(marched) if marched % 1 else int(marched) or None,
                "came_from": self._lands[host.came_from].name if host.came_from else None,
                "beaten": host.beaten,
            }
            for home, size in host.troops.items():
                yield {**whole, **way, "home": self._lands[home].name, "size": size}

    def sieges(self) -> Entries:
        for siege in all_sieges(self._reader.all(Siege)):
            progress = {"breaches": siege.breaches, "days": siege.days, "began": siege.began, "walls": siege.walls}
            war = self._reader.one(War, siege.war).name
            yield {"territory": self._lands[siege.id].name, "besieger": siege.besieger, "war": war, **progress}

    def _waiting(self) -> list[Battle]:
        return [fight for fight in self._reader.all(Battle) if fight.status == "waiting"]

    def battles(self) -> Entries:
        for fight in self._waiting():
            yield {
                "name": fight.name,
                "place": self._lands[fight.place].name,
                "war": self._reader.one(War, fight.war).name,
                "attacker": fight.forces[0].lords[0],
                "began": fight.year,
                "ambush": "nobody" if fight.terms.ambusher is None else SIDES[fight.terms.ambusher],
                "ready": None if fight.ready is None else SIDES[fight.ready],
                "held": fight.held,
                "murdered": fight.terms.murdered,
            }

    def battle_modifiers(self) -> Entries:
        for fight in self._waiting():
            for side, ruled, shaken in zip(SIDES, fight.terms.ruled, fight.terms.shaken, strict=True):
                murders = [{"name": m.name, "value": m.value, "reason": m.source, "murder": True} for m in shaken]
                yield from ({"battle": fight.name, "side": side, **each} for each in (*as_given(ruled), *murders))

    def wounds(self) -> Entries:
        for wound in self._reader.all(Wound):
            if wound.healed > self._reader.year and self._reader.one(Character, wound.id).alive:
                yield {"character": wound.id, "until": wound.healed}
