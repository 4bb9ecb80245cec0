"""The campaign's own fields in a position, and their values."""

from domain.core.fields import Name, Text
from domain.core.refusals import require
from domain.custom_fields.own_fields import MAX_FIELDS, FieldDefined, Holds, OwnField, SeenBy, Subject
from domain.custom_fields.values import FieldSet, FieldValue
from domain.dynasty.intake import Intake, PositionRow
from domain.dynasty.people import Dynasty
from domain.realm.territories import Territory


def _field(intake: Intake, on: Subject, name: str) -> OwnField | None:
    return next((f for f in intake.state[OwnField].where("on", on) if f.name.casefold() == name.casefold()), None)


class FieldEntry(PositionRow):
    name: Name
    on: Subject = "character"
    holds: Holds = "text"
    seen_by: SeenBy = "everyone"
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
        require(len(fields) < MAX_FIELDS, "too_many", f"A campaign has at most {MAX_FIELDS} fields.", "name")
        unseen = self.set_by_players and self.seen_by == "moderators"
        require(not unseen, "unseen", "Players cannot fill in what they cannot see.", "set_by_players")
        intake.scene.record(FieldDefined(fields.next_id, **self.model_dump()))


class ValueEntry(PositionRow):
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
