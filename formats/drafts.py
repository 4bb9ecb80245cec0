"""What a file says, before the rules have tried it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from application.accounts import NewMember
from domain.core.refusals import require
from formats.file_limits import ON_A_SERVER, FileLimits
from formats.spreadsheets.tables import Row
from projections.name_keys import name_key

# How Discord and Reddit write a name.
_HANDLE_PREFIX = re.compile(r"^(@|/?u/)")


@dataclass(frozen=True)
class Upload:
    content: bytes
    # Headings of the people's sheet, and the field that each stands for.
    mapping: Mapping[str, str] = field(default_factory=dict)
    # Only for CSV and GEDCOM.
    encoding: str | None = None
    # The sheet with the people, where its name or headings do not show that.
    sheet: str | None = None
    # Put before each id in a family tree, to keep it apart from an earlier one.
    prefix: str = ""
    # Births and deaths after the campaign's year have not happened. Otherwise they are problems.
    not_yet: bool = False
    limits: FileLimits = ON_A_SERVER


def mapping_from(pairs: Iterable[str]) -> dict[str, str]:
    """Each is HEADING=FIELD."""
    split = [pair.rpartition("=") for pair in pairs]
    require(all(heading for heading, _, _ in split), "bad_mapping", "Map a column as HEADING=FIELD.", "map")
    return {heading: field for heading, _, field in split}


class StatedTitle(NamedTuple):
    """A `TITL` line of a family tree."""

    name: str
    began: int | None
    ended: int | None


class Draft:
    """The entries of each part of a position, and the row that each came from."""

    def __init__(self) -> None:
        self.entries: defaultdict[str, list[Any]] = defaultdict(list)
        self.rows: defaultdict[str, list[Row]] = defaultdict(list)
        # A family tree's titles. Each comes with its person's id and row, and whether they hold it now.
        self.stated: list[tuple[StatedTitle, str, Row, bool]] = []
        # The rows that could not be read as an entry, each with its part.
        self.dropped: list[tuple[str, Row]] = []

    def add(self, part: str, entry: object, row: Row) -> None:
        if entry is None:
            self.dropped.append((part, row))
        else:
            self.entries[part].append(entry)
            self.rows[part].append(row)


class Players:
    """Ids for the players that a file names. Those who are not yet members get the ids that they would have."""

    def __init__(self, members: dict[int, str]) -> None:
        self._members = members
        self._ids = {name_key(name): id for id, name in members.items()}
        self._last = max(members, default=0)
        self.new: dict[int, str] = {}

    def is_named(self, player: int | None, name: str) -> bool:
        return player is not None and self._ids.get(name_key(name)) == player

    def lookalikes(self) -> list[tuple[str, str]]:
        """Each new player whose name differs from an earlier one only by a prefix such as @ or u/, with that name."""
        first: dict[str, str] = {}
        pairs = []
        for id, name in (self._members | self.new).items():
            earlier = first.setdefault(_HANDLE_PREFIX.sub("", name_key(name)), name)
            if id in self.new and earlier != name:
                pairs.append((earlier, name))
        return pairs

    def __call__(self, name: str) -> int:
        if name_key(name) not in self._ids:
            id = self._last + len(self.new) + 1
            self.new[id] = NewMember.parse({"name": name}).name
            self._ids[name_key(name)] = id
        return self._ids[name_key(name)]
