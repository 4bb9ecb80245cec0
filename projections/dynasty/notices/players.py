"""Questions for the moderators about who plays a house."""

from collections.abc import Iterator

from application.application import Application
from application.notices.notice import INBOX, Answer, Notice, see, take
from domain.core.state import ONLY
from domain.dynasty.people import Character, Dynasty
from domain.dynasty.players import Settled, outsiders
from projections.dynasty.players import players
from projections.reading.lookups import played
from projections.reading.reader import Reader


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


@INBOX.at(21)
def houses_in_two_hands(application: Application, reader: Reader) -> Iterator[Notice]:
    for person, house in _unconfirmed(reader):
        own, theirs = (reader.members.get(each.player or 0) for each in (house, person))
        doubt = f"{person.name}, whom {theirs} plays, {_place(person, house)}"
        text = f"House {house.name} is played by {own}, but {doubt}. Is that meant?"
        yield Notice(text, tuple(_answers(reader, person, house)), key=f"outsider {person.id}")


@INBOX.at(22)
def players_without_access(application: Application, reader: Reader) -> Iterator[Notice]:
    playing = set(players(reader))
    for member in application.accounts.members(reader.campaign):
        if member.id in playing and (member.revoked or member.role == "spectator"):
            text = f"{reader.members[member.id]} can no longer play, but still has characters."
            yield Notice(text, (take("Open them to others", "release_player", player=member.id),))
