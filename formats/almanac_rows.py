"""A campaign's people as the almanac's cells, to compare one moment with another and with a file."""

from typing import Any

from msgspec import structs

from domain.core.actors import Actor
from domain.core.sheets import StatePosition
from domain.core.state import State
from domain.custom_fields.own_fields import OwnField
from domain.custom_fields.values import FieldValue, SecretValue
from domain.dynasty.module import FamilyRules
from domain.dynasty.people import Character, Dynasty
from domain.dynasty.roster import LINKS
from domain.world_import.edits import partners_of
from formats.layouts import person_columns

SKILL, FIELD = "skills.", "fields."
# By the name that `Particulars` has for each. People, houses and players are ids.
Cells = dict[str, Any]
_DEFAULTS = {field.name: field.default for field in structs.fields(Character) if not field.required}


class AlmanacRows:
    def __init__(self, state: State, members: dict[int, str], viewer: Actor) -> None:
        self.viewer = viewer
        self.state, self.members, self.rules = state, members, FamilyRules.of(state)
        self.fields = {f"{FIELD}{field.id}": field for field in state[OwnField].where("on", "character")}
        self.columns = {name: column for name, column in person_columns().items() if column.exported}
        self.lists = {name: each.listed(StatePosition(state)) for name, each in self.columns.items() if each.listed}
        others = {"id", "spouse", "divorced", *self.lists}
        self._attributes = {name: each.attribute or name for name, each in self.columns.items() if name not in others}

    def cells(self, person: Character) -> Cells:
        """An empty cell is None, or else is left out."""
        state = self.state
        cells = {"alive": person.alive} | {name: getattr(person, each) for name, each in self._attributes.items()}
        cells |= {"spouses": partners_of(state, person), "divorced": partners_of(state, person, divorced=True)}
        cells |= {name: sorted(lists.get(person.id, ())) for name, lists in self.lists.items()}
        cells |= {SKILL + skill: level for skill, level in person.skills.items() if level}
        values: list[FieldValue | SecretValue] = [*state[FieldValue].where("subject", person.id)]
        values += (each for each in state[SecretValue].where("subject", person.id) if each.audience.admits(self.viewer))
        return cells | {cell: value.value for value in values if (cell := f"{FIELD}{value.field}") in self.fields}

    def when_empty(self, name: str) -> Any:
        return [] if name in self.lists else _DEFAULTS.get(self._attributes[name])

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
