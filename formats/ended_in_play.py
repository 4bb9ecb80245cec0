"""Keeping an old file from bringing back what play has ended or renamed. Only the log remembers those things."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any

from domain.core.records import Record
from domain.core.state import State
from domain.dynasty.newcomers import OWN_ID, known_refs
from domain.dynasty.people import Character, Dynasty
from domain.dynasty.roster import LINKS
from domain.realm.territories import Territory
from domain.titles.titles import Title
from domain.world_import.whole import PARTS
from formats import layouts
from formats.drafts import Draft
from formats.history import KEYS, NAMED, History, Key, Naming, field_kind, keys_of, names_of
from formats.reports import ImportReport
from formats.spreadsheets.tables import Row

# By part, the columns that name something other than a person, with its kind.
HOUSE, LAND, TITLE = Dynasty.KIND, Territory.KIND, Title.KIND
COLUMNS = {
    "people": {"dynasty": HOUSE},
    "houses": {"name": HOUSE, "cadet_of": HOUSE},
    "territories": {"name": LAND},
    "titles": {"name": TITLE, "under": TITLE, "dynasty": HOUSE, "territories": LAND},
    "past_holders": {"title": TITLE},
    "routes": {"territory": LAND, "to": LAND},
    "armies": dict.fromkeys(("place", "home", "bound_for", "route", "came_from"), LAND),
    "battles": {"place": LAND},
    **{part: {"childrens_dynasty": HOUSE} for part in ("marriages", "betrothals")},
    **{part: {"territory": LAND} for part in ("grants", "places", "levies", "sieges")},
}


class EndedInPlay:
    def __init__(self, state: State, history: Callable[[], History], report: ImportReport) -> None:
        self._state, self._read_history, self._report = state, history, report
        self._told: set[Naming] = set()

    @cached_property
    def _present(self) -> dict[Naming, Record]:
        named = {name: record for kind in NAMED for record in self._state[kind] for name in names_of(record)}
        # A title's own name wins over another title's form.
        return named | {(TITLE, held.name.casefold()): held for held in self._state[Title]}

    @cached_property
    def _ended(self) -> set[Key]:
        return self._read_history().keys - {key for kind in KEYS for each in self._state[kind] for key in keys_of(each)}

    def sift(self, draft: Draft) -> None:
        """Give renamed things their new names, and take out the rows of what has ended. Each gets a warning."""
        if not self._may_be_old(draft):
            return
        for part in ("people", *PARTS):
            listed = zip(draft.entries[part], draft.rows[part], strict=True)
            kept = [(sifted, row) for entry, row in listed if (sifted := self._sifted(part, entry, row))]
            draft.entries[part], draft.rows[part] = [entry for entry, _ in kept], [row for _, row in kept]

    def _may_be_old(self, draft: Draft) -> bool:
        """Reading the log takes a while, and most rosters have no need of it."""
        people, known = draft.entries["people"], known_refs(self._state)
        former = {name.casefold() for house in self._state[Dynasty] for name in house.former_names}
        return any(draft.entries[part] for part in PARTS) or any(
            (OWN_ID.fullmatch(p.ref) and p.ref not in known) or (p.dynasty or "").casefold() in former for p in people
        )

    def _record(self, kind: str, name: str) -> Record | None:
        """What has this name now, or else what had it last."""
        naming = (kind, name if kind == Character.KIND else name.casefold())
        return self._present.get(naming) or self._read_history().named.get(naming)

    def _id(self, kind: str, name: str) -> int | None:
        return found.id if (found := self._record(kind, name)) else None

    def _gone(self, kind: str, name: str | None) -> Record | None:
        found = self._record(kind, name) if name else None
        return found if found and found.id not in self._state.tables[found.KIND] else None

    def _columns(self, part: str, entry: Any) -> dict[str, str]:
        if part == "fields":
            return {"name": field_kind(entry.on)}
        if part == "values":
            return {"field": field_kind(entry.on), "subject": entry.on}
        if part == "fealty":
            return {"dynasty": HOUSE, "liege": TITLE if self._record(TITLE, entry.liege) else HOUSE}
        people = ("ref",) if part == "people" else layouts.PARTS[part].people
        return COLUMNS.get(part, {}) | dict.fromkeys(people, Character.KIND)

    def _sifted(self, part: str, entry: Any, row: Row) -> Any:
        changes: dict[str, Any] = {}
        for column, kind in self._columns(part, entry).items():
            typed = getattr(entry, column)
            names = typed if isinstance(typed, list) else [typed] if typed else []
            bare = [self._without_style(name) if (column, kind) == ("liege", HOUSE) else name for name in names]
            if gone := next(filter(None, (self._gone(kind, name) for name in bare)), None):
                self._warn(row, f"{gone.title} is no longer in the campaign, so what this row says of that is skipped.")
                return None
            if (now := [self._name_now(kind, name, row) for name in bare]) != bare:
                changes[column] = now if isinstance(typed, list) else now[0]
        if ended := next((what for key, what in self._meaning(part, entry) if key in self._ended), None):
            self._warn(row, f"{ended} has ended or changed hands in play, so it is skipped and not brought back.")
            return None
        changes |= self._without_the_gone(entry) if part == "people" else {}
        return entry.model_copy(update=changes) if changes else entry

    def _without_style(self, house: str) -> str:
        return house[len("house ") :] if house.casefold().startswith("house ") else house

    def _name_now(self, kind: str, name: str, row: Row) -> str:
        naming = (kind, name.casefold())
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

    def _meaning(self, part: str, entry: Any) -> Iterator[tuple[Key, str]]:
        """The key of what a row describes, and its name in a warning."""

        def id(ref: str) -> int | None:
            return self._id(Character.KIND, ref)

        def name(ref: str) -> str:
            return found.title if (found := self._record(Character.KIND, ref)) else ref

        match part:
            case "marriages" | "betrothals":
                couple = (entry.character, entry.spouse) if part == "marriages" else (entry.suitor, entry.to)
                yield (part, frozenset(map(id, couple))), f"The {part[:-1]} of {' and '.join(map(name, couple))}"
            case "grants":
                what = f"The grant of {entry.territory} to {name(entry.vassal)}"
                yield (part, self._id(LAND, entry.territory), id(entry.vassal)), what
            case "fealty":
                crown = self._id(TITLE, entry.liege)
                house = None if crown else self._id(HOUSE, self._without_style(entry.liege))
                yield (
                    (part, self._id(HOUSE, entry.dynasty), crown, house),
                    f"The oath of {entry.dynasty} to {entry.liege}",
                )
            case "items":
                yield (part, entry.name), f"The item {entry.name}"
            case "captives":
                yield (part, id(entry.captive), id(entry.captor)), f"The captivity of {name(entry.captive)}"
            case "wards":
                yield (part, id(entry.ward), id(entry.guardian)), f"The time of {name(entry.ward)} as a {entry.kind}"
            case "routes":
                ends = frozenset(self._id(LAND, end) for end in (entry.territory, entry.to))
                yield (part, ends), f"The route from {entry.territory} to {entry.to}"
            case "wars":
                what = f"The war between {name(entry.attacker)} and {name(entry.defender)} ({entry.name})"
                yield (part, entry.name.casefold(), id(entry.attacker), id(entry.defender)), what
            case "armies":
                yield (part, entry.name.casefold(), id(entry.lord)), f"The army {entry.name}"
            case "sieges":
                yield (part, self._id(LAND, entry.territory), id(entry.besieger)), f"The siege of {entry.territory}"
            case "values":
                key = (part, self._id(field_kind(entry.on), entry.field), self._id(entry.on, entry.subject))
                yield (
                    key,
                    f"The {entry.field} of {name(entry.subject) if entry.on == Character.KIND else entry.subject}",
                )

    def _warn(self, row: Row, message: str) -> None:
        self._report.note(row.at(), message, fatal=False)
