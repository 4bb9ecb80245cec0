"""Building an asset, giving one up, and a moderator's ruling on one."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from msgspec import structs
from pydantic import Field

from domain.core.actions import Action, Ruling, action
from domain.core.actors import Actor
from domain.core.facts import Fact, Telling, fact
from domain.core.fields import DynastyId, TerritoryId
from domain.core.limits import yearly
from domain.core.refusals import Forbidden, Refused, require
from domain.core.rules import Rules
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.consent import HeldAction, NeedsConsent, Particulars
from domain.dynasty.control import Party
from domain.dynasty.people import house
from domain.economy.assets import (
    MAX_WORKS,
    AssetChanged,
    asset_or_new,
    begin,
    crowding,
    finish,
    lowered,
    obstacles,
    ordered,
    place_told,
    price_of,
    quantity,
    require_fitting_site,
    room_for,
)
from domain.economy.books import Books
from domain.economy.module import MAX_COUNT, MAX_LEVEL, AssetKind
from domain.economy.naming import (
    AssetName,
    asset_called,
    assets_directed,
    has_any,
    house_acting,
    require_not_extinct,
    require_steward,
    steward_of,
)
from domain.economy.records import Asset, BuildingOrders, Site, Work
from domain.economy.scope import SiteScope
from domain.economy.stocks import pay, require_means
from domain.realm.territories import Territory

Number = Annotated[int, Field(ge=1, le=MAX_COUNT)]


@fact("building_orders_counted")
class BuildingOrdersCounted(Fact, frozen=True):
    orders: BuildingOrders

    def apply(self, state: State) -> None:
        state[BuildingOrders].put(self.orders)


def ordered_this_month(books: Books, dynasty: int | None) -> dict[str, int]:
    orders = books.records.get(BuildingOrders, dynasty)
    return orders.counts if orders and (orders.year, orders.month) == (books.records.year, books.month) else {}


def hindrances(books: Books, kind: AssetKind, site: Site, number: int = 1) -> Iterator[Refused]:
    """Every reason why `build` would be refused, apart from who asks. Pages show these beside each asset."""
    yield from obstacles(books, kind, site, number)
    if number > room_for(books, kind, site):
        return  # what cannot be built has no price
    for end in filter(None, (books.records.get(Territory, id) for id in site[1:])):
        if not end.holder:
            yield Refused("unheld", f"Nobody holds {end.name}, so nothing can be built there.", "territory")
    if (present := books.asset_at(kind, site)) and len(present.works) >= MAX_WORKS:
        yield Refused("limit", f"{MAX_WORKS} orders for {kind.name} are being built here. Wait for one.", "asset")
    if present and present.waiting:
        yield Refused("waiting", f"{kind.name} is waiting to be taken on here. Take it on, or give it up.", "asset")
    if kind.per_month is not None:
        most, so_far = SiteScope(books, site).number(kind.per_month), ordered_this_month(books, site.dynasty)
        if (left := max(0, most - so_far.get(kind.key, 0))) < number:
            limit = f"{max(0, most):,} a {books.rules.period()}"
            message = f"{kind.name} is limited to {limit}, and {left:,} more may be ordered now."
            yield Refused("per_month", message, "number")
    try:
        require_means(books, site.dynasty or 0, price_of(books, kind, site, number)[0], "asset")
    except Refused as refusal:
        yield refusal


def site_in_words(books: Books, site: Site) -> str:
    ends = [land.name for id in site[1:] if (land := books.records.get(Territory, id))]
    return f" from {ends[0]} to {ends[1]}" if site.to else f" in {ends[0]}" if ends else ""


class OnAsset(Action):
    asset: AssetName
    """Its name, as the Economy page lists it."""
    territory: TerritoryId | None = None
    """Leave it empty for something that stands in no territory, such as a fleet."""
    dynasty: DynastyId | None = None
    """Whose it is. Leave it empty for your own house."""
    to: TerritoryId | None = None
    """For a route: its other end."""

    @classmethod
    def offered(cls, rules: Rules) -> bool:
        return has_any(cls, rules, "assets")

    def meant(self, books: Books, state: State, actor: Actor) -> tuple[AssetKind, Site]:
        kind = asset_called(books.rules, self.asset)
        require_fitting_site(kind, Site(None, self.territory, self.to))
        return kind, Site(house_acting(state, actor, self.dynasty, self.territory), self.territory, self.to)


@action("build", "player")
class Build(OnAsset, NeedsConsent):
    """Build an asset, or raise its level. You pay now, and own it. On another player's land this is an offer.

    Your head's purse pays. A finished building first yields in the following month. Most assets go with the land when
    it changes hands, but goods and a guest's buildings do not.

    In each month, goods that spoil are lost first. Then assets yield, trades are made, upkeep is paid, and anything
    over your storage limit is lost. Armies are paid last. An asset whose upkeep you cannot pay may stop, shrink or be
    lost, as the Economy page says. In a game without months, each turn counts as one month. Every house's stocks,
    income and upkeep are public.

    A route that ends in another player's land is an offer too. For an offer, you pay when it is accepted, and it lapses
    if the price or the land's holder changes.
    """

    LIMITS = (yearly(1_000, "orders to build", "build"),)
    SLASH_COMMAND = "build"
    LABELS = {"number": "How many, or how many levels"}
    EASIEST_BY_DEFAULT = ("number",)
    PHRASE = "Build[ {number} ×] {asset}[ in {territory}][ for {dynasty}][, leading to {to}]"

    number: Number = 1
    """How many to build, or how many levels to add."""

    def check(self, state: State, actor: Actor) -> None:
        books = Books(state)
        kind, site = self.meant(books, state, actor)
        require_steward(state, actor, site.dynasty or 0)
        if not (kind.players_build or actor.moderates):
            raise Forbidden("role", f"Players cannot build {kind.name}. A moderator or a table can give it.", "asset")
        for refusal in hindrances(books, kind, site, self.number):
            raise refusal

    def maker(self, state: State, actor: Actor) -> Party:
        return steward_of(state, house_acting(state, actor, self.dynasty, self.territory))

    def consents(self, state: State, actor: Actor) -> Iterator[Party]:
        holders = (state[Territory][id].holder for id in (self.territory, self.to) if id)
        return (Party(holder, "estate") for holder in holders if holder)

    def held(self, state: State, actor: Actor) -> HeldAction:
        """The offer names the house outright, and the asset as the game spells it."""
        kind, site = self.meant(Books(state), state, actor)
        return NeedsConsent.held(self.model_copy(update={"asset": kind.name, "dynasty": site.dynasty}), state, actor)

    def particulars(self, state: State) -> Particulars:
        books, site = Books(state), Site(self.dynasty, self.territory, self.to)
        kind = asset_called(books.rules, self.asset)
        cost = {f"cost in {key}": amount for key, amount in price_of(books, kind, site, self.number)[0].items()}
        with_land = kind.follows == "land" and books.house_holding(self.territory) == self.dynasty
        return cost | {"levels": int(kind.measure == "level")} | ({"with land": 1} if with_land else {})

    def in_words(self, maker: Party, particulars: Particulars) -> Telling:
        unit = f"{self.number} level{'s' * (self.number > 1)} of" if particulars["levels"] else f"{self.number:,} ×"
        what = self.asset if unit == "1 ×" else f"{unit} {self.asset}"
        builder, place = house(self.dynasty or 0), place_told(Site(None, self.territory, self.to))
        kept = "until the land passes to others" if "with land" in particulars else "whoever holds the land"
        terms = f" would pay for it and its upkeep, take its yield, and own it {kept}."
        return (builder, f" asks to build {what}", *place, ". ", builder, terms)

    def carry_out(self, scene: Scene, actor: Actor) -> None:
        state, books = scene.state, Books(scene.state)
        kind, site = self.meant(books, state, actor)
        (cost, months), asset = price_of(books, kind, site, self.number), asset_or_new(books, state, kind, site)
        if kind.per_month is not None:
            counts = ordered_this_month(books, site.dynasty)
            counts = counts | {kind.key: counts.get(kind.key, 0) + self.number}
            scene.record(BuildingOrdersCounted(BuildingOrders(site.dynasty or 0, state.year, books.month, counts)))
        pay(
            scene, site.dynasty, None, cost, f"Building {ordered(kind, asset, self.number)}{site_in_words(books, site)}"
        )
        if months:
            begin(scene, kind, asset, Work(self.number, months))
        else:
            finish(scene, kind, asset, self.number)


class OnOwnAsset(OnAsset):
    """An action on an asset that a house already has."""

    # The code of the refusal if there is no such asset, and how its message ends.
    MISSING: ClassVar[tuple[str, str]]

    def fits(self, asset: Asset) -> bool:
        return True

    def _missing(self, what: str, field: str | None = "asset") -> Refused:
        code, purpose = self.MISSING
        return Refused(code, f"You have no {what} {purpose}.", field)

    def found(self, state: State, actor: Actor) -> tuple[AssetKind, Asset]:
        books = Books(state)
        kind, site = self.meant(books, state, actor)
        require_steward(state, actor, site.dynasty or 0)
        if (asset := books.asset_at(kind, site)) and self.fits(asset):
            return kind, asset
        raise self._missing(kind.name + site_in_words(books, site))

    def check(self, state: State, actor: Actor) -> None:
        """It reads one field after another, so that a page learns of a refusal without trying every site."""
        if not (own := list(filter(self.fits, assets_directed(state, actor, self.dynasty)))):
            raise self._missing("asset", None)
        kind = asset_called((books := Books(state)).rules, self.asset)
        if not any(asset.kind == kind.key and self.territory in (None, asset.territory) for asset in own):
            raise self._missing(kind.name + site_in_words(books, Site(None, self.territory)))
        self.found(state, actor)


@action("give_up_asset", "player", label="Give up an asset")
class GiveUpAsset(OnOwnAsset):
    """Pull down or disband an asset, so that it costs no more upkeep. Nothing is paid back."""

    ASKS_FIRST = True
    LIMITS = (yearly(1_000, "assets given up", "give_up_asset"),)
    SLASH_COMMAND = "give-up-asset"
    MISSING = ("no_asset", "to give up")
    LABELS = {"number": "How many, or how many levels"}
    PHRASE = "Give up[ {number} ×] {asset}[ in {territory}][ of {dynasty}][, leading to {to}]"

    number: Number | None = None
    """Leave it empty to give up all of it, with whatever is still being built."""

    def check(self, state: State, actor: Actor) -> None:
        super().check(state, actor)
        if self.number:
            kind, asset = self.found(state, actor)
            message = f"Only {asset.level or 0:,} stand there. Give that number or a lower one."
            require(self.number <= (asset.level or 0), "too_few", message, "number")
            # Otherwise a cheap order for level 1 could end as a dear level, or the other way round.
            message = "A further level is being built. Wait for it, or give up the whole."
            require(not (kind.measure == "level" and asset.works), "being_built", message, "number")

    def question(self, state: State) -> str:
        return f"{self.asset} will be gone for good, and nothing will be paid back."

    def decide(self, scene: Scene) -> None:
        kind, asset = self.found(scene.state, self.acting(scene.actor))
        after = lowered(asset, self.number) if self.number else structs.replace(asset, level=None, works=())
        if kind.measure == "level" and after.level:
            scene.record(AssetChanged(after, quantity(kind, after.level), "now has"))
        else:
            scene.record(AssetChanged(after, quantity(kind, asset.ordered - after.ordered), "gave up"))


def ruled(kind: AssetKind, asset: Asset, why: str) -> AssetChanged:
    """The fact for an asset that a moderator has set."""
    if asset.level is None:
        return AssetChanged(asset, kind.name, "no longer has", why)
    return AssetChanged(asset, quantity(kind, asset.level) + " (halted)" * (asset.status == "halted"), "now has", why)


def require_level(books: Books, kind: AssetKind, site: Site, level: int, field: str = "level") -> None:
    """Moderators are held to the limits that bound a month's work, and not to the kind's own."""
    highest = MAX_LEVEL if kind.measure == "level" else MAX_COUNT
    require(level <= highest, "most", f"{kind.name} cannot be above {highest:,}.", field)
    for refusal in () if books.asset_at(kind, site) else crowding(books, site):
        raise refusal


@action("set_asset", "moderator", label="Set an asset")
class SetAsset(OnAsset, Ruling):
    """Give a house an asset, or change or remove one, without payment and whatever it needs."""

    LABELS = {"level": "Count or level"}

    dynasty: DynastyId | None = None
    """Whose it is. Leave it empty for the house that holds the territory."""
    level: Annotated[int, Field(ge=0, le=MAX_COUNT)] = 1
    """Its level, or how many there are."""
    halted: bool = False
    """It yields, adds and costs nothing until you set it again, as when it is sacked or contested."""
    remove: bool = False
    """Remove it, with whatever is still being built."""

    def _set(self, state: State, actor: Actor) -> tuple[AssetKind, Asset]:
        books = Books(state)
        kind, site = self.meant(books, state, actor)
        asset = asset_or_new(books, state, kind, site)
        if self.remove:
            return kind, structs.replace(asset, level=None, works=())
        level = self.level or (0 if kind.measure == "level" else None)
        return kind, structs.replace(asset, level=level, status="halted" if self.halted else "working", waiting=False)

    def check(self, state: State, actor: Actor) -> None:
        kind, asset = self._set(state, actor)
        was = state[Asset].get(asset.id)
        message = "The asset is like that already, so nothing would change."
        require(asset != was and (was or asset.level is not None), "no_change", message)
        if asset.level is not None:
            require_not_extinct(state, asset.dynasty or 0, "dynasty")
            require_level(Books(state), kind, asset.site, asset.level)

    def decide(self, scene: Scene) -> None:
        scene.record(ruled(*self._set(scene.state, scene.actor), self.reason))
