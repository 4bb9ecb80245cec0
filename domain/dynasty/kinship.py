"""Walking the family tree. Cousins marry, so every walk visits each person once."""

from collections.abc import Iterator
from typing import Protocol, get_args

from domain.core.state import State
from domain.dynasty.module import Kinship
from domain.dynasty.people import Character

KINSHIPS: tuple[Kinship, ...] = get_args(Kinship)


class Kin(Protocol):
    """A family tree: the live state, or a read model as of some year."""

    def person(self, id: int) -> Character: ...

    def children(self, id: int) -> list[Character]: ...


class LiveKin:
    def __init__(self, state: State) -> None:
        self._people = state[Character]

    def person(self, id: int) -> Character:
        return self._people[id]

    def children(self, id: int) -> list[Character]:
        links = ("father", "mother", "adopter")
        return list({child.id: child for link in links for child in self._people.where(link, id)}.values())


def ancestors(kin: Kin, id: int) -> Iterator[int]:
    seen, waiting = {id}, [id]
    while waiting:
        for parent in kin.person(waiting.pop()).parents:
            if parent not in seen:
                seen.add(parent)
                waiting.append(parent)
                yield parent


def descends_from(kin: Kin, id: int, ancestor: int) -> bool:
    return ancestor in ancestors(kin, id)


def _forebears(kin: Kin, person: Character) -> tuple[set[int], set[int]]:
    """The ids of a person's parents, and the ids of their grandparents."""
    return set(person.parents), {elder for parent in person.parents for elder in kin.person(parent).parents}


def kinship_of(kin: Kin, one: Character, other: Character) -> Kinship:
    """How two people are related, if neither descends from the other.

    Anyone beyond first cousins counts as a second cousin.
    """
    (parents, elders), (their_parents, their_elders) = _forebears(kin, one), _forebears(kin, other)
    if shared := parents & their_parents:
        return "half_siblings" if len(shared) == 1 and parents != their_parents else "siblings"
    if parents & their_elders or elders & their_parents:
        return "uncles_and_nieces"
    return "first_cousins" if elders & their_elders else "second_cousins"


def too_close_to_wed(kin: Kin, one: Character, other: Character, nearest: Kinship = "uncles_and_nieces") -> bool:
    if one.id == other.id or descends_from(kin, one.id, other.id) or descends_from(kin, other.id, one.id):
        return True
    return KINSHIPS.index(kinship_of(kin, one, other)) < KINSHIPS.index(nearest)


def barred_kin(nearest: Kinship) -> str:
    """The barred kin in words, to complete the sentence "no one marries ..."."""
    sibling = "a full sibling" if nearest == "half_siblings" else "a sibling"
    further = (sibling, "", "an uncle or aunt, a niece or nephew", "a first cousin")[: KINSHIPS.index(nearest)]
    *most, last = "themselves", "an ancestor", "a descendant", *filter(None, further)
    return f"{', '.join(most)} or {last}"
