"""Default names for new characters. Choosing one uses no die, and it can be changed later."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, filterfalse, tee
from operator import attrgetter
from zlib import crc32

from domain.core.fields import MAX_NAME
from domain.core.state import State
from domain.dynasty.people import Character, Dynasty, Sex
from domain.lifecycle.conception import Expecting
from domain.lifecycle.engine_1_names import REGNAL_NUMBERS, name_for
from domain.lifecycle.module import LifeRules

_NAME = attrgetter("name")


def _starting_somewhere(names: Sequence[str], occasion: str) -> Iterator[str]:
    start = crc32(occasion.encode()) % len(names) if names else 0
    return chain(names[start:], names[:start])


def _reused(names: list[str], sex: Sex, at_home: set[str]) -> str:
    stem = names[0] if names else "Son" if sex == "M" else "Daughter"
    numbered = (f"{stem[: MAX_NAME - 5]} {number}" for number in chain(REGNAL_NUMBERS, count(11)))
    return next(name for name in chain(names, [stem], numbered) if name not in at_home)


class Namer:
    """Gives the first name that nobody living in the house bears, or failing that nobody in the household.

    One serves a whole turn, and gives a house no name twice, even if the first to get it has died at birth.
    """

    def __init__(self, state: State) -> None:
        self._state, self._people = state, state[Character]
        self._stock: dict[Sex, Sequence[str]] = {}
        # By house, or for the houseless by the parent or spouse.
        self._given = defaultdict[tuple[int | None, int | None], set[str]](set)

    def stock(self, sex: Sex) -> Sequence[str]:
        """The game's list of names for this sex.

        If it has none, the first names of the campaign's own characters are used.
        """
        if sex not in self._stock:
            names = LifeRules.of(self._state).names
            listed = names.sons if sex == "M" else names.daughters
            self._stock[sex] = listed or sorted({p.name.split()[0] for p in self._people if p.sex == sex})
        return self._stock[sex]

    def _given_in(self, dynasty: int | None, kin: Character) -> set[str]:
        return self._given[dynasty, None if dynasty else kin.id]

    def _first_free(self, names: Iterable[str], sex: Sex, dynasty: int | None, household: list[Character]) -> str:
        """The mother or the spouse is the last of the `household`."""
        given = self._given_in(dynasty, household[-1])
        at_home = given.union(person.name for person in household)
        borne = at_home.union(map(_NAME, self._people.where("living_in", dynasty) if dynasty else ()))
        first, again = tee(names)
        chosen = next(filterfalse(borne.__contains__, first), None) or _reused(list(again), sex, at_home)
        given.add(chosen)
        return chosen

    def for_child(self, due: Expecting, sex: Sex, dynasty: Dynasty | None) -> str:
        """A child's name: the one that was asked for, or else one from the house's lists, a dead grandparent's, or one
        from the game's.
        """
        if self._state.engine < 2:
            return name_for(self._state, due, sex, dynasty)
        children = self._people.where("mother", due.mother.id)
        siblings = [child for child in children if child.alive or child.born == self._state.year]
        asked = due.request and (due.request.son_name if sex == "M" else due.request.daughter_name)
        if asked and all(asked != sibling.name for sibling in siblings):
            self._given_in(dynasty.id if dynasty else None, due.mother).add(asked)
            return asked
        parents = [parent for parent in (due.father, due.mother) if parent]
        elders = (self._people[id] for parent in parents for id in parent.parents)
        # Skip a grandparent who died this year, or the year's report would tell of two people with one name.
        gone = (elder for elder in elders if not elder.alive and elder.died != self._state.year)
        honoured = [elder.name.split()[0] for elder in gone if elder.sex == sex]
        listed = (dynasty.sons_names if sex == "M" else dynasty.daughters_names) if dynasty else ()
        occasion = f"{self._state.year}/{due.mother.name}/{due.mother.id}"
        names = chain(
            _starting_somewhere(listed, occasion), honoured[:1], _starting_somewhere(self.stock(sex), occasion)
        )
        return self._first_free(names, sex, dynasty.id if dynasty else None, [*siblings, *parents])

    def for_newcomer(self, spouse: Character, sex: Sex) -> str:
        names = _starting_somewhere(self.stock(sex), f"{self._state.year}/{spouse.name}/{spouse.id}")
        return self._first_free(names, sex, spouse.dynasty, [spouse])
