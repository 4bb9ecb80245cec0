"""The checks that need no rules and no state: chain, digests, commitments and dice."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from msgspec import MsgspecError

from domain.core.dice import Faces, Rolled, Workings
from domain.core.draws import DrawRequested, DrawRevealed, Draws, DrawSecret, EpochBegan, Request, RequestCancelled
from domain.core.facts import Fact, Unsealed
from domain.core.orders import ActionTaken, Ruled
from domain.core.revising import RollsVoided
from domain.core.state import ONLY
from ledger import beacon
from ledger.dates import DateChecks
from ledger.fair_dice import commitment_to, faces_from
from ledger.findings import Audit, Fault, Note
from ledger.head import Head
from ledger.lines import Envelope, StoredLine, digest, link, read_envelope, read_fact, read_line, read_part

# With more than 2**64 sides, the search for a face would never end.
MAX_SIDES = 2**32


class Chain:
    """Follows a log line by line, from its start or from a head that is taken on trust."""

    def __init__(self, audit: Audit, start: Head, checkpoint: str | None = None, whole: bool = False) -> None:
        self.audit, self.wanted, self._whole = audit, checkpoint, whole
        self._position, self._hash, self._partial = start.position, start.hash, start.position > 0
        draws = start.state[Draws].get(ONLY)
        self._next = draws.next if draws else 1
        self._commitment = draws.commitment if draws else None
        # A cancelled beacon request. The next request must use its round and luck word.
        self._held: Request | DrawRequested | None = draws.cancelled if draws else None
        self._request: DrawRequested | None = None
        self._dates = DateChecks(audit, start.state.history[-1].at if start.state.history else None)
        self._promised: set[str] = set()
        self._sealed_draws: dict[int, tuple[str, str]] = {}
        self._faces: dict[int, Faces] = {}
        # Each event that has sealed parts, and whether this log holds such parts.
        self._sealing: dict[int, Envelope] = {}
        self.full: bool | None = None
        self._withheld: set[tuple[int, int]] = set()
        self._checks: dict[str, Callable[[Any, Envelope], None]] = {
            ActionTaken.TYPE: self._action,
            Ruled.TYPE: self._ruling,
            RollsVoided.TYPE: self._voided,
            EpochBegan.TYPE: self._epoch,
            DrawRequested.TYPE: self._requested,
            RequestCancelled.TYPE: self._cancelled,
            DrawRevealed.TYPE: self._revealed,
            Rolled.TYPE: self._roll,
            Unsealed.TYPE: self._unsealed,
        }

    def follow(self, lines: Iterable[bytes]) -> Iterator[tuple[bytes, StoredLine, Envelope]]:
        for text in lines:
            self._position += 1
            try:
                line = read_line(text)
                envelope = read_envelope(line.event)
                self._check(line, envelope)
            except (MsgspecError, ValueError, RecursionError) as error:
                raise Fault(self._position, f"It cannot be read as an event: {error}") from None
            self.audit.events, self.audit.checkpoint = self.audit.events + 1, line.hash
            yield text, line, envelope
        self.audit.withheld, self.audit.blind_draws = len(self._withheld), len(self._sealed_draws)

    def _expect(self, condition: object, fault: str) -> None:
        if not condition:
            raise Fault(self._position, fault)

    def _check(self, line: StoredLine, envelope: Envelope) -> None:
        if envelope.position != self._position:
            raise Fault(self._position, f"It is missing: the log has event {envelope.position} in its place.")
        self._hash = link(self._hash, line.event)
        if line.hash != self._hash:
            raise Fault(self._position, "Its hash does not follow from its bytes and the hash before.")
        if line.hash == self.wanted:
            self.wanted = None
        if check := self._checks.get(envelope.type):
            check(read_fact(envelope.type, envelope.v, envelope.data), envelope)
        if envelope.sealed or line.sealed:
            self._sealing[self._position] = envelope
            self._expect(line.sealed or not self._whole, "Its sealed parts have been removed.")
            # Otherwise a forged secret could be hidden among real ones.
            mixed = "A log holds all of its sealed parts or none, and this one is unlike the earlier."
            self._expect(self.full in (None, bool(line.sealed)), mixed)
            self.full = bool(line.sealed)
            true = not line.sealed or tuple(map(digest, line.sealed)) == envelope.sealed
            self._expect(true, "A sealed part does not match its digest.")
            self._withheld.update((self._position, part) for part in range(len(line.sealed), len(envelope.sealed)))
            for part in line.sealed:
                self._part(read_part(part).fact, envelope)

    def _part(self, fact: Fact, sealed_by: Envelope | None) -> None:
        if isinstance(fact, DrawSecret) and fact.number in self._sealed_draws:
            self._open_draw(fact.number, fact.secret)
        elif isinstance(fact, Workings):
            self._roll(whole := fact.whole, None, counts=False)
            if sealed_by:
                shown = read_fact(sealed_by.type, sealed_by.v, sealed_by.data)
                same = isinstance(shown, Rolled) and shown.id == whole.id
                if isinstance(shown, Rolled) and shown.purpose != "blind":
                    same &= (shown.dice, shown.outcome) == (whole.dice, whole.outcome)
                self._expect(same, "Its sealed workings are not those of the roll that was shown.")

    def _action(self, taken: ActionTaken, envelope: Envelope) -> None:
        self._dates.action(taken, envelope)
        self.audit.actions += 1

    def _ruling(self, ruled: Ruled, envelope: Envelope) -> None:
        self.audit.rulings.append(Note(envelope.position, envelope.year, f"{ruled.action}: {ruled.reason}"))
        if ruled.action == "void_roll":
            self.audit.voids.append(self.audit.rulings[-1])

    def _voided(self, voided: RollsVoided, envelope: Envelope) -> None:
        ruling = "".join(f"{note.text} " for note in self.audit.rulings[-1:])
        self.audit.voids.append(Note(envelope.position, envelope.year, f"{ruling}({voided.listed})"))

    def _promise(self, commitment: str) -> None:
        self._expect(commitment not in self._promised, "It commits to a secret that was committed to before.")
        self._promised.add(commitment)
        self._commitment = commitment

    def _epoch(self, epoch: EpochBegan, envelope: Envelope) -> None:
        self._expect(epoch.abandoned == self._commitment, "It abandons a commitment that was not in force.")
        if epoch.abandoned:
            self.audit.epochs.append(Note(envelope.position, envelope.year, epoch.reason))
        self._promise(epoch.commitment)
        self._held = None
        self._dates.begin_again()

    def _requested(self, request: DrawRequested, envelope: Envelope) -> None:
        self._expect(self._request is None, "It asks for dice while an earlier request has no result.")
        self._expect(request.number == self._next, f"It asks for draw {request.number}, not {self._next}.")
        held = self._held
        self._expect(not held or request.luck == held.luck, "It changes the luck word of a cancelled request.")
        if request.round is not None:
            due = held.round if held else self._dates.round_asked_for(envelope)
            self._expect(request.round == due, f"It names beacon round {request.round}, not {due}.")
        elif held:
            dropped = f"beacon round {held.round}. Draw {request.number} went on without it, so a reroll was possible."
            self.audit.cancellations.append(Note(envelope.position, envelope.year, dropped))
        self._request, self._held = request, None

    def _cancelled(self, cancelled: RequestCancelled, envelope: Envelope) -> None:
        self.audit.cancellations.append(Note(envelope.position, envelope.year, f"action {cancelled.action}"))
        self._request, self._held = None, self._request if self._request and self._request.round else None

    def _revealed(self, revealed: DrawRevealed, envelope: Envelope) -> None:
        request = self._request
        self._expect(request and request.number == revealed.number, "It reveals a draw that nobody asked for.")
        self._expect(revealed.secret is not None or envelope.sealed, "It neither reveals its secret nor seals it.")
        assert request and self._commitment
        signed = beacon.signs(request.round, revealed.signature) if request.round else not revealed.signature
        self._expect(signed, "Its beacon signature is not that of the round that the request named.")
        self._dates.published(request.round)
        self._sealed_draws[revealed.number] = (self._commitment, request.luck + revealed.signature)
        if revealed.secret is not None:
            self._open_draw(revealed.number, revealed.secret)
        self._promise(revealed.next_commitment)
        self._request, self._next = None, self._next + 1
        self.audit.draws += 1

    def _open_draw(self, number: int, secret: str) -> None:
        commitment, salt = self._sealed_draws.pop(number)
        kept = commitment_to(bytes.fromhex(secret)) == commitment
        self._expect(kept, f"The secret of draw {number} is not the one that was committed to.")
        self._faces[number] = faces_from(bytes.fromhex(secret), salt)

    def _roll(self, roll: Rolled, _: Envelope | None, counts: bool = True) -> None:
        for die in roll.dice:
            faces = self._faces.get(die.draw)
            if not 1 <= die.sides <= MAX_SIDES:
                raise Fault(self._position, f"The die {die.label} has an impossible number of sides.")
            if faces is None:
                unseen = die.draw in self._sealed_draws or (self._partial and die.draw < self._next)
                self._expect(unseen, f"The die {die.label} comes from no revealed draw.")
                self.audit.blind_dice += counts and die.draw in self._sealed_draws
            elif (true := faces(die.label, die.sides)) != die.value:
                shown = f"shows {die.value}, where draw {die.draw} gives {true}"
                raise Fault(self._position, f"The die {die.label} {shown}." if counts else "A sealed die is false.")
            else:
                self.audit.dice += counts

    def _unsealed(self, unsealed: Unsealed, envelope: Envelope) -> None:
        earlier = self._sealing.get(unsealed.event)
        if earlier or not self._partial:
            true = earlier and earlier.sealed[unsealed.part : unsealed.part + 1] == (digest(envelope.opens),)
            self._expect(true, f"What it unseals is not what event {unsealed.event} sealed.")
        self._withheld.discard((unsealed.event, unsealed.part))
        self._part(read_part(envelope.opens).fact, earlier)
