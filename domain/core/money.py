"""What a statement of accounts needs to know of a fact, whichever subject keeps the money or the goods."""

from domain.core.facts import Fact, Prose

# The key of money, wherever it is listed among goods.
MONEY = "money"


class MoneyMoved(Fact, frozen=True):
    """With no payer the money enters the game, and with no payee it leaves."""

    payer: int | None
    payee: int | None
    amount: int
    reason: Prose


class GoodsMoved(Fact, frozen=True):
    """The same for goods, which houses hold. `good` is the good's key."""

    payer: int | None
    payee: int | None
    good: str
    amount: int
    reason: Prose
