"""Audit by replay: go back to the state before each action, decide it again, and compare."""

from bisect import bisect_left
from collections import deque
from collections.abc import Iterable

from msgspec import MsgspecError

from domain.core.actions import Ruling, action_of
from domain.core.draws import DrawRevealed, DrawSecret
from domain.core.orders import ActionTaken, Order
from domain.core.refusals import Refused
from domain.core.rewinding import Rewound
from domain.core.scene import Event
from domain.core.sealed_stubs import OutOfBounds
from domain.core.state import ENGINE
from ledger import procedure
from ledger.chain import Chain
from ledger.comparing import compare
from ledger.findings import MAX_DIFFERENCES, Audit, Fault, Note, Verdict
from ledger.head import Head, in_steps
from ledger.lines import Entry, FromTheFuture, digest, entry_from, read_envelope, read_line
from ledger.store import PAGE
from ledger.streams import Stream
from ledger.trust import PublicReplay

FIRST_READ = 100
# Recent audits that passed. Many people follow the same link, a turn has thousands of rolls, and the same bytes would
# pass again.
PASSED: deque[tuple[str, Audit, dict[int, Event]]] = deque(maxlen=32)


def verify(
    lines: Iterable[bytes],
    checkpoint: str | None = None,
    quick: bool = False,
    start: Head | None = None,
    whole: bool = False,
    wording: dict[int, Event] | None = None,
) -> Audit:
    """Check a log as it streams by. `quick` leaves out deciding again, and `whole` demands every sealed part.

    `wording` is given today's words for each event that the log words otherwise, by position.
    """
    return Auditor(checkpoint, quick, start, whole, wording).follow(lines)


class Auditor:
    """An audit that can be continued with more of the log, one whole append at a time, until it finds a fault."""

    def __init__(
        self,
        checkpoint: str | None = None,
        quick: bool = False,
        start: Head | None = None,
        whole: bool = False,
        wording: dict[int, Event] | None = None,
    ) -> None:
        self.audit, head = Audit(), start or Head()
        self._chain = Chain(self.audit, head, checkpoint, whole)
        self._replay = None if quick else _Replay(head, self.audit, wording)

    @property
    def has_every_part(self) -> bool:
        """False if the log is a public one, whose sealed parts have been removed."""
        return self._chain.full is not False

    def follow(self, lines: Iterable[bytes]) -> Audit:
        audit, checked = self.audit, self._chain.follow(lines)
        try:
            if self._replay:
                for step in in_steps(entry_from(*line) for line in checked):
                    self._replay.judge(step)
            else:
                deque(checked, maxlen=0)
            if not audit.events:
                raise Fault(1, "The log is empty.")
            if self._chain.wanted:
                raise Fault(audit.events, "The log ends here without the checkpoint: history before it has changed.")
        except MsgspecError as error:
            audit.damage = Note(audit.events, None, f"It cannot be read as an event: {error}")
        except Fault as fault:
            audit.damage = Note(fault.event, None, str(fault))
        audit.failure = next(iter(audit.differences), audit.damage)
        audit.ok = audit.failure is None
        return audit


def _lines_of(stream: Stream, action: int) -> list[bytes]:
    """Most actions have a few events and a turn has thousands, so it reads more each time until it finds the end."""

    def is_later(text: bytes) -> bool:
        return read_envelope(read_line(text).event).action != action

    lines, wanted = list[bytes](), 0
    while len(lines) == wanted and not (lines and is_later(lines[-1])):
        wanted += min(max(wanted, FIRST_READ), PAGE)
        lines += stream.store.lines(stream.campaign, action - 1 + len(lines), action - 1 + wanted)
    return lines[: bisect_left(lines, True, key=is_later)]


def audit_action(stream: Stream, action: int) -> tuple[Audit, dict[int, Event]]:
    """One action, from the nearest snapshot. Only a whole audit also checks how that state came about.

    With the audit come the events that are worded otherwise today, by position.
    """
    own = _lines_of(stream, action)
    content = digest(b"\n".join(own))
    if found := next((passed for passed in tuple(PASSED) if passed[0] == content), None):
        return found[1:]
    wording: dict[int, Event] = {}
    audit = verify(own, start=stream.head_before(action), whole=True, wording=wording)
    if audit.ok:
        PASSED.append((content, audit, wording))
    return audit, wording


class _Replay:
    def __init__(self, head: Head, audit: Audit, wording: dict[int, Event] | None) -> None:
        self._head, self._audit, self._wording = head, audit, wording
        self._verdict: Verdict = "verified"
        # This is None until the audit meets a sealed part that this copy of the log lacks.
        self._trust: PublicReplay | None = None

    def judge(self, step: list[Entry]) -> None:
        first = step[0].event
        if isinstance(first.fact, DrawRevealed):
            self._audit.verdicts[self._verdict] -= 1
        whole = all(len(entry.event.sealed) == entry.parts for entry in step)
        if not whole:
            self._trust = self._trust or PublicReplay(self._head)
        try:
            self._replay(step)
        except Fault as fault:
            self._go_on_as_stored(step, fault)
        else:
            self._verdict = self._verdict if whole else "sealed"
        self._audit.verdicts[self._verdict] = self._audit.verdicts.get(self._verdict, 0) + 1

    def _replay(self, step: list[Entry]) -> None:
        events, state = [entry.event for entry in step], self._head.state
        first = events[0]
        try:
            if self._trust:
                self._trust.take_up(step)
            decided = self._decide(step)
        except (Fault, FromTheFuture):
            raise
        except OutOfBounds as breach:
            raise Fault(first.position, f"No secret can account for this action. {breach}") from None
        except Refused as refusal:
            why = "" if first.sealed else f": {refusal}"
            raise Fault(first.position, f"The rules refuse this action{why}") from None
        except Exception as error:  # a forged log can break the rules' assumptions in any way
            raise Fault(first.position, f"This action cannot be replayed ({type(error).__name__}).") from error
        since = next((event.fact.to for event in events if type(event.fact) is Rewound), None)
        asked = [past for past in state.history if past.id >= since] if since else [state.current]
        reworded = compare(step, decided, [past.order.input for past in asked if past.order])
        self._audit.reworded += len(reworded)
        if self._wording is not None:
            self._wording.update({event.position: event for event in reworded})
        self._head.settle(step)

    def _go_on_as_stored(self, step: list[Entry], fault: Fault) -> None:
        """Continue from the stored events, so that one difference hides neither a later one nor a broken chain."""
        self._verdict = "failed"
        if len(self._audit.differences) < MAX_DIFFERENCES:
            self._audit.differences.append(Note(fault.event, None, str(fault)))
        self._head.state.roll_back()
        try:
            self._head.replay(step)
        except Exception as error:
            raise Fault(fault.event, f"{fault} Nor can it be applied as it stands.") from error

    def _decide(self, step: list[Entry]) -> list[Event]:
        first, head, trust = step[0].event, self._head, self._trust
        fact = first.fact
        part = first.sealed[0].fact if first.sealed else None
        if isinstance(fact, DrawRevealed):
            if trust and head.state.current.order is None:
                return trust.conclude(fact)
            secret = part.secret if isinstance(part, DrawSecret) else fact.secret
            if secret is None:  # otherwise any roll could be forged by claiming that it was blind
                raise Fault(first.position, "It seals the secret of a draw that the rules roll in the open.")
            draw = (bytes.fromhex(secret), fact.next_commitment, fact.signature)
            return procedure.conclude(head, *draw, trust=trust.stand_in if trust else None)
        if not isinstance(fact, ActionTaken):
            raise Fault(first.position, "It belongs to no action.")
        if fact.engine > ENGINE:
            raise FromTheFuture("This log")
        if fact.engine < (latest := head.state.history[-1].engine if head.state.history else 1):
            raise Fault(first.position, f"It claims engine {fact.engine}, after an action of engine {latest}.")
        order = part if isinstance(part, Order) else fact.order
        if order is None:
            if not (trust and step[0].parts):
                raise Fault(first.position, "It has neither an order nor a sealed one.")
            return trust.begin(fact)
        action = action_of(order, fact.engine)
        if trust and action.names_a_secret:
            self._verdict = "sealed"
            return trust.unseal(fact, action, order)
        self._verdict = "ruled" if isinstance(action, Ruling) else "verified"
        procedure.admit(head.state, action, order, fact.engine)
        return procedure.begin(head, action, order, fact.at, fact.engine)
