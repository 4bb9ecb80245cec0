"""The read models in the shape of a `State`, so that a page can ask an action's own rules whether they would refuse it.

Everything comes through a reader. So an answer rests on no secret that is kept from the viewer, takes no lock, and is
kept until something that it read has changed.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from typing import Any, NoReturn

from sqlalchemy import func

from domain.core.fields import MAX_ID
from domain.core.limits import Limit
from domain.core.records import RECORDS, Record
from domain.core.refusals import Missing, NotKnown
from domain.core.state import ENGINE, State
from domain.dynasty.people import Character
from projections import tables
from projections.reading.reader import Reader, shared, table_of
from projections.topics import COLUMNS

# Higher yearly limits are on everyday actions, such as rolls. Counting those would cost a query after each of them.
HIGHEST_COUNTED = 500


class _Rows(Mapping[int, Record]):
    """The records of one kind, by id."""

    def __init__(self, reader: Reader, kind: type[Record]) -> None:
        self._reader, self._kind = reader, kind

    def __getitem__(self, id: int) -> Record:
        if (found := self._reader.get(self._kind, id)) is None:
            raise KeyError(id)
        return found

    def all(self) -> list[Record]:
        if self._kind is Character:  # a long campaign has too many of the dead
            raise NotKnown
        return self._reader.all(self._kind)

    def __iter__(self) -> Iterator[int]:
        return (record.id for record in self.all())

    def __len__(self) -> int:
        return len(self.all())


class _TableView:
    """The part of `Table` that only reads."""

    version = 0
    next_id = MAX_ID

    def __init__(self, reader: Reader, kind: type[Record]) -> None:
        self._reader, self._kind, self.rows = reader, kind, _Rows(reader, kind)
        self._indexes: dict[str, defaultdict[Hashable, list[Record]]] = {}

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
        return iter(self.rows.all())

    def __len__(self) -> int:
        return len(self.rows)

    def get(self, id: int | None) -> Record | None:
        return self._reader.get(self._kind, id)

    def where(self, field: str, value: Hashable) -> list[Record]:
        if value is not None and field in COLUMNS[table_of(self._kind)]:
            return self._reader.having(self._kind, field, [value])
        if field not in self._indexes:
            index = defaultdict[Hashable, list[Record]](list)
            for record in self:
                index[getattr(record, field)].append(record)
            self._indexes[field] = index
        return list(self._indexes[field][value])


class _TableViews(dict[str, Any]):
    """Each is made when it is first asked for."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader

    def __missing__(self, kind: str) -> _TableView:
        self[kind] = view = _TableView(self._reader, RECORDS[kind])
        return view

    def __contains__(self, kind: object) -> bool:
        return kind in RECORDS

    def get(self, kind: str, default: Any = None) -> Any:
        return self[kind] if kind in RECORDS else default


class StateView(State):
    """It raises `NotKnown` for whatever the read models lack, such as the year's history, and for any change."""

    def __init__(self, reader: Reader) -> None:
        self._reader, self.tables, self.answers, self.engine = reader, _TableViews(reader), {}, ENGINE
        self.opening = self.awaiting = self.last_played = None
        self.in_sealed_order = self._veiled = False

    def __getattr__(self, name: str) -> NoReturn:
        raise NotKnown

    def count_towards(self, limit: Limit, member: int) -> int:
        """For a limit on actions, this may be less than the true count, and is never more."""
        if limit.actions is None:
            return super().count_towards(limit, member)
        if limit.most > HIGHEST_COUNTED or not self.rules.years:
            return 0
        return _times_taken(self._reader, limit.actions, member)


@shared
def _times_taken(reader: Reader, names: tuple[str, ...], member: int) -> int:
    """In this year."""
    c = tables.actions.c
    own = (c.name.in_(names), c.member == member, c.year == reader.present, c.status == "done")
    counting = reader.select(tables.actions, func.count(c.id.distinct())).where(*own, reader.still_stands(c.id))
    return int(reader.rows(counting)[0][0])
