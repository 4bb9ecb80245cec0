"""Playing a house's future on a scratch state, with only the people and the phases of the turn that matter to it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from domain.campaign.game import HouseRules, Rulebook
from domain.core.actors import HOST
from domain.core.dice import Dice, Faces
from domain.core.history import PastAction
from domain.core.records import Journal, Record
from domain.core.scene import Scene
from domain.core.state import ENGINE, ONLY, Calendar, State
from domain.dynasty.marriage import Marriage
from domain.dynasty.people import Character, Dynasty
from domain.dynasty.succession import Reign
from domain.lifecycle.conception import BirthRequest
from domain.lifecycle.plans import FamilyPlan
from domain.lifecycle.unplayed import Census, Leave
from domain.outlook.short_turn import pass_a_year
from domain.tables.tables import NamedTable
from domain.yearly_tables.tables import YearlyTable

YEARS = 25
# Even a year in which nothing happens takes as long as this many events.
A_YEAR = 8
# All that a house's survival depends on. None of it is ever secret.
BEARING: tuple[type[Record], ...] = (
    *(Calendar, Rulebook, Character, Dynasty, Reign, Marriage),
    *(BirthRequest, FamilyPlan, Leave, Census, YearlyTable),
)


class Future(NamedTuple):
    # The house at the end of each year. It stops early if the house dies out.
    years: list[Dynasty]
    # How much work it was. Growing a year older counts as an event, as it does in the log.
    events: int


def _household(state: State, house: int) -> set[int]:
    """The house's living members, anyone who could bear it a child, and their partners."""
    people = state[Character]
    waiting = [person.id for person in people.where("dynasty", house)]
    waiting += [id for m in state[Marriage].where("childrens_dynasty", house) if not m.ended_by for id in m.partners]
    found: set[int] = set()
    while waiting:
        person = people[waiting.pop()]
        if person.alive and person.id not in found:
            found.add(person.id)
            request = state[BirthRequest].get(person.id)
            waiting += [*person.spouses, *([request.father] if request and request.father else ())]
    return found


def _for_one_house(rules: HouseRules) -> HouseRules:
    """Newcomers stand in for the spouses that other houses would give. A table that can change no life rests."""

    def bears_on_life(table: NamedTable) -> bool:
        rows = (row for step in rules.steps_from(table) for row in step.table.rows)
        return any(row.effect != "none" or row.skill or row.asset for row in rows)

    tables = tuple(each if bears_on_life(each) else replace(each, when="on_request") for each in rules.named_tables)
    return replace(rules, named_tables=tables, matchmaking="off" if rules.matchmaking == "off" else "on")


class Futures:
    def __init__(self, records: Iterable[Record], house: int) -> None:
        state = self._state = State()
        for record in records:
            state.tables[record.KIND].put(record)
        self.house, self.year, self.first_unborn = house, state.year, state[Character].next_id
        self._narrow(_household(state, house))
        state.settle()

    def _narrow(self, household: set[int]) -> None:
        """Outsiders stay in the tree, which claims pass through, but take no more part."""
        state, people = self._state, self._state[Character]
        for person in people.where("alive", True):
            if person.id not in household:
                people.edit(person.id, alive=False)
            elif person.dynasty and state[Dynasty][person.dynasty].exempt:
                people.edit(person.id, exempt=True)
        for orders in (state[BirthRequest], state[FamilyPlan]):
            for id in orders.rows.keys() - household:
                orders.remove(id)
        state[Rulebook].put(Rulebook(ONLY, _for_one_house(HouseRules.of(state))))
        # Children may still be born to the houses that the household has married into.
        married_into = {people[id].dynasty for id in household} | {
            marriage.childrens_dynasty for marriage in state[Marriage] if household.issuperset(marriage.partners)
        }
        for other in (other for other in state[Dynasty] if other.id != self.house):
            if other.id in married_into:
                state[Dynasty].edit(other.id, seat="extinct", head=None)
            else:
                state[Dynasty].remove(other.id)

    def name_of(self, character: int) -> str:
        person = self._state[Character][character]
        return person.name if person.born is None else f"{person.name} (b. {self._state.rules.words.year(person.born)})"

    def play(self, faces: Faces) -> Future:
        """One future. The state is put back afterwards, at the cost of what changed."""
        state, years, events = self._state, [], 0
        before: Journal = {}
        for number in range(1, YEARS + 1):
            scene = Scene(state, HOST, number, 1)
            state.opening, scene.dice = PastAction(scene.action, None), Dice(faces, 0, {}, ENGINE)
            pass_a_year(scene)
            events += A_YEAR + len(scene.events) + len(state[Character].where("alive", True))
            for change in state.settle():
                before.setdefault((change.kind, change.id), change.before)
            years.append(state[Dynasty][self.house])
            if years[-1].seat == "extinct":
                break
        for (kind, id), record in before.items():
            state.tables[kind].write(id, record)
        state.settle()
        return Future(years, events)
