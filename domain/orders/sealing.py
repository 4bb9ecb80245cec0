"""Sealing, changing and withdrawing orders. The public sees only an order's number, and when it is due."""

from typing import Annotated, Any

from msgspec import structs
from pydantic import ConfigDict, Field, ValidationInfo, field_validator, model_validator

from domain.core.action_labels import label_of
from domain.core.actions import ACTIONS, Action, action
from domain.core.actors import Actor, Audience
from domain.core.facts import Sealed
from domain.core.fields import Name, Naming, Ref
from domain.core.limits import Limit, yearly
from domain.core.refusals import Diverted, Forbidden, Refused, require
from domain.core.scene import Scene
from domain.core.stages import STAGES
from domain.core.state import Calendar, State
from domain.core.years import Date, date_in_words
from domain.orders.locking import next_date, require_unlocked
from domain.orders.phases import is_sealable, must_be_sealed
from domain.orders.records import (
    Envelope,
    OrderEnded,
    OrderFiled,
    OrderGiven,
    OrderSealed,
    OrderWithdrawn,
    SealedOrder,
    StandingOrder,
    StandingOrderEnded,
    Terms,
    audience_of,
)

OrderNumber = Annotated[int, Ref(SealedOrder.KIND)]
# They belong to the sealing, and are handed on to the action.
_SHARED_FIELDS = ("on_behalf_of", "post")


def _waiting(state: State, member: int) -> int:
    return len(state[SealedOrder].where("on_list", (member, next_date(state))))


def _repeating(state: State, member: int) -> int:
    return sum(each.terms.action not in STAGES for each in state[StandingOrder].where("owner", member))


SEALED_IN_A_YEAR = yearly(2_000, "sealed orders", "seal_order")
WAITING_ORDERS = Limit(500, "sealed orders waiting", _waiting, "Withdraw some of them first.")
REPEATING_ORDERS = Limit(50, "repeating orders", _repeating, "Withdraw some of them first.")


def stage_of(state: State, whole: Terms, due: Date) -> Terms:
    """What is opened in one month: the whole order, unless it has a goal to keep secret."""
    stages = STAGES.get(whole.action)
    return structs.replace(whole, input=stages.stage(state, whole.input, due)) if stages else whole


def seal(scene: Scene, terms: Terms, due: Date, standing: StandingOrder | None = None) -> None:
    """Every order has the same two parts, so the public cannot tell which repeat or have a secret goal."""
    state, audience = scene.state, audience_of(terms)
    id = state[Envelope].next_id
    order = SealedOrder(id, audience, due, terms, standing.id if standing else None)
    filed = OrderFiled(order, standing and structs.replace(standing, latest=id), date_in_words(state.rules, *due))
    parts = (Sealed(audience, OrderGiven(id, terms)), Sealed(audience, filed))
    scene.record(OrderSealed(id, scene.position, due), sealed=parts)


def _unopened(state: State, order: SealedOrder) -> list[SealedOrder]:
    """The order, or all months of its standing order, as far as they still wait."""
    orders = state[SealedOrder].where("standing", order.standing) if order.standing else [order]
    return [each for each in orders if state[Envelope][each.id].status == "waiting"]


def withdraw(scene: Scene, order: SealedOrder) -> None:
    unopened = _unopened(scene.state, order)
    for each in unopened:
        scene.record(OrderWithdrawn(each.id), sealed=(Sealed(order.audience, OrderEnded(each.id, order.standing)),))
    if not unopened:
        scene.record(StandingOrderEnded(), sealed=(Sealed(order.audience, OrderEnded(None, order.standing)),))


def _require_withdrawable(state: State, id: int, field: str) -> None:
    """Anyone outside the order's audience has been told already that there is no such order."""
    order = state[SealedOrder][id]
    what = "withdrawn" if order.withdrawn else "opened"
    message = f"Order {id} has been {what} already, so it cannot be changed or withdrawn."
    require(_unopened(state, order) or order.standing in state[StandingOrder], "not_waiting", message, field)


def refusal_of(state: State, terms: Terms) -> Refused | None:
    """It goes by public records alone, so it tells the author nothing that is sealed."""
    with state.for_sealed_order():
        try:
            terms.asked.admit(state, terms.actor)
        except Refused as refusal:
            return refusal
    return None


@action("seal_order", "player", label="Seal an order")
class SealOrder(Action):
    """Give an action in secret. It is opened and carried out when the next month or turn begins.

    You can seal most public actions. You cannot seal what is already secret, what is not a move in the game, or what
    someone is waiting for now, such as a round of a duel. The page Orders gives you a receipt as proof of what you
    ordered.

    You get a private report when your orders are opened, and the page Opened orders shows everyone's. If an order
    fails, the chronicle says why. An order that needs consent becomes an offer. A repeating order goes on after a
    failed month, until you withdraw it or can no longer give it at all.

    You cannot dispute a sealed order, but you can dispute its rolls. If a month is taken back, its orders are locked,
    and run again with the same dice.

    The check when you seal it reads only public records, so a refusal tells you nothing of anyone's orders. An order
    that rolls takes no luck word, because it rolls on the month's dice. It counts towards its own action's limit when
    it is carried out. A sealed acceptance holds only for the offer that was waiting when you sealed it.

    In the year's turn, orders run after ageing, births and tax. One player's orders for the same action are sorted by
    their input as text, so nothing depends on when they were given. An heir or a new player does not inherit them.

    A new sealed march for an army replaces your old one. A leg that ends in an enemy's land on the month's last day
    lays siege like any other halt, and lifts it as the army marches on. In a game without months, one leg is a whole
    year's march.

    While a month is taken back, you cannot take an open action that names anything which your locked orders name.
    Otherwise you could make your order fail after reading the others.

    A moderator can seal orders for a house that nobody plays, but those cannot repeat. If sealed orders are switched
    off, those that wait are still opened.
    """

    MAY_BE_SECRET = True
    FORMLESS = True

    model_config = ConfigDict(serialize_by_alias=True)

    action: Name
    """The name of the action, such as march_army."""
    given: Annotated[dict[str, Any], Field(alias="input")]
    """That action's own input, such as {"army": "Host of West", "to": "East"}."""
    repeat: bool = False
    """Give it again for every month, until you withdraw it."""
    replaces: OrderNumber | None = None
    """The number of an order of yours, which is withdrawn in favour of this one."""

    @model_validator(mode="before")
    @classmethod
    def _with_shared_fields(cls, input: Any) -> Any:
        given = input.get("input") if isinstance(input, dict) else None
        if not isinstance(given, dict):
            return input
        return input | {name: given[name] for name in _SHARED_FIELDS if given.get(name) is not None}

    @field_validator("action")
    @classmethod
    def _can_be_sealed(cls, name: str) -> str:
        if name not in ACTIONS:
            raise ValueError(f"There is no action called {name!r}. Use a name such as march_army.")
        if not is_sealable(ACTIONS[name]):
            raise ValueError(f"“{label_of(name)}” cannot be sealed. Give it in the usual way.")
        return name

    @field_validator("given")
    @classmethod
    def _with_ids(cls, given: dict[str, Any], info: ValidationInfo) -> dict[str, Any]:
        """The action's own form checks it, and its errors name that form's fields."""
        if "action" not in info.data:
            return given
        kind, naming = ACTIONS[info.data["action"]], info.context or Naming()
        own = {kind.RENAMED.get(name, name): value for name, value in given.items() if name not in _SHARED_FIELDS}
        asked = kind.parse(own, naming.lookup)
        naming.named += asked.named
        return {name: value for name, value in asked.input().items() if name not in _SHARED_FIELDS}

    def _terms(self, state: State, actor: Actor) -> Terms:
        """A moderator who plays gives their own house's orders as its player, with no further rights."""
        shared = {name: getattr(self, name) for name in _SHARED_FIELDS if getattr(self, name)}
        terms = Terms(self.action, self.given | shared, actor)
        if actor.role != "moderator" or self.on_behalf_of:
            return terms
        as_player = structs.replace(terms, actor=structs.replace(actor, role="player"))
        return terms if isinstance(refusal_of(state, as_player), Forbidden) else as_player

    def _replaced(self, state: State, actor: Actor) -> list[SealedOrder]:
        """One thing has one goal. Only orders that the actor can read count, or this would give the others away."""
        ids = [self.replaces] if self.replaces else []
        if stages := STAGES.get(self.action):
            for old in state[StandingOrder].where("owner", self.on_behalf_of or actor.member):
                same = old.terms.action == self.action and old.terms.input[stages.about] == self.given[stages.about]
                ids += [old.latest] if same and old.audience.admits(actor) else []
        orders = (state[SealedOrder][id] for id in ids)
        return list({order.standing or order.id: order for order in orders}.values())

    def require_allowed(self, state: State, actor: Actor) -> None:
        """`check` is given the player whom a moderator acts for. These checks need whoever is really there."""
        SEALED_IN_A_YEAR.require_room(state, actor)
        super().require_allowed(state, actor)
        terms, replaced = self._terms(state, actor), self._replaced(state, actor)
        asked = terms.asked
        hidden = asked.names_a_secret or asked.sealed_for(state, actor) or asked.blind_for(state, actor)
        require(not hidden, "not_sealable", "That is secret already, so give it in the usual way.", "action")
        refusal = refusal_of(state, terms)
        # An army that is on one leg of a longer march can be told to stop at the end of it.
        if refusal and not (replaced and refusal.code == "no_change"):
            raise refusal
        message = "An order that needs a moderator's rights cannot repeat. Seal it again for each month."
        require(not (self.repeat and asked.acting(terms.actor).moderates), "no_repeat", message, "repeat")
        WAITING_ORDERS.require_room(state, actor, adding=0 if replaced else 1)
        if self.repeat:
            REPEATING_ORDERS.require_room(state, actor, adding=0 if any(old.standing for old in replaced) else 1)

    def check(self, state: State, actor: Actor) -> None:
        require_unlocked(state)
        message = "A sealed order rolls on its month's dice, so it takes no luck word. Leave that empty."
        require(not self.given.get("luck"), "no_luck", message, "luck")
        message = "This order goes on by itself until it is done, so it need not repeat."
        require(not (self.repeat and self.action in STAGES), "no_repeat", message, "repeat")
        if self.replaces:
            _require_withdrawable(state, self.replaces, "replaces")

    def sealed_for(self, state: State, actor: Actor) -> Audience:
        return audience_of(Terms(self.action, {"on_behalf_of": self.on_behalf_of}, actor))

    def decide(self, scene: Scene) -> None:
        state, due = scene.state, next_date(scene.state)
        terms, standing = self._terms(state, scene.actor), None
        terms = structs.replace(terms, input=terms.input | terms.asked.pinned(state))
        for old in self._replaced(state, scene.actor):
            withdraw(scene, old)
        if self.repeat or self.action in STAGES:
            id = state[Envelope].next_id
            standing = StandingOrder(id, audience_of(terms), terms, latest=id)
        seal(scene, stage_of(state, terms, due), due, standing)


@action("withdraw_order", "player", label="Withdraw a sealed order")
class WithdrawOrder(Action):
    """Withdraw a sealed order before it is opened. That also stops it from repeating, or from going on to its goal."""

    MAY_BE_SECRET = True
    SLASH_COMMAND = "withdraw-order"

    order: OrderNumber
    """Its number, from your list of orders."""

    def check(self, state: State, actor: Actor) -> None:
        _require_withdrawable(state, self.order, "order")

    def sealed_for(self, state: State, actor: Actor) -> Audience:
        return state[SealedOrder][self.order].audience

    def decide(self, scene: Scene) -> None:
        withdraw(scene, scene.state[SealedOrder][self.order])


def only_sealed_actions(state: State, action: Action, actor: Actor) -> None:
    if state.in_sealed_order or not state[Calendar]:
        return
    if must_be_sealed(state.rules, type(action)) and not action.acting(actor).moderates:
        message = (
            f"In this campaign, “{label_of(action.NAME)}” can only be given as a sealed order. "
            "Seal it on its page, or send it with seal_order."
        )
        raise Diverted("only_sealed", message, SealOrder.NAME)
