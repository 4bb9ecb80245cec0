"""Nobody can be made to pay upkeep. An asset that comes to a house unasked waits until the house takes it on."""

from msgspec import structs

from domain.core.actions import action, action_of
from domain.core.actors import Actor
from domain.core.facts import Prose, Telling, fact
from domain.core.limits import yearly
from domain.core.refusals import Refused
from domain.core.scene import Scene
from domain.core.state import State
from domain.core.years import PassesTime
from domain.dynasty.consent import HeldAction, OfferEnded
from domain.dynasty.control import Party, player_for
from domain.economy.assets import AssetFact, quantity
from domain.economy.books import Books
from domain.economy.building import OnAsset, site_in_words
from domain.economy.module import AssetKind, EconomyRules
from domain.economy.naming import require_steward
from domain.economy.records import Asset
from domain.realm.conquest import Cede
from domain.realm.grants import GrantLand
from domain.realm.tenure import GrantEnded
from domain.realm.territories import CONQUEST, Territory, TerritoryPassed


def _is_a_burden(rules: EconomyRules, kind: AssetKind) -> bool:
    """It costs upkeep, hinders a roll, or raises a meter such as unrest."""
    yielded = (rules.goods_by_name.get(key) for key, _ in rules.keyed(kind.yields))
    raises_a_meter = any(good and good.kind == "meter" for good in yielded)
    return bool(kind.upkeep) or raises_a_meter or any(each < 0 for each in kind.additions.values())


def _payer(state: State, dynasty: int | None) -> int | None:
    """The player who directs a house's assets."""
    head = Books(state).head_of(dynasty)
    return player_for(state, Party(head.id, "estate") if head else Party(dynasty, "house")) if dynasty else None


def _had_a_say(scene: Scene, player: int) -> bool:
    """They took this action or agreed to it, or a moderator decided it. Moving time on decides nothing."""
    past = scene.state.current
    if past.secret or past.order is None:  # the public audit does not know who took it
        return False
    actor = scene.actor
    if actor.moderates:
        taken = action_of(past.order)
        if isinstance(taken, PassesTime):
            return False
        actor = taken.acting(actor)
    accepted = (ended.offer for ended in scene.recorded(OfferEnded).values() if ended.how == "accepted")
    parties = (party for offer in accepted for party in (offer.made_by, *offer.parties))
    return actor.moderates or player in (actor.member, *(player_for(scene.state, party) for party in parties))


def _conquered(scene: Scene, territory: int | None, player: int) -> bool:
    land = scene.state[Territory].get(territory)
    if not (land and land.possessor and player_for(scene.state, Party(land.possessor, "estate")) == player):
        return False
    moves: list[TerritoryPassed | GrantEnded] = [*scene.recorded(TerritoryPassed).values()]
    moves += scene.recorded(GrantEnded).values()
    return any(move.territory == territory and move.how == CONQUEST for move in moves)


def must_wait(scene: Scene, asset: Asset, to: int | None) -> bool:
    """Whether an asset that passes to this house must wait to be taken on."""
    books = Books(scene.state)
    if not ((player := _payer(scene.state, to)) and _is_a_burden(books.rules, books.kind_of(asset))):
        return False
    if player == _payer(scene.state, asset.dynasty):
        return asset.waiting
    return not (_had_a_say(scene, player) or _conquered(scene, asset.territory, player))


def lapse_offers_of_burdened_land(scene: Scene) -> None:
    """Otherwise its holder could add to its upkeep after the other side had read the offer."""
    books = Books(scene.state)
    grown = (now for was, now in scene.state.changed(Asset) if now and now.ordered > (was.ordered if was else 0))
    burdens = (
        each for each in books.in_play(grown) if each.with_land and _is_a_burden(books.rules, books.kind_of(each))
    )
    lands = {asset.territory for asset in burdens}
    for offer in list(scene.state[HeldAction]) if lands else ():
        if offer.action in (Cede.NAME, GrantLand.NAME) and offer.input["territory"] in lands:
            scene.record(offer.closed("lapsed"))


@fact("asset_taken_on")
class AssetTakenOn(AssetFact, frozen=True):
    what: Prose

    def tell(self) -> Telling:
        return self._said("took on", self.what)


@action("take_on_asset", "player", label="Take on an asset")
class TakeOnAsset(OnAsset):
    """Put to work an asset that came to your house unasked. You then get its yield and pay its upkeep.

    An asset waits for this if it has upkeep, yields a meter or takes from a roll, and came without your agreement. That
    happens when a vassal renounces land, when another player's character in your house conquers some, or when you
    inherit from another player's house. Any of the same kind that you had there waits with it.
    """

    LIMITS = (yearly(1_000, "assets taken on", "take_on_asset"),)
    SLASH_COMMAND = "take-on-asset"

    def _found(self, state: State, actor: Actor) -> tuple[AssetKind, Asset]:
        books = Books(state)
        kind, site = self.meant(books, state, actor)
        require_steward(state, actor, site.dynasty or 0)
        if (asset := books.asset_at(kind, site)) and asset.waiting:
            return kind, asset
        message = f"No {kind.name} of yours{site_in_words(books, site)} is waiting to be taken on."
        raise Refused("not_waiting", message, "asset")

    def check(self, state: State, actor: Actor) -> None:
        self._found(state, actor)

    def decide(self, scene: Scene) -> None:
        kind, asset = self._found(scene.state, self.acting(scene.actor))
        scene.record(AssetTakenOn(structs.replace(asset, waiting=False), quantity(kind, asset.ordered)))
