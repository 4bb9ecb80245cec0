"""All that a table's or a contest's formulas and modifiers can read about some characters."""

from collections.abc import Collection, Sequence

from domain.campaign.game import Rulebook
from domain.core.records import Record
from domain.core.state import ONLY, Calendar, State
from domain.core.years import Month
from domain.custom_fields.own_fields import OwnField
from domain.custom_fields.values import FieldValue
from domain.dynasty.people import Character, Dynasty
from domain.economy.records import Asset, HouseChoices, Store
from domain.realm.territories import Territory
from domain.realm.treasury import Treasury
from projections.reading.reader import Reader


def _lands(reader: Reader, houses: Collection[int]) -> list[Record]:
    """With their holders, through whom they belong to a house."""
    members = {each.id: each for each in reader.having(Character, "living_in", houses)}
    lands = reader.owned(Territory, *members)
    return [*lands, *(members[land.holder] for land in lands if land.holder)]


def surroundings(reader: Reader, people: Sequence[Character], formulas: bool = True) -> list[Record]:
    """Without `formulas`, it is only the skills and fields that a modifier can name."""
    houses = reader.many(Dynasty, (person.dynasty for person in people))
    heads = reader.many(Character, (house.head for house in houses.values()))
    ids = [person.id for person in people]
    found: list[Record] = [*people, *houses.values(), *heads.values(), *reader.all(OwnField)]
    found += reader.owned(FieldValue, *ids, *heads, *houses)
    if formulas:
        found += [*reader.owned(Month, reader.year), *reader.many(Treasury, (*ids, *heads)).values()]
    if formulas and houses:
        found += [*reader.many(Store, houses).values(), *reader.many(HouseChoices, houses).values()]
        found += [*reader.owned(Asset, *houses), *_lands(reader, houses)]
    return found


def scratch_state(reader: Reader, people: Sequence[Character]) -> State:
    """A state that holds only this, so that the rules themselves can be asked for the odds."""
    state = State()
    for record in filter(None, (reader.get(Calendar, ONLY), reader.get(Rulebook, ONLY), *surroundings(reader, people))):
        state.tables[record.KIND].put(record)
    return state
