"""Auditing the times in a log. They come from the host's clock, so the audit can only look for contradictions."""

from datetime import UTC, datetime, timedelta

from domain.core.orders import ActionTaken
from ledger import beacon
from ledger.findings import MAX_DIFFERENCES, Audit, Note
from ledger.lines import Envelope

# The clocks of a server's processes may differ by this much without remark.
SLACK = timedelta(seconds=5)
_NEVER = datetime.min.replace(tzinfo=UTC)


def _moment(at: str) -> datetime:
    moment = datetime.fromisoformat(at)
    if moment.utcoffset() != timedelta():
        raise ValueError(f"the time {at!r} is not in UTC")
    return moment


class DateChecks:
    def __init__(self, audit: Audit, since: str | None) -> None:
        self._audit, self._engine, self._published = audit, 1, 0
        self._at = self._latest = _moment(since) if since else _NEVER

    def action(self, taken: ActionTaken, envelope: Envelope) -> None:
        at = _moment(taken.at)
        if self._at - at > SLACK:
            text = f"action {taken.id} is dated {at:%F %T}, and follows one of {self._at:%F %T}."
            self._audit.backdated.append(Note(envelope.position, envelope.year, text))
        self._at, self._latest, self._engine = at, max(at, self._latest), taken.engine

    def begin_again(self) -> None:
        """Forget the latest time when an epoch begins, so that play can go on after a clock has run fast.

        This hides nothing, because the audit lists every epoch as a possible reroll.
        """
        self._latest = self._at

    def published(self, round: int | None) -> None:
        self._published = max(self._published, round or 0)

    def round_asked_for(self, request: Envelope) -> int:
        """The beacon round that this request must name. If that round was already out, the host could know the dice."""
        round = beacon.round_for(self._at)
        overtaken = beacon.due_at(round) <= self._latest
        if overtaken or round <= self._published:
            text = f"beacon round {round} was already out when it was named, so the host could foresee the dice."
            self._audit.backdated.append(Note(request.position, request.year, text))
        # Engine 1 did not ask this of a log, and its logs still verify.
        if overtaken and self._engine >= 2 and len(self._audit.differences) < MAX_DIFFERENCES:
            text = f"Its beacon round rests on the time {self._at:%F %T}, in a log that was at {self._latest:%F %T}."
            self._audit.differences.append(Note(request.position, None, text))
        return round
