"""Assets follow their land or their owner, whatever moved those: a grant, a conquest, a marriage or a death."""

from msgspec import structs

from domain.core.facts import Fact, Prose, Telling, fact
from domain.core.records import Record, record
from domain.core.scene import Scene
from domain.core.state import ONLY, RULEBOOK, State
from domain.dynasty.people import Character, Dynasty, house
from domain.economy.assets import AssetFact, AssetUpdated, lowered, place_told, quantity
from domain.economy.books import Books
from domain.economy.module import EconomyRules
from domain.economy.records import Asset, Basket
from domain.economy.stocks import pay
from domain.economy.taking_on import hold_back_unasked_land, lapse_offers_of_burdened_land, must_wait
from domain.realm.inheritance import Estate
from domain.realm.territories import Territory


@fact("asset_passed")
class AssetPassed(AssetFact, frozen=True):
    what: Prose
    former: int | None

    def tell(self) -> Telling:
        former: Telling = (" from ", house(self.former)) if self.former else ()
        owner = house(self.asset.dynasty) if self.asset.dynasty else "no one"
        end = ". It lies unused until it is taken on." if self.asset.waiting else "."
        return (self.what, *place_told(self.asset.site), " passed", *former, " to ", owner, end)


@record("house_bequest")
class Bequest(Record, frozen=True):
    """What an extinct house left to another. It goes back if a ruling brings the house back. Its id is the house's."""

    heir: int
    goods: Basket
    assets: tuple[Asset, ...]


@fact("house_bequest_noted")
class BequestNoted(Fact, frozen=True):
    dynasty: int
    bequest: Bequest | None = None

    def apply(self, state: State) -> None:
        state[Bequest].write(self.dynasty, self.bequest)


def _hand_over(scene: Scene, asset: Asset, to: int | None) -> None:
    """It joins any of its kind that the new owner has in the same place."""
    books = Books(scene.state)
    kind = books.kind_of(asset)
    moved = structs.replace(asset, dynasty=to, waiting=must_wait(scene, asset, to))
    if own := books.asset_at(kind, moved.site):
        scene.record(AssetUpdated(structs.replace(asset, level=None, works=())))
        levels = [each.level for each in (own, asset) if each.level is not None]
        joined = (sum if kind.measure == "count" else max)(levels) if levels else None
        works, waiting = own.works + asset.works, own.waiting or moved.waiting
        moved = structs.replace(own, level=joined, works=works, with_land=asset.with_land, waiting=waiting)
    scene.record(AssetPassed(moved, quantity(kind, asset.ordered), asset.dynasty))


def _follow_the_land(scene: Scene, territory: int) -> None:
    """A guest's asset stays its owner's. It goes with the land only once its owner has come to hold that land."""
    state = scene.state
    holder = Books(state).house_holding(territory)
    for asset in Books(state).in_play(state[Asset].where("territory", territory)):
        if asset.with_land and asset.dynasty != holder:
            _hand_over(scene, asset, holder)
    books = Books(state)
    for asset in books.in_play(state[Asset].where("territory", territory)):
        with_land = asset.dynasty == holder and books.kind_of(asset).follows == "land"
        if asset.dynasty and with_land != asset.with_land:
            scene.record(AssetUpdated(structs.replace(asset, with_land=with_land)))


def _bequeath(scene: Scene, was: Dynasty, now: Dynasty) -> None:
    """To the house of its last head's heir. With no such house, its goods and assets lie unused."""
    state, books = scene.state, Books(scene.state)
    head = state[Character].get(was.head)
    taker = state[Character].get(Estate(scene, head, None, now).heir()) if head and not head.alive else head
    if not (taker and taker.dynasty) or books.is_extinct(taker.dynasty):
        return
    goods = {good.key: books.held(now.id, good.key) for good in books.rules.goods if good.kind != "meter"}
    assets = tuple(asset for asset in books.assets_of(now.id) if not asset.with_land)
    if assets or any(goods.values()):
        scene.record(BequestNoted(now.id, Bequest(now.id, taker.dynasty, goods, assets)))
        pay(scene, now.id, taker.dynasty, goods, f"The estate of {now.name}")
        for asset in assets:
            _hand_over(scene, asset, taker.dynasty)


def _give_back(scene: Scene, bequest: Bequest) -> None:
    """As much as the heir still has."""
    state, books = scene.state, Books(scene.state)
    goods = {key: min(amount, books.held(bequest.heir, key)) for key, amount in sorted(bequest.goods.items())}
    scene.record(BequestNoted(bequest.id))
    pay(scene, bequest.heir, bequest.id, goods, f"The estate of {state[Dynasty][bequest.id].name}, restored")
    for left in books.in_play(bequest.assets):
        kind = books.kind_of(left)
        held = Books(state).asset_at(kind, left.site._replace(dynasty=bequest.heir))
        if held and held.id == left.id:
            _hand_over(scene, held, bequest.id)
        elif held and (back := min(left.level or 0, held.level or 0)):  # it had joined the heir's own
            if kind.measure == "count":
                scene.record(AssetUpdated(lowered(held, back)))
            returned = structs.replace(left, id=state[Asset].next_id, level=back, works=())
            scene.record(AssetPassed(returned, quantity(kind, back), bequest.heir))


def _lands_that_moved(state: State) -> list[int]:
    if (RULEBOOK, ONLY) in state.journal:  # the economy may have been off while land changed hands
        return [land.id for land in state[Territory]]
    moved = {now.id for was, now in state.changed(Territory) if was and now and was.possessor != now.possessor}
    for was, now in state.changed(Character):
        if was and now and was.dynasty != now.dynasty:
            moved.update(land.id for land in state[Territory].where("possessor", now.id))
    moved.update(now.territory for _, now in state.changed(Asset) if now and now.territory and not now.with_land)
    return sorted(moved)


def settle_assets(scene: Scene) -> None:
    state = scene.state
    if not EconomyRules.of(state).economy:
        return
    for was, now in state.changed(Dynasty):
        if was and now and now.seat == "extinct" and was.seat != "extinct" and now.id not in state[Bequest]:
            _bequeath(scene, was, now)
        elif now and now.seat != "extinct" and now.id in state[Bequest]:
            _give_back(scene, state[Bequest][now.id])
    hold_back_unasked_land(scene, moved := _lands_that_moved(state))
    for territory in moved:
        _follow_the_land(scene, territory)
    lapse_offers_of_burdened_land(scene)
