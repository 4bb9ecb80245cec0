"""Telling apart people who share a name, with no more detail than it takes."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from sqlalchemy import Text, cast, exists, or_

from domain.dynasty.people import Character, Dynasty
from ledger.database import batches
from projections import tables
from projections.name_keys import name_key
from projections.reading.reader import Condition, Reader

c = tables.characters.c
_OTHERS = tables.characters.alias("others")
NO_HOUSE = "no house"


def _met(person: Character, other: Any) -> bool:
    """Whether their lives overlapped, as far as is known."""
    ends = ((person.born, other.died), (other.born, person.died))
    return all(born is None or died is None or born <= died for born, died in ends)


def _met_a_namesake(reader: Reader, ids: list[int]) -> set[int]:
    """The search stops at the first, since a common name has thousands."""
    other = _OTHERS.c
    overlap = (or_(a.born.is_(None), b.died.is_(None), a.born <= b.died) for a, b in ((c, other), (other, c)))
    namesake = exists().where(*reader.sees(_OTHERS), other.name_key == c.name_key, *overlap)
    # The next to bear it is the likeliest.
    either = or_(namesake.where(other.id > c.id), namesake.where(other.id < c.id))
    found = reader.select_kind(Character, c.id).where(either)
    return {row.id for batch in batches(ids) for row in reader.rows(found.where(c.id.in_(batch)))}


def _namesakes_at_home(reader: Reader, people: list[Character]) -> defaultdict[tuple[str, int | None], list[Any]]:
    """By name and house. The search goes by the house, which is smaller than a common name."""
    housed = list({(person.dynasty, name_key(person.name)) for person in people if person.dynasty})
    houseless = list({name_key(person.name) for person in people if not person.dynasty})
    both = cast(c.dynasty, Text) + " " + c.name_key
    searches: list[Condition] = [
        c.dynasty.in_({house for house, _ in batch}) & both.in_([f"{house} {key}" for house, key in batch])
        for batch in batches(housed)
    ]
    searches += [c.name_key.in_(batch) & c.dynasty.is_(None) for batch in batches(houseless)]
    found, columns = defaultdict(list), reader.select_kind(Character, c.id, c.name_key, c.dynasty, c.born, c.died)
    for search in searches:
        for row in reader.rows(columns.where(search)):
            found[row.name_key, row.dynasty].append(row)
    return found


def told_apart(reader: Reader, people: Iterable[Character]) -> dict[int, str]:
    """“Batu”, or else “Batu (Kiyat)”, or else “Batu (Kiyat, b. 1162)”. `names.lookup` reads each of these back.

    A namesake counts who lived at the same time, or who is named in the same breath.
    """
    named = {person.id: person for person in people}
    if not named:
        return {}
    alike = Counter(name_key(person.name) for person in named.values())
    met = _met_a_namesake(reader, list(named))
    shared = [person for person in named.values() if person.id in met or alike[name_key(person.name)] > 1]
    in_house = _namesakes_at_home(reader, shared)

    def confused_with(person: Character, others: list[Any]) -> Iterable[Any]:
        return (other for other in others if other.id != person.id and (other.id in named or _met(person, other)))

    houses = reader.many(Dynasty, (person.dynasty for person in shared))

    def in_full(person: Character) -> str:
        house = houses[person.dynasty].name if person.dynasty in houses else reader.rules.words.reword(NO_HOUSE)
        kin = list(confused_with(person, in_house[name_key(person.name), person.dynasty]))
        if any(other.born == person.born for other in kin) or (kin and person.born is None):
            return f"{person.name} ({house}) #{person.id}"
        return f"{person.name} ({house}, b. {person.born})" if kin else f"{person.name} ({house})"

    return {id: person.name for id, person in named.items()} | {person.id: in_full(person) for person in shared}
