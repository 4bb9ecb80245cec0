"""Whom each line of the chronicle is about. A line about a person also belongs to the house they were then in."""

from collections.abc import Iterator

from domain.core.facts import Mention, Telling
from domain.core.state import Change
from domain.dynasty.people import Character, Dynasty

MentionRow = tuple[str, int, int, int, int]


class Mentions:
    def __init__(self) -> None:
        self._houses: dict[int, int | None] = {}
        # For each line: where it is, its action, what it mentions, and those whose house only the database knows.
        self._lines: list[tuple[int, int, int, set[tuple[str, int]], list[int]]] = []
        self._replayed: set[tuple[int, int]] = set()

    def follow(self, changes: list[Change]) -> None:
        self._houses.update({c.id: c.after.dynasty for c in changes if isinstance(c.after, Character)})

    def add(self, position: int, part: int, action: int, telling: Telling, replayed: bool = False) -> None:
        if replayed:
            self._replayed.add((position, part))
        named = {(word.kind, word.id) for word in telling if isinstance(word, Mention)}
        people = [id for kind, id in named if kind == Character.KIND]
        named.update((Dynasty.KIND, house) for id in people if (house := self._houses.get(id)))
        self._lines.append((position, part, action, named, [id for id in people if id not in self._houses]))

    def unknown(self) -> set[int]:
        return {id for *_, people in self._lines for id in people}

    def rows(self, stored: dict[int, int | None], retold: set[tuple[int, int]]) -> Iterator[MentionRow]:
        """Of the lines that a replay gave, only those that it `retold` are in the chronicle."""
        repeated = self._replayed - retold
        for position, part, action, named, people in (line for line in self._lines if line[:2] not in repeated):
            named.update((Dynasty.KIND, house) for id in people if (house := stored.get(id)))
            yield from ((kind, id, position, part, action) for kind, id in named)
