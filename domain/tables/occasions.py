"""When a named table is rolled: on request, at birth, at majority or every year."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from domain.core.actions import Rolling, action
from domain.core.actors import Actor
from domain.core.dice import total_of
from domain.core.facts import Fact, fact
from domain.core.fields import CharacterId, DynastyId, Name
from domain.core.limits import yearly
from domain.core.records import Record, record
from domain.core.refusals import Forbidden, Refused, require
from domain.core.rules import Rules
from domain.core.scene import Scene
from domain.core.state import State
from domain.core.words import percent
from domain.dynasty.control import require_free, require_house, require_living
from domain.dynasty.module import FamilyRules
from domain.dynasty.people import Character, Dynasty
from domain.lifecycle.childbirth import Born
from domain.lifecycle.exemptions import exposed_to_fate
from domain.lifecycle.forecast import Risk
from domain.tables.rolling import Roller, danger_to, modifiers_on, roll_named
from domain.tables.stakes import require_own_stakes
from domain.tables.tables import NamedTable, NamedTableRules


def _due(state: State, table: NamedTable, year: int) -> list[Roller]:
    """In the turn to a year. Characters who are exempt, or not yet approved, are skipped."""
    if table.when not in ("yearly", "majority"):
        return []
    if table.rolls_for == "house":
        return [Roller(each.head, each.id) for each in state[Dynasty] if each.seat != "extinct" and not each.exempt]
    majority = FamilyRules.of(state).majority
    approved = (person for person in exposed_to_fate(state) if person.approved or state.engine < 3)
    people = (p for p in approved if table.when == "yearly" or p.age_in(year) == majority)
    return [Roller(person.id, person.dynasty) for person in people if table.covers(person, year)]


def yearly_named_tables(scene: Scene) -> None:
    state = scene.state
    for table in NamedTableRules.of(state).named_tables:
        for roller in _due(state, table, state.year):
            subject, person = roller.on(state, table)
            if table.rolls_for == "house" or (person and person.alive):
                roll_named(scene, table, roller, f"{state.year}/named/{table.key}/{subject}")


def named_tables_at_birth(scene: Scene) -> None:
    """A child's dice are labelled by its mother, since its own id differs if the year is played again."""
    state, borne = scene.state, Counter[int]()
    tables = [table for table in NamedTableRules.of(state).named_tables if table.when == "birth"]
    for born in scene.recorded(Born).values() if tables else ():
        borne[born.mother] += 1
        house = state[Dynasty].get(born.dynasty)
        for table in () if house and house.exempt else tables:
            if (child := state[Character][born.id]).alive and table.covers(child, state.year):
                label = f"{state.year}/named/{table.key}/of-{born.mother}-{borne[born.mother]}"
                roll_named(scene, table, Roller(child.id, child.dynasty), label)


def _risk(state: State, table: NamedTable, roller: Roller, person: Character) -> Risk:
    modifiers, chances = modifiers_on(state, table, roller), dict[str, Fraction]()
    for row, chance in table.odds(total_of(modifiers)).items():
        chances[row.outcome] = chances.get(row.outcome, Fraction(0)) + chance
    outcomes = {outcome: str(chance) for outcome, chance in chances.items() if chance}
    age, death = person.age_in(state.year + 1) or 0, str(danger_to(person, state, table, roller))
    return Risk(person.id, person.name, age, table.name, death, outcomes, modifiers)


def named_table_risks(state: State) -> Iterator[Risk]:
    for table in NamedTableRules.of(state).named_tables:
        for roller in _due(state, table, state.year + 1):
            if person := roller.on(state, table)[1]:
                yield _risk(state, table, roller, person)


@record("fortune_sought")
class Sought(Record, frozen=True):
    """A player's roll, which counts against the table's limit for the year."""

    table: str
    subject: int
    year: int


@fact("fortune_sought")
class TableRollRequested(Fact, frozen=True):
    id: int
    table: str
    subject: int

    def apply(self, state: State) -> None:
        state[Sought].put(Sought(self.id, self.table, self.subject, state.year))


@action("roll_named_table", "player", label="Roll a named table")
class RollNamedTable(Rolling):
    """Roll one of the game's named tables for a character or a house. Players may where the table allows it."""

    LIMITS = (yearly(1_000, "rolls on named tables", "roll_named_table"),)
    ASKS_FIRST = True

    table: Annotated[Name, Field(json_schema_extra={"x-table": True})]
    character: CharacterId | None = None
    dynasty: DynastyId | None = None

    @classmethod
    def offered(cls, rules: Rules) -> bool:
        return super().offered(rules) and isinstance(rules, NamedTableRules) and bool(rules.named_tables)

    def _table(self, state: State) -> NamedTable:
        rules = NamedTableRules.of(state)
        if table := rules.table_named(self.table):
            return table
        known = ", ".join(table.name for table in rules.named_tables)
        raise Refused("unknown_table", f"No table is called {self.table}. There are: {known}.", "table")

    def check(self, state: State, actor: Actor) -> None:
        table = self._table(state)
        field, other = ("dynasty", self.character) if table.rolls_for == "house" else ("character", self.dynasty)
        subject = getattr(self, field)
        require(subject and not other, "wrong_subject", f"{table.name} is rolled for one {table.rolls_for}.", field)
        if self.character:
            require_living(state, subject, field)
        else:
            require(state[Dynasty][subject].seat != "extinct", "extinct", "That house is extinct.", field)
        if not actor.moderates:
            self._check_players_may(state, actor, table, subject)

    def _check_players_may(self, state: State, actor: Actor, table: NamedTable, subject: int) -> None:
        if self.dynasty:
            require_house(state, actor, subject, "dynasty")
        else:
            person = require_free(state, actor, subject, "character")
            message = f"{table.name} is not for someone of {person.name}'s age or sex."
            require(table.covers(person, state.year), "not_for_them", message, "character")
        if not table.players:
            raise Forbidden("role", f"Only a moderator may roll {table.name}.", "table")
        rolled = sum((s.table, s.year) == (table.key, state.year) for s in state[Sought].where("subject", subject))
        times = "once" if table.players == 1 else f"{table.players} times"
        require(rolled < table.players, "rolled_already", f"{table.name} may be rolled {times} a year.", "table")
        if state.engine >= 3:
            require_own_stakes(state, actor, table, self._roller(state), "dynasty" if self.dynasty else "character")

    def _roller(self, state: State) -> Roller:
        if self.character:
            return Roller(self.character, state[Character][self.character].dynasty)
        return Roller(state[Dynasty][self.dynasty or 0].head, self.dynasty)

    def dangers(self, state: State) -> dict[str, Fraction]:
        """Whom it may kill, by name: the one who rolls, and the head of their house."""
        table, roller = self._table(state), self._roller(state)
        house = state[Dynasty].get(roller.dynasty)
        people = (state[Character][id] for id in dict.fromkeys((roller.character, house.head if house else None)) if id)
        return {person.name: chance for person in people if (chance := danger_to(person, state, table, roller))}

    def question(self, state: State) -> str | None:
        warnings = (
            f"{name} has a {percent(chance)} chance ({chance}) of dying by this roll."
            for name, chance in self.dangers(state).items()
        )
        return " ".join(warnings) or None

    def decide(self, scene: Scene) -> None:
        state, table, subject = scene.state, self._table(scene.state), self.character or self.dynasty or 0
        if not self.acting(scene.actor).moderates:
            scene.record(TableRollRequested(state[Sought].next_id, table.key, subject))
        roll_named(scene, table, self._roller(state), f"asked/{table.key}/{subject}", asked=True)
