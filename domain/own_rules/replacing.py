"""The old-age, childhood, birth and matchmaker's tables as a moderator gives them, and their flaws."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from domain.campaign.game import HouseRules
from domain.core.fields import Form, Name
from domain.core.refusals import Problem
from domain.lifecycle.tables import AgeBand, BirthEffect, BirthRow, BirthTable, DeathTable
from domain.own_rules.matching import Matchmaking
from domain.yearly_tables.spans import MAX_ROWS, MAX_SIDES, Age, Face, Sides, die_flaws, flaws, refuse_any

MAX_BIRTH_TABLES = 12
# Odds are found by walking every way through the birth tables, which could otherwise multiply without end.
MAX_WAYS = 40
ADULT = 15
UNSTATED_EFFECTS = (
    "This row does not say what it does, and its name has no effect. Give its effects, such as mother_dies. "
    "For a healthy birth, write effects = [] or choose the effect none."
)


def needs_effects(outcome: str) -> bool:
    """Only a row called “healthy” can do without saying that it has none."""
    return outcome.strip().casefold() != "healthy"


def _real(effects: list[str]) -> list[str]:
    """A form cannot send an empty list, so it sends none."""
    return [effect for effect in effects if effect != "none"]


class AgeBandInput(Form):
    from_age: Age
    to_age: Age | None = None
    """Leave empty for no upper age."""
    chance: Annotated[int, Field(ge=0, le=MAX_SIDES)]
    """Death comes on this or less."""
    rises_every: Annotated[int, Field(ge=1, le=10)] | None = None
    """The chance goes up by one after this many years, again and again."""


class Mortality(Form):
    sides: Sides
    bands: Annotated[list[AgeBandInput], Field(min_length=1, max_length=200)]

    @property
    def youngest(self) -> int:
        return min(band.from_age for band in self.bands)

    def table(self) -> DeathTable:
        bands = sorted(self.bands, key=lambda band: band.from_age)
        return DeathTable(self.sides, tuple(AgeBand(**band.model_dump()) for band in bands))

    def flaws(self, name: str, youngest: int, oldest: int | None) -> Iterator[Problem]:
        title, where = f"the {name.replace('_', '-')} table", f"{name}.bands"
        yield from flaws([(band.from_age, band.to_age) for band in self.bands], (youngest, oldest), title, where)
        for index, band in enumerate(self.bands):
            if band.chance > self.sides:
                yield Problem(f"{where}.{index}", f"Row {index + 1} of {title} has a chance above its d{self.sides}.")
            if oldest is None and band.to_age is None and not (band.chance or band.rises_every):
                yield Problem(f"{where}.{index}", f"Row {index + 1} of {title} would let the old live for ever.")


class BirthRowInput(Form):
    low: Face
    high: Face
    outcome: Name
    effects: Annotated[list[Literal[BirthEffect, "none"]], Field(max_length=6), AfterValidator(_real)] = []
    """With none, one healthy child is born. The row's name has no effect by itself."""
    then: Name | None = None
    """The table to roll on next, instead of any effects."""

    @model_validator(mode="after")
    def _says_what_it_does(self) -> Self:
        if not self.then and "effects" not in self.model_fields_set and needs_effects(self.outcome):
            raise ValueError(UNSTATED_EFFECTS)
        return self

    def row(self) -> BirthRow:
        effects = tuple(effect for effect in dict.fromkeys(self.effects) if effect != "none")
        return BirthRow(self.low, self.high, self.outcome, effects, self.then)

    def flaw(self, tables: set[str]) -> str | None:
        if self.then and self.then not in tables:
            return f"leads to {self.then}, and there is no such table"
        if self.then and self.effects:
            return "has effects and also leads to another table: put the effects there"
        if "no_child" in self.effects and {"twins", "defect", "child_dies"} & set(self.effects):
            return "has no child, and also an effect on the child"
        return None


class BirthTableInput(Form):
    name: Name
    sides: Sides
    from_age: Age | None = None
    """Mothers of this age or more start on this table. Leave empty if only another table leads here."""
    rows: Annotated[list[BirthRowInput], Field(min_length=1, max_length=MAX_ROWS)]

    def table(self, from_age: int | None) -> BirthTable:
        rows = sorted(self.rows, key=lambda row: row.low)
        return BirthTable(self.name, self.sides, tuple(row.row() for row in rows), from_age)


def _starts(tables: list[BirthTableInput]) -> dict[str, int]:
    """With no ages given, every mother starts on the first table."""
    return {table.name: table.from_age for table in tables if table.from_age is not None} or {tables[0].name: 0}


def _birth_flaws(tables: list[BirthTableInput]) -> Iterator[Problem]:
    names, starts = [table.name for table in tables], _starts(tables)
    for number, table in enumerate(tables):
        title, where = f"the {table.name} table", f"birth.{number}"
        if table.name in names[:number]:
            yield Problem(f"{where}.name", f"Two tables are called {table.name}.")
        if table.from_age is not None and table.from_age in [other.from_age for other in tables[:number]]:
            yield Problem(f"{where}.from_age", f"Two tables start at age {table.from_age}.")
        yield from die_flaws([(row.low, row.high) for row in table.rows], table.sides, title, f"{where}.rows")
        for index, row in enumerate(table.rows):
            if flaw := row.flaw(set(names)):
                yield Problem(f"{where}.rows.{index}", f"Row {index + 1} of {title} {flaw}.")
    if (youngest := min(starts.values())) > ADULT:
        yield Problem("birth", f"No table covers mothers under {youngest}. Start one at {ADULT} or below.")


def _route_flaws(tables: list[BirthTableInput]) -> Iterator[Problem]:
    numbers, reached = {table.name: number for number, table in enumerate(tables)}, set[str]()
    for start in _starts(tables):
        ways = [[start]]
        for way in ways:
            reached.add(way[-1])
            for index, row in enumerate(tables[numbers[way[-1]]].rows):
                if row.then in way:
                    message = f"Row {index + 1} of the {way[-1]} table leads back to {row.then}, and might never end."
                    yield Problem(f"birth.{numbers[way[-1]]}.rows.{index}", message)
                    return
                ways += [[*way, row.then]] if row.then else []
            if len(ways) > MAX_WAYS:
                yield Problem("birth", f"There are more than {MAX_WAYS} ways through the tables from {start}.")
                return
    for name in numbers.keys() - reached:
        yield Problem(f"birth.{numbers[name]}", f"Nothing leads to the {name} table, and it has no starting age.")


class OwnTables(Form):
    """A table that is left out stays as it is."""

    old_age: Mortality | None = None
    childhood: Mortality | None = None
    birth: Annotated[list[BirthTableInput], Field(min_length=1, max_length=MAX_BIRTH_TABLES)] | None = None
    matches: Matchmaking | None = None
    """How the unplayed marry and how many children they want, while the house rule for matchmaking is on."""

    def flaws(self) -> Iterator[Problem]:
        if self.old_age:
            yield from self.old_age.flaws("old_age", max(self.old_age.youngest, 1), None)
        if self.childhood:
            yield from self.childhood.flaws("childhood", 0, ADULT)
        if self.birth:
            yield from list(_birth_flaws(self.birth)) or _route_flaws(self.birth)
        if self.matches:
            yield from self.matches.flaws()

    def laid_over(self, rules: HouseRules) -> HouseRules:
        """The rules with these tables in them, or a refusal that names every faulty row."""
        refuse_any(self.flaws())
        new: dict[str, Any] = {name: m.table() for name in ("old_age", "childhood") if (m := getattr(self, name))}
        if self.birth:
            starts = _starts(self.birth)
            starts[min(starts, key=starts.__getitem__)] = 0
            new["birth"] = tuple(table.table(starts.get(table.name)) for table in self.birth)
        if self.matches:
            new["matches"] = self.matches.laid_over(rules.tables.matches)
        # Otherwise a table that starts before the house rule would be partly ignored.
        if self.old_age and new["old_age"] != rules.tables.old_age:
            rules = replace(rules, old_age_from=max(self.old_age.youngest, 1))
        return replace(rules, tables=replace(rules.tables, **new))
