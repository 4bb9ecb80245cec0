"""Who a player may carry on as, once their main character is dead."""

from msgspec import Struct
from sqlalchemy import or_

from domain.dynasty.laws import by_age
from domain.dynasty.people import Character, Dynasty
from projections import tables
from projections.dynasty.people import Person, described
from projections.dynasty.players import houses_of
from projections.reading.reader import Reader

people = tables.characters.c
MOST_OFFERED = 6


class Bereavement(Struct, frozen=True):
    dead: Person
    house: Dynasty | None
    # The head of their house first, then their children, eldest first.
    successors: list[Person]


def bereavement_of(reader: Reader, member: int) -> Bereavement | None:
    mains = [person for person in reader.having(Character, "player", [member]) if person.role == "main"]
    if not mains or any(main.alive for main in mains):
        return None
    dead = max(mains, key=lambda main: (main.died is not None, main.died or 0, main.id))
    houses = sorted({dead.dynasty or 0, *(house.id for house in houses_of(reader, member))})
    related = or_(people.dynasty.in_(houses), *(people[link] == dead.id for link in ("father", "mother", "adopter")))
    kin = reader.all(Character, people.alive == 1, or_(people.player == member, people.player.is_(None) & related))
    house = reader.get(Dynasty, dead.dynasty)
    able = [
        p for p in kin if p.approved and p.role != "main" and (p.age_in(reader.year) or 0) >= reader.rules.youngest_main
    ]
    able.sort(key=lambda p: (not house or p.id != house.head, dead.id not in p.parents, by_age(p)))
    return Bereavement(described(reader, [dead])[0], house, described(reader, able[:MOST_OFFERED]))
