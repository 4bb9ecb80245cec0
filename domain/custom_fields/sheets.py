"""The sheet of the campaign's own fields, and their values, which are columns of other sheets."""

from typing import Annotated

from domain.core.fields import Name, Text
from domain.core.refusals import require
from domain.core.sheets import Addition, Column, IdOf, Naming, PositionRow
from domain.core.state import State
from domain.custom_fields.own_fields import MAX_FIELDS, FieldDefined, Holds, OwnField, SeenBy, Subject
from domain.custom_fields.values import FieldSet, FieldValue, SecretValue
from domain.dynasty.intake import Intake
from domain.dynasty.people import Dynasty
from domain.realm.territories import Territory

_ON = {
    "character": "character,characters,people",
    "dynasty": "house,houses,dynasty",
    "territory": "territory,territories",
}
_HOLDS = {"text": "text", "number": "number", "link": "link,url", "yes_no": "yes/no,yes or no"}
_SEEN_BY = {"everyone": "everyone,public,all", "its_player": "its player,player", "moderators": "moderators,mods"}


def _field_kind(on: str) -> str:
    """A field of people and a field of houses may have the same name."""
    return f"field of {on}"


def value_added(state: State, field: OwnField, subject: int, value: str) -> Addition:
    about = state.tables[field.on][subject].title
    return Addition("secret value" if field.secret else "field value", f"{field.name} of {about}", value[:100])


def _field(intake: Intake, on: Subject, name: str) -> OwnField | None:
    return next((f for f in intake.state[OwnField].where("on", on) if f.name.casefold() == name.casefold()), None)


class FieldEntry(PositionRow):
    SHEET = "fields"
    CALLED = "Fields,Own fields"
    GUIDE = (
        "On: character, house or territory. Holds: text, number, link or yes/no.\n"
        "Seen by: everyone, its player or moderators.\n"
        "For its values, head a column of People, Houses or Territories with the field's name."
    )
    CARRIES = (OwnField,)

    name: Annotated[Name, Column("field")]
    on: Annotated[Subject, Column("for", spellings=_ON)] = "character"
    holds: Annotated[Holds, Column("type,kind", spellings=_HOLDS)] = "text"
    seen_by: Annotated[SeenBy, Column("visible to", spellings=_SEEN_BY, required=True)] = "everyone"
    set_by_players: bool = False

    def enter(self, intake: Intake) -> None:
        fields = intake.state[OwnField]
        intake.once("name", OwnField, self.on, self.name.casefold())
        if known := _field(intake, self.on, self.name):
            message = f"{known.name} is already a field here, and everyone can see it. Give this one another name."
            require(known.secret or self.seen_by == "everyone", "not_secret", message, "seen_by")
            terms = ("holds", "seen_by", "set_by_players")
            self.compare(f"The field {known.name}", **{t: getattr(self, t) == getattr(known, t) for t in terms})
            return
        message = f"A campaign has at most {MAX_FIELDS} fields. Remove one to make room."
        require(len(fields) < MAX_FIELDS, "too_many", message, "name")
        unseen = self.set_by_players and self.seen_by == "moderators"
        message = (
            "Players cannot fill in what they cannot see. Let players see this field, or let only moderators set it."
        )
        require(not unseen, "unseen", message, "set_by_players")
        intake.scene.record(FieldDefined(fields.next_id, **self.model_dump()))

    @classmethod
    def added(cls, state: State, record: OwnField) -> Addition:
        return Addition("field", record.name, f"seen by {record.seen_by.replace('_', ' ')}")

    @classmethod
    def names_of(cls, record: OwnField) -> list[Naming]:
        return [(_field_kind(record.on), record.name.casefold())]

    def kinds(self, id_of: IdOf) -> dict[str, str]:
        return {"name": _field_kind(self.on)}


class ValueEntry(PositionRow):
    SHEET = "values"
    CARRIES = (FieldValue, SecretValue)
    KEY = ("field", "subject")
    ENDED = "The {field} of {subject}"
    CAUSES = {"not_found": ("territories", "name")}

    field: Name
    on: Subject = "character"
    subject: Name
    value: Text

    def resolve(self, intake: Intake) -> tuple[OwnField, int, str]:
        field, where = _field(intake, self.on, self.field), "value"
        require(field, "not_found", f"There is no field called {self.field}.", where)
        assert field
        if self.on == "character":
            subject = intake.person(self.subject, where).id
        else:
            subject = intake.named(Dynasty if self.on == "dynasty" else Territory, self.subject, where).id
        return field, subject, field.tidy(self.value)

    def enter(self, intake: Intake) -> None:
        field, subject, value = self.resolve(intake)
        message = f"{field.name} is secret, and this action is public. Use set_fields."
        require(not field.secret, "secret", message, "value")
        known = [old.value for old in intake.state[FieldValue].where("subject", subject) if old.field == field.id]
        if not known:
            intake.scene.record(FieldSet(field.id, subject, value))
        else:
            self.compare(f"Its {field.name}", value=known == [value])

    @classmethod
    def added(cls, state: State, record: FieldValue) -> Addition:
        return value_added(state, state[OwnField][record.field], record.subject, record.value)

    def kinds(self, id_of: IdOf) -> dict[str, str]:
        return {"field": _field_kind(self.on), "subject": self.on}
