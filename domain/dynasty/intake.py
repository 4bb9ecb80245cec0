"""Helpers for importing a workbook's rows: finding the records that a row names, and telling new records from old."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from domain.core.records import R, Record
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.newcomers import known_refs
from domain.dynasty.people import Character

T = TypeVar("T")


def name_of(state: State, character: int | None) -> str:
    return state[Character][character].name if character else "no one"


class Intake:
    def __init__(self, scene: Scene) -> None:
        self.scene, self.state = scene, scene.state
        self._before = dict(scene.state.last_ids)
        self._names: dict[str, dict[str, int]] = {}
        self._seen: set[tuple[object, ...]] = set()
        self._kept: dict[object, Any] = {}
        # What a row leaves for later rows to see.
        self.marks: set[tuple[object, ...]] = set()
        self.ids = {ref: person.id for ref, person in known_refs(scene.state).items()}

    def is_new(self, record: Record) -> bool:
        """Whether this import made it. Its id does not tell, because a replay gives a record the id that it had."""
        state = self.state
        if state.engine < 3 and not state.last_played:
            return record.id > self._before.get(record.KIND, 0)
        return state.journal.get((record.KIND, record.id), record) is None

    def kept(self, work: Callable[[State], T]) -> T:
        """Something that many rows need, such as an index. It is worked out once."""
        if work not in self._kept:
            self._kept[work] = work(self.state)
        return cast(T, self._kept[work])

    def once(self, field: str, *key: object) -> None:
        require(key not in self._seen, "twice", "An earlier row has this already. Remove one of the two rows.", field)
        self._seen.add(key)

    def require_past(self, year: int | None, field: str) -> None:
        """The campaign's own year counts as past."""
        present = self.state.rules.words.year(self.state.year)
        message = f"That is after {present}. Give that year or an earlier one."
        require(year is None or year <= self.state.year, "year", message, field)

    def person(self, ref: str, field: str) -> Character:
        message = f"No one has the id {ref}. Check its spelling, or add a row for that person."
        require(ref in self.ids, "not_found", message, field)
        return self.state[Character][self.ids[ref]]

    def means(self, ref: str | None, character: int | None) -> bool:
        return self.ids.get(ref or "") == character

    def living(self, ref: str, field: str) -> Character:
        person = self.person(ref, field)
        require(person.alive, "dead", f"{person.name} is dead.", field)
        return person

    def find(self, kind: type[R], name: str) -> R | None:
        table, ids = self.state[kind], self._names.setdefault(kind.KIND, {})
        if len(ids) != len(table):
            ids.update({record.title.casefold(): record.id for record in table})
        return table.get(ids.get(name.casefold()))

    def named(self, kind: type[R], name: str, field: str) -> R:
        found = self.find(kind, name)
        message = f"There is no {kind.KIND} called {name}. Check its spelling, or add a row for it."
        require(found, "not_found", message, field)
        assert found
        return found

    def remember(self, kind: type[Record], id: int, name: str) -> None:
        """Adds a new record to the index of names, so that the index need not be built again after each addition."""
        self._names[kind.KIND][name.casefold()] = id
