"""Finding the person that a cell means, by id or by name, in the file or in the campaign."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from difflib import get_close_matches
from functools import cached_property
from typing import NamedTuple

from domain.core.state import State
from domain.core.words import Words
from domain.dynasty.newcomers import ref_of
from domain.dynasty.people import Character, Dynasty
from formats.death_marks import death_mark
from formats.spellings import unstyled
from formats.spreadsheets.cells import YES_OR_NO, key

MAX_CANDIDATES = 6
MAX_NAMESAKES = 500
# In looking for what misspelt names meant, so that a large file with many is still refused quickly.
MAX_COMPARISONS = 200_000
# As in Batu of House Khasar.
_STYLE = re.compile(r" (the )?house (of )?")
_SUFFIXED = re.compile(r"(.+?),? ([JS]n?r\.?|[IVX]+|the \w+)")


class Listed(NamedTuple):
    ref: str
    name: str
    sex: str | None
    born: int | None
    house: str | None

    def described(self, words: Words) -> str:
        details = filter(None, (self.house, None if self.born is None else f"born {words.year(self.born)}"))
        return ", ".join((self.name, *details))

    def spellings(self, words: Words) -> set[str]:
        names = [self.name, *([f"{self.name} {self.house}", f"{self.name} of {self.house}"] if self.house else [])]
        if self.house and (parts := _SUFFIXED.fullmatch(self.name)):
            names.append(f"{parts[1]} {self.house} {parts[2]}")
        years = () if self.born is None else {str(self.born), words.year(self.born)}
        return {key(name) or name for name in (*names, *(f"{name} {year}" for name in names for year in years))}


def entries_of(state: State) -> list[Listed]:
    houses = {dynasty.id: dynasty.name for dynasty in state[Dynasty]}
    return [Listed(ref_of(p), p.name, p.sex, p.born, houses.get(p.dynasty or 0)) for p in state[Character]]


class Directory:
    """Those `listed` in the file come before those whom only the campaign has."""

    def __init__(self, words: Words, known: Iterable[Listed], listed: Collection[Listed] = ()) -> None:
        self._words = words
        self._by_ref = {entry.ref: entry for entry in (*known, *listed)}
        self._listed = {entry.ref for entry in listed}
        self._by_name: defaultdict[str, list[Listed]] = defaultdict(list)
        self._comparisons = 0

    def named(self, text: str) -> list[Listed]:
        exact = self._by_ref.get(text)
        # An id that is only a name, from an earlier file, must not hide a namesake in this one.
        if exact and (text in self._listed or text != exact.name):
            return [exact]
        if not self._by_name:  # a roster that links by id never needs this
            for entry in self._by_ref.values():
                for spelling in entry.spellings(self._words) | {key(entry.ref)} - {""}:
                    self._by_name[spelling].append(entry)
        plain = key(text) or text
        found = self._by_name.get(plain) or self._by_name.get(_STYLE.sub(" ", plain, count=1), [])
        if not found and (marked := death_mark(text)):
            return self.named(marked.name)
        return [exact, *filter(self._is_listed, found)] if exact else found

    def _is_listed(self, entry: Listed) -> bool:
        return entry.ref in self._listed

    def find(self, text: str, possible: Callable[[Listed], bool] = lambda _: True) -> Listed:
        """Of several namesakes, those who cannot be meant are ruled out. Nothing is guessed."""
        found = self.named(text)
        if 1 < len(found) <= MAX_NAMESAKES:
            found = list(filter(possible, found)) or found
            found = list(filter(self._is_listed, found)) or found
        if not found:
            raise ValueError(f"No one has the id or name {text}. {self._advice(text, possible)}")
        if len(found) > 1:
            shown = (entry.described(self._words) for entry in found[:MAX_CANDIDATES])
            listed = "; ".join(shown) + ("; and more" if len(found) > MAX_CANDIDATES else "")
            raise ValueError(f"{text} could be any of: {listed}. Add their house or birth year, or use their id.")
        return found[0]

    @cached_property
    def _houses(self) -> set[str]:
        return {key(entry.house) for entry in self._by_ref.values() if entry.house}

    def _nearest(self, text: str, possible: Callable[[Listed], bool]) -> list[str]:
        self._comparisons += len(self._by_name)
        if self._comparisons > MAX_COMPARISONS:
            return []
        close = get_close_matches(key(text), self._by_name, cutoff=0.7)
        return list(dict.fromkeys(entry.name for name in close for entry in self._by_name[name] if possible(entry)))

    def _advice(self, text: str, possible: Callable[[Listed], bool]) -> str:
        if key(text) in YES_OR_NO:
            return "This column takes a person's name, not yes or no."
        if key(text) and key(unstyled(text, ())) in self._houses:
            return "That is a house. Name a person, such as its head."
        if nearest := self._nearest(text, possible):
            return f"Did you mean {' or '.join(nearest[:MAX_CANDIDATES])}? If not, give them a row of their own."
        return "Give them a row of their own, or empty this cell."

    def several(self, text: str) -> list[str]:
        """A cell cut into names, but only where it is not one name already."""
        for separator in (r"$^", r";", r"[;&+/|]| and ", r"[;&+/|,]| and "):
            parts = [part.strip() for part in re.split(separator, text) if part.strip()]
            if all(map(self.named, parts)):
                break
        return parts
