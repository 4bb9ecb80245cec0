"""The life of an asset: where it may stand, what it costs, and how it is raised, lowered and finished."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal

from msgspec import structs

from domain.core.facts import Fact, Prose, Telling, fact
from domain.core.refusals import Refused, require
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.people import house
from domain.economy.books import Books
from domain.economy.module import MONEY, AssetKind, EconomyRules, Needs
from domain.economy.records import MAX_ASSETS_IN_A_TERRITORY, MAX_ASSETS_OF_A_HOUSE, Asset, Basket, Site, Work
from domain.economy.scope import SiteScope
from domain.economy.stocks import adjust
from domain.realm.territories import land

MAX_MONTHS_TO_BUILD = 1_200
MAX_WORKS = 60


def place_told(site: Site) -> Telling:
    if site.territory and site.to:
        return (" from ", land(site.territory), " to ", land(site.to))
    return (" in ", land(site.territory)) if site.territory else ()


def quantity(kind: AssetKind, number: int) -> str:
    """Such as “Castle, level 3”. A count follows the name, because we cannot know the plural of a game's name."""
    if kind.measure == "level":
        return f"{kind.name}, level {number}"
    return kind.name if number == 1 else f"{kind.name} × {number:,}"


def ordered(kind: AssetKind, asset: Asset, number: int) -> str:
    """What an order for so many more is called."""
    return quantity(kind, number if kind.measure == "count" else asset.ordered + number)


class AssetFact(Fact, frozen=True):
    """It has the whole record as it now is. One with nothing standing and nothing being built is removed."""

    asset: Asset

    def apply(self, state: State) -> None:
        if self.asset.level is None and not self.asset.works:
            state[Asset].remove(self.asset.id)
        else:
            state[Asset].put(self.asset)

    def _said(self, verb: str, what: str, end: str = ".") -> Telling:
        if self.asset.dynasty is None:
            return (f"Nobody {verb} {what}", *place_told(self.asset.site), end)
        return (house(self.asset.dynasty), f" {verb} {what}", *place_told(self.asset.site), end)


@fact("asset_updated")
class AssetUpdated(AssetFact, frozen=True):
    """A change that is no news, or that another line tells."""


@fact("building_begun")
class BuildingBegun(AssetFact, frozen=True):
    what: Prose
    takes: Prose

    def tell(self) -> Telling:
        return self._said("began to build", self.what, f". It will take {self.takes}.")


@fact("building_finished")
class BuildingFinished(AssetFact, frozen=True):
    what: Prose

    def tell(self) -> Telling:
        return self._said("completed", self.what)


How = Literal["gained", "lost", "gave up", "now has", "no longer has"]


@fact("asset_changed")
class AssetChanged(AssetFact, frozen=True):
    what: Prose
    how: How
    why: Prose = ""

    def tell(self) -> Telling:
        return self._said(self.how, self.what, f": {self.why}" if self.why else ".")


def asset_or_new(books: Books, state: State, kind: AssetKind, site: Site) -> Asset:
    own_land = site.territory is not None and books.house_holding(site.territory) == site.dynasty
    with_land = own_land and kind.follows == "land"
    return books.asset_at(kind, site) or Asset(state[Asset].next_id, kind.key, *site, with_land=with_land)


def require_fitting_site(kind: AssetKind, site: Site) -> None:
    require(not kind.automatic, "automatic", f"{kind.name} comes by itself, and cannot be built or removed.", "asset")
    if kind.on == "house":
        require(
            not site.territory, "wrong_place", f"{kind.name} stands in no territory. Leave that empty.", "territory"
        )
    else:
        require(site.territory, "wrong_place", f"Say which territory {kind.name} is in.", "territory")
    if kind.on == "route":
        message = f"{kind.name} joins two different territories. Say which territory it leads to."
        require(site.to not in (None, site.territory), "wrong_place", message, "to")
    else:
        require(not site.to, "wrong_place", f"{kind.name} is not a route. Leave this empty.", "to")


def unmet(scope: SiteScope, needs: Needs) -> list[str]:
    return sorted(words for words, formula in needs.items() if not scope.number(formula))


def crowding(books: Books, site: Site) -> Iterator[Refused]:
    """What stops one more record here. These limits keep the work of a month bounded."""
    if len(books.assets_of(site.dynasty)) >= MAX_ASSETS_OF_A_HOUSE:
        message = f"Nobody may have more than {MAX_ASSETS_OF_A_HOUSE} separate assets. Give one up first."
        yield Refused("limit", message, "asset")
    if len(books.assets_in(site.territory)) >= MAX_ASSETS_IN_A_TERRITORY:
        message = f"A territory has room for {MAX_ASSETS_IN_A_TERRITORY} separate assets. Give one up first."
        yield Refused("limit", message, "territory")


def room_for(books: Books, kind: AssetKind, site: Site) -> int:
    """How many more may be ordered. What follows the land has one limit for all, since one house may get it all."""
    shared = kind.follows == "land" and kind.measure == "count" and site.territory
    among = books.assets_in(site.territory) if shared else books.assets_of(site.dynasty)
    return kind.highest - sum(each.ordered for each in among if each.kind == kind.key and each.site[1:] == site[1:])


def obstacles(books: Books, kind: AssetKind, site: Site, number: int = 1) -> Iterator[Refused]:
    """Why the house may not have so many more here, whatever it can pay."""
    present = books.asset_at(kind, site)
    level = (present.ordered if present else 0) + number
    if number > room_for(books, kind, site):
        most = f"level {kind.highest}" if kind.measure == "level" else f"{kind.highest:,}"
        yield Refused(
            "most", f"{kind.name} is limited to {most} {kind.counted}, counting what is being built.", "asset"
        )
    elif needed := unmet(SiteScope(books, site, level=level, number=number), kind.needs):
        yield Refused("needs", f"{kind.name} needs {', and '.join(needed)}.", "asset")
    if present is None:
        yield from crowding(books, site)


def price_of(books: Books, kind: AssetKind, site: Site, number: int) -> tuple[Basket, int]:
    """The cost of so many more, or so many more levels, and the months that they take."""
    present = books.asset_at(kind, site)
    was = present.ordered if present else 0
    level, cost = min(was + number, kind.highest), Counter[str]()
    if kind.measure == "count":
        cost.update(SiteScope(books, site, level=level, number=number).basket(kind.cost, times=number))
    for each in range(was + 1, level + 1) if kind.measure == "level" else ():
        cost.update(SiteScope(books, site, level=each, number=number).basket(kind.cost))
    months = SiteScope(books, site, level=level, number=number, cost=cost[MONEY]).number(kind.months)
    in_order = sorted(cost.items(), key=lambda pair: books.rules.places_in_order[pair[0]])
    return dict(in_order), max(0, min(months, MAX_MONTHS_TO_BUILD))


def lowered(asset: Asset, by: int) -> Asset:
    left = (asset.level or 0) - by
    return structs.replace(asset, level=left) if left > 0 else structs.replace(asset, level=None, status="working")


def change_level(scene: Scene, kind: AssetKind, site: Site, by: int, why: str = "", cause: int | None = None) -> None:
    """Give or take without payment, within the kind's limit. With 0, a kind that has levels is founded at level 0."""
    books = Books(scene.state)
    asset = asset_or_new(books, scene.state, kind, site)
    if by < 0 and asset.level is not None:
        after = lowered(asset, -by)
        if kind.measure == "level" and after.level:
            scene.record(AssetChanged(after, quantity(kind, after.level), "now has", why), cause)
        else:
            lost = quantity(kind, asset.level - (after.level or 0))
            scene.record(AssetChanged(after, lost, "lost", why), cause)
    elif by >= 0 and (asset.id in scene.state[Asset] or not any(crowding(books, site))):
        more = max(0, min(by, room_for(books, kind, site)))
        if more or (asset.level is None and kind.measure == "level"):
            after = structs.replace(asset, level=(asset.level or 0) + more)
            what = quantity(kind, more if kind.measure == "count" else after.level or 0)
            _follow_up(scene, kind, after, more, scene.record(AssetChanged(after, what, "gained", why), cause))


def begin(scene: Scene, kind: AssetKind, asset: Asset, work: Work, cause: int | None = None) -> None:
    what, takes = ordered(kind, asset, work.levels), EconomyRules.of(scene.state).duration(work.months_left)
    scene.record(BuildingBegun(structs.replace(asset, works=(*asset.works, work)), what, takes), cause)


def finish(scene: Scene, kind: AssetKind, asset: Asset, levels: int, cause: int | None = None) -> None:
    asset = structs.replace(asset, level=(asset.level or 0) + levels)
    what = quantity(kind, levels if kind.measure == "count" else asset.level or 0)
    _follow_up(scene, kind, asset, levels, scene.record(BuildingFinished(asset, what), cause))


def _follow_up(scene: Scene, kind: AssetKind, asset: Asset, levels: int, cause: int) -> None:
    """What a new asset is built over, and what comes with it. The game's file cannot make this loop."""
    books, site = Books(scene.state), asset.site
    brought = SiteScope(books, site, level=asset.level or 0).basket(kind.brings, times=levels)
    if levels and (older := books.rules.asset_named(kind.replaces)):
        change_level(scene, older, site, -levels, f"replaced by {kind.name}", cause)
    for key, amount in brought.items() if site.dynasty else ():
        if other := books.rules.assets_by_name.get(key):
            where = Site(site.dynasty) if other.on == "house" else site
            change_level(scene, other, where, amount, f"it came with {kind.name}", cause)
        else:
            adjust(scene, site.dynasty or 0, {key: amount}, f"Came with {kind.name}", cause)


def advance_works(scene: Scene) -> None:
    """A month's building, whoever now owns it."""
    assets, books = scene.state[Asset], Books(scene.state)
    for id in [asset.id for asset in books.in_play(each for each in assets if each.works)]:
        asset = assets[id]
        left = tuple(Work(work.levels, work.months_left - 1) for work in asset.works if work.months_left > 1)
        if done := sum(work.levels for work in asset.works if work.months_left == 1):
            finish(scene, books.kind_of(asset), structs.replace(asset, works=left), done)
        else:
            scene.record(AssetUpdated(structs.replace(asset, works=left)))
