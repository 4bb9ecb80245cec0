"""The facts of a draw: its secret is committed to, requested and then revealed. The ledger does the cryptography."""

from msgspec import Struct

from domain.core.facts import Fact, Prose, Telling, fact
from domain.core.records import Record, record
from domain.core.state import ONLY, State


class Request(Struct, frozen=True):
    action: int
    luck: str
    round: int | None


@record("draws", lasting=True)
class Draws(Record, frozen=True):
    HISTORY_OR_RULES = True

    epoch: str
    next: int
    commitment: str
    pending: Request | None = None
    # A cancelled beacon request. The next request must use its round and luck word, or cancelling would give a reroll.
    cancelled: Request | None = None


def draws_of(state: State) -> Draws:
    return state[Draws][ONLY]


@fact("epoch_began")
class EpochBegan(Fact, frozen=True):
    epoch: str
    commitment: str
    reason: Prose
    abandoned: str | None = None

    def apply(self, state: State) -> None:
        old = state[Draws].get(ONLY)
        state[Draws].put(Draws(ONLY, self.epoch, old.next if old else 1, self.commitment))

    def tell(self) -> Telling | None:
        return (f"The dice began a new epoch: {self.reason}",) if self.abandoned else None


@fact("draw_requested")
class DrawRequested(Fact, frozen=True):
    number: int
    action: int
    luck: str = ""
    round: int | None = None

    def apply(self, state: State) -> None:
        state[Draws].edit(ONLY, pending=Request(self.action, self.luck, self.round), cancelled=None)


@fact("draw_secret")
class DrawSecret(Fact, frozen=True):
    """A blind draw's secret, as a sealed part."""

    number: int
    secret: str


@fact("draw_revealed")
class DrawRevealed(Fact, frozen=True):
    number: int
    secret: str | None
    next_commitment: str
    signature: str = ""

    def apply(self, state: State) -> None:
        state[Draws].edit(ONLY, pending=None, next=self.number + 1, commitment=self.next_commitment)
        if self.secret is None:
            state.amend(state.current.id, blind=True)


@fact("request_cancelled")
class RequestCancelled(Fact, frozen=True):
    action: int

    def apply(self, state: State) -> None:
        pending = draws_of(state).pending
        state.amend(self.action, fell=True)
        state[Draws].edit(ONLY, pending=None, cancelled=pending if pending and pending.round else None)

    def tell(self) -> Telling:
        return ("A request for dice was cancelled before any were rolled.",)
