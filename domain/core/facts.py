"""Facts are the events of the log: things that happened, under fixed names and versions."""

from collections.abc import Callable
from typing import Annotated, Any, ClassVar, TypeVar

from msgspec import Struct

from domain.core.actors import Audience
from domain.core.lookups import Lookup
from domain.core.words import Words


class Mention(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """A record or member inside a sentence. Readers turn it into a name and a link."""

    kind: str
    id: int
    # For a title: the character whose sex decides its form, such as King or Queen. By default that is its holder.
    bearer: int | None = None


class Amount(Struct, frozen=True, gc=False):
    """Money inside a sentence. Readers add the game's currency, as in “1,200 marks”."""

    amount: int


class CalendarYear(Struct, frozen=True, gc=False):
    """A year inside a sentence. Readers add the game's era, as in “44 BC”."""

    year: int


class Term(Struct, frozen=True, gc=False):
    """A word that a game may replace with its own, such as “head” or “a house”."""

    term: str


TellingPart = str | Mention | Amount | CalendarYear | Term
Telling = tuple[TellingPart, ...]
"""A sentence, in parts. A `str` is shown as it is, so it may quote what a member wrote."""

PlainTelling = tuple[str | Mention, ...]
"""A sentence whose amounts, years and terms have been spelled out. A fact's field can store only this kind."""


def spelled_out(telling: Telling, words: Words) -> PlainTelling:
    """Write each amount, year and term in a game's words, as one string with the text on either side of it."""
    plain: list[str | Mention] = []
    after_typed = False
    for part in telling:
        typed = not isinstance(part, str | Mention)
        written = _written(part, words)
        if (typed or after_typed) and isinstance(written, str) and plain and isinstance(plain[-1], str):
            plain[-1] += written
        else:
            plain.append(written)
        after_typed = typed
    return tuple(plain)


def _written(part: TellingPart, words: Words) -> str | Mention:
    match part:
        case Amount(amount):
            return words.money(amount)
        case CalendarYear(year):
            return words.year(year)
        case Term(term):
            return words.reword(term)
    return part


Upcaster = Callable[[dict[str, Any]], dict[str, Any]]

PROSE = "prose"
Prose = Annotated[str, PROSE]
"""Words that the rules wrote. They are hashed, and no decision reads them, so the audit lets them be reworded.

Prefer keys and numbers in a new fact, and word them in `tell`.
"""


class Fact(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    TYPE: ClassVar[str]
    VERSION: ClassVar[int]
    UPCASTERS: ClassVar[tuple[Upcaster, ...]]
    # It records a ruling and not play, so a replay never strikes out its line.
    LASTING: ClassVar[bool] = False
    # A part of its line that begins with a web address is the thread that it comes from. Pages show that as a link.
    CITES_A_THREAD: ClassVar[bool] = False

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
