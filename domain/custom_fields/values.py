"""Filling in a campaign's own fields. Setting a secret one is a secret action."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from domain.core.actions import Action, action
from domain.core.actors import Actor, Audience
from domain.core.editing import Edits, Input, VisibleRecords, record_in
from domain.core.facts import Fact, fact
from domain.core.fields import CharacterId, DynastyId, Form, Name, TerritoryId, Text
from domain.core.limits import yearly
from domain.core.records import Record, Records, SecretRecord, Table, record
from domain.core.refusals import Forbidden, require
from domain.core.scene import Scene
from domain.core.state import State
from domain.custom_fields.own_fields import OwnField, OwnFieldId, number_in
from domain.dynasty.control import Party, player_for
from domain.dynasty.people import Character
from domain.realm.territories import Territory

MAX_ENTRIES = 50_000

# JSON's numbers and booleans are taken as they would be typed.
Value = Annotated[Text, BeforeValidator(lambda given: str(given) if isinstance(given, int | float) else given)]
Amount = Annotated[Name, BeforeValidator(lambda given: str(given).replace("−", "-") if given is not None else None)]


@record("field_value")
class FieldValue(Record, frozen=True):
    field: int
    # The id of a character, a house or a territory, as the field says.
    subject: int
    value: str

    @property
    def owner(self) -> int:
        return self.subject


@record("secret_value")
class SecretValue(SecretRecord, frozen=True):
    field: int
    subject: int
    value: str

    @property
    def owner(self) -> int:
        return self.subject


def _clear(values: Table[FieldValue] | Table[SecretValue], field: int, subject: int) -> None:
    for old in values.where("subject", subject):
        if old.field == field:
            values.remove(old.id)


@fact("field_set")
class FieldSet(Fact, frozen=True):
    field: int
    subject: int
    value: str | None

    def apply(self, state: State) -> None:
        values = state[FieldValue]
        _clear(values, self.field, self.subject)
        if self.value is not None:
            values.put(FieldValue(values.fresh_id, self.field, self.subject, self.value))


@fact("secret_field_set")
class SecretFieldSet(Fact, frozen=True):
    # The position of its event, which is public anyway. Numbering these in order would reveal how many secrets there
    # are.
    id: int
    audience: Audience
    field: int
    subject: int
    value: str | None

    def apply(self, state: State) -> None:
        _clear(state[SecretValue], self.field, self.subject)
        if self.value is not None:
            state[SecretValue].put(SecretValue(self.id, self.audience, self.field, self.subject, self.value))


def _player_of(state: State, field: OwnField, subject: int) -> int | None:
    party = _party_of(state, field, subject)
    player = player_for(state, party, state.engine)
    person = state[Character].get(party.id) if field.on != "dynasty" and state.engine >= 3 else None
    return None if player and person and not person.alive and not _plays_in(state, person.dynasty, player) else player


def _plays_in(state: State, dynasty: int | None, player: int) -> bool:
    """Whether the member still plays this house or someone living in it.

    The dead are ignored, since they keep their last player.
    """
    if dynasty is None:
        return False
    return player_for(state, Party(dynasty, "house")) == player or any(
        person.alive and person.player == player for person in state[Character].where("dynasty", dynasty)
    )


def _party_of(records: Records, field: OwnField, subject: int) -> Party:
    if field.on != "territory":
        return Party(subject, "house" if field.on == "dynasty" else "person")
    territory = records.get(Territory, subject)
    return Party((territory.holder if territory else None) or 0, "person")


def _stakes_in(records: Records, field: OwnField, subject: int) -> tuple[int | None, ...]:
    party = _party_of(records, field, subject)
    if party.matter == "house":
        return (player_for(records, party),)
    person = records.get(Character, party.id)
    return (person.player, player_for(records, Party(person.dynasty or 0, "house"))) if person else ()


def is_withheld(present: Records, field: OwnField | None, subject: int, actor: Actor) -> bool:
    """Whether a moderator is concerned now. They then read no earlier value either, since it may still be true."""
    if not (field and field.secret and actor.moderates):
        return False
    if Audience.of(involved=_stakes_in(present, field, subject)).judged_by(actor):
        return False
    return field.seen_by != "its_player" or player_for(present, _party_of(present, field, subject)) != actor.member


def _sets_a_withheld_value(present: Records, entry: Mapping[str, Any], actor: Actor) -> bool:
    field = present.get(OwnField, entry.get("field"))
    return field is not None and is_withheld(present, field, entry.get(field.on) or 0, actor)


def audience_of(state: State, field: OwnField, subject: int) -> Audience:
    """A moderator whose house is concerned sees only what any player of it would."""
    player = _player_of(state, field, subject) if field.seen_by == "its_player" else None
    stakes = _stakes_in(state, field, subject) if state.engine >= 3 else ()
    return Audience.of(player, involved=tuple(member for member in stakes if member != player))


def kept_from(state: State, field: OwnField, subject: int, actor: Actor) -> str | None:
    """Why a moderator may neither read nor change a value, if that is so."""
    if field.secret and actor.moderates and not audience_of(state, field, subject).admits(actor):
        return f"{field.name} is secret, and your own house is concerned. Another moderator must set it."
    return None


def secret_value(state: State, field: OwnField, subject: int) -> str | None:
    return next((kept.value for kept in state[SecretValue].where("subject", subject) if kept.field == field.id), None)


class FieldCell(Form):
    field: OwnFieldId
    """One of the fields that the moderators have made."""
    character: CharacterId | None = None
    """Give a character, a house or a territory, whichever the field is for."""
    dynasty: DynastyId | None = None
    territory: TerritoryId | None = None

    def check_entry(self, state: State, actor: Actor, within: str = "") -> None:
        field = state[OwnField][self.field]
        subject = getattr(self, field.on)
        alone = [id for id in (self.character, self.dynasty, self.territory) if id] == [subject]
        message = f"{field.name} is kept for one {field.on} at a time. Name one {field.on}, and nothing else."
        require(alone, "wrong_subject", message, within + field.on)
        if not (actor.moderates or (field.set_by_players and _player_of(state, field, subject) == actor.member)):
            message = f"You may not set {field.name} there. Ask a moderator to set it."
            raise Forbidden("not_yours", message, within + field.on)
        if why := kept_from(state, field, subject, actor):
            raise Forbidden("involved", why, within + field.on)
        self.check_value(field, within)

    def check_value(self, field: OwnField, within: str) -> None:
        raise NotImplementedError

    def new_value(self, state: State, field: OwnField) -> str | None:
        raise NotImplementedError

    def sum_with(self, amount: str, state: State, field: OwnField) -> str:
        values = (state[SecretValue] if field.secret else state[FieldValue]).where("subject", getattr(self, field.on))
        return field.plus(next((old.value for old in values if old.field == field.id), None), field.tidy(amount))

    def audience(self, state: State) -> Audience | None:
        field = state[OwnField][self.field]
        return audience_of(state, field, getattr(self, field.on)) if field.secret else None

    def enter(self, scene: Scene) -> None:
        field = scene.state[OwnField][self.field]
        entry = (field.id, getattr(self, field.on), self.new_value(scene.state, field))
        if (audience := self.audience(scene.state)) is None:
            scene.record(FieldSet(*entry))
        else:
            scene.seal(audience, SecretFieldSet(scene.position, audience, *entry))


class FieldInput(FieldCell):
    value: Value | None = None
    """Leave empty to clear it."""

    def check_value(self, field: OwnField, within: str) -> None:
        if self.value is not None:
            field.tidy(self.value, f"{within}value")

    def new_value(self, state: State, field: OwnField) -> str | None:
        return None if self.value is None else field.tidy(self.value)


def _require_a_number(field: OwnField, where: str) -> None:
    require(field.holds == "number", "not_a_number", f"{field.name} does not hold a number.", where)


class FieldChange(FieldInput):
    add: Amount | None = None
    """For a number, in place of a value: how much to add, or with a minus, to take away."""

    def check_value(self, field: OwnField, within: str) -> None:
        super().check_value(field, within)
        if self.add is not None:
            require(self.value is None, "value_and_add", "Give a value or an amount to add, not both.", f"{within}add")
            _require_a_number(field, f"{within}add")
            field.tidy(self.add, f"{within}add")

    def new_value(self, state: State, field: OwnField) -> str | None:
        return super().new_value(state, field) if self.add is None else self.sum_with(self.add, state, field)


class CellAction(Action, FieldCell):
    LIMITS = (yearly(2_000, "changes to fields", "set_field", "add_to_field"),)
    MAY_BE_SECRET = True

    @classmethod
    def withholds(cls, records: Records, input: Mapping[str, Any], actor: Actor) -> bool:
        return _sets_a_withheld_value(records, input, actor)

    def check(self, state: State, actor: Actor) -> None:
        self.check_entry(state, actor)

    def sealed_for(self, state: State, actor: Actor) -> Audience | None:
        return self.audience(state)

    def decide(self, scene: Scene) -> None:
        self.enter(scene)


def _current_value(records: VisibleRecords, given: Input) -> Input:
    field = record_in(records, OwnField, given.get("field"))
    subject = given.get(field.on) if field else None
    if not (field and isinstance(subject, int)):
        return {}
    values: list[FieldValue | SecretValue] = [*records.owned(FieldValue, subject), *records.owned(SecretValue, subject)]
    return next(({"field": field.id, field.on: subject, "value": v.value} for v in values if v.field == field.id), {})


@action("set_field", "player")
class SetField(CellAction, FieldInput):
    """Fill in, change or clear one of the campaign's own fields for a character, a house or a territory."""

    EDITS = Edits(_current_value)
    PHRASE = "Change {field}[ of {character}][ of {dynasty}][ of {territory}][ to {value}]"


@action("add_to_field", "player")
class AddToField(CellAction):
    """Add to a number in one of the campaign's own fields, or take from it. An empty field counts as 0."""

    PHRASE = "Add {amount} to {field}[ of {character}][ of {dynasty}][ of {territory}]"

    amount: Amount
    """Such as +50 or -20."""

    def check(self, state: State, actor: Actor) -> None:
        super().check(state, actor)
        if state.engine >= 3:
            field = state[OwnField][self.field]
            fits = number_in(self.new_value(state, field)) is not None
            require(fits, "too_large", f"{field.name} holds at most 15 digits before the point.", "amount")

    def check_value(self, field: OwnField, within: str) -> None:
        _require_a_number(field, "amount")
        field.tidy(self.amount, "amount")

    def new_value(self, state: State, field: OwnField) -> str:
        return self.sum_with(self.amount, state, field)


def _following_players(state: State) -> dict[int, OwnField]:
    """The fields whose readers depend on who plays what. Up to engine 2, every moderator read every value."""
    kinds = ("its_player", "moderators") if state.engine >= 3 else ("its_player",)
    return {field.id: field for field in state[OwnField] if field.seen_by in kinds}


@action("reseal_fields", "moderator")
class ResealFields(Action):
    """After players have changed, show each secret value to those who may now read it, and to no others."""

    MAY_BE_SECRET = True

    def check(self, state: State, actor: Actor) -> None:
        require(_following_players(state), "no_fields", "This campaign has no secret field.")

    def sealed_for(self, state: State, actor: Actor) -> Audience:
        return Audience()

    def decide(self, scene: Scene) -> None:
        fields = _following_players(scene.state)
        for old in scene.state[SecretValue]:
            # Seal every value again, even if its audience is the same. Otherwise the number of events would reveal
            # whose values are filled in.
            if field := fields.get(old.field):
                audience = audience_of(scene.state, field, old.subject)
                scene.seal(audience, SecretFieldSet(scene.position, audience, old.field, old.subject, old.value))


def misdirected(state: State) -> bool:
    """Whether a secret value is shown to someone who may no longer read it, or not yet to someone who may."""
    own = _following_players(state)
    values = (value for value in state[SecretValue] if value.field in own)
    return any(value.audience != audience_of(state, own[value.field], value.subject) for value in values)


def _secrecy(state: State, entries: Sequence[FieldInput]) -> set[bool]:
    return {state[OwnField][entry.field].secret for entry in entries}


@action("set_fields", "moderator")
class SetFields(Action):
    """Fill in many of the campaign's own fields at once: all public, or all secret.

    It takes up to 50,000 entries. With secret values, the action is sealed from every moderator who may not see one of
    them. If only its sender can read it, nobody can reverse it, so set the values again instead.
    """

    MAY_BE_SECRET = True
    LABELS = {"entries[]": "Entry"}

    entries: Annotated[list[FieldChange], Field(min_length=1, max_length=MAX_ENTRIES)]
    """Each names a field, whose it is, and its new value."""

    @classmethod
    def withholds(cls, records: Records, input: Mapping[str, Any], actor: Actor) -> bool:
        return any(_sets_a_withheld_value(records, entry, actor) for entry in input.get("entries", ()))

    def check(self, state: State, actor: Actor) -> None:
        message = "Secret and public fields cannot be set together. Set the public ones, and then the secret ones."
        require(len(_secrecy(state, self.entries)) == 1, "mixed", message, "entries")
        for index, entry in enumerate(self.entries):
            entry.check_entry(state, actor, f"entries.{index}.")

    def sealed_for(self, state: State, actor: Actor) -> Audience | None:
        if True not in _secrecy(state, self.entries):
            return None
        # The order lists every value, so whoever is kept from one of them is kept from it.
        audiences = filter(None, (entry.audience(state) for entry in self.entries))
        judges = Audience.of(involved=tuple(member for each in audiences for member in each.involved))
        # If that were all the moderators, they could all read it. The host's action does not say who they are.
        shuts_out_all = len(judges.involved) > 1 and len(actor.bench) != 1 and set(actor.bench) <= set(judges.involved)
        return Audience.only(actor.member) if shuts_out_all else judges

    def decide(self, scene: Scene) -> None:
        for entry in self.entries:
            entry.enter(scene)
