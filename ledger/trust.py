"""Auditing a public log, which lacks its secrets. Each secret action is decided again as its `SealedActionStub`."""

from domain.core.actions import Action
from domain.core.actors import HOST
from domain.core.dice import Faces
from domain.core.draws import DrawRequested, DrawRevealed
from domain.core.facts import Fact, Unsealed
from domain.core.history import PastAction
from domain.core.opened import ReplayedUnsealing, secret_in_view
from domain.core.orders import ActionTaken, Order
from domain.core.rewinding import Replayed
from domain.core.scene import Event
from domain.core.sealed_stubs import Claims, OutOfBounds, SealedActionStub, bound, stub_for
from ledger import procedure
from ledger.head import Head
from ledger.lines import Entry, read_envelope, read_line, read_part


class _Withheld(Order, frozen=True):
    def apply(self, state: object) -> None:
        """Do nothing, because a public log does not have this order."""


class _Request(SealedActionStub):
    """The stub of a secret request for dice. What the dice are for is only known from the result."""

    ROLLS = True


def _no_faces(label: str, sides: int) -> int:
    raise OutOfBounds(f"The die {label} is rolled in the open, from a draw whose secret is sealed.")


class PublicReplay:
    def __init__(self, head: Head) -> None:
        self._head = head
        self._sealed: dict[int, Event] = {}
        self._parts: dict[int, int] = {}
        self._opened: dict[int, Fact] = {}
        self._step: list[Event] = []

    def take_up(self, step: list[Entry]) -> None:
        self._step, self._opened = [entry.event for entry in step], {}
        for entry in step:
            position = entry.event.position
            if entry.parts:
                self._sealed[position], self._parts[position] = entry.event, entry.parts
            if type(entry.event.fact) is Unsealed:
                self._opened[position] = read_part(read_envelope(read_line(entry.line).event).opens).fact
        unsealings = ((event.position, event.fact) for event in self._step if isinstance(event.fact, Unsealed))
        self._head.state.unsealed = {(fact.event, fact.part): self._opened[at] for at, fact in unsealings}

    def _claims(self, position: int, before: PastAction | None = None) -> Claims:
        """The events from a position up to the next action of a replay."""
        start = end = position - self._step[0].position
        while end < len(self._step) and type(self._step[end].fact) is not Replayed:
            end += 1
        return Claims(self._step[start:end], self._sealed, self._parts, self._opened, before)

    def begin(self, taken: ActionTaken) -> list[Event]:
        state, claims = self._head.state, self._claims(self._step[0].position)
        with state.under(taken.engine):
            stub = _Request.of(claims) if claims.first(DrawRequested) else stub_for(state, claims)
        order = _Withheld(stub.NAME, {}, HOST)
        procedure.admit(state, stub, order, taken.engine)
        return procedure.begin(self._head, stub, order, taken.at, taken.engine)

    def conclude(self, revealed: DrawRevealed) -> list[Event]:
        state = self._head.state
        with state.under(state.current.engine):
            stub = stub_for(state, self._claims(self._step[0].position))
            bound(stub.ROLLS, "It asked for dice, and made no roll that a sealed action can.")
            stub.admit(state, stub.actor)
        faces: Faces | None = _no_faces if revealed.secret is None else None
        draw = (bytes.fromhex(revealed.secret or ""), revealed.next_commitment, revealed.signature)
        return procedure.conclude(self._head, *draw, faces, self.stand_in, stub)

    def unseal(self, taken: ActionTaken, unsealing: Action, order: Order) -> list[Event]:
        state = self._head.state
        with secret_in_view(state, unsealing, self._claims(self._step[0].position)):
            procedure.admit(state, unsealing, order, taken.engine)
            return procedure.begin(self._head, unsealing, order, taken.at, taken.engine)

    def stand_in(self, past: PastAction, action: Action | None, position: int) -> SealedActionStub:
        """The stub for an action that a correction plays again."""
        claims = self._claims(position, past)
        return ReplayedUnsealing.around(action, claims) if action else stub_for(self._head.state, claims)
