"""The estate of a dead head who has no successor yet. Its grants stay as they are until someone is appointed."""

from domain.core.actions import Ruling, action
from domain.core.actors import Actor
from domain.core.facts import Fact, Telling, Term, fact
from domain.core.fields import CharacterId, Money
from domain.core.records import Record, record
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.control import require_living
from domain.dynasty.people import who
from domain.realm.territories import put_in_hands
from domain.realm.treasury import UNCLAIMED, MoneySent, balance


@record("abeyance", tally=True)
class Abeyance(Record, frozen=True):
    """An estate that waits for a successor. Its id is the dead head's id."""

    dynasty: int
    # How much of the unclaimed purse belongs to this estate.
    money: int


@fact("estate_in_abeyance")
class EstateInAbeyance(Fact, frozen=True):
    character: int
    dynasty: int
    territories: tuple[int, ...]
    money: int

    def apply(self, state: State) -> None:
        state[Abeyance].put(Abeyance(self.character, self.dynasty, self.money))
        for territory in self.territories:
            put_in_hands(state, territory, self.character)

    def tell(self) -> Telling:
        heir = ("the next ", Term("head"), " of the ", Term("house"))
        return ("The estate of ", who(self.character), " waits for ", *heir, ".")


@fact("estate_grew")
class EstateGrew(Fact, frozen=True):
    """Some of what was just paid into the unclaimed purse is this estate's."""

    character: int
    amount: int

    def apply(self, state: State) -> None:
        state[Abeyance].edit(self.character, money=state[Abeyance][self.character].money + self.amount)


@fact("abeyance_ended")
class AbeyanceEnded(Fact, frozen=True):
    character: int

    def apply(self, state: State) -> None:
        state[Abeyance].remove(self.character)


def purse_for(state: State, lord: int) -> int:
    return UNCLAIMED if lord in state[Abeyance] else lord


def free_balance(state: State, holder: int) -> int:
    """What a purse can spend.

    For the unclaimed purse, that leaves out the money of estates that wait for a successor.
    """
    return balance(state, holder) - (sum(estate.money for estate in state[Abeyance]) if holder == UNCLAIMED else 0)


def set_aside(scene: Scene, lord: int, amount: int, cause: int | None = None) -> None:
    if amount and lord in scene.state[Abeyance]:
        scene.record(EstateGrew(lord, amount), cause)


@action("award_unclaimed", "moderator")
class AwardUnclaimed(Ruling):
    """Give someone money that nobody inherited."""

    character: CharacterId
    amount: Money

    def check(self, state: State, actor: Actor) -> None:
        free = free_balance(state, UNCLAIMED)
        require(free, "insufficient_funds", "No unclaimed money is free to be awarded.")
        require_living(state, self.character, "character")
        message = f"Only {free:,} is unclaimed and waits for no one. Award that much or less."
        require(self.amount <= free, "insufficient_funds", message, "amount")

    def decide(self, scene: Scene) -> None:
        scene.record(MoneySent(UNCLAIMED, self.character, self.amount, self.reason))
