"""The kinds of value that actions take, with their limits."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    GetCoreSchemaHandler,
    GetJsonSchemaHandler,
    PrivateAttr,
    StringConstraints,
    ValidationError,
    ValidationInfo,
)
from pydantic_core import CoreSchema, core_schema

from domain.core.facts import Mention
from domain.core.plain_words import in_plain_words
from domain.core.refusals import Invalid, Problem, Refused

MAX_ID = 2**31 - 1
# Listing more would take too much memory.
MAX_MISTAKES = 50_000
MAX_YEAR = 99_999
MAX_MONEY = 10**12
MAX_NAME = 120
MAX_TEXT = 4_000

Lookup = Callable[[str, str], int]
"""Finds the id for a kind and a name, or refuses."""

_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def _printable(text: str) -> str:
    if _CONTROLS.search(text):
        raise ValueError("Control characters are not allowed.")
    return text


def one_line(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _printable(text)).split())


def _single_line(text: str) -> str:
    if "\n" in text or "\r" in text:
        raise ValueError("This must be one line.")
    return _printable(text)


def _link(text: str) -> str:
    if not re.fullmatch(r"https?://[^\s<>\"]+", _printable(text)):
        raise ValueError("A link starts with https:// or http:// and has no spaces.")
    return text


def _trimmed(limit: int) -> StringConstraints:
    return StringConstraints(strip_whitespace=True, min_length=1, max_length=limit)


Name = Annotated[str, _trimmed(MAX_NAME), AfterValidator(one_line)]
Line = Annotated[str, _trimmed(500), AfterValidator(one_line)]
Text = Annotated[str, _trimmed(MAX_TEXT), AfterValidator(_printable)]
Link = Annotated[str, _trimmed(500), AfterValidator(_link)]
# Kept exactly as typed, because it goes into the salt.
LuckWord = Annotated[str, StringConstraints(max_length=100), AfterValidator(_single_line)]
Year = Annotated[int, Field(ge=-MAX_YEAR, le=MAX_YEAR)]
Money = Annotated[int, Field(ge=1, le=MAX_MONEY)]


@dataclass
class Naming:
    """The context of a validation. It turns names into ids, and collects every record that the input names."""

    lookup: Lookup | None = None
    named: list[Mention] = field(default_factory=list)


@dataclass(frozen=True)
class Ref:
    """Marks an id that people may give as a name. Only the id is recorded, and forms offer a picker."""

    kind: str

    def __get_pydantic_core_schema__(self, _: Any, __: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.with_info_plain_validator_function(self._resolve)

    def __get_pydantic_json_schema__(self, _: CoreSchema, __: GetJsonSchemaHandler) -> dict[str, Any]:
        return {"type": ["integer", "string"], "x-ref": self.kind}

    def _resolve(self, value: object, info: ValidationInfo) -> int:
        naming: Naming = info.context or Naming()
        if isinstance(value, str) and naming.lookup and len(value) <= 500:
            try:
                value = naming.lookup(self.kind, one_line(value))
            except Refused as refusal:
                raise ValueError(str(refusal)) from None
        if type(value) is not int or not 1 <= value <= MAX_ID:
            raise ValueError(f"Give the {self.kind.replace('_', ' ')}'s name or id.")
        naming.named.append(Mention(self.kind, value))
        return value


MemberId = Annotated[int, Ref("member")]
CharacterId = Annotated[int, Ref("character")]
DynastyId = Annotated[int, Ref("dynasty")]
TerritoryId = Annotated[int, Ref("territory")]


FOR_MODERATORS = Field(json_schema_extra={"x-for": "moderators"})
"""Marks a field of a player's action that only a moderator may fill in. Forms show it to nobody else."""


class Form(BaseModel):
    """Input from a person or program. A misspelt field is an error, never ignored.

    The docstring under a field is its description.
    """

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True, use_attribute_docstrings=True)

    _named: list[Mention] = PrivateAttr(default_factory=list)

    @classmethod
    def blank(cls) -> Self:
        """A default for another form's field. Calling the class would build its validator in every command."""
        return cls.model_construct()

    @classmethod
    def parse(cls, input: object, lookup: Lookup | None = None) -> Self:
        naming = Naming(lookup)
        try:
            form = cls.model_validate(input, context=naming)
        except ValidationError as error:
            raise invalid(error) from None
        form._named = naming.named
        return form

    @property
    def named(self) -> list[Mention]:
        return self._named


class NamedModifier(Form):
    """A bonus or penalty that a moderator adds before the dice are rolled."""

    name: Name
    value: Annotated[int, Field(ge=-100, le=100)]
    reason: Line


def invalid(error: ValidationError) -> Invalid:
    """Restate a validation error as a refusal that does not repeat the input."""
    if error.error_count() > MAX_MISTAKES:
        return Invalid([Problem("", f"The input has {error.error_count():,} mistakes. Send a part of it to see them.")])
    return Invalid([Problem(".".join(map(str, e["loc"])), in_plain_words(e)) for e in error.errors()[:100]])
