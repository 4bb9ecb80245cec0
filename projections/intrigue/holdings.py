"""Items and captives, with the names of those who hold them."""

from msgspec import structs

from domain.core.fields import CharacterId
from domain.dynasty.people import Character
from domain.intrigue.captivity import Captive
from domain.intrigue.items import Item
from projections.reading.listings import Id, Query
from projections.reading.reader import Reader


class ItemView(Item, frozen=True):
    holder_name: str | None = None


class CaptiveView(Captive, frozen=True):
    name: str = ""
    captor_name: str = ""


class HoldingQuery(Query):
    id: Id | None = None
    holder: CharacterId | None = None


def items(reader: Reader, query: HoldingQuery) -> list[ItemView]:
    """What characters own."""
    held = reader.owned(Item, query.holder) if query.holder else reader.all(Item)
    found = query.slice(item for item in held if query.id in (None, item.id))
    names = {id: person.name for id, person in reader.many(Character, (item.holder for item in found)).items()}
    return [ItemView(**structs.asdict(item), holder_name=names.get(item.holder or 0)) for item in found]


def captives(reader: Reader, query: HoldingQuery) -> list[CaptiveView]:
    """Who is held, by whom, and for what ransom."""
    held = reader.owned(Captive, query.holder) if query.holder else reader.all(Captive)
    found = query.slice(captive for captive in held if query.id in (None, captive.id))
    people = reader.many(Character, (id for captive in found for id in (captive.id, captive.captor)))
    return [
        CaptiveView(**structs.asdict(each), name=people[each.id].name, captor_name=people[each.captor].name)
        for each in found
    ]
