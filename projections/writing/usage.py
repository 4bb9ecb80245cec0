"""How many bytes of the log each member's actions take up, sealed parts and consequences included."""

from collections import Counter

from sqlalchemy import Connection, func, insert, select, update

from domain.core.orders import ActionTaken, Order
from ledger.head import Step
from projections.tables import actions, usage


class Tally:
    """Counts the bytes that each member's actions take up in one batch of steps."""

    def __init__(self, build: int) -> None:
        self._build = build
        self._bytes: Counter[int] = Counter()
        self._members: dict[int, int | None] = {}

    def add(self, step: Step) -> None:
        first = step.entries[0].event
        self._bytes[first.action] += sum([len(entry.line) for entry in step.entries])
        if isinstance(first.fact, ActionTaken):
            orders = (first.fact.order, *(part.fact for part in first.sealed))
            self._members[first.action] = next((o.actor.person for o in orders if isinstance(o, Order)), None)

    def write(self, connection: Connection) -> None:
        totals: Counter[int] = Counter()
        for action, size in self._bytes.items():
            if member := self._members[action] if action in self._members else self._asker(connection, action):
                totals[member] += size
        for member, size in totals.items():
            this = {"build": self._build, "member": member}
            if not connection.execute(update(usage).filter_by(**this).values(bytes=usage.c.bytes + size)).rowcount:
                connection.execute(insert(usage).values(**this, bytes=size))

    def _asker(self, connection: Connection, action: int) -> int | None:
        """The member who asked for an action whose dice came in a later batch than its request."""
        query = select(func.max(actions.c.member)).where(actions.c.build == self._build, actions.c.id == action)
        return connection.scalar(query)  # type: ignore[no-any-return]
