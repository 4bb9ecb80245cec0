"""Purses. Money is whole units, and moves only by a payment that says why."""

from domain.core.actions import Action, Ruling, action
from domain.core.actors import Actor
from domain.core.facts import Amount, Mention, Telling, fact
from domain.core.fields import CharacterId, Line, Money
from domain.core.limits import yearly
from domain.core.money import MONEY, MoneyMoved
from domain.core.records import Record, record
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.control import require_authority, require_living
from domain.dynasty.people import Character, who

UNCLAIMED = 0
"""The purse that holds what nobody inherited."""


@record("treasury", tally=True)
class Treasury(Record, frozen=True):
    """One character's purse. Its id is its holder's id. A house's treasury is the sum of its members' purses."""

    balance: int


class Payment(MoneyMoved, frozen=True):
    """Every fact that moves money between treasuries extends this."""

    def apply(self, state: State) -> None:
        if self.payer is not None and self.amount:
            state.taken_from.add((Treasury.KIND, self.payer))
            # Only prices and fines count as cost, since the rules set those. A payment to another purse was chosen or
            # accepted.
            state.cost[MONEY] += self.amount if self.payee is None else 0
        for holder, change in ((self.payer, -self.amount), (self.payee, self.amount)):
            if holder is not None:
                state[Treasury].put(Treasury(holder, balance(state, holder) + change))


def balance(state: State, holder: int) -> int:
    purse = state[Treasury].get(holder)
    return purse.balance if purse else 0


def purse_of(holder: int) -> str | Mention:
    return who(holder) if holder != UNCLAIMED else "the unclaimed estates"


def require_any_money(state: State, holder: int, field: str) -> None:
    require(balance(state, holder), "insufficient_funds", f"{state[Character][holder].name} has no money.", field)


def require_funds(state: State, holder: int, amount: int, field: str) -> None:
    held, money = balance(state, holder), state.rules.words.money
    message = f"That takes {money(amount)}, and {state[Character][holder].name} has {money(held)}."
    require(held >= amount, "insufficient_funds", message, field)


@fact("money_sent")
class MoneySent(Payment, frozen=True):
    def tell(self) -> Telling:
        payer, payee = purse_of(self.payer or 0), purse_of(self.payee or 0)
        return (payer, " sent ", Amount(self.amount), " to ", payee, f": {self.reason}")


@fact("money_granted")
class MoneyGranted(Payment, frozen=True):
    def tell(self) -> Telling:
        return (purse_of(self.payee or 0), " received ", Amount(self.amount), f": {self.reason}")


@action("transfer", "player", label="Send money")
class Transfer(Action):
    """Send money from one character's purse to another's."""

    AFFECTS = ("gift",)
    LIMITS = (yearly(1_000, "payments", "transfer", "reward_followers"),)
    SLASH_COMMAND = "pay"
    PHRASE = "Send {amount:money} from {payer} to {payee}"

    payer: CharacterId
    payee: CharacterId
    amount: Money
    reason: Line = "A gift"

    def check(self, state: State, actor: Actor) -> None:
        require_authority(state, actor, self.payer, "payer")
        require_any_money(state, self.payer, "payer")
        require_living(state, self.payee, "payee")
        require(self.payer != self.payee, "same_purse", "That is the same purse. Choose someone else.", "payee")
        require_funds(state, self.payer, self.amount, "amount")

    def decide(self, scene: Scene) -> None:
        scene.record(MoneySent(self.payer, self.payee, self.amount, self.reason))


@action("grant_money", "moderator")
class GrantMoney(Ruling):
    """Bring money into the game: an opening balance, a windfall or a reward."""

    character: CharacterId
    amount: Money

    def check(self, state: State, actor: Actor) -> None:
        require_living(state, self.character, "character")

    def decide(self, scene: Scene) -> None:
        scene.record(MoneyGranted(None, self.character, self.amount, self.reason))
