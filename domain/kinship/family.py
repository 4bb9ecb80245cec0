"""The family tree that relationships are looked for in."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field

from domain.dynasty.marriage import Marriage
from domain.dynasty.people import Character


@dataclass(frozen=True)
class Family:
    """Each function is asked about many ids at once, because the answers may come from a database."""

    people: Callable[[Collection[int]], Mapping[int, Character]]
    marriages: Callable[[Collection[int]], Mapping[int, Marriage]]
    children: Callable[[Collection[int]], list[Character]]
    # By child. These take the place of the fathers on record.
    true_fathers: Mapping[int, int] = field(default_factory=dict)

    def person(self, id: int) -> Character:
        return self.people([id])[id]

    def birth_parents(self, child: Character) -> list[int]:
        return [id for id in (self.true_fathers.get(child.id, child.father), child.mother) if id]

    def born_in_wedlock(self, child: Character) -> bool:
        """A child who has a true father was not, whatever the record says."""
        return child.legitimate and self.true_fathers.get(child.id, child.father) == child.father

    def parents(self, child: Character) -> list[int]:
        born_to = self.birth_parents(child)
        return [*born_to, child.adopter] if child.adopter and child.adopter not in born_to else born_to

    def spouses(self, person: Character) -> dict[int, Marriage]:
        """Everyone that they have married, with the latest marriage to each."""
        return {each.other(person.id): each for each in self.marriages(person.marriages).values()}
