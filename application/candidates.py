"""The records that could be named in an open field, in the order in which they are worth trying."""

from collections.abc import Container, Hashable, Iterator
from itertools import chain
from typing import Generic, TypeVar

from domain.core.actors import Actor
from domain.core.records import Record
from domain.dynasty.control import Party, player_for, speaks_for
from domain.dynasty.people import Character, Dynasty
from projections.reading.state_view import StateView
from projections.reading.watching import Watch

T = TypeVar("T")


def spoken_for(state: StateView, member: int) -> Iterator[Character]:
    """A member's living characters, then the wards and kin for whom they might act, and then their dead."""
    people = state[Character]
    own = people.where("player", member)
    living = [person for person in own if person.alive]
    yield from living
    for person in living:
        yield from (people[house.head] for house in state[Dynasty].where("regent", person.id) if house.head)
        children = (child for link in ("father", "mother", "adopter") for child in people.where(link, person.id))
        yield from (child for child in children if child.alive and child.player is None)
    for house in dict.fromkeys(person.dynasty for person in own if person.dynasty):
        yield from (person for person in people.where("living_in", house) if person.player is None)
    yield from (person for person in own if not person.alive)


def strangers(state: StateView, actor: Actor) -> Iterator[Character]:
    """The heads of other houses who are free to act."""
    for house in state[Dynasty]:
        head = state[Character].get(house.head)
        parties = (Party(head.id, "estate"), Party(head.id, "family")) if head and not head.captor else ()
        if head and parties and not any(speaks_for(state, actor, party) for party in parties):
            yield head


def the_living(state: StateView, actor: Actor, last: Container[int]) -> Iterator[Character]:
    """The actor's own, their spouses and the heads of houses come first, since one of them usually ends the search.

    Put in `last` those whom other fields name. They are seldom allowed twice.
    """
    people, first = state[Character], set[int]()
    own = people.where("player", actor.member) if actor.member else []
    spouses = (people.get(id) for person in own if person.alive for id in person.spouses)
    for person in chain(own, spouses, (people.get(house.head) for house in state[Dynasty])):
        if person and person.alive and person.id not in first and person.id not in last:
            first.add(person.id)
            yield person
    yield from (person for person in people.where("alive", True) if person.id not in first)


def whose(state: StateView, actor: Actor, person: Character) -> bool | None:
    """True for the actor's own character, False for another player's, and None for one whom nobody plays."""
    player = player_for(state, Party(person.id))
    return None if player is None else player == actor.member


def set_apart(state: StateView, watch: Watch) -> set[int] | None:
    """The ids that a check would know from the others of their kind. None means that it may know them all."""
    if watch.singled_out or any(kind is Character for kind, _ in watch.sought_in):
        return None
    # Looking for any other id in these fields finds nothing.
    found = (getattr(record, field) for kind, field in watch.sought_in for record in state[kind])
    return {*watch.compared, *watch.other_watched, *(id for id in found if isinstance(id, int))}


class Alike(Generic[T]):
    """What was found for some records, looked up by any other record that the same check could not tell from them."""

    def __init__(self, state: StateView) -> None:
        self._state = state
        # By the fields that were read and the ids that are set apart, and then by the values of those fields.
        self._found: dict[tuple[tuple[str, ...], frozenset[int]], dict[Hashable, T]] = {}

    def add(self, record: Record, watch: Watch, found: T) -> None:
        apart = set_apart(self._state, watch)
        if apart is not None and record.id not in apart:
            fields = tuple(sorted(watch.fields))
            self._found.setdefault((fields, frozenset(apart)), {})[_read(record, fields)] = found

    def get(self, record: Record) -> T | None:
        for (fields, apart), by_values in self._found.items():
            if record.id not in apart and (found := by_values.get(_read(record, fields))):
                return found
        return None


def _read(record: Record, fields: tuple[str, ...]) -> Hashable:
    """As text, because some fields hold dictionaries."""
    return repr([getattr(record, field) for field in fields])
