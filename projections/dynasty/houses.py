"""Dynasties and their lines of succession."""

from collections import Counter
from collections.abc import Iterator

from msgspec import structs
from sqlalchemy import func

from domain.core.fields import DynastyId, Name
from domain.dynasty.control import Party, player_for
from domain.dynasty.laws import line_of_succession
from domain.dynasty.people import Character, Dynasty, Seat
from domain.realm.treasury import Treasury
from ledger.database import batches
from projections import tables
from projections.dynasty.people import Person, RecordedKin, described
from projections.name_keys import name_key
from projections.reading.listings import Id, Query
from projections.reading.reader import Reader

people = tables.characters.c


class House(Dynasty, frozen=True, omit_defaults=False):
    head_name: str | None = None
    player_name: str | None = None
    living: int = 0
    # The sum of its members' purses.
    treasury: int = 0


class DynastyQuery(Query):
    id: Id | None = None
    name: Name | None = None
    """Any part of a name, present or former."""
    seat: Seat | None = None


def _treasuries(reader: Reader, houses: list[int]) -> Counter[int | None]:
    """One house's is found from its members, so that it does not depend on other houses' purses."""
    if len(houses) == 1:
        holders = {person.id: person for person in reader.having(Character, "dynasty", houses)}
        purses = list(reader.many(Treasury, holders).values())
    else:
        purses = reader.all(Treasury)
        holders = reader.many(Character, (purse.id for purse in purses if purse.balance))
    totals = Counter[int | None]()
    for purse in purses:
        if holder := holders.get(purse.id):
            totals[holder.dynasty] += purse.balance
    return totals


def _living(reader: Reader, houses: list[int]) -> dict[int, int]:
    def count(missing: list[int]) -> dict[int, int]:
        living = dict.fromkeys(missing, 0)
        for batch in batches(missing):
            counts = reader.select(tables.characters, people.living_in, func.count())
            living.update(reader.rows(counts.where(people.living_in.in_(batch)).group_by(people.living_in)))
        return living

    return reader.look_up(_living, f"{Character.KIND}.living_in", houses, count)


def summarised(reader: Reader, houses: list[Dynasty]) -> list[House]:
    heads, ids = reader.many(Character, (house.head for house in houses)), [house.id for house in houses]
    living, money, members = _living(reader, ids), _treasuries(reader, ids), reader.members

    def summary(house: Dynasty) -> House:
        head = heads.get(house.head or 0)
        player = player_for(reader, Party(house.id, "house"))
        return House(
            **structs.asdict(structs.replace(house, player=player)),
            head_name=head.name if head else None,
            player_name=members.get(player) if player else None,
            living=living.get(house.id, 0),
            treasury=money.get(house.id, 0),
        )

    return list(map(summary, houses))


def dynasties(reader: Reader, query: DynastyQuery) -> list[House]:
    """Every house, with its head, its living members and its money."""
    c = tables.records.c
    wanted = [c.id == query.id] if query.id is not None else []
    if query.name:
        wanted.append(c.known_as.contains(name_key(query.name), autoescape=True))
    houses = reader.all(Dynasty, *wanted)
    return summarised(reader, query.slice(house for house in houses if query.seat in (None, house.seat)))


def heirs_of(reader: Reader, house: Dynasty) -> Iterator[Character]:
    head = reader.get(Character, house.head)
    living = reader.having(Character, "living_in", [house.id])
    if head:
        kin = RecordedKin(reader)
        kin.fetch(person.id for person in living)
        yield from line_of_succession(kin, house, head, living)


class SuccessionQuery(Query):
    dynasty: DynastyId


def succession(reader: Reader, query: SuccessionQuery) -> list[Person]:
    """Who would follow the head of a house, in order."""
    return described(reader, query.slice(heirs_of(reader, reader.one(Dynasty, query.dynasty))))
