"""Who has any army to raise or to march. A month's deadline need not wait for the others."""

from domain.dynasty.people import Character
from domain.war.armies import Army
from projections.reading.lookups import player_for
from projections.reading.reader import Reader
from projections.war.lists import levies_by_marshal


def able_to_raise(reader: Reader) -> set[int]:
    lords = [lord for lord, levies in levies_by_marshal(reader).items() if any(levy.ready for levy in levies)]
    return {player for lord in reader.many(Character, lords) if (player := player_for(reader, lord))}


def able_to_march(reader: Reader) -> set[int]:
    armies = reader.all(Army)
    commanders = reader.many(Character, (army.commander for army in armies)).values()
    lords = reader.many(Character, (army.lord for army in armies))
    return set(filter(None, (*(player_for(reader, id) for id in lords), *(person.player for person in commanders))))
