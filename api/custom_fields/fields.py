"""A campaign's own fields: on each subject's page, as columns of the almanac, and in a table of their own."""

from collections.abc import Iterator
from functools import partial
from typing import Literal, NamedTuple

from fastapi import Response

from api.web.page_context import PageContext
from api.web.routes import PageRouter
from api.web.subjects import AlmanacColumn
from domain.core.facts import Mention
from domain.core.fields import MAX_NAME
from domain.core.refusals import Refused
from domain.custom_fields.own_fields import OwnField, Subject
from domain.dynasty.people import Character
from projections.custom_fields.values import fields_on, subjects_with, values_of
from projections.dynasty.houses import House
from projections.dynasty.people import Person
from projections.reading import lookups, names
from projections.reading.reader import Condition, Reader

router = PageRouter()

ROWS = 50
SUBJECTS: dict[Subject, str] = {"character": "Characters", "dynasty": "Houses", "territory": "Territories"}


class FieldSheet(NamedTuple):
    on: Subject
    subject: int
    lines: list[tuple[OwnField, str | None]]


def _shown(context: PageContext, on: Subject) -> list[OwnField]:
    """Leaves out the columns that would be empty for this visitor."""
    open_to = {"everyone": True, "its_player": context.plays, "moderators": context.viewer.moderates}
    return [field for field in fields_on(context.reader, on) if open_to[field.seen_by]]


def _sheet_of(context: PageContext, on: Subject, id: int) -> FieldSheet | None:
    fields = _shown(context, on)
    values = values_of(context.reader, id) if fields else {}
    lines = [(field, values.get((field.id, id))) for field in fields]
    editable = context.may("set_field")
    kept = [(f, value) for f, value in lines if value or (editable and (context.viewer.moderates or f.set_by_players))]
    return FieldSheet(on, id, kept) if kept else None


def fields_of_character(context: PageContext, person: Person) -> FieldSheet | None:
    return _sheet_of(context, "character", person.id)


def fields_of_house(context: PageContext, house: House) -> FieldSheet | None:
    return _sheet_of(context, "dynasty", house.id)


def fields_of_territory(context: PageContext, id: int) -> FieldSheet | None:
    return _sheet_of(context, "territory", id)


def _filtered(reader: Reader, field: OwnField, text: str) -> list[int]:
    try:
        return subjects_with(reader, field, text)
    except Refused as refusal:
        raise Refused(refusal.code, str(refusal), f"field{field.id}") from None


def _column(reader: Reader, field: OwnField) -> AlmanacColumn:
    """A house's field stands beside each of its members."""
    link: Literal["id", "dynasty"] = "id" if field.on == "character" else "dynasty"

    def cells(people: list[Person]) -> dict[int, str]:
        subjects = {person.id: subject for person in people if (subject := getattr(person, link))}
        values = values_of(reader, *set(subjects.values())) if subjects else {}
        return {id: values.get((field.id, subject), "") for id, subject in subjects.items()}

    def matching(text: str) -> Condition:
        return lookups.among(link, _filtered(reader, field, text.strip()))

    title = field.name if link == "id" else f"{field.name} ({reader.rules.words.house})"
    return AlmanacColumn(f"field{field.id}", title, cells, matching)


def own_columns(context: PageContext) -> Iterator[AlmanacColumn]:
    return map(partial(_column, context.reader), _shown(context, "character") + _shown(context, "dynasty"))


@router.page("/fields")
def own_fields(context: PageContext) -> Response:
    reader, defined = context.reader, context.reader.all(OwnField)
    kinds = [on for on in SUBJECTS if _shown(context, on)]
    on = next((kind for kind in kinds if kind == context.query.get("on")), kinds[0] if kinds else "character")
    fields, values = _shown(context, on), values_of(reader)
    found = {subject for field_id, subject in values if field_id in {field.id for field in fields}}
    for field in fields:
        if text := context.query.get(f"field{field.id}", "").strip()[:MAX_NAME]:
            found &= set(_filtered(reader, field, text))
    start = (context.page - 1) * ROWS
    ids = sorted(found)[start : start + ROWS]
    titles = names.titles(reader, (Mention(on, id) for id in ids))
    return context.render(
        "custom_fields/fields.html",
        defined=defined,
        kinds={kind: reader.rules.words.reword(SUBJECTS[kind]) for kind in kinds},
        on=on,
        fields=fields,
        values=values,
        rows=[(id, titles[Mention(on, id)]) for id in ids],
        people=reader.many(Character, ids) if on == "character" else {},
        more=len(found) > start + ROWS,
    )
