"""A campaign's people as the almanac's cells, to compare one moment with another and with a file."""

from collections import defaultdict
from typing import Any

from domain.core.state import State
from domain.custom_fields.own_fields import OwnField
from domain.custom_fields.values import FieldValue, SecretValue
from domain.dynasty.module import FamilyRules
from domain.dynasty.people import Character, Dynasty
from domain.dynasty.roster import BARS_TO_INHERITING, LINKS, MARKS
from domain.titles.titles import Tenure, Title
from domain.world_import.edits import partners_of
from formats.titles.title_cells import title_cell

PLAIN = ("name", "sex", "born", "birth_order", "alive", "died", "cause_of_death", "dynasty", "player", "role")
SKILL, FIELD = "skills.", "fields."
# By the name that `Particulars` has for each. People, houses and players are ids.
Cells = dict[str, Any]


class AlmanacRows:
    def __init__(self, state: State, members: dict[int, str]) -> None:
        self.state, self.members, self.rules = state, members, FamilyRules.of(state)
        self.fields = {f"{FIELD}{field.id}": field for field in state[OwnField].where("on", "character")}
        self.titles: defaultdict[int, set[str]] = defaultdict(set)
        for tenure in state[Tenure]:
            holder = state[Character][tenure.holder]
            if tenure.ended_by in (None, "death") and holder.alive != bool(tenure.ended_by):
                self.titles[holder.id].add(title_cell(state[Title][tenure.title_id], holder.sex))

    def cells(self, person: Character) -> Cells:
        """An empty cell is None, or else is left out."""
        state = self.state
        cells = {name: getattr(person, name) for name in (*PLAIN, *LINKS, *MARKS, *BARS_TO_INHERITING)}
        cells |= {"spouses": partners_of(state, person), "divorced": partners_of(state, person, divorced=True)}
        cells |= {"titles_held": sorted(self.titles.get(person.id, ()))}
        cells |= {SKILL + skill: level for skill, level in person.skills.items() if level}
        values: list[FieldValue | SecretValue] = [*state[FieldValue].where("subject", person.id)]
        values += state[SecretValue].where("subject", person.id)
        return cells | {cell: value.value for value in values if (cell := f"{FIELD}{value.field}") in self.fields}

    def is_secret(self, cell: str) -> bool:
        return cell in self.fields and self.fields[cell].secret

    def heading(self, cell: str) -> str:
        if cell in self.fields:
            return self.fields[cell].name
        if cell.startswith(SKILL):
            return self.rules.skill_name(cell.removeprefix(SKILL))
        return {"spouses": "spouse", "dynasty": self.rules.words.house}.get(cell, cell.replace("_", " "))

    def shown(self, cell: str, value: Any) -> str:
        if isinstance(value, list):
            return "; ".join(self.shown(cell, each) for each in value)
        if value is None or isinstance(value, bool):
            return {None: "", True: "yes", False: "no"}[value]
        if cell in (*LINKS, "spouses", "divorced", "dynasty"):
            found = self.state[Dynasty].get(value) if cell == "dynasty" else self.state[Character].get(value)
            return found.name if found else ""
        if cell in ("born", "died"):
            return self.rules.words.year(value)
        return self.members.get(value, "") if cell == "player" else str(value)


def differing(one: Cells, other: Cells) -> list[str]:
    return [cell for cell in {**one, **other} if one.get(cell) != other.get(cell)]
