"""Putting siblings in order of age, where their birth years are the same or unknown."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Annotated

from pydantic import Field

from domain.core.actions import Ruling, action
from domain.core.actors import Actor
from domain.core.facts import Fact, Mention, Telling, fact
from domain.core.fields import CharacterId
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.kinship import LiveKin
from domain.dynasty.laws import by_age, eldest_first
from domain.dynasty.people import Character, who

MAX_SIBLINGS = 500
Siblings = list[Character]


def linked_sets(first: int, members: Callable[[int], Siblings]) -> Iterator[Siblings]:
    """Groups children who are linked by shared parents, because half-siblings must be put in order together."""
    seen, waiting = {first}, [first]
    while waiting:
        yield (children := members(waiting.pop()))
        others = sorted({parent for child in children for parent in child.parents} - seen)
        seen.update(others)
        waiting += others


def contradiction(listed: Iterable[Character]) -> tuple[Character, Character] | None:
    """The first two people who are listed in an order that contradicts their birth years, if any."""
    dated = [person for person in listed if person.born is not None]
    return next(((one, other) for one, other in pairwise(dated) if (one.born or 0) > (other.born or 0)), None)


class AgeOrder:
    """One order of age for sets of people that overlap, such as a father's children and each mother's."""

    def __init__(self, sets: Sequence[Siblings]) -> None:
        self._sets = sets
        self._people = {person.id: person for people in sets for person in people}
        # Each place is a pair of numbers. The second lets someone be put just before or after another person.
        self._places = {person.id: (place, 0) for place, person in enumerate(sorted(self._people.values(), key=by_age))}
        for people in sets:
            self.put(eldest_first(people))

    def put(self, listed: Sequence[Character]) -> None:
        """Bring these into the order given, moving as few as possible. Birth years are never overruled."""
        places = self._places
        dated = sorted((person for person in listed if person.born is not None), key=lambda person: person.born or 0)
        places.update(zip((person.id for person in dated), sorted(places[person.id] for person in dated), strict=True))
        for younger, elder in pairwise(reversed(listed)):
            if elder.born is None and places[elder.id] >= places[younger.id]:
                places[elder.id] = (places[younger.id][0], places[younger.id][1] - 1)
        for elder, younger in pairwise(listed):
            if younger.born is None and places[younger.id] <= places[elder.id]:
                places[younger.id] = (places[elder.id][0], places[elder.id][1] + 1)

    def sorted(self, people: Iterable[Character]) -> Siblings:
        return sorted(people, key=lambda person: (self._places[person.id], person.id))

    def numbers(self) -> dict[int, int]:
        """Each person's birth order, by id.

        These are the lowest numbers that keep every set of siblings in this order.
        """
        elders: dict[int, list[int]] = {id: [] for id in self._people}
        for people in self._sets:
            for elder, younger in pairwise(self.sorted(people)):
                elders[younger.id].append(elder.id)
        numbers: dict[int, int] = {}
        for person in self.sorted(self._people.values()):
            numbers[person.id] = 1 + max((numbers[id] for id in elders[person.id]), default=0)
        return numbers


@fact("birth_order_set")
class BirthOrderSet(Fact, frozen=True):
    # Each character, with their new birth order.
    orders: tuple[tuple[int, int], ...]
    # Those whom a moderator named, eldest first. An import that makes room for a sibling names nobody.
    listed: tuple[int, ...] = ()

    def apply(self, state: State) -> None:
        for character, order in self.orders:
            state[Character].edit(character, birth_order=order)

    def tell(self) -> Telling | None:
        words: list[str | Mention] = [word for id in self.listed for word in (", ", who(id))]
        return ("The order of birth was corrected. From the eldest, it is ", *words[1:], ".") if words else None


@action("reorder_siblings", "moderator")
class ReorderSiblings(Ruling):
    """Say which siblings are the elder, where their birth years are the same or unknown.

    It counts from now on. A seat or title that has already passed stays where it is.

    List two or more children of one parent, eldest first. The order cannot contradict their birth years. Without a
    birth order, children of one year go by the order in which they were recorded, and a child with no birth year comes
    last.
    """

    siblings: Annotated[list[CharacterId], Field(min_length=2, max_length=MAX_SIBLINGS)]
    """Two or more children of one parent, eldest first."""

    def check(self, state: State, actor: Actor) -> None:
        listed = [state[Character][id] for id in self.siblings]
        message = "Someone is listed twice. List each sibling once."
        require(len(set(self.siblings)) == len(listed), "twice", message, "siblings")
        message = "These characters do not all share a parent. List the children of one parent."
        require(self._shared_parents(state), "not_siblings", message, "siblings")
        if wrong := contradiction(listed):
            one, other = (f"{person.name} (born {state.rules.words.year(person.born or 0)})" for person in wrong)
            message = f"{one} cannot be older than {other}. If a birth year is wrong, correct it first."
            require(False, "wrong_years", message, "siblings")
        children = eldest_first(LiveKin(state).children(self._shared_parents(state)[0]))
        present = [child.id for child in children if child.id in self.siblings]
        require(present != self.siblings, "no_change", "They are in that order already.", "siblings")

    def _shared_parents(self, state: State) -> list[int]:
        first, *rest = (state[Character][id].parents for id in self.siblings)
        return [parent for parent in first if all(parent in parents for parents in rest)]

    def decide(self, scene: Scene) -> None:
        state = scene.state
        order = AgeOrder(list(linked_sets(self._shared_parents(state)[0], LiveKin(state).children)))
        order.put([state[Character][id] for id in self.siblings])
        scene.record(BirthOrderSet(tuple(sorted(order.numbers().items())), tuple(self.siblings)))
