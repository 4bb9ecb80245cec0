"""Comparing a map's file with the campaign, to find what an import would add and change."""

from collections import Counter
from hashlib import sha256
from itertools import count
from typing import Any

from msgspec import json

from domain.core.fields import Form
from domain.core.refusals import Invalid
from domain.core.sheets import Addition
from domain.core.state import ONLY, State
from domain.geography.module import GeographyRules
from domain.geography.places import Place as Located
from domain.geography.routes import Route, days_in_words, route_between
from domain.geography.shapes import MAX_ROUTES, MapPlace, MapRoute, MapShapes
from domain.realm.territories import Territory
from formats.geography.contents import FilePlace, FileRoute, MapContents
from formats.reports import ImportReport, Place
from formats.spreadsheets.cells import key, tidy

# Other words for the usual kinds of ground.
GROUNDS = {
    "plain": "plains,grassland,steppe,farmland,flat",
    "hills": "hill,highland,highlands",
    "forest": "forests,woods,woodland,jungle,taiga",
    "marsh": "marshes,swamp,wetland,wetlands,bog",
    "mountains": "mountain",
    "desert": "deserts,dunes",
}
NAMED_AT_MOST = 10


def _some(names: list[str]) -> str:
    rest = f" and {len(names) - NAMED_AT_MOST:,} more" if len(names) > NAMED_AT_MOST else ""
    return ", ".join(names[:NAMED_AT_MOST]) + rest


class MapPlan:
    """The input for `import_map`, with its additions, warnings and problems written into the report."""

    def __init__(self, contents: MapContents, state: State, report: ImportReport) -> None:
        self._state, self._report, self._tables = state, report, GeographyRules.of(state).map_tables
        self._exactly = {land.name.casefold(): land for land in state[Territory]}
        self._roughly = {key(land.name): land for land in state[Territory] if key(land.name)}
        self._grounds = {word: name for name, words in GROUNDS.items() for word in words.split(",")}
        self._grounds |= {key(name): name for name in self._tables.grounds}
        self._places: list[Form] = []
        self._routes: list[Form] = []
        self.shapes = json.encode(contents.shapes) if contents.shapes else None
        self.digest = sha256(self.shapes).hexdigest() if self.shapes else None
        held = state[MapShapes].get(ONLY)
        if held and held.shapes == self.digest:  # whatever has been renamed or closed since then stays so
            report.already_here = len(contents.places)
            return
        names = self._names(contents.places)
        for place, name in zip(contents.places, names, strict=True):
            self._add_place(place, name)
        self._add_routes(contents.routes)
        if contents.shapes and not report.problems:
            self._add_borders(contents, names)
        if len(self._routes) > MAX_ROUTES:
            report.note(Place(), f"The file has {len(self._routes):,} routes, and the limit is {MAX_ROUTES:,}.")

    @property
    def input(self) -> dict[str, Any] | None:
        """None if the campaign has it all."""
        places, routes = ([row.model_dump(exclude_none=True) for row in rows] for rows in (self._places, self._routes))
        return {"places": places, "routes": routes, "shapes": self.digest} if places or routes else None

    def _warn(self, where: Place, message: str) -> None:
        self._report.note(where, message, fatal=False)

    def _found(self, name: str) -> Territory | None:
        return self._exactly.get(name.casefold()) or self._roughly.get(key(name))

    def _names(self, places: list[FilePlace]) -> list[str]:
        """A place takes the name of the territory that it matches. Namesakes in the file are told apart."""
        shared = Counter(tidy(place.name).casefold() for place in places)
        names: dict[str, str] = {}
        for place in places:
            if "\ufffd" in (own := tidy(place.name)):
                self._report.note(place.where, f"{own} has a control character or a damaged one. Type it again.")
            wanted = f"{own} ({tidy(place.within)})" if place.within and shared[own.casefold()] > 1 else own
            for number in count(1):
                name = wanted if number == 1 else f"{wanted} {number}"
                land = self._found(name) or (self._found(tidy(place.full_name)) if number == 1 else None)
                # A loose match must not take the territory that another place names exactly.
                if land and (land.name.casefold() == name.casefold() or land.name.casefold() not in shared):
                    name = name if land.name.casefold() in names else land.name
                if name.casefold() not in names:
                    break
            names[name.casefold()] = name
            if shared[own.casefold()] > 1 and name != own:
                self._warn(place.where, f"Several places are called {own}, so this one is called {name}.")
        return list(names.values())

    def _ground(self, place: FilePlace) -> str | None:
        ground = self._grounds.get(key(place.ground or ""))
        if place.ground and ground not in self._tables.grounds:
            kinds = ", ".join(self._tables.grounds)
            self._warn(place.where, f"The ground “{tidy(place.ground)}” is not set, because the game has only {kinds}.")
            return None
        return ground

    def _parsed(self, form: type[Form], where: Place, **values: object) -> Form | None:
        try:
            return form.parse(values)
        except Invalid as invalid:
            for problem in invalid.problems:
                self._report.note(where, f"{problem.where.capitalize()}: {problem.what}")
            return None

    def _add_place(self, place: FilePlace, name: str) -> None:
        land, (x, y) = self._exactly.get(name.casefold()), place.point or (None, None)
        old = (land and self._state[Located].get(land.id)) or Located(0)
        # A map's ground is only a guess from its cells, so it gives way to what a moderator has set.
        ground = None if self.shapes and old.ground else self._ground(place)
        entry = self._parsed(MapPlace, place.where, name=name, x=x, y=y, ground=ground, walls=place.walls or None)
        changed = place.point not in (None, old.point) or ground not in (None, old.ground)
        changed = changed or place.walls not in (None, 0, old.walls)
        given = [place.point and f"at {x}, {y}", ground, place.walls and f"walls {place.walls}"]
        if land is None:
            self._report.additions.append(Addition("territory", name, "; ".join(map(str, filter(None, given)))))
        elif changed:
            what = "an existing territory" + (", moved" if old.point and place.point not in (None, old.point) else "")
            self._report.additions.append(Addition("place", name, "; ".join(map(str, filter(None, (what, *given))))))
        else:
            self._report.already_here += 1
        if entry and (self.shapes or changed or land is None):
            self._places.append(entry)

    def _route(self, one: str, other: str) -> Route | None:
        ends = self._exactly.get(one.casefold()), self._exactly.get(other.casefold())
        return route_between(self._state, ends[0].id, ends[1].id) if ends[0] and ends[1] else None

    def _add_route(self, one: str, other: str, days: int | None, where: Place, detail: str = "") -> None:
        if entry := self._parsed(MapRoute, where, territory=one, to=other, days=days):
            self._routes.append(entry)
            length = days_in_words(days or self._tables.route_days)
            self._report.additions.append(Addition("route", f"{one} to {other}", length + detail))

    def _add_routes(self, routes: list[FileRoute]) -> None:
        seen: dict[frozenset[int], int | None] = {}
        for route in routes:
            one, other = self._found(route.one), self._found(route.other)
            if one is None or other is None:
                missing = route.other if one else route.one
                self._report.note(route.where, f"There is no territory called {missing}. Import its place first.")
            elif one == other:
                self._report.note(route.where, "A route joins two different territories.")
            elif (ends := frozenset((one.id, other.id))) in seen:
                if route.days not in (None, seen[ends]):
                    message = "An earlier row gives this route other days. A route takes as long both ways."
                    self._report.note(route.where, message)
            else:
                seen[ends], old = route.days, self._route(one.name, other.name)
                if old and route.days in (None, old.days):
                    self._report.already_here += 1
                else:
                    was = f", in place of {days_in_words(old.days)}" if old else ""
                    self._add_route(one.name, other.name, route.days, route.where, was)

    def _add_borders(self, contents: MapContents, names: list[str]) -> None:
        from formats.geography.neighbours import links_in  # it loads shapely

        assert contents.shapes
        points = [place.point or (0, 0) for place in contents.places]
        links = links_in(contents.shapes, points, self._tables.route_days)
        new = [link for link in links if not self._route(names[link.one], names[link.other])]
        for link in new:
            across = ", across the sea or the wilds" if link.crossing else ""
            self._add_route(names[link.one], names[link.other], link.days, Place(), across)
        if crossings := [f"{names[link.one]} to {names[link.other]}" for link in new if link.crossing]:
            self._warn(
                Place(), f"So that armies can reach every territory, these routes cross a gap: {_some(crossings)}."
            )
        self._report.additions.append(
            Addition("map", "Borders and coasts", f"{len(names):,} outline{'s' * (len(names) != 1)}")
        )
        self._note_what_stays(names, {frozenset((names[link.one], names[link.other])) for link in links})

    def _note_what_stays(self, names: list[str], linked: set[frozenset[str]]) -> None:
        lands, outlined = self._state[Territory], set(names)
        if absent := [land.name for land in lands if land.name not in outlined]:
            advice = "To match one to a province, give it the province's name before you import."
            self._warn(Place(), f"These territories are not in the file, and get no borders: {_some(absent)}. {advice}")
        pairs = ([lands[end].name for end in route.ends] for route in self._state[Route])
        if odd := [" to ".join(pair) for pair in pairs if outlined >= set(pair) and frozenset(pair) not in linked]:
            self._warn(Place(), f"These routes stay, though their ends are not neighbours on this map: {_some(odd)}.")
