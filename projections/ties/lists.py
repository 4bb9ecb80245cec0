"""Betrothals, wards and hostages."""

from collections.abc import Iterable

from msgspec import structs

from domain.core.fields import CharacterId, DynastyId
from domain.dynasty.people import Character
from domain.ties.betrothals import Betrothal
from domain.ties.wards import Wardship
from projections.reading.listings import Query
from projections.reading.reader import Reader

# Offers that came to nothing, which were never ties.
UNMADE = ("declined", "withdrawn", "lapsed")


class BetrothalView(Betrothal, frozen=True):
    suitor_name: str = ""
    to_name: str = ""
    # The year in which both are of age.
    of_age_in: int | None = None


class WardshipView(Wardship, frozen=True):
    ward_name: str = ""
    guardian_name: str = ""


def of_age_in(reader: Reader, couple: Iterable[Character]) -> int | None:
    births = [person.born for person in couple]
    return None if None in births else max(born or 0 for born in births) + reader.rules.wedding_age


class TieQuery(Query):
    character: CharacterId | None = None
    dynasty: DynastyId | None = None
    ended: bool | None = None
    """True for those that are over, and false for those that stand or are on offer."""

    def wants(self, people: Iterable[Character], ended: int | None) -> bool:
        named = any(self.character in (None, p.id) and self.dynasty in (None, p.dynasty) for p in people)
        return named and self.ended in (None, ended is not None)


def betrothals(reader: Reader, query: TieQuery) -> list[BetrothalView]:
    """Promises of marriage: on offer, standing, or ended and how."""
    made = [b for b in reader.all(Betrothal) if b.status not in UNMADE and query.character in (None, *b.couple)]
    people = reader.many(Character, (id for each in made for id in each.couple))
    return [
        BetrothalView(
            **structs.asdict(each),
            suitor_name=people[each.suitor].name,
            to_name=people[each.to].name,
            of_age_in=of_age_in(reader, (people[id] for id in each.couple)),
        )
        for each in query.slice(b for b in made if query.wants((people[b.suitor], people[b.to]), b.ended))
    ]


def wardships(reader: Reader, query: TieQuery) -> list[WardshipView]:
    """Wards and hostages: on offer, in keeping, or gone home and why."""
    made = [w for w in reader.all(Wardship) if w.status not in UNMADE and query.character in (None, w.ward, w.guardian)]
    people = reader.many(Character, (id for each in made for id in (each.ward, each.guardian)))
    return [
        WardshipView(**structs.asdict(each), ward_name=people[each.ward].name, guardian_name=people[each.guardian].name)
        for each in query.slice(w for w in made if query.wants((people[w.ward], people[w.guardian]), w.ended))
    ]
