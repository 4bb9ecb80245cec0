"""A log that comes from a backup or from another server. It is audited whole, and stored with a new epoch."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from domain.core.actions import action_of
from domain.core.actors import HOST
from domain.core.facts import Mention
from domain.core.orders import ActionTaken, Order
from domain.core.refusals import Refused, require
from ledger import procedure
from ledger.audit import Auditor
from ledger.head import Head
from ledger.ledger import Ledger, check_address
from ledger.lines import read_entry, write_entries
from ledger.store import AppendConflict


def _taken(campaign: str) -> Refused:
    message = f"{campaign} is already here, and a log is never overwritten. Use another address or data folder."
    return Refused("campaign_exists", message)


def require_free(ledger: Ledger, campaign: str) -> None:
    check_address(campaign)
    if ledger.exists(campaign):
        raise _taken(campaign)


def _named(order: Order, engine: int) -> list[Mention]:
    """The records that an order names. A log imported despite its differences may hold an order that cannot be read."""
    with suppress(Refused):
        return action_of(order, engine).named
    return []


class ImportedLog:
    def __init__(
        self, lines: Iterable[bytes], checkpoint: str | None = None, despite_differences: bool = False
    ) -> None:
        self._head, self._lines = Head(), list[bytes]()
        self._auditor = Auditor(checkpoint, start=self._head)
        self.audit = self._auditor.follow(self._kept(lines))
        if damage := self.audit.damage:
            raise Refused("audit_failed", f"The audit failed at event {damage.event}. {damage.text}")
        if (failure := self.audit.failure) and not despite_differences:
            message = (
                f"The audit failed at event {failure.event}. {failure.text} Its chain, dice and checkpoint hold: "
                "only deciding it again differs. With --accept-differences it is taken in as it stands, and its audit "
                "goes on showing this."
            )
            raise Refused("audit_failed", message)
        message = "This is a public log, without the sealed parts that play needs. Export it again without --public."
        require(self._auditor.has_every_part, "public_log", message)

    def _kept(self, lines: Iterable[bytes]) -> Iterator[bytes]:
        for line in filter(None, map(bytes.strip, lines)):
            self._lines.append(line)
            yield line

    def members(self) -> set[int]:
        """Everyone who acted, moderated or was named. Their ids must never go to anyone else."""
        ids: set[int] = set()
        for event in (entry.event for entry in map(read_entry, self._lines)):
            order = (event.fact.order or event.sealed[0].fact) if isinstance(event.fact, ActionTaken) else None
            if isinstance(order, Order) and isinstance(event.fact, ActionTaken):
                ids.update(order.actor.bench, filter(None, (order.actor.member, order.actor.by)))
                ids.update(named.id for named in _named(order, event.fact.engine) if named.kind == "member")
        return ids

    def store(self, ledger: Ledger, campaign: str, reason: str) -> None:
        """Store the log and a new epoch in one append, so that the old epoch never has a chance to roll a die."""
        ledger.key.create()
        head = self._head
        action = ledger.new_epoch(campaign, head.state, reason)
        events = procedure.begin(head, action, Order(action.NAME, action.input(), HOST), ledger.stamp())
        entries = write_entries(events, head.hash, lambda position: self._lines[position - 1])
        try:
            ledger.store.begin_with(campaign, [*self._lines, *(entry.line for entry in entries)])
        except AppendConflict:
            raise _taken(campaign) from None
