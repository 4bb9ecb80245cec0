"""What a file says of someone who is already here, and that an import leaves as it is."""

from collections.abc import Iterator

from domain.core.sheets import left_as_it_is
from domain.core.state import State
from domain.dynasty.marriage import Marriage
from domain.dynasty.newcomers import Newcomer, is_taken_for, known_refs
from domain.dynasty.people import Character, Dynasty
from domain.dynasty.roster import BARS_TO_INHERITING, LINKS, MARKS
from formats.drafts import Draft, Players
from formats.reports import ImportReport
from formats.roster import UNMARRIED
from formats.spreadsheets import cells
from formats.spreadsheets.tables import Row


class Differences:
    def __init__(self, state: State, players: Players) -> None:
        self._state, self._players, self._known = state, players, known_refs(state)

    def note(self, draft: Draft, report: ImportReport) -> None:
        for person, row in zip(draft.entries["people"], draft.rows["people"], strict=True):
            known = self._known.get(person.ref)
            if known and is_taken_for(person, known) and (facts := list(self._between(person, row, known))):
                report.note(row.at("id", "name"), left_as_it_is(known.name, facts), fatal=False)

    def _between(self, person: Newcomer, row: Row, known: Character) -> Iterator[str]:
        """An empty cell says nothing, so it differs from nothing."""
        for field in ("name", "sex", "born", "died", "cause_of_death", "role", *MARKS, *BARS_TO_INHERITING):
            if field in person.model_fields_set and getattr(person, field) not in (None, getattr(known, field)):
                yield field
        said = not person.alive or row.values.keys() & {"alive", "dead", "died"}
        if said and person.died is None and person.alive != known.alive:
            yield "alive"
        house = self._state[Dynasty].get(known.dynasty)
        if person.dynasty and not (house and house.name.casefold() == person.dynasty.casefold()):
            yield "house"
        for field in LINKS:
            if (ref := getattr(person, field)) and not (
                ref in self._known and self._known[ref].id == getattr(known, field)
            ):
                yield field
        unmarried = cells.key(row.values.get("spouse", "")) in UNMARRIED and not person.spouses
        if (unmarried and known.spouses) or self._lacks_marriage(known, person.spouses, divorced=False):
            yield "spouse"
        if self._lacks_marriage(known, person.divorced, divorced=True):
            yield "divorced"
        if "player" in row.values and not self._players.is_named(known.player, row.values["player"]):
            yield "player"
        if person.skills and person.skills.given() != known.skills:
            yield "skills"

    def _lacks_marriage(self, known: Character, partners: list[str], divorced: bool) -> bool:
        """A marriage to a newcomer is added, so only one between two who are here can be lacking."""
        marriages = (self._state[Marriage][id] for id in known.marriages)
        held = {marriage.other(known.id) for marriage in marriages if (marriage.ended_by == "divorce") == divorced}
        return any(self._known[ref].id not in held for ref in partners if ref in self._known)
