"""The own fields that named tables read and write. A table makes those that it needs, and they last while it does."""

from collections.abc import Iterator
from decimal import Decimal

from domain.core.actions import Action
from domain.core.actors import Actor
from domain.core.fields import MAX_TEXT
from domain.core.refusals import Problem, Refused, require
from domain.core.scene import Scene
from domain.core.state import State
from domain.custom_fields.own_fields import (
    MAX_FIELDS,
    FieldDefined,
    OwnField,
    RemoveField,
    RenameField,
    SeenBy,
    Subject,
    number_in,
)
from domain.custom_fields.values import CellAction, FieldValue
from domain.tables.tables import NamedTable, NamedTableRules, Row

_SUBJECTS: tuple[Subject, ...] = ("character", "dynasty", "territory")
_EACH = {"character": "characters", "dynasty": "houses", "territory": "territories"}


def kept_on(table: NamedTable, row: Row | None = None) -> Subject:
    kind = table.kind_for(row is not None and row.on_target)
    return "dynasty" if kind == "house" else kind


def _named(state: State, on: Subject, name: str) -> OwnField | None:
    return next((field for field in state[OwnField].where("on", on) if field.name.casefold() == name.casefold()), None)


def field_of(state: State, table: NamedTable, name: str, row: Row | None = None) -> OwnField | None:
    """The table's own subject comes first. Failing that, a character's table finds their house's field, and so on."""
    subjects = (kept_on(table, row), *(_SUBJECTS if state.engine >= 3 else ()))
    return next(filter(None, (_named(state, on, name) for on in subjects)), None) if name else None


def _revealed_on(table: NamedTable) -> Subject:
    kind = table.kind_for(True)
    return "dynasty" if kind == "house" else kind


def revealed_field(state: State, table: NamedTable, row: Row) -> OwnField | None:
    return _named(state, _revealed_on(table), row.reveals)


def _revelations(rules: NamedTableRules) -> Iterator[tuple[str, NamedTable, Row]]:
    for number, table in enumerate(rules.named_tables):
        yield from ((f"named_tables.{number}.rows.{n}", table, row) for n, row in enumerate(table.rows) if row.reveals)


def value_of(state: State, field: OwnField, subject: int) -> str | None:
    return next((kept.value for kept in state[FieldValue].where("subject", subject) if kept.field == field.id), None)


def value_after(row: Row, field: OwnField, was: str | None) -> str:
    if row.set_to:
        return field.tidy(row.set_to)
    if field.holds == "number":
        return f"{(Decimal(was or 0) + Decimal(field.tidy(row.add))).normalize():f}"
    listed = [word.strip() for word in was.split(",")] if was else []
    longer = ", ".join([*listed, row.add])
    return was if was and (row.add.casefold() in map(str.casefold, listed) or len(longer) > MAX_TEXT) else longer


def _uses(rules: NamedTableRules) -> Iterator[tuple[str, NamedTable, str, Row | None]]:
    """Each mention of a field, by its key in the file. A modifier has no row."""
    for number, table in enumerate(rules.named_tables):
        where = f"named_tables.{number}"
        yield from ((f"{where}.modifiers.{n}", table, m.field, None) for n, m in enumerate(table.modifiers) if m.field)
        yield from ((f"{where}.rows.{n}", table, row.field, row) for n, row in enumerate(table.rows) if row.field)


def _lacking(state: State, rules: NamedTableRules) -> dict[tuple[Subject, str], OwnField]:
    """A new field holds numbers unless a row puts a word in it."""
    new: dict[tuple[Subject, str], OwnField] = {}
    written = {(kept_on(table, row), name.casefold()) for _, table, name, row in _uses(rules) if row}
    for _, table, name, row in _uses(rules):
        key = kept_on(table, row), name.casefold()
        if state.engine >= 3 and key not in written:  # a modifier reads the field that another table fills in
            key = next((other for on in _SUBJECTS if (other := (on, key[1])) in written), key)
        if not field_of(state, table, name, row):
            worded = row is not None and number_in(row.set_to or row.add) is None
            if key not in new or worded:
                name = new[key].name if key in new else name
                seen_by: SeenBy = "its_player" if row and table.secret else "everyone"
                new[key] = OwnField(0, name, key[0], "text" if worded else "number", seen_by, False)
    for _, table, row in _revelations(rules):
        if not revealed_field(state, table, row):
            on = _revealed_on(table)
            new.setdefault((on, row.reveals.casefold()), OwnField(0, row.reveals, on, "text", "its_player", True))
    return new


def _kept_elsewhere(field: OwnField, table: NamedTable, row: Row | None) -> str:
    way = "" if field.on == "territory" else f"lead on to a table for {_EACH[field.on]} with then, or "
    return (
        f"{field.name} is kept for {_EACH[field.on]}, and this table is rolled for {_EACH[kept_on(table, row)]}. "
        f"To use a field here, {way}give it another name."
    )


def field_flaws(state: State, rules: NamedTableRules) -> Iterator[Problem]:
    new = _lacking(state, rules)
    if len(state[OwnField]) + len(new) > MAX_FIELDS:
        yield Problem("named_tables", f"A campaign has at most {MAX_FIELDS} fields, and these tables need more.")
    for where, table, told in _revelations(rules):
        if not (revealed_field(state, table, told) or new[_revealed_on(table), told.reveals.casefold()]).secret:
            yield Problem(f"{where}.reveals", f"Everyone can see {told.reveals} already. Name a secret field.")
    for where, table, name, row in _uses(rules):
        made = (new.get((on, name.casefold())) for on in (kept_on(table, row), *_SUBJECTS))
        field = field_of(state, table, name, row) or next(filter(None, made))
        out_of_reach = field.on == "territory" and "territory" not in (table.rolls_for, table.target)
        if out_of_reach or (row and field.on != kept_on(table, row)):
            yield Problem(f"{where}.field", _kept_elsewhere(field, table, row))
        elif field.secret and not (row and table.secret):
            yield Problem(f"{where}.field", f"{field.name} is secret, so only a secret table's rows can use it.")
        elif row and table.secret and not field.secret:
            yield Problem(f"{where}.field", f"Everyone can see {field.name}, so a secret table cannot change it.")
        elif row is None and field.holds != "number":
            yield Problem(f"{where}.field", f"{field.name} does not hold numbers, so it cannot modify a roll.")
        elif row and row.add and field.holds not in ("number", "text"):
            yield Problem(f"{where}.add", f"Nothing can be added to {field.name}. Use set_to.")
        elif row and (row.set_to or row.add):
            try:
                field.tidy(row.set_to or row.add)
            except Refused as refusal:
                yield Problem(f"{where}.{'set_to' if row.set_to else 'add'}", str(refusal))


def make_fields(scene: Scene) -> None:
    for new in _lacking(scene.state, NamedTableRules.of(scene.state)).values():
        id = scene.state[OwnField].next_id
        scene.record(FieldDefined(id, new.name, new.on, new.holds, new.seen_by, new.set_by_players))


def fields_in_use_stay(state: State, action: Action, actor: Actor) -> None:
    if isinstance(action, RemoveField | RenameField):
        field = state[OwnField][action.field]
        namesake = _named(state, "dynasty" if field.on == "character" else "character", field.name)
        can_stand_in = state.engine >= 3 and namesake and namesake.holds == "number" and not namesake.secret
        for _, table, told in _revelations(NamedTableRules.of(state)):
            message = f"The table {table.name} reveals {field.name}. Change the table first."
            require(revealed_field(state, table, told) != field, "field_in_use", message, "field")
        for _, table, name, row in _uses(NamedTableRules.of(state)):
            if can_stand_in and row is None:
                continue
            message = f"The table {table.name} uses {field.name}. Change the table first."
            require(field_of(state, table, name, row) != field, "field_in_use", message, "field")


def players_choose_no_modifiers(state: State, action: Action, actor: Actor) -> None:
    if state.engine >= 3 and isinstance(action, CellAction) and not actor.moderates:
        field = state[OwnField][action.field]
        for _, table, name, row in _uses(NamedTableRules.of(state)):
            message = f"{field.name} is added to rolls on {table.name}, so only a moderator may change it."
            require(row or field_of(state, table, name, row) != field, "modifies_rolls", message, "field")
