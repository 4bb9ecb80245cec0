"""Following a log: fetch what is new, see that it continues what was seen before, and verify it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from itertools import chain, islice, zip_longest

from msgspec import MsgspecError, Struct, structs

from domain.core.draws import DrawRequested, DrawRevealed
from domain.core.refusals import Refused
from integrations.witness.copy import Copy, Sighting
from integrations.witness.remote import RemoteLog, Unreachable, lines_in
from ledger import beacon
from ledger.audit import Auditor, verify
from ledger.findings import Audit
from ledger.lines import read_entry


class WitnessReport(Struct, frozen=True):
    campaign: str
    copy: str
    # How many events this look added to the copy.
    new: int
    # The beacon requests among them.
    sightings: list[Sighting]
    # Of all the beacon requests in the copy, how many were seen before their round.
    requests: int
    seen_in_time: int
    audit: Audit


class Rewritten(Refused):
    def __init__(self, message: str) -> None:
        super().__init__("rewritten", message)


def _beacon_requests(lines: Iterable[bytes], seen: datetime) -> list[Sighting]:
    found: list[Sighting] = []
    for line in lines:
        with suppress(MsgspecError, OverflowError, ValueError):  # the audit says what is wrong with such a line
            entry = read_entry(line) if b'"draw_re' in line else None
            match entry and entry.event.fact:
                case DrawRequested(number=number, round=int(round)) if entry:
                    due = beacon.due_at(round)
                    found.append(Sighting(entry.hash, number, round, due, seen, seen < due))
                case DrawRevealed(number=number) if found and found[-1].draw == number:
                    # Its result came with it, so the round was out, whatever this machine's clock says.
                    found[-1] = structs.replace(found[-1], in_time=False)
    return found


class Witness:
    def __init__(self, remote: RemoteLog, copy: Copy, clock: Callable[[], datetime]) -> None:
        self._remote, self.copy, self._clock = remote, copy, clock
        # It has followed the whole copy, so that later looks cost only what is new.
        self._auditor: Auditor | None = None
        self._noted = copy.sightings()
        self._requests = [request.checkpoint for request in _beacon_requests(copy.lines(), clock())]

    def look(self) -> WitnessReport:
        """The last line that is held is asked for again. Its hash covers all before it, so it stands for them."""
        copy, held = self.copy, self.copy.events
        with self._remote.fetched(max(held - 1, 0)) as served:
            seen, overlap = self._clock(), min(held, 1)
            if held and next(lines_in(served), None) != copy.last:
                raise self._divergence()

            def new() -> Iterator[bytes]:
                return islice(lines_in(served), overlap, None)

            requests = _beacon_requests(new(), seen)
            first_seen = [request for request in requests if request.checkpoint not in self._noted]
            copy.note(first_seen)
            self._noted |= {request.checkpoint: request for request in first_seen}
            audit = self._verified(new())
            copy.extend(new())
        self._requests += [request.checkpoint for request in requests]
        in_time = sum(self._noted[request].in_time for request in self._requests if request in self._noted)
        sightings = [self._noted[request.checkpoint] for request in requests]
        counts = (len(self._requests), in_time)
        return WitnessReport(self._remote.campaign, str(copy.log), copy.events - held, sightings, *counts, audit)

    def start_again(self) -> str:
        """Take the server's word for its history from here on. Returns where the old one is kept."""
        self._auditor, self._requests = None, []
        return str(self.copy.set_aside())

    def _verified(self, new: Iterator[bytes]) -> Audit:
        auditor, lines = (self._auditor, new) if self._auditor else (Auditor(), chain(self.copy.lines(), new))
        audit = auditor.follow(lines)
        self._auditor = auditor if audit.ok else None
        if not audit.failure:
            return audit
        position, why = audit.failure.event, audit.failure.text
        if position <= self.copy.events and not verify(self.copy.lines()).ok:
            raise self._damage(position, why)
        with self._remote.fetched() as served:
            kept = self.copy.keep_served(served, position, next(islice(lines_in(served), position - 1, None), b""))
        raise Refused("audit_failed", f"The audit failed at event {position}. {why} The server's log is in {kept}.")

    def _damage(self, position: int, why: str) -> Refused:
        message = f"Your own copy fails at event {position}. {why} Move {self.copy.log} away to start again."
        return Refused("damaged_copy", message)

    def _divergence(self) -> Refused:
        """Find where the two histories diverge. The server is accused only if our own copy is sound."""
        copy = self.copy
        if damage := verify(copy.lines(), quick=True).damage:
            return self._damage(damage.event, damage.text)
        with self._remote.fetched() as served:
            pairs = enumerate(zip_longest(copy.lines(), islice(lines_in(served), copy.events)), 1)
            position, line = next(((at, theirs) for at, (ours, theirs) in pairs if ours != theirs), (0, None))
            if not position:
                return Unreachable("the server gave two different answers in a row.")
            kept = copy.keep_served(served, position, line or b"")
        if line is None:
            what = f"History was cut short: the server has {position - 1:,} events, where you saw {copy.events:,}."
        else:
            what = f"History was rewritten: from event {position:,} on, the server's log is not the one that you saw."
        return Rewritten(
            f"{what}\nWhat you saw is in {copy.log}\nWhat it serves now is in {kept}\n"
            "A restore from a backup does this too. If the host explains it, --accept follows the new history."
        )
