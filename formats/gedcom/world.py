"""A family tree as it stood in the campaign's year. Whatever is not simply read from the file is reported."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from math import inf, isfinite
from operator import itemgetter
from typing import Any

from domain.core.state import State
from domain.dynasty.module import FamilyRules
from domain.dynasty.newcomers import LONGEST_LIFE, Newcomer
from formats.birth_orders import BirthOrders
from formats.drafts import Draft, StatedTitle
from formats.gedcom.lifetimes import Births
from formats.gedcom.tree import GedcomFamily, Individual, Tree
from formats.reports import ImportReport, Place
from formats.roster import parsed
from formats.spreadsheets.days import Days
from formats.spreadsheets.tables import Row
from formats.spreadsheets.years import Years
from formats.subjects import subjects


class World:
    def __init__(self, tree: Tree, state: State, report: ImportReport) -> None:
        self._state, self._year, self._report, self._births = state, state.year, report, Births(tree)
        self._present = state.rules.words.year(state.year)
        dates = [date for p in tree.people for date in (p.birth, p.death)]
        dates += [date for family in tree.families for date in (family.wedding, family.divorce)]
        # Otherwise everything in the file has happened, dated or not.
        self._goes_on = any(date and date.earliest > self._year for date in dates)
        self._undated, self._tree = 0, tree
        self._rows: dict[Individual, dict[str, Any]] = {p: {} for p in tree.people if self._is_born(p)}
        if later := len(tree.people) - len(self._rows):
            self._warn(
                Place(), f"{later:,} of its {len(tree.people):,} people are left out as not born by {self._present}."
            )
        for person, row in self._rows.items():
            row |= {"ref": person.ref, "name": person.name, "sex": person.sex, "dynasty": person.house}
            row |= {"born": person.birth.year, "spouses": [], "divorced": []} | self._end(person) | self._kin(person)
            row |= {"birth_order": person.birth_order} | ({} if person.legitimate else {"legitimate": False})
            row["cause_of_death"] = None if self._alive(person) else person.cause
        self._marry([family for family in tree.families if self._is_wed(family)])

    def draft(self) -> Draft:
        draft, days = Draft(), Days(())
        for person, details in self._rows.items():
            row = Row("", person.place.line, {}, record=person.place.record)
            if person.birthday:
                row.dates["born"] = person.birthday
                days.notice(person.birthday)
            draft.add("people", parsed(Newcomer, details, row, self._report), row)
            draft.stated += self._titles(person, row)
        BirthOrders(draft, self._state, self._report, days).settle(self._listings())
        for subject in subjects():
            subject.complete(draft, self._state, self._report, Years(self._state.rules))
        if self._undated:
            doubt = f"Titles of the living with no date are left out ({self._undated:,})"
            self._warn(Place(), f"{doubt}, since nothing shows that they were held by {self._present}.")
        return draft

    def _listings(self) -> Iterator[list[str]]:
        """Each family's children, and then each parent's, if the weddings show which family came first."""
        weddings: defaultdict[Individual, list[tuple[int | None, GedcomFamily]]] = defaultdict(list)
        for family in (family for family in self._tree.families if family.listed):
            yield [child.ref for child in family.listed]
            # An export has already numbered those whose order needs it.
            for partner in () if self._tree.is_own_export else family.partners:
                weddings[partner].append((family.wedding.year if family.wedding else None, family))
        for own in weddings.values():
            if len(own) > 1 and all(year is not None for year, _ in own):
                yield [child.ref for _, family in sorted(own, key=itemgetter(0)) for child in family.listed]

    def _titles(self, person: Individual, row: Row) -> Iterator[tuple[StatedTitle, str, Row, bool]]:
        alive = self._alive(person)
        for name, began, ended in person.titles:
            if alive and self._goes_on and began is None and (ended is None or ended > self._year):
                self._undated += 1
            elif began is None or began <= self._year:
                over = ended is not None and ended <= self._year
                until = ended if over else self._rows[person].get("died")
                yield StatedTitle(name, began, until), person.ref, row, alive and not over

    def _warn(self, place: Place, message: str) -> None:
        self._report.note(place, message, fatal=False)

    def _is_born(self, person: Individual) -> bool:
        earliest, latest = self._births.earliest[person], self._births.latest[person]
        if not self._goes_on or latest <= self._year or not (isfinite(earliest) or isfinite(latest)):
            return True
        if earliest <= self._year:
            self._warn(
                person.place, f"Nothing shows that {person.name} was born by {self._present}, so they are left out."
            )
        return False

    def _end(self, person: Individual) -> dict[str, Any]:
        death, born_by = person.death, self._births.latest[person]
        if death and death.earliest > self._year:
            return {}
        if death and (death.latest <= self._year or not self._goes_on):
            return {"died": death.year, "dead": death.year is None}
        if self._year - born_by > LONGEST_LIFE:
            birth = self._state.rules.words.year(round(born_by))
            why = f"{person.name} has no {'dated' if death else 'recorded'} death, but was born by {birth}"
            self._warn(person.place, f"{why} and cannot still be alive. They are marked dead at an unknown date.")
            return {"dead": True}
        if death:
            self._warn(
                person.place, f"{person.name} died in an unknown year, and is taken as alive in {self._present}."
            )
        return {}

    def _kin(self, person: Individual) -> dict[str, str]:
        for link, parent in person.parents.items():
            if parent not in self._rows:
                self._warn(person.place, f"{person.name}'s {link} is not yet born, so that link is left out.")
        return {link: parent.ref for link, parent in person.parents.items() if parent in self._rows}

    def _alive(self, person: Individual) -> bool:
        return self._rows[person].get("died") is None and not self._rows[person].get("dead")

    def _began_by(self, family: GedcomFamily) -> float:
        births = (self._births.latest[child] for child in family.children)
        return min(family.wedding.latest if family.wedding else inf, *births, inf)

    def _is_wed(self, family: GedcomFamily) -> bool:
        present = len(family.partners) == 2 and all(partner in self._rows for partner in family.partners)
        if not present or family.wedding is None or family.wedding.earliest > self._year:
            return False
        if self._goes_on and self._began_by(family) > self._year and all(map(self._alive, family.partners)):
            self._warn(
                family.place, f"Nothing shows that {_couple(family)} had married by {self._present}, so they have not."
            )
            return False
        return True

    def _is_divorced(self, family: GedcomFamily) -> bool:
        divorce = family.divorce
        if divorce is None or divorce.earliest > self._year:
            return False
        if divorce.latest <= self._year or not self._goes_on or not all(map(self._alive, family.partners)):
            return True
        over = all(child in self._rows for child in family.children)
        taken = "divorced" if over else "still married, since a child is yet to come"
        self._warn(family.place, f"{_couple(family)} divorced in an unknown year, and are taken as {taken}.")
        return over

    def _marry(self, families: list[GedcomFamily]) -> None:
        """The latest marriages stand. Where none is dated, the file's order is taken for theirs."""
        ended: dict[GedcomFamily, bool] = {}
        spouses: Counter[Individual] = Counter()
        in_order = sorted(families, key=lambda f: year if isfinite(year := self._began_by(f)) else -inf)
        for family in reversed(in_order):
            ended[family] = self._is_divorced(family)
            if ended[family] or not all(map(self._alive, family.partners)):
                continue
            if any(spouses[partner] >= FamilyRules.of(self._state).spouses for partner in family.partners):
                message = f"One of {_couple(family)} married again with both alive, so they are taken as divorced."
                self._warn(family.place, message)
                ended[family] = True
            else:
                spouses.update(family.partners)
        for family in families:
            one, other = family.partners
            self._rows[one]["divorced" if ended[family] else "spouses"].append(other.ref)


def _couple(family: GedcomFamily) -> str:
    return " and ".join(partner.name for partner in family.partners)
