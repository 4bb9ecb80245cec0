"""The values of a campaign's own fields, as far as a reader may see them."""

import operator
import re
from collections.abc import Callable
from decimal import Decimal

from msgspec import Struct

from domain.core.facts import Mention
from domain.core.fields import CharacterId, DynastyId, Line, TerritoryId
from domain.core.refusals import Refused
from domain.custom_fields.own_fields import Holds, OwnField, OwnFieldId, Subject, number_in
from domain.custom_fields.values import FieldValue, SecretValue, is_withheld
from projections.name_keys import name_key
from projections.reading import names
from projections.reading.listings import Query
from projections.reading.reader import Reader

COMPARISONS: dict[str, Callable[[Decimal, Decimal], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
_COMPARISON = re.compile(rf"({'|'.join(COMPARISONS)})?\s*(.*)", re.DOTALL)


class FieldValueView(Struct, frozen=True):
    field: int
    field_name: str
    on: Subject
    holds: Holds
    secret: bool
    subject: int
    subject_name: str
    value: str


def _values(reader: Reader, *subjects: int) -> list[FieldValue | SecretValue]:
    public = reader.owned(FieldValue, *subjects) if subjects else reader.all(FieldValue)
    secret = reader.owned(SecretValue, *subjects) if subjects else reader.all(SecretValue)
    if secret and reader.is_past:
        now, fields = reader.as_of(None), {field.id: field for field in reader.all(OwnField)}
        secret = [each for each in secret if not is_withheld(now, fields.get(each.field), each.subject, reader.viewer)]
    return [*public, *secret]


def fields_on(reader: Reader, on: Subject) -> list[OwnField]:
    return [field for field in reader.all(OwnField) if field.on == on]


def values_of(reader: Reader, *subjects: int) -> dict[tuple[int, int], str]:
    """By field and subject. With no subjects named, all of them."""
    return {(value.field, value.subject): value.value for value in _values(reader, *subjects)}


def matcher(field: OwnField, wanted: str) -> Callable[[str], bool]:
    """Text matches by any part. A number matches by a comparison, such as `>=500`."""
    if field.holds == "yes_no":
        return field.tidy(wanted).__eq__
    if field.holds != "number":
        return lambda value: name_key(wanted) in name_key(value)
    found = _COMPARISON.fullmatch(wanted)
    if not found or (number := number_in(found[2])) is None:
        raise Refused("not_a_number", f"Filter {field.name} by a number, such as 500, >500 or <=500.", "value")
    compare = COMPARISONS[found[1] or "="]
    return lambda value: compare(Decimal(value), number)


def subjects_with(reader: Reader, field: OwnField, wanted: str) -> list[int]:
    matches = matcher(field, wanted)
    return sorted(value.subject for value in _values(reader) if value.field == field.id and matches(value.value))


class ValueQuery(Query):
    field: OwnFieldId | None = None
    value: Line | None = None
    """With a field: any part of its text, or a comparison such as >=500."""
    character: CharacterId | None = None
    dynasty: DynastyId | None = None
    territory: TerritoryId | None = None


def field_values(reader: Reader, query: ValueQuery) -> list[FieldValueView]:
    """What the campaign's own fields say of characters, houses and territories."""
    if query.value and not query.field:
        raise Refused("no_field", "Say which field to look in.", "field")
    fields = {f.id: f for f in ([reader.one(OwnField, query.field)] if query.field else reader.all(OwnField))}
    matches = matcher(fields[query.field], query.value) if query.field and query.value else bool
    about = {Mention(on, id) for on in ("character", "dynasty", "territory") if (id := getattr(query, on))}
    values = _values(reader, *(subject.id for subject in about))
    known = [(Mention(fields[v.field].on, v.subject), v.field, v.value) for v in values if v.field in fields]
    known.sort(key=lambda entry: (entry[0].kind, entry[0].id, entry[1]))
    found = query.slice(entry for entry in known if (not about or entry[0] in about) and matches(entry[2]))
    titles = names.titles(reader, (subject for subject, *_ in found), bare=True)
    return [
        FieldValueView(f.id, f.name, f.on, f.holds, f.secret, subject.id, titles[subject], value)
        for subject, id, value in found
        for f in [fields[id]]
    ]
