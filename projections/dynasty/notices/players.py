"""Questions for the moderators about who plays a house."""

from collections.abc import Iterator

from domain.core.state import ONLY
from domain.dynasty.people import Character, Dynasty
from domain.dynasty.players import HandOverHouse, Settled, outsiders
from projections.reading.lookups import played
from projections.reading.namesakes import called
from projections.reading.notice import Answer, Notice, see, take
from projections.reading.reader import Reader
from projections.reading.rolls import ActionQuery, actions


def _unconfirmed(reader: Reader) -> Iterator[tuple[Character, Dynasty]]:
    settled = reader.get(Settled, ONLY)
    places = settled.unconfirmed if settled else outsiders(reader.all(Dynasty), played(reader))
    people, houses = reader.many(Character, places), reader.many(Dynasty, places.values())
    for id, person in people.items():
        house = houses[places[id]]
        if person.alive and house.player and person.player not in (None, house.player):
            yield person, house


def _place(person: Character, house: Dynasty) -> str:
    if person.dynasty != house.id:
        return "is its regent" if person.id == house.nominated_regent else "had become its regent without being named"
    return "is its head" if house.head == person.id else "could inherit it"


def _answers(reader: Reader, person: Character, house: Dynasty) -> Iterator[Answer]:
    own, theirs = (reader.members.get(each.player or 0) for each in (house, person))
    if person.dynasty == house.id:
        yield take(f"Give {person.name} to {own}", "assign_character", character=person.id, player=house.player)
    if house.head == person.id:
        yield take(f"Give the house to {theirs}", "hand_over_house", dynasty=house.id, player=person.player)
    if house.nominated_regent == person.id:
        yield take("Remove the regent", "nominate_regent", dynasty=house.id)
    yield take("Leave it so", "assign_character", character=person.id, player=person.player)
    yield see("See the house", f"/dynasties/{house.id}")


def houses_in_two_hands(reader: Reader) -> Iterator[Notice]:
    for person, house in _unconfirmed(reader):
        own, theirs = (reader.members.get(each.player or 0) for each in (house, person))
        doubt = f"{called(reader, person.id)}, whom {theirs} plays, {_place(person, house)}"
        text = f"House {house.name} is played by {own}, but {doubt}. Is that meant?"
        yield Notice(text, tuple(_answers(reader, person, house)), key=f"outsider {person.id}")


def houses_given_up(reader: Reader) -> Iterator[Notice]:
    """Asks the moderators to review a house that was given up.

    A leaving player may have given its land or oath to a friend.
    """
    for taken in actions(reader, ActionQuery(name=HandOverHouse.NAME, year=reader.present)):
        player, house = taken.input.get("on_behalf_of"), reader.get(Dynasty, taken.input.get("dynasty"))
        if player and house and house.player is None and not taken.struck:
            text = f"{reader.members.get(player)} gave up House {house.name} this year."
            advice = "If they gave its land, money or oath away first, you can reverse that."
            yield Notice(f"{text} {advice}", (see("See what they did", f"/actions?member={player}"),))
