"""Nobody can be made to pay upkeep. Assets and land that come to a house unasked wait until it takes them on."""

from msgspec import structs

from domain.core.actions import Action, action, action_of
from domain.core.actors import Actor
from domain.core.facts import Fact, Prose, Telling, fact
from domain.core.fields import TerritoryId
from domain.core.limits import yearly
from domain.core.refusals import require
from domain.core.rules import Rules
from domain.core.scene import Scene
from domain.core.state import State
from domain.core.years import PassesTime
from domain.dynasty.consent import HeldAction, OfferEnded
from domain.dynasty.control import Party, player_for
from domain.dynasty.people import Character, house
from domain.economy.assets import AssetFact, quantity
from domain.economy.books import Books
from domain.economy.building import OnOwnAsset
from domain.economy.module import AssetKind, EconomyRules
from domain.economy.naming import has_any, require_steward
from domain.economy.records import Asset, WaitingLand
from domain.formulas.inputs import inputs_of
from domain.formulas.rules import FormulaRules
from domain.realm.conquest import Cede
from domain.realm.grants import GrantLand
from domain.realm.tenure import GrantEnded
from domain.realm.territories import CONQUEST, Territory, TerritoryPassed, land


def _is_a_meter(rules: EconomyRules, name: str) -> bool:
    good = rules.good_named(name)
    return good is not None and good.kind == "meter"


def _is_a_burden(rules: EconomyRules, kind: AssetKind) -> bool:
    """It costs upkeep, hinders a roll, or raises a meter such as unrest."""
    raises_a_meter = any(_is_a_meter(rules, name) for name in kind.yields)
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
    won = scene.state[Territory].get(territory)
    if not (won and won.possessor and player_for(scene.state, Party(won.possessor, "estate")) == player):
        return False
    moves: list[TerritoryPassed | GrantEnded] = [*scene.recorded(TerritoryPassed).values()]
    moves += scene.recorded(GrantEnded).values()
    return any(move.territory == territory and move.how == CONQUEST for move in moves)


def _came_unasked(scene: Scene, territory: int | None, former: int | None, to: int | None, waited: bool) -> bool:
    if not (player := _payer(scene.state, to)):
        return False
    if player == _payer(scene.state, former):
        return waited
    return not (_had_a_say(scene, player) or _conquered(scene, territory, player))


def must_wait(scene: Scene, asset: Asset, to: int | None) -> bool:
    """Whether an asset that passes to this house must wait to be taken on."""
    books = Books(scene.state)
    burden = _is_a_burden(books.rules, books.kind_of(asset))
    return burden and _came_unasked(scene, asset.territory, asset.dynasty, to, asset.waiting)


def burdens_of_land(rules: EconomyRules) -> list[AssetKind]:
    """The kinds that cost a house more with each territory: by standing in every one, or by counting them."""
    assert isinstance(rules, FormulaRules)
    formulas = rules

    def grows_with_land(kind: AssetKind) -> bool:
        if kind.automatic and kind.on == "territory":
            return True
        meters = (each for name, each in kind.yields.items() if _is_a_meter(rules, name))
        harms = (*kind.upkeep.values(), *kind.penalty.values(), *meters)
        return any("territories" in inputs_of(each, formulas).names for each in harms)

    return [kind for kind in rules.assets if _is_a_burden(rules, kind) and grows_with_land(kind)]


@fact("land_waits")
class LandWaits(Fact, frozen=True):
    """With no house, the land no longer waits."""

    territory: int
    dynasty: int | None = None

    def apply(self, state: State) -> None:
        state[WaitingLand].write(self.territory, WaitingLand(self.territory, self.dynasty) if self.dynasty else None)


def _former_houses(state: State, territories: list[int]) -> dict[int, int | None]:
    """The house that held each territory before this action."""
    lands = {now.id: was for was, now in state.changed(Territory) if now}
    people = {was.id: was for was, _ in state.changed(Character) if was}

    def former(id: int) -> int | None:
        was = lands.get(id, state[Territory][id])
        lord = people.get(was.possessor) or state[Character].get(was.possessor) if was and was.possessor else None
        return lord.dynasty if lord else None

    return {id: former(id) for id in territories}


def hold_back_unasked_land(scene: Scene, territories: list[int]) -> None:
    """For the territories that may have changed hands in this action."""
    if not territories:
        return
    state, books = scene.state, Books(scene.state)
    burdens = burdens_of_land(books.rules)
    for id, former in _former_houses(state, territories).items():
        waited_for = record.dynasty if (record := state[WaitingLand].get(id)) else None
        holder, waited = books.house_holding(id), waited_for is not None and waited_for == former
        waits_for = holder if burdens and _came_unasked(scene, id, former, holder, waited) else None
        if waits_for != waited_for:
            scene.record(LandWaits(id, waits_for))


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
class TakeOnAsset(OnOwnAsset):
    """Put to work an asset that came to your house unasked. You then get its yield and pay its upkeep.

    An asset waits for this if it has upkeep, yields a meter or takes from a roll, and came without your agreement. That
    happens when a vassal renounces land, when another player's character in your house conquers some, or when you
    inherit from another player's house. Any of the same kind that you had there waits with it.
    """

    LIMITS = (yearly(1_000, "assets taken on", "take_on_asset"),)
    SLASH_COMMAND = "take-on-asset"
    MISSING = ("not_waiting", "that is waiting to be taken on")
    PHRASE = "Take on {asset}[ in {territory}][ for {dynasty}][, leading to {to}]"

    def fits(self, asset: Asset) -> bool:
        return asset.waiting

    def decide(self, scene: Scene) -> None:
        kind, asset = self.found(scene.state, self.acting(scene.actor))
        scene.record(AssetTakenOn(structs.replace(asset, waiting=False), quantity(kind, asset.ordered)))


@fact("land_taken_on")
class LandTakenOn(Fact, frozen=True):
    territory: int
    dynasty: int

    def apply(self, state: State) -> None:
        state[WaitingLand].remove(self.territory)

    def tell(self) -> Telling:
        return (house(self.dynasty), " took on ", land(self.territory), ", with its yield and its upkeep.")


@action("take_on_land", "player", label="Take on land")
class TakeOnLand(Action):
    """Put to work a territory that came to your house unasked. You then get its yield and pay its upkeep.

    Land that has upkeep waits for this, but still pays its tax in the meantime.
    """

    LIMITS = (yearly(1_000, "territories taken on", "take_on_land"),)
    SLASH_COMMAND = "take-on-land"
    PHRASE = "Take on {territory}"

    territory: TerritoryId

    @classmethod
    def offered(cls, rules: Rules) -> bool:
        return isinstance(rules, EconomyRules) and has_any(cls, rules, "assets") and bool(burdens_of_land(rules))

    def check(self, state: State, actor: Actor) -> None:
        message = f"{state[Territory][self.territory].name} is not waiting to be taken on."
        require(Books(state).land_waits(self.territory), "not_waiting", message, "territory")
        require_steward(state, actor, state[WaitingLand][self.territory].dynasty, "territory")

    def decide(self, scene: Scene) -> None:
        scene.record(LandTakenOn(self.territory, scene.state[WaitingLand][self.territory].dynasty))
