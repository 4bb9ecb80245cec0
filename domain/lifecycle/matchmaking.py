"""The turn's weddings. An unplayed adult rolls for a match, and then for whom: someone known, or a newcomer."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import chain, islice
from typing import NamedTuple

from domain.core.dice import Modifier, Rolled, nonzero, total_of
from domain.core.facts import Fact, fact
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.control import player_of_house
from domain.dynasty.kinship import LiveKin, too_close_to_wed
from domain.dynasty.laws import line_of_succession
from domain.dynasty.marriage import Marriage, Proposal, wed
from domain.dynasty.parentage import KnownFather
from domain.dynasty.people import Character, Dynasty, Sex
from domain.dynasty.skills import asset_bonuses
from domain.lifecycle.exemptions import exposed_to_fate
from domain.lifecycle.module import LifeRules
from domain.lifecycle.naming import Namer
from domain.lifecycle.unplayed import Leanings, leave_for

SIDES = 100
CHOICES = 1000
# At most this many candidates are tried for each person. Otherwise a turn's work would grow with the square of the
# population.
MOST_CONSIDERED = 20


@fact("newcomer_arrived")
class NewcomerArrived(Fact, frozen=True):
    id: int
    name: str
    sex: Sex
    born: int

    def apply(self, state: State) -> None:
        state[Character].put(Character(self.id, self.name, self.sex, self.born, origin="wed"))


class Prospect(NamedTuple):
    """A roll for a match that is due. It succeeds if the die shows its chance or less."""

    person: Character
    age: int
    base: int
    modifiers: tuple[Modifier, ...]

    @property
    def chance(self) -> int:
        return self.base + total_of(self.modifiers)


class Matchmaker:
    """Finds matches for one year, among those who are unmarried when it is created."""

    def __init__(self, state: State, year: int) -> None:
        self._state, self._year, self._rules = state, year, LifeRules.of(state)
        self._table, self._leanings = self._rules.tables.matches, Leanings(state)
        # A turn calls these for thousands of people, but there are few different answers, so they are cached.
        self._base, self._leaders, self._modifiers = cache(self._by_age), cache(self._first_in), cache(self._added)
        self.singles = [] if self._rules.matchmaking == "off" else list(self._free())
        self._cohorts: defaultdict[tuple[Sex | None, int | None], list[Character]] = defaultdict(list)
        for person in self.singles:
            self._cohorts[person.sex, person.born].append(person)

    def _free(self) -> Iterator[Character]:
        state, marriages = self._state, self._state[Marriage]
        # A proposal does not stop a player's character from being matched. Otherwise anyone could keep them single by
        # proposing.
        courted = (each.to for each in state[Proposal] if state.engine < 3 or not state[Character][each.to].player)
        asked = {*courted, *(each.suitor for each in state[Proposal])}
        keepers = {dynasty.id: player_of_house(state, dynasty) for dynasty in state[Dynasty]}
        for person in exposed_to_fate(state):
            if person.spouses or not self._base(person.sex, person.born) or not person.approved or person.id in asked:
                continue
            # Newcomers do not remarry. Each would bring in another newcomer, and start a family that belongs to no
            # house.
            if person.captor or person.betrothed or person.vow or person.origin == "wed":
                continue
            mourning = person.marriages and any(marriages[id].ended == self._year for id in person.marriages)
            keeper = person.player or keepers.get(person.dynasty or 0)
            if not mourning and (keeper is None or leave_for(state, person, keeper).matches):
                yield person

    def _by_age(self, sex: Sex | None, born: int | None) -> int:
        if sex is None or born is None or self._year - born < self._rules.wedding_age:
            return 0
        row = next((row for row in reversed(self._table.ages) if row.from_age <= self._year - born), None)
        return 0 if row is None else row.women if sex == "F" else row.men

    def _first_in(self, id: int | None) -> tuple[int, ...]:
        """The head of a house, and the next in line."""
        people, dynasty = self._state[Character], self._state[Dynasty].get(id)
        if dynasty is None or dynasty.head is None:
            return ()
        line = line_of_succession(
            LiveKin(self._state), dynasty, people[dynasty.head], self._leanings.living(dynasty.id)
        )
        return (dynasty.head, *(heir.id for heir in islice(line, 1)))

    def _added(self, dynasty: int | None, leads: bool) -> tuple[Modifier, ...]:
        leanings = self._leanings
        size = len(leanings.living(dynasty)) if dynasty else 0
        return nonzero(
            Modifier("Heir", self._table.heir if leads else 0, "The head of the house, or the next in line"),
            Modifier("The house", leanings.of_house(dynasty).match, f"It has {size} living"),
            Modifier("The world", leanings.of_world.match, f"It is {leanings.fullness}% full"),
        )

    def keeps_the_name(self, person: Character) -> bool:
        """Whether their children must stay in their house, because it is small or they are its head or next in line."""
        if person.dynasty is None:
            return False
        small = len(self._leanings.living(person.dynasty)) <= self._table.small_house
        return small or person.id in self._leaders(person.dynasty)

    def prospects(self) -> Iterator[Prospect]:
        for person in self.singles:
            age, leads = self._year - (person.born or 0), person.id in self._leaders(person.dynasty)
            if leads or not (age - self._rules.wedding_age) % self._table.every:
                base, added = self._base(person.sex, person.born), self._modifiers(person.dynasty, leads)
                if (prospect := Prospect(person, age, base, added + asset_bonuses(person, "match"))).chance > 0:
                    yield prospect

    def years_to_suit(self, person: Character) -> range:
        """The years in which a spouse may have been born."""
        assert person.born is not None
        older, younger = self._table.wife_older_by, self._table.husband_older_by
        if person.sex == "F":
            older, younger = younger, older
        return range(person.born - older, min(person.born + younger, self._year - self._rules.wedding_age) + 1)

    def _blood(self, person: Character) -> set[int]:
        """The ids of a person, their parents and their grandparents.

        Two people who share any of these are close kin.
        """
        people, fathers = self._state[Character], self._state[KnownFather]
        blood = {person.id}
        for _ in range(2):
            blood |= {parent for id in blood for parent in people[id].parents}.union(
                fathers[id].father for id in blood if id in fathers
            )
        return blood

    def _suit(self, one: Character, other: Character) -> bool:
        if one.dynasty and one.dynasty == other.dynasty:
            return False
        if (self.keeps_the_name(one) and self.keeps_the_name(other)) or self._blood(one) & self._blood(other):
            return False
        for person, match in ((one, other), (other, one)):
            former = {self._state[Marriage][id].other(person.id) for id in person.marriages}
            if former & {match.id, *match.parents}:
                return False
        # They can still be a distant ancestor and descendant. That needs a gap of 40 years, so the slow check is
        # usually skipped.
        return abs((one.born or 0) - (other.born or 0)) < 40 or not too_close_to_wed(LiveKin(self._state), one, other)

    def known_match(self, person: Character, choice: int) -> Character | None:
        """Finds a spouse among existing characters.

        The die picks a starting place among those of a fitting age, and the first who suits is chosen.
        """
        sex: Sex = "F" if person.sex == "M" else "M"
        cohorts = [self._cohorts[sex, born] for born in self.years_to_suit(person)]
        count = sum(map(len, cohorts))
        start = (choice - 1) * count // CHOICES
        in_turn = chain.from_iterable(cohorts * 2)
        considered = islice(in_turn, start, start + min(count, MOST_CONSIDERED))
        return next((other for other in considered if self._suit(person, other)), None)

    def strike_off(self, person: Character) -> None:
        cohort = self._cohorts[person.sex, person.born]
        cohort[:] = [other for other in cohort if other is not person]

    def newcomers_birth(self, person: Character, choice: int) -> int | None:
        """Picks a new spouse's birth year, among the suitable years in which the table gives the best chance of
        marrying.
        """
        sex: Sex = "F" if person.sex == "M" else "M"
        chances = {born: self._base(sex, born) for born in self.years_to_suit(person)}
        best = max(chances.values(), default=0)
        years = [born for born, chance in chances.items() if chance == best]
        return years[(choice - 1) * len(years) // CHOICES] if best else None


def _roll_for_match(scene: Scene, prospect: Prospect) -> int | None:
    """The roll's position, if it found a match."""
    die = scene.roll(f"{scene.state.year}/match/{prospect.person.id}/0", SIDES)
    modifiers = prospect.modifiers + scene.added(die)
    chance = prospect.base + total_of(modifiers)
    rows = (f"At age {prospect.age}, a match comes on {prospect.base} or less",)
    outcome = "seeks_a_match" if die.value <= chance else "stays_single"
    rolled = Rolled(scene.next_roll, "match", prospect.person.id, (die,), outcome, rows, modifiers, die.value, chance)
    position = scene.record(rolled)
    return position if die.value <= chance and not scene.overruled(die) else None


def _find_a_spouse(scene: Scene, matchmaker: Matchmaker, namer: Namer, person: Character, cause: int) -> None:
    state, rules = scene.state, LifeRules.of(scene.state)
    label, roll = f"{state.year}/spouse/{person.id}", scene.next_roll
    dice = whence, choice = scene.roll(f"{label}/0", SIDES), scene.roll(f"{label}/1", CHOICES)
    welcome, abroad = rules.matchmaking == "on", rules.tables.matches.newcomer
    known = None if welcome and whence.value <= abroad else matchmaker.known_match(person, choice.value)
    born = matchmaker.newcomers_birth(person, choice.value) if welcome and not known else None
    rows = (
        f"A newcomer comes on {abroad} or less, or if nobody suits" if welcome else "The rules allow no newcomers",
        "The second die chooses among the unmarried of a fitting age, or gives a newcomer's age",
    )
    outcome = "someone_known" if known else "nobody_suits" if born is None else "a_newcomer"
    position = scene.record(Rolled(roll, "spouse", person.id, dice, outcome, rows), cause)
    if scene.overruled(whence):
        return
    if known:
        keeper = next(filter(matchmaker.keeps_the_name, (person, known)), None)
        wed(scene, person.id, known.id, keeper.dynasty if keeper else None, position, roll)
        matchmaker.strike_off(known)
    elif born is not None:
        sex: Sex = "F" if person.sex == "M" else "M"
        id = state[Character].next_id
        scene.record(NewcomerArrived(id, namer.for_newcomer(person, sex), sex, born), position)
        wed(scene, person.id, id, None, position, roll)
    else:
        return
    matchmaker.strike_off(person)


def matches(scene: Scene) -> None:
    state = scene.state
    if LifeRules.of(state).matchmaking == "off":
        return
    matchmaker, namer = Matchmaker(state, state.year), Namer(state)
    for prospect in list(matchmaker.prospects()):
        if not state[Character][prospect.person.id].spouses and (found := _roll_for_match(scene, prospect)):
            _find_a_spouse(scene, matchmaker, namer, prospect.person, found)
