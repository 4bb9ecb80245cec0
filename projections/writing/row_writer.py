"""Turning steps of the log into rows, a batch at a time."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import structs
from sqlalchemy import Connection, Table, select, update

from domain.core.actors import Audience
from domain.core.dice import Rolled, Workings
from domain.core.draws import DrawRequested, DrawRevealed, Draws, DrawSecret, RequestCancelled
from domain.core.facts import FACTS, Fact, Unsealed
from domain.core.money import GoodsMoved, MoneyMoved
from domain.core.orders import ActionTaken, Order, Ruled
from domain.core.records import SecretRecord
from domain.core.rewinding import Replayed, Rewound
from domain.core.scene import Event
from domain.core.state import Calendar
from ledger.database import batches, insert_rows, to_json
from ledger.head import Step
from projections import tables
from projections.places import place_in
from projections.tables import EVERYONE, FOREVER
from projections.writing.changes import Changes
from projections.writing.corrections import Correction
from projections.writing.lapses import Lapses
from projections.writing.mentions import Mentions
from projections.writing.versions import Versions

MAX_INPUT_SHOWN = 20_000
MAX_CREATED_SHOWN = 100
# The facts that `_add_event` writes rows for, whether or not they have a line in the chronicle.
_WRITTEN = (Rolled, MoneyMoved, GoodsMoved, ActionTaken, DrawRevealed, RequestCancelled, Unsealed, Rewound, Replayed)
# These come before an action's own events, and a replay does not repeat them.
_OPENINGS = (ActionTaken, DrawRevealed, Ruled)


class RowWriter:
    """Rows number a public fact as part 0, and an event's sealed parts from 1."""

    def __init__(self, build: int, was: Mapping[Any, Any]) -> None:
        """`was` is the build's own row, or the heading of the batch before this one."""
        self.build, self._after = build, was["checkpoint"]
        # What the build's own row will say.
        self.heading: dict[str, Any] = {"committed_by": was["committed_by"]}
        self._rows: defaultdict[Table, list[tuple[Any, ...]]] = defaultdict(list)
        self._versions = Versions()
        self._mentions = Mentions()
        self._lapses = Lapses()
        self._changes = Changes()
        self._audiences: set[str] = set()
        self._results: dict[int, dict[str, Any]] = {}
        self._openings: list[tuple[Event, ActionTaken]] = []
        self._unsealed: list[Unsealed] = []
        self._telling = {kind for kind in FACTS.values() if kind.tell is not Fact.tell}
        self._silent = {kind for kind in FACTS.values() if kind not in self._telling and not issubclass(kind, _WRITTEN)}
        self._draw: int | None = None
        self._corrections: list[Correction] = []
        # The action that the events in hand play again.
        self._origin: int | None = None
        # The positions that places are counted from, in the step's own action and in the one that it plays again.
        self._opened = self._resumed = 0

    def __len__(self) -> int:
        return len(self._versions) + sum(map(len, self._rows.values()))

    def add(self, step: Step) -> None:
        last = step.entries[-1]
        self._draw = None
        self._mentions.follow(step.changes)
        self._lapses.follow(step)
        self._changes.of_records(step.changes)
        for entry in step.entries:
            if entry.parts or type(entry.event.fact) not in self._silent:
                self._add_event(entry.event, step)
        created: defaultdict[str, list[int]] = defaultdict(list)
        for date, changes in step.by_month.items():
            self._versions.add(tables.moment(*date), changes)
        self._versions.note_gone(step.changes)
        for change in step.changes:
            before, after = change.before, change.after
            if isinstance(after, Draws) and not (isinstance(before, Draws) and before.commitment == after.commitment):
                self.heading["committed_by"] = last.event.action
            elif isinstance(after, Calendar):
                self.heading |= {"name": after.name, "opened": after.opened, "year": after.year}
            elif before is None and not isinstance(after, SecretRecord):
                created[change.kind].append(change.id)
        self._results[last.event.action] = {
            "year": step.year,
            "last": last.event.position,
            "status": "pending" if isinstance(last.event.fact, DrawRequested) else "done",
            "checkpoint": last.hash,
            "created": to_json({kind: sorted(ids)[:MAX_CREATED_SHOWN] for kind, ids in sorted(created.items())}),
        }
        self.heading |= {"position": last.event.position, "checkpoint": last.hash}

    def _add_event(self, event: Event, step: Step) -> None:
        fact = event.fact
        if type(fact) in _OPENINGS and not self._origin:
            self._opened = event.position
        if type(fact) in self._telling:
            self._tell(event, 0, fact, EVERYONE, step)
        for number, part in enumerate(event.sealed, 1):
            self._tell(event, number, part.fact, self._key(part.audience), step)
        if isinstance(fact, Rolled):
            self._roll(event, fact)
        elif isinstance(fact, MoneyMoved | GoodsMoved):
            self._payment(event, fact)
        elif isinstance(fact, ActionTaken):
            self._openings.append((event, fact))
        elif isinstance(fact, DrawRevealed):
            self._revealed(event, fact, step)
        elif isinstance(fact, RequestCancelled):
            self._results.setdefault(fact.action, {})["status"] = "cancelled"
        elif isinstance(fact, Unsealed):
            self._unsealed.append(fact)
        elif isinstance(fact, Rewound):
            self._corrections.append(Correction(self.build, event.action, fact.to))
        elif isinstance(fact, Replayed):
            self._origin, self._resumed = fact.action, event.position
            self._corrections[-1].replayed.update([fact.action] if fact.action else [])

    def _rows_of(self, table: Table) -> list[tuple[Any, ...]]:
        return (self._corrections[-1].rows if self._origin else self._rows)[table]

    def _place(self, event: Event, origin: int | None) -> int:
        return place_in(origin or event.action, event.position - (self._resumed if origin else self._opened))

    def _key(self, audience: Audience) -> str:
        self._audiences.add(key := to_json(audience))
        return key

    def _twin(self, event: Event, kind: type[Fact]) -> tuple[int, str | None, Any]:
        """The sealed part that stands behind a public fact: its number, audience and fact."""
        for number, part in enumerate(event.sealed, 1):
            if isinstance(part.fact, kind):
                return number, self._key(part.audience), part.fact
        return 0, None, None

    def _tell(self, event: Event, part: int, fact: Fact, audience: str, step: Step) -> None:
        if telling := fact.tell():
            # The ruling that takes a year back is told in the year that it returns to.
            year = step.year if event.year is None else min(event.year, step.year)
            where = (self.build, event.position, part, year, event.action, getattr(fact, "roll", None))
            origin = None if fact.LASTING else self._origin
            rows = self._rows_of(tables.chronicle) if origin else self._rows[tables.chronicle]
            rows.append((*where, audience, fact.TYPE, to_json(telling), origin, None, self._place(event, origin)))
            self._mentions.add(event.position, part, origin or event.action, telling, replayed=origin is not None)

    def _roll(self, event: Event, roll: Rolled) -> None:
        where = (event.position, event.year, event.action, self._draw)
        part, audience, workings = self._twin(event, Workings) if event.sealed else (0, None, None)
        rows, played = self._rows_of(tables.rolls), (self._origin, self._place(event, self._origin))
        rows.append(
            (self.build, roll.id, 0, *where, roll.character, EVERYONE, audience, roll.purpose, to_json(roll), *played)
        )
        if workings:
            whole = workings.whole
            sealed = (whole.character, audience, None, whole.purpose, to_json(whole))
            rows.append((self.build, whole.id, part, *where, *sealed, *played))

    def _payment(self, event: Event, paid: MoneyMoved | GoodsMoved) -> None:
        place = self._place(event, self._origin)
        table, good = (tables.deliveries, (paid.good,)) if isinstance(paid, GoodsMoved) else (tables.payments, ())
        for holder, other, amount in ((paid.payer, paid.payee, -paid.amount), (paid.payee, paid.payer, paid.amount)):
            if holder is not None and holder != other:
                row = (self.build, holder, event.position, event.year, event.action, other, amount)
                self._rows_of(table).append((*row, paid.TYPE, paid.reason, self._origin, None, place, *good))

    def _revealed(self, event: Event, revealed: DrawRevealed, step: Step) -> None:
        before = next(change.before for change in step.changes if isinstance(change.before, Draws))
        assert before.pending
        self._draw, (_, luck, round) = revealed.number, structs.astuple(before.pending)
        draw = {"commitment": before.commitment, "luck": luck, "round": round, "signature": revealed.signature}
        where = (event.position, step.year, event.action, self.heading["committed_by"])
        part, audience, blind = self._twin(event, DrawSecret)
        rows = self._rows[tables.draws]
        rows.append(
            (self.build, self._draw, 0, *where, EVERYONE, audience, to_json(draw | {"secret": revealed.secret}))
        )
        if blind:
            rows.append(
                (self.build, self._draw, part, *where, audience, None, to_json(draw | {"secret": blind.secret}))
            )

    def _action(self, event: Event, taken: ActionTaken) -> None:
        result = self._results.pop(taken.id)
        part, key, sealed = self._twin(event, Order)
        copies = [(0, EVERYONE, key, taken.order), *([(part, key, None, sealed)] if sealed else [])]
        for part, audience, shadow, order in copies:
            member, name, body = (order.actor.person, order.name, _shown(order)) if order else (None, "sealed", None)
            self._rows[tables.actions].append(
                (
                    *(self.build, taken.id, part, event.position, result["year"], member, result["last"]),
                    *(audience, shadow, taken.at, name, result["status"], result["checkpoint"], body),
                    result["created"],
                    1 if order and (order.actor.by or order.input.get("on_behalf_of")) else None,
                    order.author if order else None,
                )
            )

    def write(self, connection: Connection) -> None:
        for opening in self._openings:
            self._action(*opening)
        if self._corrections or self._unsealed:
            self._changes.of_everything()
        self._versions.write(connection, self.build, self._key)
        self._lapses.write(connection, self.build, self._changes)
        if self._audiences:
            known = connection.scalars(select(tables.audiences.c.key).where(tables.audiences.c.build == self.build))
            self._rows[tables.audiences] = [(self.build, key) for key in self._audiences - set(known)]
        for table, rows in self._rows.items():
            self._insert(connection, table, rows)
        self._index_mentions(connection, {line for each in self._corrections for line in each.write(connection)})
        actions = tables.actions
        for id, result in self._results.items():
            concluded = update(actions).where(actions.c.build == self.build, actions.c.id == id).values(result)
            self._changes.of_rows(actions, connection.execute(concluded.returning(actions)).all())
        for part in {unsealed.part for unsealed in self._unsealed}:
            for events in batches([unsealed.event for unsealed in self._unsealed if unsealed.part == part]):
                self._unseal(connection, events, part)
        self._changes.write(connection, self.build, self._after, self.heading["position"], self.heading["checkpoint"])

    def _insert(self, connection: Connection, table: Table, rows: list[tuple[Any, ...]]) -> None:
        insert_rows(connection, table, rows)
        self._changes.of_rows(table, rows)

    def _index_mentions(self, connection: Connection, retold: set[tuple[int, int]]) -> None:
        people, stored = tables.characters.c, dict[int, int | None]()
        for batch in batches(list(self._mentions.unknown())):
            current = (people.build == self.build, people.id.in_(batch), people.until == FOREVER)
            stored.update(connection.execute(select(people.id, people.dynasty).where(*current)).all())
        self._insert(connection, tables.mentions, [(self.build, *row) for row in self._mentions.rows(stored, retold)])

    def _unseal(self, connection: Connection, events: Sequence[int], part: int) -> None:
        for table in (tables.actions, tables.draws, tables.rolls, tables.chronicle):
            rows = update(table).where(table.c.build == self.build)
            opening = rows.where(table.c.position.in_(events), table.c.part == part + 1).values(audience=EVERYONE)
            opened = list(connection.scalars(opening.returning(table.c.position)))
            if opened and "shadow" in table.c:
                connection.execute(rows.where(table.c.position.in_(opened), table.c.part == 0).values(shadow=EVERYONE))


def _shown(order: Order) -> str:
    """A roster is too long to show, and an idempotency key is of no use to a reader."""
    long = len(to_json(order.input)) > MAX_INPUT_SHOWN
    return to_json(Order(order.name, {} if long else order.input, order.actor))
