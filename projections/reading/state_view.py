"""The read models in the shape of a `State`, so that a page can ask an action's own rules whether they would refuse it.

Everything comes through a reader. So an answer rests on no secret that is kept from the viewer, takes no lock, and is
kept until something that it read has changed.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from functools import cached_property, partial
from typing import Any, NoReturn

from domain.core.fields import MAX_ID
from domain.core.limits import Limit
from domain.core.lookups import declared
from domain.core.records import Record
from domain.core.refusals import Missing, NotKnown
from domain.core.rules import Rules
from domain.core.state import ENGINE, State
from domain.dynasty.people import Character
from projections import tables
from projections.reading.lazy_tables import LazyTables, Rows
from projections.reading.reader import Reader, shared, table_of
from projections.reading.trial_state import TrialState
from projections.reading.used_limits import has_taken
from projections.reading.watching import WatchedId, watched
from projections.topics import COLUMNS, WHOLE


class _TableView:
    """The part of `Table` that only reads."""

    version = 0
    next_id = MAX_ID

    def __init__(self, reader: Reader, kind: type[Record]) -> None:
        self._reader, self._kind, self.rows = reader, kind, Rows(self)
        self._columns = COLUMNS[table_of(kind)]
        self._by_id: dict[int | None, Record | None] = {}
        self._indexes: dict[str, dict[Hashable, list[Record]]] = {}

    def __getattr__(self, name: str) -> NoReturn:
        raise NotKnown

    def __getitem__(self, id: int) -> Record:
        if found := self.get(id):
            return found
        if self._kind.SECRET:
            raise NotKnown
        raise Missing("not_found", f"There is no {self._kind.KIND.replace('_', ' ')} {id}.")

    def __contains__(self, id: int) -> bool:
        return self.get(id) is not None

    def __iter__(self) -> Iterator[Record]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._all)

    @cached_property
    def _all(self) -> list[Record]:
        if self._kind is Character:  # a long campaign has too many of the dead
            raise NotKnown
        return self._reader.all(self._kind)

    def get(self, id: int | None) -> Record | None:
        if isinstance(id, WatchedId):
            found = self.get(int(id))
            if id.watch.kind is self._kind:
                return found and watched(found, id)
            id.watch.sought_in.add((self._kind, "id"))
            return found
        if id not in self._by_id:
            self._by_id[id] = self._reader.get(self._kind, id)
        return self._by_id[id]

    def where(self, field: str, value: Hashable) -> list[Record]:
        if isinstance(value, WatchedId):
            value.watch.sought_in.add((self._kind, field))
            value = int(value)
        if self._kind is Character and field == "alive" and value:
            return list(_living(self._reader))
        if value is not None and field in self._columns:
            return self._reader.having(self._kind, field, [value])
        if field not in self._indexes:
            self._indexes[field] = self._index(field)
        return list(self._indexes[field].get(value, ()))

    def _index(self, field: str) -> dict[Hashable, list[Record]]:
        """That of public records stays in the memory of the process until one of them changes."""

        def load(_: object) -> dict[None, dict[Hashable, list[Record]]]:
            index = defaultdict[Hashable, list[Record]](list)
            for record in self:
                index[getattr(record, field)].append(record)
            return {WHOLE: dict(index)}

        kind = self._kind
        return (load(None) if kind.SECRET else self._reader.look_up((kind, field), kind.KIND, [WHOLE], load))[WHOLE]


class StateView(State):
    """It raises `NotKnown` for whatever the read models lack, such as the year's history, and for any change.

    It remembers what it has read, so make a new one for each piece of work whose result is kept.
    """

    def __init__(self, reader: Reader) -> None:
        self._reader, self.tables = reader, LazyTables(partial(_TableView, reader))
        self.answers, self.engine = {}, ENGINE
        self.opening = self.awaiting = self.last_played = None
        self.in_sealed_order = self._veiled = False
        self._counts: dict[tuple[Limit, int], int] = {}

    def __getattr__(self, name: str) -> NoReturn:
        raise NotKnown

    @property
    def rules(self) -> Rules:
        return self._reader.rules

    def get(self, kind: type[Any], id: int | None) -> Any:
        return self[kind].get(id)

    def for_trial(self) -> State:
        return TrialState(self)

    def one_of_the_dead(self) -> Character | None:
        return _one_of_the_dead(self._reader)

    def count_towards(self, limit: Limit, member: int) -> int:
        """A limit on actions counts as unused until it is used up, so that kept answers outlast each single action."""
        if (key := (limit, member)) not in self._counts:
            count = partial(_count_towards, limit, member)
            self._counts[key] = self._reader.share((_count_towards, limit, member), count, lambda _: 0)
        return self._counts[key]


def _count_towards(limit: Limit, member: int, reader: Reader) -> int:
    state, names = StateView(reader), limit.actions
    if names is None:
        return limit.count(state, member)
    indirect = sum(times(state, member, name) for times in declared("taken_indirectly") for name in names)
    return limit.most if has_taken(reader, member, names, limit.most - indirect) else 0


@shared
def _living(reader: Reader) -> list[Character]:
    return reader.all(Character, tables.characters.c.alive == 1)


@shared
def _one_of_the_dead(reader: Reader) -> Character | None:
    c = tables.characters.c
    found = reader.records(Character, reader.select_kind(Character).where(c.alive == 0).order_by(c.id).limit(1))
    return found[0] if found else None
