"""Made-up houses, three generations deep, for a campaign that has no roster."""

from hashlib import sha256
from typing import Annotated, Any

from pydantic import Field

from domain.core.actions import Rolling, action
from domain.core.actors import Actor
from domain.core.dice import Rolled
from domain.core.fields import MAX_YEAR
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.houses import HouseFounded
from domain.dynasty.newcomers import Newcomer
from domain.dynasty.people import DEFAULT_LAW, Character, Dynasty, Law, Sex
from domain.dynasty.roster import seat_by_seniority, take_in
from domain.lifecycle.ageing import old_age_peril
from domain.lifecycle.module import LifeRules

MOST_AT_ONCE = 100
SEEDS = 1_000_000
YOUNGEST_PARENT = 18
LONGEST_PAST = 200


class _Family:
    """One made-up family. All of its details are derived from a single die."""

    def __init__(self, state: State, seed: int, free_names: list[str], mark: str) -> None:
        self._rules, self._year, self._seed, self._mark = LifeRules.of(state), state.year, seed, mark
        self._drawn = 0
        self._of_age = max(self._rules.majority, YOUNGEST_PARENT)
        self._names = {"M": list(self._rules.names.sons), "F": list(self._rules.names.daughters)}
        self._rows: list[dict[str, Any]] = []
        self.name = free_names[self._between(0, len(free_names) - 1)]

    def _between(self, low: int, high: int) -> int:
        self._drawn += 1
        return low + int.from_bytes(sha256(f"{self._seed}/{self._drawn}".encode()).digest()[:8]) % (high - low + 1)

    def _person(self, sex: Sex, born: int, **links: object) -> dict[str, Any]:
        names = self._names[sex]
        name = names.pop(self._between(0, len(names) - 1)) if len(names) > 1 else names[0]
        self._rows.append({"ref": f"{self._mark}-{len(self._rows) + 1}", "name": name, "sex": sex, "born": born})
        self._rows[-1] |= links
        return self._rows[-1]

    def _marry(self, person: dict[str, Any], most: int, eldest: Sex | None = None) -> list[dict[str, Any]]:
        """Give them a spouse from outside, and return such children as there has been time for."""
        gap = self._between(0, 3) * (1 if person["sex"] == "M" else -1)
        born = min(person["born"] + gap, self._year - self._of_age)
        spouse = self._person("F" if person["sex"] == "M" else "M", born, spouses=[person["ref"]])
        father, mother = (person, spouse) if person["sex"] == "M" else (spouse, person)
        year, children = max(person["born"], born) + self._of_age + self._between(0, 2), list[dict[str, Any]]()
        while len(children) < most and year <= self._year:
            sex: Sex = eldest if eldest and not children else "M" if self._between(1, 2) == 1 else "F"
            children.append(self._person(sex, year, dynasty=self.name, father=father["ref"], mother=mother["ref"]))
            year += self._between(2, 4)
        for parent in (person, spouse):
            self._grow_old(parent, children[-1]["born"] if children else self._year)
        return children

    def _grow_old(self, row: dict[str, Any], last_birth: int) -> None:
        """Decides who has died of old age.

        It uses the campaign's own table, so that nobody is older than that table allows.
        """
        person = Character(0, row["name"], row["sex"], row["born"])
        for year in range(last_birth + 1, self._year):
            peril = old_age_peril(self._rules, person, year)
            if peril and self._between(1, peril.sides) <= peril.threshold:
                row |= {"died": year, "cause_of_death": "of old age"}
                return

    def people(self) -> list[Newcomer]:
        founder = self._person("M", self._year - 2 * self._of_age - self._between(11, 16), dynasty=self.name)
        for place, child in enumerate(self._marry(founder, self._between(3, 4), eldest="M")):
            if place == 0 or (self._year - child["born"] >= self._of_age + 3 and self._between(1, 2) == 1):
                self._marry(child, self._between(2, 4))
        return [Newcomer.parse(row) for row in self._rows]


def _free_names(state: State) -> list[str]:
    taken = {dynasty.name.casefold() for dynasty in state[Dynasty]}
    return [name for name in LifeRules.of(state).names.houses if name.casefold() not in taken]


@action("generate_houses", "moderator", label="Make up houses")
class GenerateHouses(Rolling):
    """Fill the world with made-up houses, each three generations deep. They carry on until given to players.

    Each house has a founder, his children and their children, and follows from one die. Its elders are alive or dead by
    the campaign's own old-age table. The campaign must have lists of names.
    """

    houses: Annotated[int, Field(ge=1, le=MOST_AT_ONCE)] = 12
    """How many houses to make."""
    law: Law = DEFAULT_LAW
    """The law of succession that they follow."""

    def check(self, state: State, actor: Actor) -> None:
        names, free = LifeRules.of(state).names, len(_free_names(state))
        message = "This campaign opened with no lists of names, so import a roster instead."
        require(names.houses and names.sons and names.daughters, "no_names", message)
        message = f"There are names for only {free} more houses. Ask for fewer, or import a roster."
        require(self.houses <= free, "too_many", message, "houses")
        message = "Their founders would be born before the calendar begins. Import a roster instead."
        require(state.year - LONGEST_PAST >= -MAX_YEAR, "too_old", message)

    def decide(self, scene: Scene) -> None:
        state, people, houses = scene.state, list[Newcomer](), []
        for number in range(self.houses):
            die, id = scene.roll(f"{state.year}/house/{scene.action}/{number}", SEEDS), state[Dynasty].next_id
            family = _Family(state, die.value, _free_names(state), f"made-{scene.action}-{number + 1}")
            rows = ("The house's name and everyone in it follow from this die",)
            rolled = scene.record(Rolled(scene.next_roll, "house", None, (die,), family.name, rows))
            scene.record(HouseFounded(id, family.name, self.law, imported=True), rolled)
            people += family.people()
            houses.append(id)
        take_in(scene, people)
        for id in houses:
            seat_by_seniority(scene, id)
