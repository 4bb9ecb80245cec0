"""What a month does: goods lapse, assets yield, trades are made, upkeep is paid and building goes on."""

from collections import Counter, defaultdict
from typing import NamedTuple

from msgspec import structs

from domain.core.dice import Rolled
from domain.core.facts import Fact, Telling, fact
from domain.core.scene import Scene
from domain.dynasty.people import Dynasty, house
from domain.economy.assets import AssetUpdated, advance_works, change_level, place_told
from domain.economy.books import Books
from domain.economy.building import site_in_words
from domain.economy.module import AssetKind, Period
from domain.economy.records import Asset, Basket, Site
from domain.economy.scope import SiteScope
from domain.economy.stocks import Lot, adjust, cap_on, in_words, lose_the_excess, lots_of, pay, told
from domain.economy.trades import make_monthly_trades
from domain.formulas.values import FormulaDice

PURPOSE = "economy"


class Source(NamedTuple):
    """Something of a house's that yields or costs upkeep. An automatic one has no record."""

    kind: AssetKind
    site: Site
    asset: Asset | None = None

    @property
    def level(self) -> int:
        return (self.asset.level or 0) if self.asset else 1

    @property
    def times(self) -> int:
        return self.level if self.kind.measure == "count" else 1

    @property
    def working(self) -> bool:
        return self.asset is None or self.asset.working

    def scope(self, books: Books, **own: int) -> SiteScope:
        return SiteScope(books, self.site, level=self.level, **own)


def falls_due(every: Period, month: int) -> bool:
    return every == "month" or month == 1


def sources_of(books: Books, dynasty: int) -> list[Source]:
    """In the order of the game's file, which is the order in which upkeep is paid."""
    in_use = (asset for asset in books.assets_of(dynasty) if asset.status != "halted" and not asset.waiting)
    standing = (asset for asset in in_use if asset.level is not None)
    found = [Source(books.kind_of(asset), asset.site, asset) for asset in standing]
    for kind in (kind for kind in books.rules.assets if kind.automatic):
        places: list[int] | list[None] = [None] if kind.on == "house" else books.lands_in_use(dynasty)
        found += (Source(kind, Site(dynasty, place)) for place in places)
    return sorted(found, key=lambda source: books.rules.places_in_order[source.kind.key])


@fact("upkeep_missed")
class UpkeepMissed(Fact, frozen=True):
    dynasty: int
    called: str
    short: tuple[Lot, ...]
    territory: int | None = None
    to: int | None = None
    stops: bool = False

    def tell(self) -> Telling:
        place = place_told(Site(self.dynasty, self.territory, self.to))
        end = ". It stops working until its upkeep is paid." if self.stops else "."
        return (house(self.dynasty), " was short of ", *told(self.short), f" for {self.called}", *place, end)


def _worked_out(scene: Scene, books: Books, source: Source, part: str, **own: int) -> Basket:
    """One of a kind's lists of amounts, for each one of the asset. Any dice are recorded as one roll."""
    kind, site = source.kind, source.site
    if not (amounts := getattr(kind, part)):
        return {}
    label = f"{scene.state.year}/{books.month}/economy/{kind.key}/{'-'.join(str(id or 0) for id in site)}/{part}"
    scope, dice = source.scope(books, **own), FormulaDice(scene, label)
    worked = {key: scope.number(formula, dice) for key, formula in books.rules.keyed(amounts)}
    basket = {key: amount for key, amount in worked.items() if amount > 0 or (amount and part == "penalty")}
    if dice.dice:
        rows = tuple(f"{books.rules.name_for(key)}: {formula}" for key, formula in books.rules.keyed(amounts))
        note = f"{kind.name}{site_in_words(books, site)}, {part.replace('_', ' ')}"
        outcome = in_words(books.rules, basket)
        head = scene.state[Dynasty][site.dynasty or 0].head
        scene.record(Rolled(scene.next_roll, PURPOSE, head, tuple(dice.dice), outcome, rows, note=note))
    return basket


class _Totals:
    """A house gets one payment for each kind of asset, however many it has. That keeps months and statements short."""

    def __init__(self) -> None:
        self._by_kind: defaultdict[tuple[int, str], list[tuple[Source, Basket]]] = defaultdict(list)

    def add(self, dynasty: int, source: Source, basket: Basket, times: int = 1) -> None:
        if times and any(basket.values()):
            self._by_kind[dynasty, source.kind.key].append((source, {key: n * times for key, n in basket.items()}))

    def settle(self, scene: Scene, books: Books, wording: str, incoming: bool) -> None:
        for (dynasty, _), parts in self._by_kind.items():
            first, total = parts[0][0], Counter[str]()
            for _, basket in parts:
                total.update(basket)
            where = site_in_words(books, first.site) if len(parts) == 1 else f" in {len(parts)} places"
            reason = first.kind.name + where if first.asset is None else f"{wording} of {first.kind.name}{where}"
            pay(scene, None if incoming else dynasty, dynasty if incoming else None, total, reason)


def _how_many_are_paid(source: Source, upkeep: Basket, means: Basket) -> int:
    return min(source.times, *(means[key] // each for key, each in upkeep.items()))


def _pay_upkeep(scene: Scene, books: Books, dynasty: int, bills: list[tuple[Source, Basket]]) -> None:
    means = {key: books.held(dynasty, key) for key in {key for _, upkeep in bills for key in upkeep}}
    totals, missed = _Totals(), list[tuple[Source, int, Basket]]()
    for source, upkeep in bills:
        paid_for = _how_many_are_paid(source, upkeep, means) if upkeep else source.times
        paid = {key: each * source.times for key, each in upkeep.items()}
        if paid_for < source.times:
            missed.append(
                (source, paid_for, {key: owed - means[key] for key, owed in paid.items() if owed > means[key]})
            )
            paid = _part_payment(source, upkeep, paid_for, means)
        elif source.asset and source.asset.status == "unpaid":
            scene.record(AssetUpdated(structs.replace(source.asset, status="working")))
        totals.add(dynasty, source, paid)
        for key, amount in paid.items():
            means[key] -= amount
    totals.settle(scene, books, "Upkeep", incoming=False)
    for source, paid_for, short in missed:
        _go_unpaid(scene, books, source, paid_for, short)


def _part_payment(source: Source, upkeep: Basket, paid_for: int, means: Basket) -> Basket:
    """Nothing is paid for what stops or is lost. What stays takes all that there is."""
    if source.asset and source.kind.unpaid in ("stops", "lost"):
        return {key: each * paid_for for key, each in upkeep.items()} if source.kind.unpaid == "lost" else {}
    return {key: min(each * source.times, means[key]) for key, each in upkeep.items()}


def _go_unpaid(scene: Scene, books: Books, source: Source, paid_for: int, short: Basket) -> None:
    kind, (dynasty, territory, to), asset = source
    assert dynasty
    stops, cause = asset is not None and kind.unpaid == "stops", None
    if source.working:  # it is news once, and not in every month that it stays stopped
        cause = scene.record(UpkeepMissed(dynasty, kind.name, lots_of(books.rules, short), territory, to, stops))
    if asset and stops and asset.working:
        scene.record(AssetUpdated(structs.replace(asset, status="unpaid")), cause)
    elif asset and kind.unpaid in ("lost", "decays"):
        lost = 1 if kind.unpaid == "decays" else max(1, source.level - paid_for)
        change_level(scene, kind, source.site, -lost, "its upkeep was not paid", cause)
    penalty = _worked_out(scene, books, source, "penalty", short=sum(short.values()))
    adjust(scene, dynasty, penalty, f"{kind.name}{site_in_words(books, source.site)} went short", cause)


def run_economy(scene: Scene) -> None:
    """Every yield, upkeep and cap is worked out before anything is paid, so a house's forecast is what happens.

    A house with no head has no purse. It gains and pays nothing until its seat is filled.
    """
    books = Books(scene.state)
    houses = [each.id for each in scene.state[Dynasty] if books.head_of(each.id)]
    income, bills = _Totals(), {dynasty: list[tuple[Source, Basket]]() for dynasty in houses}
    for dynasty in houses:
        for source in (each for each in sources_of(books, dynasty) if falls_due(each.kind.every, books.month)):
            if source.working:
                income.add(dynasty, source, _worked_out(scene, books, source, "yields"), source.times)
                if (host := books.house_holding(source.site.to)) and books.head_of(host):
                    income.add(host, source, _worked_out(scene, books, source, "yields_there"), source.times)
            bills[dynasty].append((source, _worked_out(scene, books, source, "upkeep")))
    capped = [good for good in books.rules.goods if good.cap is not None]
    caps = [(dynasty, good, cap_on(books, dynasty, good)) for dynasty in houses for good in capped]

    lapsing = [good.key for good in books.rules.goods if good.kind == "lapses" and falls_due(good.every, books.month)]
    for dynasty in houses:
        pay(scene, dynasty, None, {key: books.held(dynasty, key) for key in lapsing}, "Lapsed unused")
    income.settle(scene, books, "Yield", incoming=True)
    make_monthly_trades(scene)
    for dynasty in houses:
        _pay_upkeep(scene, books, dynasty, bills[dynasty])
    for dynasty, good, cap in caps:
        lose_the_excess(scene, dynasty, good, cap)
    advance_works(scene)
