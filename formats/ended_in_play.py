"""Keeping an old file from bringing back what play has ended or renamed. Only the log remembers those things."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from domain.core.records import Record
from domain.core.sheets import Naming, folded
from domain.core.state import State
from domain.dynasty.newcomers import OWN_ID, known_refs
from domain.dynasty.people import Character, Dynasty
from domain.dynasty.roster import LINKS
from domain.world_import.sheets import SHEETS
from formats.drafts import Draft
from formats.history import ENDING, NAMED, History, Key, keys_of, names_of
from formats.reports import ImportReport
from formats.spreadsheets.tables import Row


class EndedInPlay:
    def __init__(self, state: State, history: Callable[[], History], report: ImportReport) -> None:
        self._state, self._read_history, self._report = state, history, report
        self._told: set[Naming] = set()

    @cached_property
    def _present(self) -> dict[Naming, Record]:
        kinds: list[type[Record]] = [Character, *NAMED]
        named = [(names_of(record), record) for kind in kinds for record in self._state[kind]]
        # A record's own name wins over another's second name, such as the female form of a title.
        own = {names[-1]: record for names, record in named if names}
        return {name: record for names, record in named for name in names} | own

    @cached_property
    def _ended(self) -> set[Key]:
        return self._read_history().keys - {
            key for kind in ENDING for each in self._state[kind] for key in keys_of(each)
        }

    def sift(self, draft: Draft) -> None:
        """Give renamed things their new names, and take out the rows of what has ended. Each gets a warning."""
        if not self._may_be_old(draft):
            return
        for part in ("people", *SHEETS):
            listed = zip(draft.entries[part], draft.rows[part], strict=True)
            kept = [(sifted, row) for entry, row in listed if (sifted := self._sifted(part, entry, row))]
            draft.entries[part], draft.rows[part] = [entry for entry, _ in kept], [row for _, row in kept]

    def _may_be_old(self, draft: Draft) -> bool:
        """Reading the log takes a while, and most rosters have no need of it."""
        people, known = draft.entries["people"], known_refs(self._state)
        former = {name.casefold() for house in self._state[Dynasty] for name in house.former_names}
        return any(draft.entries[part] for part in SHEETS) or any(
            (OWN_ID.fullmatch(p.ref) and p.ref not in known) or (p.dynasty or "").casefold() in former for p in people
        )

    def _naming(self, kind: str, name: str) -> Naming:
        if kind == Character.KIND:
            return kind, name
        naming = (kind, name.casefold())
        if kind == Dynasty.KIND and naming not in self._present:
            return kind, name.casefold().removeprefix("house ")
        return naming

    def _record(self, kind: str, name: str) -> Record | None:
        """What has this name now, or else what had it last."""
        naming = self._naming(kind, name)
        return self._present.get(naming) or self._read_history().named.get(naming)

    def _id(self, kind: str, name: str) -> int | None:
        return found.id if (found := self._record(kind, name)) else None

    def _gone(self, kind: str, name: str | None) -> Record | None:
        found = self._record(kind, name) if name else None
        return found if found and found.id not in self._state.tables[found.KIND] else None

    def _sifted(self, part: str, entry: Any, row: Row) -> Any:
        changes: dict[str, Any] = {}
        kinds = {"dynasty": Dynasty.KIND, "ref": Character.KIND} if part == "people" else entry.kinds(self._id)
        for column, kind in kinds.items():
            typed = getattr(entry, column)
            names = typed if isinstance(typed, list) else [typed] if typed else []
            if gone := next(filter(None, (self._gone(kind, name) for name in names)), None):
                self._warn(row, f"{gone.title} is no longer in the campaign, so what this row says of that is skipped.")
                return None
            if (now := [self._name_now(kind, name, row) for name in names]) != names:
                changes[column] = now if isinstance(typed, list) else now[0]
        if part == "people":
            changes |= self._without_the_gone(entry)
        elif entry.ENDED and (part, *folded(entry.key(self._id))) in self._ended:
            ended = entry.ENDED.format(**dict(entry) | self._people_in(entry, kinds))
            self._warn(row, f"{ended} has ended or changed hands in play, so it is skipped and not brought back.")
            return None
        return entry.model_copy(update=changes) if changes else entry

    def _people_in(self, entry: Any, kinds: dict[str, str]) -> dict[str, str]:
        """By column, the name of the person whose id is there."""
        refs = {column: ref for column, ref in entry if kinds.get(column) == Character.KIND and isinstance(ref, str)}
        return {column: found.title for column, ref in refs.items() if (found := self._record(Character.KIND, ref))}

    def _name_now(self, kind: str, name: str, row: Row) -> str:
        naming = self._naming(kind, name)
        if kind == Character.KIND or naming in self._present or not (was := self._record(kind, name)):
            return name
        now = self._state.tables[was.KIND][was.id].title
        if naming not in self._told:
            self._told.add(naming)
            self._warn(row, f"{name} has been renamed in play, so it is taken to mean {now}.")
        return str(now)

    def _without_the_gone(self, person: Any) -> dict[str, Any]:
        changes: dict[str, Any] = {link: None for link in LINKS if self._gone(Character.KIND, getattr(person, link))}
        for field in ("spouses", "divorced"):
            if (kept := [r for r in getattr(person, field) if not self._gone(Character.KIND, r)]) != getattr(
                person, field
            ):
                changes[field] = kept
        return changes

    def _warn(self, row: Row, message: str) -> None:
        self._report.note(row.at(), message, fatal=False)
