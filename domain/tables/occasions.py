"""When a named table rolls by itself: at birth, at majority, every year or every month."""

from collections import Counter

from domain.core.held_dice import kept_dice
from domain.core.scene import Scene
from domain.core.state import State
from domain.core.years import month_of
from domain.dynasty.module import FamilyRules
from domain.dynasty.people import Character, Dynasty
from domain.lifecycle.childbirth import Born
from domain.lifecycle.exemptions import exposed_to_fate
from domain.realm.territories import Territory
from domain.tables.costs import obstacles, pay_cost
from domain.tables.rollers import Roller
from domain.tables.rolling import roll_named
from domain.tables.tables import NamedTable, NamedTableRules


def _people(state: State, table: NamedTable, year: int) -> list[Character]:
    """Those who are exempt, or not yet approved, roll only if the table names them."""
    people = exposed_to_fate(state)
    if state.engine >= 3:
        people = [person for person in people if person.approved]
    if table.dynasties or table.characters:
        named = filter(None, map(state[Character].get, table.characters))
        found = {p.id: p for p in people if p.dynasty in table.dynasties} | {p.id: p for p in named if p.alive}
        people = [found[id] for id in sorted(found)]
    return [person for person in people if table.suits(person.sex, person.age_in(year))]


def _able(state: State, table: NamedTable, roller: Roller) -> bool:
    return not (table.needs or table.cost) or not any(obstacles(state, table, roller))


def group_of(state: State, table: NamedTable, year: int) -> list[Roller]:
    """All whom a table is for, who meet its requirements and can pay its cost."""
    if table.rolls_for == "character":
        group = [Roller(person.id, person.dynasty) for person in _people(state, table, year)]
    elif table.rolls_for == "house":
        houses = (each for each in state[Dynasty] if each.seat != "extinct")
        group = [Roller(h.head, h.id) for h in houses if (h.id in table.dynasties if table.dynasties else not h.exempt)]
    else:
        exempt = {each.id for each in state[Dynasty].where("exempt", True)}
        held = (Roller.of(state, "territory", each.id) for each in state[Territory] if each.holder)
        group = [r for r in held if (r.dynasty in table.dynasties if table.dynasties else r.dynasty not in exempt)]
    return [roller for roller in group if _able(state, table, roller)]


def due_for(state: State, table: NamedTable, year: int) -> list[Roller]:
    group, majority = group_of(state, table, year), FamilyRules.of(state).majority
    return [r for r in group if table.when != "majority" or state[Character][r.character or 0].age_in(year) == majority]


def _roll_if_able(scene: Scene, table: NamedTable, roller: Roller, label: str) -> None:
    """An earlier roll may have killed them, or spent what they would pay with."""
    person = roller.person(scene.state, table.rolls_for)
    if (table.rolls_for == "house" or (person and person.alive)) and _able(scene.state, table, roller):
        pay_cost(scene, table, roller)
        roll_named(scene, table, roller, label)


def roll_for_each(scene: Scene, table: NamedTable, group: list[Roller], label: str) -> None:
    for roller in group:
        _roll_if_able(scene, table, roller, f"{label}/{roller.subject(table.rolls_for)}")


def _labels(state: State, tables: list[NamedTable], start: str) -> dict[str, str]:
    """After time is taken back, a new table takes over the dice of one that is gone. So renaming is no reroll."""
    kept = {key[len(start) :].partition("/")[0] for key in kept_dice(state) if key.startswith(start)}
    spare = sorted(kept - {table.key for table in NamedTableRules.of(state).named_tables}) if state.engine >= 3 else []
    return {table.key: start + (spare.pop(0) if spare and table.key not in kept else table.key) for table in tables}


def _roll_those_due(scene: Scene, occasions: tuple[str, ...], start: str) -> None:
    state, year = scene.state, scene.state.year
    tables = [t for t in NamedTableRules.of(state).named_tables if t.when in occasions and t.runs_in(year)]
    labels = _labels(state, tables, start) if tables else {}
    for table in tables:
        roll_for_each(scene, table, due_for(state, table, year), labels[table.key])


def yearly_named_tables(scene: Scene) -> None:
    _roll_those_due(scene, ("yearly", "majority"), f"{scene.state.year}/named/")


def monthly_named_tables(scene: Scene) -> None:
    _roll_those_due(scene, ("monthly",), f"{scene.state.year}/{month_of(scene.state)}/named/")


def named_tables_at_birth(scene: Scene) -> None:
    """A child's dice are labelled by its mother, since its own id differs if the year is played again."""
    state, borne = scene.state, Counter[int]()
    tables = [t for t in NamedTableRules.of(state).named_tables if t.when == "birth" and t.runs_in(state.year)]
    for born in scene.recorded(Born).values() if tables else ():
        borne[born.mother] += 1
        house = state[Dynasty].get(born.dynasty)
        for table in () if house and house.exempt else tables:
            if table.covers(child := state[Character][born.id], state.year):
                label = f"{state.year}/named/{table.key}/of-{born.mother}-{borne[born.mother]}"
                _roll_if_able(scene, table, Roller(child.id, child.dynasty), label)
