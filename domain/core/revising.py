"""The facts of reversing an action, and of giving it again with other input. A replay follows either."""

from collections.abc import Callable, Iterable
from inspect import get_annotations
from typing import Any, get_args

from msgspec import Struct, structs

from domain.core.actions import ACTIONS
from domain.core.facts import Amount, CalendarYear, Fact, Mention, Telling, TellingPart, fact
from domain.core.fields import Form, Money, Year
from domain.core.lookups import Lookup
from domain.core.records import Record, record
from domain.core.rewinding import action_called
from domain.core.state import State
from domain.core.undoing import Struck

MAX_QUOTED = 80
MAX_CELLS_TOLD = 6
MAX_ROLLS_TOLD = 12

# What a sentence calls each field whose name is not a plain noun.
FIELD_NOUNS = {
    "against": "target",
    "beside": "ally",
    "born": "year of birth",
    "childrens_dynasty": "children's house",
    "died": "year of death",
    "doing": "activity",
    "dynasty": "house",
    "each": "name for each foe",
    "expression": "dice",
    "from_age": "lowest age",
    "how": "manner of death",
    "into": "army to join",
    "lost": "number lost",
    "on": "target",
    "part_of": "territory to add it to",
    "post": "link to the post",
    "seen_by": "audience",
    "through": "last round",
    "to": "recipient",
    "to_age": "highest age",
    "under": "higher title",
    "until": "last year",
    "until_age": "last age",
    "who": "name of the group",
}

WITHDRAWALS: Lookup[str, Callable[[State, Any], Fact]] = Lookup(lambda subject: subject.withdrawals)


@fact("action_reversed")
class ActionReversed(Fact, frozen=True):
    """Of a secret action it gives only the number. The replay tells those who know of it, under its seal."""

    LASTING = True

    action: int
    name: str
    member: int | None
    ruling: int
    reason: str

    def apply(self, state: State) -> None:
        state[Struck].put(Struck(self.action, self.ruling, self.reason))
        if not state.past(self.action).secret:
            state.amend(self.action, fell=True)

    def tell(self) -> Telling:
        return (*action_called(self.action, self.name, self.member), " was reversed.")


def _joined(clauses: Iterable[Telling]) -> Telling:
    return tuple(word for clause in clauses for word in ("; ", *clause))[1:]


def _types_in(annotation: Any) -> list[Any]:
    return [annotation, *(inner for argument in get_args(annotation) for inner in _types_in(argument))]


def _declared_types(form: type[Form], field: str) -> list[Any]:
    """A field's annotation and everything inside it, such as `Year` inside `Year | None`."""
    annotations = (get_annotations(base) for base in form.__mro__)
    return next((_types_in(each[field]) for each in annotations if field in each), [])


def _includes(declared: list[Any], alias: Any) -> bool:
    """An alias such as `Year` is recognised by its `Field`, which it keeps when it is annotated further."""
    return any(each is get_args(alias)[1] for each in declared)


class Alteration(Struct, frozen=True, omit_defaults=True):
    field: str
    was: Any
    now: Any
    # The kind of record, if the field names one.
    kind: str | None = None

    def _value(self, value: Any, declared: list[Any]) -> TellingPart:
        if not isinstance(value, int):
            return f"“{value}”"
        if self.kind:
            return Mention(self.kind, value)
        if _includes(declared, Year):
            return CalendarYear(value)
        return Amount(value) if _includes(declared, Money) else f"{value:,}"

    def _changed_cells(self) -> list[tuple[int, "Alteration"]]:
        """For a list of rows, such as an import's: each cell that changed, with the number of its row."""
        rows = (self.was, self.now)
        if not all(isinstance(each, list) for each in rows) or len(self.was) != len(self.now):
            return []
        return [
            (number, Alteration(cell, was.get(cell), now.get(cell)))
            for number, (was, now) in enumerate(zip(*rows, strict=True), 1)
            if was != now and isinstance(was, dict) and isinstance(now, dict)
            for cell in was | now
            if was.get(cell) != now.get(cell)
        ]

    def tell(self, form: type[Form] | None) -> Telling:
        """`form` is the action or the row that has this field. It shows which numbers are years or money."""
        words, values = self.field.replace("_", " "), (self.was, self.now)
        declared = _declared_types(form, self.field) if form else []
        if 0 < len(cells := self._changed_cells()) <= MAX_CELLS_TOLD:
            row = next((each for each in declared if isinstance(each, type) and issubclass(each, Form)), None)
            return _joined((f"in row {number:,} of the {words}, ", *cell.tell(row)) for number, cell in cells)
        if isinstance(self.now, bool):
            return (f"the option “{words}” was turned {'on' if self.now else 'off'}",)
        noun = "destination" if (self.field, self.kind) == ("to", "territory") else FIELD_NOUNS.get(self.field, words)
        if any(isinstance(value, list | dict) or len(str(value)) > MAX_QUOTED for value in values):
            return (f"the {noun} changed",)
        if self.was in (None, ""):
            return (f"the {noun} was set to ", self._value(self.now, declared))
        if self.now in (None, ""):
            return (f"the {noun}, which was ", self._value(self.was, declared), ", was left out")
        was, now = (self._value(value, declared) for value in values)
        return (f"the {noun} changed from ", was, " to ", now)


@record("amendment", listed_as="amendments", lasting=True)
class Amendment(Record, frozen=True):
    """A moderator's change to the input of a past action. Its id is the id of that ruling."""

    HISTORY_OR_RULES = True

    action: int
    alterations: tuple[Alteration, ...]

    @property
    def owner(self) -> int:
        return self.action


def being_amended(state: State) -> int | None:
    """In a replay: the action that its ruling amends, if that is what the ruling does."""
    amendment = state[Amendment].get(state.awaiting[-1].id) if state.awaiting else None
    return amendment.action if amendment else None


def altered(input: dict[str, Any], alterations: tuple[Alteration, ...]) -> dict[str, Any]:
    return input | {each.field: each.now for each in alterations}


def _alter(state: State, action: int, alterations: tuple[Alteration, ...]) -> None:
    if order := state.past(action).order:  # the public log has none for a secret action
        state.amend(action, order=structs.replace(order, input=altered(order.input, alterations)))


def _amendment_told(action: int, name: str, member: int | None, alterations: tuple[Alteration, ...]) -> Telling:
    form = ACTIONS.get(name)
    changes = _joined(each.tell(form) for each in alterations)
    details = (": ", *changes) if changes else ()
    return (*action_called(action, name, member), " was amended by a moderator", *details, ".")


@fact("action_amended")
class ActionAmended(Fact, frozen=True):
    """Of a secret action it gives only the number. `SecretAmended` follows it, under seal, with the rest."""

    LASTING = True

    action: int
    name: str
    member: int | None
    ruling: int
    alterations: tuple[Alteration, ...]

    def apply(self, state: State) -> None:
        _alter(state, self.action, self.alterations)
        state[Amendment].put(Amendment(self.ruling, self.action, self.alterations))

    def tell(self) -> Telling:
        return _amendment_told(self.action, self.name, self.member, self.alterations)


@fact("secret_amended")
class SecretAmended(Fact, frozen=True):
    LASTING = True

    action: int
    name: str
    member: int | None
    alterations: tuple[Alteration, ...]
    # Everyone who has a stake in the action, as it was or as it now is.
    involved: tuple[int, ...]

    def apply(self, state: State) -> None:
        _alter(state, self.action, self.alterations)
        audience = state.past(self.action).audience
        assert audience
        state.amend(self.action, audience=structs.replace(audience, involved=self.involved))

    def tell(self) -> Telling:
        return _amendment_told(self.action, self.name, self.member, self.alterations)


@fact("rolls_voided")
class RollsVoided(Fact, frozen=True):
    """A reversal or an amendment has thrown these dice away. The audit lists it with the other voids."""

    LASTING = True

    rolls: tuple[int, ...]

    @property
    def listed(self) -> str:
        more = len(self.rolls) - MAX_ROLLS_TOLD
        numbers = ", ".join(map(str, self.rolls[:MAX_ROLLS_TOLD])) + (f" and {more:,} more" if more > 0 else "")
        return f"roll{'s' if len(self.rolls) > 1 else ''} {numbers}"

    def tell(self) -> Telling:
        return (f"This voids {self.listed}. Whatever is rolled in their place gets new dice.",)
