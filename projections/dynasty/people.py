"""Characters and their kin."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Annotated, Any, Literal

from msgspec import structs
from pydantic import Field
from sqlalchemy import Select, func

from domain.core.fields import CharacterId, DynastyId, MemberId, Name
from domain.dynasty.laws import eldest_first
from domain.dynasty.people import Character, CharacterRole, Dynasty, Sex
from projections import tables
from projections.name_keys import name_key
from projections.reading.listings import Id, Query
from projections.reading.reader import Condition, Reader

c = tables.characters.c
COLUMNS = ("id", "name", "sex", "born", "died", "age", "dynasty_name", "role", "player_name")


class Person(Character, frozen=True, omit_defaults=False):
    # Now, or at death.
    age: int | None = None
    dynasty_name: str | None = None
    player_name: str | None = None


class Relative(Person, frozen=True):
    generation: int = 0
    # Reached by more than one path, as happens when cousins marry.
    repeated: bool = False


def described(reader: Reader, people: Iterable[Character]) -> list[Person]:
    people = list(people)
    houses, members = reader.many(Dynasty, (person.dynasty for person in people)), reader.members

    def describe(person: Character) -> Person:
        end = reader.year if person.alive else person.died
        house = houses.get(person.dynasty or 0)
        player = members.get(person.player) if person.player else None
        age = None if end is None else person.age_in(end)
        return Person(**structs.asdict(person), age=age, dynasty_name=house and house.name, player_name=player)  # type: ignore[arg-type]

    return list(map(describe, people))


class CharacterQuery(Query):
    id: Id | None = None
    name: Name | None = None
    """Any part of a name, present or former."""
    dynasty: DynastyId | None = None
    player: MemberId | None = None
    alive: bool | None = None
    sex: Sex | None = None
    role: CharacterRole | None = None
    sort: Literal["id", "name", "born", "died", "dynasty"] = "id"
    descending: bool = False

    def narrow(self, query: Select[Any]) -> Select[Any]:
        for field in ("id", "dynasty", "player", "sex", "role"):
            if (value := getattr(self, field)) is not None:
                query = query.where(c[field] == value)
        if self.alive is not None:
            query = query.where(c.alive == int(self.alive))
        return query.where(c.known_as.contains(name_key(self.name), autoescape=True)) if self.name else query


def characters(reader: Reader, query: CharacterQuery, *also: Condition) -> list[Person]:
    """Everyone, living or dead."""
    house = reader.select_kind(Dynasty, tables.records.c.name_key).where(tables.records.c.id == c.dynasty)
    keys: dict[str, Any] = {"name": c.name_key, "dynasty": house.scalar_subquery()}
    key = keys[query.sort] if query.sort in keys else c[query.sort]
    key = key.desc() if query.descending else key.asc()
    # No id or name is null, and asking for nulls last would keep SQLite from reading them in the order of an index.
    order: tuple[Any, ...] = (key,) if query.sort == "id" else (key if query.sort == "name" else key.nulls_last(), c.id)
    if query.sort == "born":
        within_a_year = c.birth_order.desc().nulls_first() if query.descending else c.birth_order.asc().nulls_last()
        order = (order[0], within_a_year, c.id)
    # Fetch the page's ids first, from an index alone if possible. Otherwise SQLite would read every row that it skips.
    ids = reader.rows(query.page(query.narrow(reader.select_kind(Character, c.id)).where(*also).order_by(*order)))
    found = reader.many(Character, (id for (id,) in ids))
    return described(reader, (found[id] for (id,) in ids))


def count_characters(reader: Reader, query: CharacterQuery, *also: Condition) -> int:
    return int(reader.rows(query.narrow(reader.select_kind(Character, func.count())).where(*also))[0][0])


def children_of(reader: Reader, parents: Iterable[int]) -> list[Character]:
    ids = list(parents)
    found = {
        child.id: child for link in ("father", "mother", "adopter") for child in reader.having(Character, link, ids)
    }
    return [found[id] for id in sorted(found)]


def by_parent(children: Iterable[Character]) -> defaultdict[int, list[Character]]:
    """Each parent's children among these, eldest first."""
    found = defaultdict[int, list[Character]](list)
    for child in children:
        for parent in set(child.parents):
            found[parent].append(child)
    return defaultdict(list, {parent: eldest_first(own) for parent, own in found.items()})


class RecordedKin:
    """The family tree as a reader sees it, for the laws of succession to walk."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._children: dict[int, list[Character]] = {}

    def person(self, id: int) -> Character:
        return self._reader.one(Character, id)

    def children(self, id: int) -> list[Character]:
        if id not in self._children:
            self.fetch([id])
        return self._children[id]

    def fetch(self, parents: Iterable[int]) -> None:
        """Ask for many people's children at once."""
        wanted: dict[int, list[Character]] = {id: [] for id in parents}
        for child in children_of(self._reader, wanted):
            for parent in wanted.keys() & child.parents:
                wanted[parent].append(child)
        self._children |= wanted


class KinQuery(Query):
    character: CharacterId
    generations: Annotated[int, Field(ge=1, le=1000)] = 1000


def _walk(reader: Reader, query: KinQuery, step: Callable[[list[Character]], list[Character]]) -> list[Relative]:
    """A generation at a time, visiting each person once however many paths lead to them."""
    seen = {query.character}
    repeated: set[int] = set()

    def generations() -> Iterator[tuple[Character, int]]:
        latest = [reader.one(Character, query.character)]
        for generation in range(1, query.generations + 1):
            reached, latest = step(latest), []
            for person in reached:
                if person.id in seen:
                    repeated.add(person.id)
                else:
                    seen.add(person.id)
                    latest.append(person)
            if not latest:
                return
            yield from ((person, generation) for person in latest)

    found = query.slice(list(generations()))
    people = described(reader, (person for person, _ in found))
    return [
        Relative(**structs.asdict(person), generation=generation, repeated=person.id in repeated)
        for person, (_, generation) in zip(people, found, strict=True)
    ]


def ancestors(reader: Reader, query: KinQuery) -> list[Relative]:
    """A character's forebears, nearest first."""

    def parents(people: list[Character]) -> list[Character]:
        ids = [parent for person in people for parent in person.parents]
        known = reader.many(Character, ids)
        return [known[id] for id in ids if id in known]

    return _walk(reader, query, parents)


def descendants(reader: Reader, query: KinQuery) -> list[Relative]:
    """A character's children, grandchildren and so on."""

    def children(people: list[Character]) -> list[Character]:
        found = by_parent(children_of(reader, (person.id for person in people)))
        return [child for person in people for child in found[person.id]]

    return _walk(reader, query, children)
