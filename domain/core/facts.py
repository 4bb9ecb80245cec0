"""Facts are the events of the log: things that happened, under fixed names and versions."""

from collections.abc import Callable
from typing import Annotated, Any, ClassVar, TypeVar

from msgspec import Struct

from domain.core.actors import Audience
from domain.core.lookups import Lookup


class Mention(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """A record or member inside a sentence. Readers turn it into a name and a link."""

    kind: str
    id: int
    # For a title, the character whom it is worded for, as King or as Queen. By default that is its holder.
    bearer: int | None = None


Upcaster = Callable[[dict[str, Any]], dict[str, Any]]
Telling = tuple[str | Mention, ...]

PROSE = "prose"
Prose = Annotated[str, PROSE]
"""Words that the rules wrote. They are hashed, and no decision reads them, so the audit lets them be reworded.

Prefer keys and numbers in a new fact, and word them in `tell`.
"""


class Fact(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    TYPE: ClassVar[str]
    VERSION: ClassVar[int]
    UPCASTERS: ClassVar[tuple[Upcaster, ...]]
    # It tells of a ruling and not of play, so no replay strikes its line.
    LASTING: ClassVar[bool] = False

    def apply(self, state: Any) -> None:
        """Make the `State` agree with this fact. Never decides, rolls or refuses."""

    def tell(self) -> Telling | None:
        """This fact's line in the chronicle, if it has one. A `roll` field links the line to that roll."""
        return None


class Sealed(Struct, frozen=True):
    """A fact that only its audience may know. It may write to secret records alone."""

    audience: Audience
    fact: Fact


F = TypeVar("F", bound=Fact)

FACTS: Lookup[str, type[Fact]] = Lookup(lambda subject: subject.facts)


def fact(name: str, *earlier: Upcaster) -> Callable[[type[F]], type[F]]:
    """Name a fact. Each upcaster lifts one earlier version to the next, starting from version 1."""

    def add(cls: type[F]) -> type[F]:
        cls.TYPE, cls.VERSION = name, len(earlier) + 1
        cls.UPCASTERS = earlier
        return cls

    return add


@fact("sealed")
class SealedStep(Fact, frozen=True):
    """The one public type of every event whose content is sealed."""


@fact("unsealed")
class Unsealed(Fact, frozen=True):
    """A sealed part made public. The ledger attaches its bytes, so anyone can match them to the digest."""

    event: int
    part: int
