"""A changed row of the almanac, and the ordinary actions that bring it about under their own rules."""

from collections.abc import Callable, Iterator
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from domain.character_rulings.corrections import CorrectCharacter
from domain.character_rulings.life_and_death import KillCharacter, SpareCharacter
from domain.core.actions import Action
from domain.core.fields import CharacterId, DynastyId, Form, Line, MemberId, Name, Text, Year
from domain.core.refusals import require
from domain.core.sheets import Cells
from domain.core.state import State
from domain.custom_fields.values import FieldValue, SetField
from domain.dynasty.characters import ApproveAuxiliary, Promote, Rename
from domain.dynasty.heirs import DesignateHeir
from domain.dynasty.houses import MoveToDynasty
from domain.dynasty.marriage import Divorce, Marriage, Marry
from domain.dynasty.parentage import Adopt
from domain.dynasty.people import Character, CharacterRole, Sex
from domain.dynasty.players import AssignCharacter
from domain.dynasty.skills import Level
from domain.lifecycle.exemptions import Exempt
from domain.titles.stepping_aside import Disinherit, Reinstate, ReleaseFromVow, TakeVow
from domain.world_import.sheets import SHEETS

LATE_CAUSE = "A cause of death is given together with the death, and cannot be changed later."


class Particulars(Form):
    """Cells of one row. Only those that are given count, and null is an empty cell."""

    name: Name | None = None
    sex: Sex | None = None
    born: Year | None = None
    alive: bool = True
    died: Year | None = None
    cause_of_death: Line | None = None
    dynasty: DynastyId | None = None
    father: CharacterId | None = None
    mother: CharacterId | None = None
    adopter: CharacterId | None = None
    heir: CharacterId | None = None
    spouses: Annotated[list[CharacterId], Field(max_length=200)] = []
    """Living or dead, but not divorced."""
    player: MemberId | None = None
    role: CharacterRole = "auxiliary"
    skills: Annotated[dict[Name, Level], Field(max_length=200)] = {}
    legitimate: bool = True
    barren: bool = False
    exempt: bool = False
    approved: bool = True
    disinherited: bool = False
    vow: Name | None = None
    fields: Annotated[dict[int, Text | None], Field(max_length=200)] = {}
    """The campaign's own public fields, by id."""

    def given(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in type(self).model_fields if name in self.model_fields_set}


def partners_of(state: State, person: Character, divorced: bool = False) -> list[int]:
    marriages = (state[Marriage][id] for id in person.marriages)
    return sorted({m.other(person.id) for m in marriages if (m.ended_by == "divorce") == divorced})


class Edit(Form):
    character: CharacterId
    was: Particulars
    """What the changed cells held. The row is passed over unless they still do."""
    to: Particulars

    def is_stale(self, state: State) -> bool:
        person, was = state[Character].get(self.character), self.was.given()
        if person is None:
            return True
        held = {value.field: value.value for value in state[FieldValue].where("subject", person.id)}
        others = {"spouses": partners_of(state, person), "fields": {id: held.get(id) for id in self.was.fields}}
        return any((others[name] if name in others else getattr(person, name)) != was[name] for name in was)


class Means(NamedTuple):
    """An action that changes a cell. Its character and its reason are filled in."""

    cell: str
    action: type[Action]
    input: dict[str, Any]


Cell = Annotated[int, Field(ge=-(10**15), le=10**15)] | bool | Text | None


class RowEdit(Form):
    """A changed row of a sheet other than the people's. A cell that names a record holds its id."""

    sheet: Name
    """Its field in `import_position`, such as territories."""
    key: Annotated[list[Cell], Field(max_length=20)]
    """The cells that tell this row from the others, such as a territory's id."""
    was: Annotated[dict[Name, Cell], Field(max_length=200)]
    """What the changed cells held. The row is passed over unless they still do."""
    to: Annotated[dict[Name, Cell], Field(min_length=1, max_length=200)]

    def require_sound(self, state: State, where: str) -> None:
        sheet = SHEETS.get(self.sheet)
        message = f"An update cannot change a sheet called {self.sheet}."
        require(sheet and sheet.updatable() and sheet.in_play(state.rules), "no_sheet", message, f"{where}.sheet")
        assert sheet
        message = f"The key of this sheet is: {', '.join(sheet.KEY)}."
        require(len(self.key) == len(sheet.KEY), "bad_key", message, f"{where}.key")
        changeable = [name for name, column in sheet.columns().items() if column.change]
        message = f"In this sheet, an update can change only: {', '.join(changeable)}."
        require(self.to.keys() <= set(changeable), "fixed_column", message, f"{where}.to")
        require(self.to.keys() == self.was.keys(), "unguarded", "Say what each changed cell held.", f"{where}.was")

    def means(self, state: State, row: Cells) -> Iterator[Means]:
        for name, column in SHEETS[self.sheet].columns().items():
            if column.change and name in self.to and self.to[name] != row[name]:
                yield Means(name, *column.change(state, row, self.to[name]))


Stage = Callable[[State, Character, dict[str, Any]], Iterator[Means]]
"""What is still to do for a person, given the cells that are wanted."""


def _differing(person: Character, wanted: dict[str, Any], *names: str) -> dict[str, Any]:
    return {name: wanted[name] for name in names if name in wanted and wanted[name] != getattr(person, name)}


def _standing(state: State, person: Character, wanted: dict[str, Any]) -> Iterator[Means]:
    to = _differing(person, wanted, "alive", "name", "dynasty", "player", "exempt", "approved", "disinherited", "vow")
    if to.get("alive"):
        yield Means("alive", SpareCharacter, {})
    for cell, action in (("name", Rename), ("dynasty", MoveToDynasty), ("player", AssignCharacter), ("exempt", Exempt)):
        if cell in to:
            yield Means(cell, action, {cell: to[cell]})
    if to.get("approved"):
        yield Means("approved", ApproveAuxiliary, {})
    if to.get("disinherited") is False:
        yield Means("disinherited", Reinstate, {})
    if "vow" in to and person.vow:
        yield Means("vow", ReleaseFromVow, {})
    held = {value.field: value.value for value in state[FieldValue].where("subject", person.id)}
    for field, value in sorted(wanted.get("fields", {}).items()):
        if value != held.get(field):
            yield Means(f"fields.{field}", SetField, {"field": field, "value": value})


def _corrections(state: State, person: Character, wanted: dict[str, Any]) -> Iterator[Means]:
    to = _differing(person, wanted, "born", "sex", "father", "mother", "legitimate", "barren")
    for parent in ("father", "mother"):
        if to.get(parent, 0) is None:
            yield Means(parent, CorrectCharacter, {"unknown_parent": parent})
    if facts := {name: value for name, value in to.items() if value is not None}:
        yield Means(next(iter(facts)), CorrectCharacter, facts)
    role, skills = _differing(person, wanted, "role").get("role"), wanted.get("skills", person.skills)
    if role:
        yield Means(
            "role", *((Promote, {"skills": skills}) if role == "main" else (CorrectCharacter, {"demote": True}))
        )
        return
    for skill in sorted({*skills, *person.skills}):
        if skills.get(skill, 0) != person.skill(skill):
            yield Means(f"skills.{skill}", CorrectCharacter, {"skill": skill, "level": skills.get(skill, 0)})


def _ties(state: State, person: Character, wanted: dict[str, Any]) -> Iterator[Means]:
    to = _differing(person, wanted, "adopter", "heir", "disinherited", "vow")
    for spouse in (id for id in person.spouses if id not in wanted.get("spouses", person.spouses)):
        yield Means("spouses", Divorce, {"spouse": spouse})
    if to.get("adopter"):
        yield Means("adopter", Adopt, {"parent": to["adopter"], "child": person.id})
    if "heir" in to:
        yield Means("heir", DesignateHeir, {"heir": to["heir"]})
    if to.get("disinherited"):
        yield Means("disinherited", Disinherit, {})
    if to.get("vow"):
        yield Means("vow", TakeVow, {"order": to["vow"]})


def _death(state: State, person: Character, wanted: dict[str, Any]) -> Iterator[Means]:
    if person.alive and wanted.get("alive") is False:
        yield Means("alive", KillCharacter, {"how": how} if (how := wanted.get("cause_of_death")) else {})
    if wanted.get("died") not in (None, state[Character][person.id].died):
        yield Means("died", CorrectCharacter, {"died": wanted["died"]})


def _weddings(state: State, person: Character, wanted: dict[str, Any]) -> Iterator[Means]:
    married = partners_of(state, person)
    return (Means("spouses", Marry, {"spouse": id}) for id in wanted.get("spouses", ()) if id not in married)


# Every row goes through one stage before any goes through the next, so a widow can marry again in one update.
STAGES: tuple[Stage, ...] = (_standing, _corrections, _ties, _death, _weddings)


def beyond_reach(state: State, person: Character, wanted: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """The cells that no action can bring to what is wanted, each with the reason."""
    to = _differing(person, wanted, "born", "sex", "adopter", "approved", "cause_of_death")
    for cell in (cell for cell in ("born", "sex", "adopter") if to.get(cell, 0) is None):
        yield cell, "This cannot be emptied once it is known."
    if to.get("approved") is False:
        yield "approved", "An approval cannot be withdrawn."
    if "cause_of_death" in to and "alive" not in wanted:
        yield "cause_of_death", LATE_CAUSE
    if "spouses" in wanted and set(partners_of(state, person)) - {*wanted["spouses"], *person.spouses}:
        yield "spouses", "A marriage that ended in death stays on the record. Add a new spouse after a semicolon."
