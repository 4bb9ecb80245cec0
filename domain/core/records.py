"""Records hold the present state. They are immutable, and a table notes the old value of each one that it replaces."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from operator import attrgetter
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from msgspec import Struct, structs

from domain.core.actors import Audience
from domain.core.lookups import Lookup
from domain.core.numbering import Numbering
from domain.core.refusals import Missing


class Record(Struct, frozen=True, gc=False):
    KIND: ClassVar[str]
    LIST: ClassVar[str | None]
    LASTING: ClassVar[bool]
    WATCHED: ClassVar[tuple[str, ...] | None]
    TALLY: ClassVar[bool]
    PART_OF: ClassVar[str | None]
    SECRET: ClassVar[bool] = False
    # It only waits for a yes. The dice of the action that answers it do not depend on which such record it was.
    ONLY_ASKS: ClassVar[bool] = False
    # What several are called, if that is not its kind with an "s".
    PLURAL: ClassVar[str | None] = None
    # It belongs to the campaign's history or rules, and not to its present position. No workbook carries it.
    HISTORY_OR_RULES: ClassVar[bool] = False
    # The field that names the member who plays it, if it has one.
    PLAYED_BY: ClassVar[str] = "player"

    id: int

    @property
    def title(self) -> str:
        """What people call this record, and can pick it by."""
        return str(getattr(self, "name", "") or f"{self.KIND.replace('_', ' ')} {self.id}")

    @property
    def owner(self) -> int | None:
        """The id that readers look records of this kind up by, such as a territory's holder."""
        return None

    @property
    def still_open(self) -> bool:
        """False once it is over and stays on record only as history, like a finished duel."""
        return True

    @property
    def identity(self) -> Hashable:
        """Whom or what it was made for, such as a child's mother. Leave out whatever a correction could change.

        It tells apart the records that one action makes, so that each keeps its id if a replay makes more or fewer.
        """
        return None

    @property
    def ties_down(self) -> "tuple[Key, ...]":
        """The records that must stay as they are while this one exists, such as the armies in a battle."""
        return ()


class SecretRecord(Record, frozen=True):
    """Written only by sealed facts. Its id must not give anything away: use the action's id."""

    SECRET: ClassVar[bool] = True

    audience: Audience


R = TypeVar("R", bound=Record)
Key = tuple[str, int]
Journal = dict[Key, Record | None]

RECORDS: Lookup[str, type[Record]] = Lookup(lambda subject: subject.records)


class Records(Protocol):
    """What the state and a page's reader have in common, so that one function can serve both."""

    def get(self, kind: type[R], id: int | None) -> R | None: ...


def record(
    kind: str,
    listed_as: str | None = None,
    lasting: bool = False,
    watched: tuple[str, ...] | None = None,
    tally: bool = False,
    part_of: str | None = None,
) -> Callable[[type[R]], type[R]]:
    """Name a kind of record.

    `listed_as` offers it as a list by API and command line. The first paragraph of its docstring then describes one
    item of that list to users. A lasting record is never undone by a ruling.

    The rest say when an open form is stale. A form that names the record is stale once a `watched` field has
    changed, and by default every field is watched. Actions add to a `tally` or take from it, so one does not
    overwrite another. A form that names a part also names the whole, whose id is in the field called `part_of`.
    """

    def add(cls: type[R]) -> type[R]:
        cls.KIND, cls.LIST, cls.LASTING = kind, listed_as, lasting
        cls.WATCHED, cls.TALLY, cls.PART_OF = watched, tally, part_of
        return cls

    return add


class Page(Generic[R]):
    """A batch of stored records of one kind. Tables that load the same page share its rows and its indexes."""

    def __init__(self, rows: Iterable[R]) -> None:
        self.rows = {row.id: row for row in rows}
        self._indexes: dict[str, dict[Hashable, dict[int, R]]] = {}

    def index(self, field: str) -> dict[Hashable, dict[int, R]]:
        if field not in self._indexes:
            index: dict[Hashable, dict[int, R]] = {}
            for key, row in zip(map(attrgetter(field), self.rows.values()), self.rows.values(), strict=True):
                if key is not None:
                    index.setdefault(key, {})[row.id] = row
            self._indexes[field] = index
        return self._indexes[field]


class Table(Generic[R]):
    """The records of one kind. Every listing is in id order, so that a replay meets them as play did."""

    def __init__(self, kind: str, journal: Journal, numbering: Numbering) -> None:
        self.kind = kind
        self.rows: dict[int, R] = {}
        # This goes up by one with every write.
        self.version = 0
        self._in_order: list[R] | None = None
        self._journal = journal
        self._numbering = numbering
        self._indexes: dict[str, defaultdict[Hashable, dict[int, R]]] = {}
        # The entries of an index that are known to be in id order.
        self._sorted: set[tuple[str, Hashable]] = set()
        self._pages: list[Page[R]] = []
        # What the pages have for each id that has been written since they were loaded.
        self._as_loaded: dict[int, R | None] = {}

    def load(self, page: Page[R]) -> None:
        """Add a page of stored records. Call this before anything is written or looked up."""
        self.rows.update(page.rows)
        self._pages.append(page)
        self.version, self._in_order = self.version + 1, None

    def __getitem__(self, id: int) -> R:
        try:
            return self.rows[id]
        except KeyError:
            raise Missing("not_found", f"There is no {self.kind.replace('_', ' ')} {id}.") from None

    def __contains__(self, id: object) -> bool:
        return id in self.rows

    def __iter__(self) -> Iterator[R]:
        if self._in_order is None:
            self._in_order = list(map(self.rows.__getitem__, sorted(self.rows)))
        return iter(self._in_order)

    def __len__(self) -> int:
        return len(self.rows)

    def get(self, id: int | None) -> R | None:
        return None if id is None else self.rows.get(id)

    def where(self, field: str, value: Hashable) -> list[R]:
        """Look up by a field or property, through an index that is built on first use. It leaves out None."""
        if value is None:
            return [row for row in self if getattr(row, field) is None]
        index = self._indexes.get(field)
        if index is None:
            index = self._indexes[field] = self._indexed(field)
        if not (found := index.get(value)):
            return []
        if (field, value) not in self._sorted:
            found = index[value] = {id: found[id] for id in sorted(found)}
            self._sorted.add((field, value))
        return list(found.values())

    def _indexed(self, field: str) -> defaultdict[Hashable, dict[int, R]]:
        index: defaultdict[Hashable, dict[int, R]] = defaultdict(dict)
        for page in self._pages:
            for key, entry in page.index(field).items():
                index[key].update(entry)
        for id, old in self._as_loaded.items():
            if (was := getattr(old, field, None)) is not None:
                del index[was][id]
            if (row := self.rows.get(id)) is not None and (now := getattr(row, field)) is not None:
                index[now][id] = row
        return index

    @property
    def next_id(self) -> int:
        """Ids are never reused, even after the record that had one is undone."""
        return self._numbering.next(self.kind)

    @property
    def fresh_id(self) -> int:
        """An unused id for `apply`, which must give the same id in a replay as it did the first time."""
        return self._numbering.last.get(self.kind, 0) + 1

    def next_ids(self, count: int) -> list[int]:
        """Ids for several new records at once. Never count up from `next_id`, because a replay leaves gaps."""
        return self._numbering.several(self.kind, count)

    def put(self, row: R) -> None:
        if row.id not in self.rows:
            self._numbering.take(self.kind, row.id)
        self.write(row.id, row)

    def edit(self, id: int, **changes: Any) -> None:
        self.write(id, structs.replace(self[id], **changes))

    def remove(self, id: int) -> None:
        self.write(id, None)

    def write(self, id: int, row: R | None) -> None:
        old = self.rows.get(id)
        self.version, self._in_order = self.version + 1, None
        self._journal.setdefault((self.kind, id), old)
        self._as_loaded.setdefault(id, old)
        if row is None:
            self.rows.pop(id, None)
        else:
            self.rows[id] = row
        for field, index in self._indexes.items():
            was, now = getattr(old, field, None), getattr(row, field, None)
            if was is not None and was != now:
                del index[was][id]
            if row is not None and now is not None:
                entry = index[now]
                if was != now and entry and id < next(reversed(entry)):
                    self._sorted.discard((field, now))
                entry[id] = row
