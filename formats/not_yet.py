"""A roster that runs on past the campaign's year, cut back to that year."""

from domain.core.state import State
from domain.dynasty.module import FamilyRules
from domain.dynasty.newcomers import Newcomer
from domain.dynasty.roster import LINKS
from formats.reports import ImportReport
from formats.spreadsheets.tables import Row

HOW = "To leave out later births and deaths, tick the box under “Later dates” on the page, or add --not-yet."


def as_it_stood(people: list[tuple[Newcomer, Row]], state: State, report: ImportReport) -> list[tuple[Newcomer, Row]]:
    """A roster does not date marriages, so only those of the unborn and of children are known to lie ahead."""
    year, age = state.year, FamilyRules.of(state).wedding_age
    births = {person.ref: person.born for person, _ in people if person.born is not None}
    unborn = {ref for ref, born in births.items() if born > year}
    too_young = {ref for ref, born in births.items() if born > year - age}
    kept = []
    for person, row in people:
        if person.ref in unborn:
            report.note(row.at("born"), f"{person.name} is not yet born, and is left out.", fatal=False)
            continue
        changes: dict[str, object] = {link: None for link in LINKS if getattr(person, link) in unborn}
        if person.died is not None and person.died > year:
            report.note(row.at("died", "alive"), f"{person.name} has not yet died, and is alive.", fatal=False)
            changes |= {"died": None, "cause_of_death": None}
        for field, column in (("spouses", "spouse"), ("divorced", "divorced")):
            partners = [ref for ref in getattr(person, field) if not {ref, person.ref} & too_young]
            if partners != getattr(person, field):
                message = f"A marriage of {person.name} is left out, since one of the two is too young for it."
                report.note(row.at(column), message, fatal=False)
                changes[field] = partners
        kept.append((person.model_copy(update=changes), row))
    return kept
