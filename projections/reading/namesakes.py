"""Telling apart people who share a name, with no more detail than it takes."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from domain.core.words import Words
from domain.dynasty.people import Character, Dynasty
from ledger.database import batches
from projections import tables
from projections.name_keys import name_key
from projections.reading.reader import Reader

c = tables.characters.c
NO_HOUSE = "no house"


class _Bearer(NamedTuple):
    id: int
    dynasty: int | None
    born: int | None
    died: int | None


def short_year(year: int | None, words: Words) -> str:
    """Without the era, unless the year lies before it."""
    return "?" if year is None else str(year) if year > 0 else words.year(year)


def _met(person: Character, other: _Bearer) -> bool:
    """Whether their lives overlapped, as far as is known."""
    return (person.born is None or other.died is None or person.born <= other.died) and (
        other.born is None or person.died is None or other.born <= person.died
    )


def _bearers(reader: Reader, names: Iterable[str]) -> dict[str, list[_Bearer]]:
    """Everyone who has each name, the latest first. A common name has thousands, so their records are not read."""

    def load(missing: list[str]) -> dict[str, list[_Bearer]]:
        found: defaultdict[str, list[Any]] = defaultdict(list)
        query = reader.select_kind(Character, c.name_key, c.id, c.dynasty, c.born, c.died)
        for batch in batches(missing):
            for name, *bearer in reader.rows(query.where(c.name_key.in_(batch))):
                found[name].append(_Bearer(*bearer))
        return {name: sorted(found[name], reverse=True) for name in missing}

    return reader.look_up(_bearers, f"{Character.KIND}.name_key", names, load)


def told_apart(reader: Reader, people: Iterable[Character]) -> dict[int, str]:
    """“Batu”, or else “Batu (Kiyat)”, or else “Batu (Kiyat, b. 1162)”. `names.lookup` reads each of these back.

    A namesake counts who lived at the same time, or who is named in the same breath.
    """
    named = {person.id: person for person in people}
    keys = {id: name_key(person.name) for id, person in named.items()}
    alike = Counter(keys.values())
    bearers = _bearers(reader, alike)

    def confusing(person: Character, other: _Bearer) -> bool:
        return other.id != person.id and (other.id in named or _met(person, other))

    def has_a_namesake(person: Character) -> bool:
        return alike[keys[person.id]] > 1 or any(confusing(person, other) for other in bearers[keys[person.id]])

    shared = list(filter(has_a_namesake, named.values()))
    houses = reader.many(Dynasty, (person.dynasty for person in shared))

    def in_full(person: Character) -> str:
        house = houses[person.dynasty].name if person.dynasty in houses else reader.rules.words.reword(NO_HOUSE)
        kin = [
            other for other in bearers[keys[person.id]] if other.dynasty == person.dynasty and confusing(person, other)
        ]
        if any(other.born == person.born for other in kin) or (kin and person.born is None):
            return f"{person.name} ({house}) #{person.id}"
        return (
            f"{person.name} ({house}, b. {short_year(person.born, reader.rules.words)})"
            if kin
            else f"{person.name} ({house})"
        )

    return {id: person.name for id, person in named.items()} | {person.id: in_full(person) for person in shared}


def called(reader: Reader, id: int) -> str:
    """One person's name for a notice, with whatever tells them from a namesake."""
    return told_apart(reader, [reader.one(Character, id)])[id]
