"""The birth order that a file gives by its full dates, its lists of children and its column of that name."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec import structs

from domain.core.state import State
from domain.dynasty.birth_order import AgeOrder, Siblings, contradiction
from domain.dynasty.kinship import LiveKin
from domain.dynasty.laws import eldest_first
from domain.dynasty.newcomers import Newcomer, known_among
from domain.dynasty.people import Character
from formats.drafts import Draft
from formats.reports import ImportReport
from formats.spreadsheets.days import Day, Days
from formats.spreadsheets.tables import Row

REORDER = "To change the order, use the action Reorder siblings."


def _overlapping(sets: list[Siblings]) -> Iterator[list[int]]:
    """The indexes of the sets, gathered into groups that have nobody in common."""
    places: defaultdict[int, list[int]] = defaultdict(list)
    for index, people in enumerate(sets):
        for person in people:
            places[person.id].append(index)
    seen: set[int] = set()
    for first in (index for index in range(len(sets)) if index not in seen):
        group = [first]
        seen.add(first)
        for index in group:
            joined = {other for person in sets[index] for other in places[person.id]} - seen
            seen |= joined
            group += sorted(joined)
        yield group


def _by_day(people: Siblings, days: list[Day | None]) -> Siblings:
    """Those who have a month. If one of them has no day, the days of that month decide nothing."""
    dated = [(day, person) for day, person in zip(days, people, strict=True) if day]
    vague = {day.month for day, _ in dated if not day.day}
    dated.sort(key=lambda pair: (pair[0].month, 0 if pair[0].month in vague else pair[0].day))
    return [person for _, person in dated]


def _ids(people: Iterable[Character]) -> list[int]:
    return [person.id for person in people]


class BirthOrders:
    """Numbers the siblings whom their years and the order of the rows would put in the wrong order."""

    def __init__(self, draft: Draft, state: State, report: ImportReport, days: Days) -> None:
        self._state, self._report, self._days = state, report, days
        self._entries: list[Newcomer] = draft.entries["people"]
        self._rows: list[Row] = draft.rows["people"]
        known = known_among(state, self._entries)
        self._known = {person.id: person for person in known.values()}
        # The newcomers get ids in the order of their rows, as they will in the campaign.
        first = state[Character].fresh_id
        self._ids = {entry.ref: first + index for index, entry in enumerate(self._entries)}
        self._ids |= {ref: person.id for ref, person in known.items()}
        self._index = {self._ids[entry.ref]: index for index, entry in enumerate(self._entries)}
        self._people = {id: self._as_listed(id, self._entries[index]) for id, index in self._index.items()}

    def _as_listed(self, id: int, entry: Newcomer) -> Character:
        if known := self._known.get(id):
            return structs.replace(known, birth_order=entry.birth_order or known.birth_order)
        father, mother, adopter = (self._ids.get(ref or "") for ref in (entry.father, entry.mother, entry.adopter))
        parents = {"father": father, "mother": mother, "adopter": adopter}
        return Character(id, entry.name, entry.sex, entry.born, birth_order=entry.birth_order, **parents)  # type: ignore[arg-type]

    def _row(self, person: Character) -> Row:
        return self._rows[self._index[person.id]]

    def settle(self, listings: Iterable[Sequence[str]] = ()) -> None:
        """Each of `listings` has the ids of some siblings, eldest first."""
        families, cousins = self._families(), self._cousins()
        listed: defaultdict[int, list[Siblings]] = defaultdict(list)
        for refs in listings:
            if people := [self._people[self._ids[ref]] for ref in refs if self._ids.get(ref) in self._people]:
                listed[people[0].id].append(people)
        sets, numbers = [*cousins, *families], dict[int, int]()
        for group in map(sorted, _overlapping(sets)):
            ids = {person.id for index in group for person in sets[index]}
            own = [people for id in sorted(ids) for people in listed[id] if ids.issuperset(_ids(people))]
            siblings = [sets[index] for index in group if index >= len(cousins)]
            numbers |= self._numbers([sets[index] for index in group if index < len(cousins)], siblings, own)
        for id, index in self._index.items():
            entry = self._entries[index]
            if (number := numbers.get(id, None if id in self._known else entry.birth_order)) != entry.birth_order:
                self._entries[index] = entry.model_copy(update={"birth_order": number})
        self._note_unlisted_siblings()

    def _families(self) -> list[Siblings]:
        children: defaultdict[int, Siblings] = defaultdict(list)
        for person in self._people.values():
            for parent in set(person.parents):
                children[parent].append(person)
        return list({tuple(_ids(people)): people for people in children.values() if len(people) > 1}.values())

    def _cousins(self) -> list[Siblings]:
        """Those of one house and year who have more than a year for a date, since seniority compares them."""
        born: defaultdict[tuple[str, int | None], Siblings] = defaultdict(list)
        for id, index in self._index.items():
            house, date = self._entries[index].dynasty, self._rows[index].dates.get("born", "")
            if house and date and not date.isdigit():
                born[house.casefold(), self._people[id].born].append(self._people[id])
        return [people for people in born.values() if len(people) > 1]

    def _numbers(self, cousins: list[Siblings], families: list[Siblings], listings: list[Siblings]) -> dict[int, int]:
        sets = [*cousins, *families]
        order = AgeOrder(sets)
        for people in listings:
            # A list that is not in order of age says nothing about those who have no year.
            order.put([person for person in people if person.born is not None] if contradiction(people) else people)
        for people in cousins:
            self._put_by_date(order, people, siblings=False)
        for people in families:
            self._put_by_date(order, people, siblings=True)
            self._keep_known(order, people)
        as_it_would_be = ((people, eldest_first(self._known.get(p.id, p) for p in people)) for people in sets)
        right = all(_ids(order.sorted(people)) == _ids(unaided) for people, unaided in as_it_would_be)
        anyone_new = any(person.id not in self._known for people in sets for person in people)
        return order.numbers() if anyone_new and not right else {}

    def _put_by_date(self, order: AgeOrder, people: Siblings, siblings: bool) -> None:
        years: defaultdict[int | None, Siblings] = defaultdict(list)
        for person in order.sorted(people):
            if person.born is not None and "born" in self._row(person).dates:
                years[person.born].append(person)
        for born in (born for born in years.values() if len(born) > 1):
            try:
                dated = _by_day(born, self._days.of([self._row(person).dates["born"] for person in born]))
            except ValueError as error:
                names = " and ".join(person.name for person in born[:5])
                self._report.note(self._row(born[0]).at("born"), f"{names} were born in one year. {error}", siblings)
                continue
            typed = [number for person in dated if (number := self._row(person).values.get("birth_order"))]
            if siblings and typed != sorted(typed):
                message = f"The birth order of {dated[0].name} and their siblings disagrees with their dates of birth."
                self._report.note(self._row(dated[0]).at("birth_order"), f"{message} Correct one or the other.")
            order.put(dated)

    def _keep_known(self, order: AgeOrder, people: Siblings) -> None:
        """An import does not change the order of those who are already here."""
        known = eldest_first(self._known[person.id] for person in people if person.id in self._known)
        if _ids(in_the_file := order.sorted(known)) != _ids(known):
            first, here = next((one, other) for one, other in zip(in_the_file, known, strict=True) if one is not other)
            message = f"In this file {first.name} is older than {here.name}, but the campaign has it the other way."
            self._report.note(self._row(first).at("birth_order", "born"), f"{message} {REORDER}", fatal=False)
            order.put(known)

    def _note_unlisted_siblings(self) -> None:
        kin = LiveKin(self._state)
        for person in (p for p in self._people.values() if p.id not in self._known and p.born is not None):
            siblings = (child for parent in person.parents if parent in self._known for child in kin.children(parent))
            if twin := next((s for s in siblings if s.born == person.born and s.id not in self._people), None):
                message = (
                    f"{person.name} was born in the same year as their sibling {twin.name}, who is not in this file, "
                    f"so nothing shows who is the elder. List both, with their full dates or their birth order."
                )
                self._report.note(self._row(person).at("born", "age"), message)
