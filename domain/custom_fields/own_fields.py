"""Defining a campaign's own fields. That a field exists is always public. Its values may not be."""

import re
from decimal import Decimal
from math import floor
from typing import Annotated, Literal

from pydantic import TypeAdapter, ValidationError

from domain.core.actions import Action, action
from domain.core.actors import Actor
from domain.core.editing import edits
from domain.core.facts import Fact, fact
from domain.core.fields import Link, Name, Ref
from domain.core.naming import require_new_name
from domain.core.records import Record, record
from domain.core.refusals import Refused, require
from domain.core.scene import Scene
from domain.core.state import State

MAX_FIELDS = 100

Subject = Literal["character", "dynasty", "territory"]
Holds = Literal["text", "number", "link", "yes_no"]
SeenBy = Literal["everyone", "its_player", "moderators"]
OwnFieldId = Annotated[int, Ref("own_field")]

_NUMBER = re.compile(r"[+-]?([0-9]{1,15}|[1-9][0-9]{0,2}([, ][0-9]{3}){1,4})(\.[0-9]{1,6})?")
_ANSWERS = dict.fromkeys(("yes", "y", "true", "1", "x"), "yes") | dict.fromkeys(("no", "n", "false", "0"), "no")
_LINK: TypeAdapter[str] = TypeAdapter(Link)


def number_in(text: str) -> Decimal | None:
    return Decimal(re.sub("[, ]", "", text)) if _NUMBER.fullmatch(text) else None


def span_around(number: Decimal) -> tuple[int, int]:
    """A rough answer, which keeps only the first digit. 1,250 is at least 1,000, and less than 2,000."""
    step = 10 ** max(number.adjusted(), 1)
    least = floor(number / step) * step
    return least, least + step


@record("own_field", listed_as="own_fields")
class OwnField(Record, frozen=True):
    """A field that this campaign has added to its records, with who may see it and set it."""

    name: str
    on: Subject
    holds: Holds
    seen_by: SeenBy
    set_by_players: bool

    @property
    def secret(self) -> bool:
        return self.seen_by != "everyone"

    def tidy(self, text: str, where: str = "value") -> str:
        """A value in its standard spelling. A value that does not suit the field is refused."""
        if self.holds == "number":
            if (number := number_in(text)) is None:
                raise Refused("not_a_number", f"{self.name} takes a number, such as 1200, 1,200 or 2.5.", where)
            return f"{number.normalize():f}"
        if self.holds == "yes_no":
            require(text.casefold() in _ANSWERS, "not_yes_or_no", f"{self.name} takes yes or no.", where)
            return _ANSWERS[text.casefold()]
        try:
            return _LINK.validate_python(text) if self.holds == "link" else text
        except ValidationError:
            raise Refused("not_a_link", f"{self.name} takes a link that starts with https://.", where) from None

    def plus(self, held: str | None, amount: str) -> str:
        """Adds two numbers that are in their standard spelling. An empty field counts as 0."""
        return f"{(Decimal(held or 0) + Decimal(amount) + 0).normalize():f}"


@fact("field_defined")
class FieldDefined(Fact, frozen=True):
    id: int
    name: str
    on: Subject
    holds: Holds = "text"
    seen_by: SeenBy = "everyone"
    set_by_players: bool = False

    def apply(self, state: State) -> None:
        state[OwnField].put(OwnField(self.id, self.name, self.on, self.holds, self.seen_by, self.set_by_players))


@fact("field_renamed")
class FieldRenamed(Fact, frozen=True):
    field: int
    name: str

    def apply(self, state: State) -> None:
        state[OwnField].edit(self.field, name=self.name)


@fact("field_removed")
class FieldRemoved(Fact, frozen=True):
    """The field's values are not deleted, because a public fact may not touch secret ones.

    No reader shows them any more.
    """

    field: int

    def apply(self, state: State) -> None:
        state[OwnField].remove(self.field)


@action("define_field", "moderator")
class DefineField(Action):
    """Add a field of your own to characters, houses or territories: a title, a faith, troops, a wiki link.

    A campaign may have 100 fields. A text may have 4,000 characters. Everyone can see a secret field's name, and how
    many values are set.

    A field that its player sees is shown to whoever plays the character, the house or the territory's holder. When that
    player changes, the new one sees the present value, and the former one sees no later value. A moderator whose house
    is concerned sees only what its player would, unless every moderator is concerned.
    """

    name: Name
    on: Subject = "character"
    """What the field is about."""
    holds: Holds = "text"
    """What kind of value it takes."""
    seen_by: SeenBy = "everyone"
    """Moderators see it too, unless their own house is concerned. This cannot be changed later."""
    set_by_players: bool = False
    """Whether players may fill it in for what they play."""

    def check(self, state: State, actor: Actor) -> None:
        message = f"A campaign has at most {MAX_FIELDS} fields. Remove one to make room."
        require(len(state[OwnField]) < MAX_FIELDS, "too_many", message)
        require_new_name(state[OwnField].where("on", self.on), self.name)
        unseen = self.set_by_players and self.seen_by == "moderators"
        message = (
            "Players cannot fill in what they cannot see. Let players see this field, or let only moderators set it."
        )
        require(not unseen, "unseen", message, "set_by_players")

    def decide(self, scene: Scene) -> None:
        id = scene.state[OwnField].next_id
        scene.record(FieldDefined(id, self.name, self.on, self.holds, self.seen_by, self.set_by_players))


@action("rename_field", "moderator")
class RenameField(Action):
    """Give one of the campaign's own fields a new name."""

    EDITS = edits("field", OwnField, "name")

    field: OwnFieldId
    name: Name

    def check(self, state: State, actor: Actor) -> None:
        require_new_name(state[OwnField].where("on", state[OwnField][self.field].on), self.name, self.field)

    def decide(self, scene: Scene) -> None:
        scene.record(FieldRenamed(self.field, self.name))


@action("remove_field", "moderator")
class RemoveField(Action):
    """Stop keeping one of the campaign's own fields. Earlier years still show it."""

    field: OwnFieldId

    def decide(self, scene: Scene) -> None:
        scene.record(FieldRemoved(self.field))
