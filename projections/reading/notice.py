"""A notice, and the lists that subjects add theirs to.

A source knows only what its reader does. So a member's reader gives what that member may be told, and the public's
gives what may be said of it in a channel. Word a notice for anyone who may read it, without “you”.
"""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from msgspec import Struct, structs

from application.application import Application
from domain.core.actions import ACTIONS
from domain.core.facts import Mention
from domain.core.registry import Steps
from projections.reading.chronicle import Line, Words
from projections.reading.reader import Reader


class Answer(Struct, frozen=True):
    """An action with its input, or else a page of the campaign. Input that is left out is asked for."""

    verb: str
    action: str | None = None
    input: dict[str, Any] = {}
    path: str | None = None
    # It is confirmed first.
    grave: bool = False

    @property
    def missing(self) -> list[str]:
        fields = ACTIONS[self.action].model_fields if self.action and self.action in ACTIONS else {}
        return [name for name, field in fields.items() if field.is_required() and name not in self.input]


class Notice(Struct, frozen=True):
    text: str
    answers: tuple[Answer, ...] = ()
    # The players whom it awaits. None stands for a character whom nobody plays.
    to: tuple[int | None, ...] = ()
    about: Mention | None = None
    # What tells it from the last such question and the next, if its text does not. A button works while this stands.
    key: str = ""
    secret: bool = False
    # For news: its place in the log, and its line in the chronicle if it has one.
    event: int | None = None
    year: int | None = None
    line: Line | None = None
    # The text in stretches, so that a page can link the names in it.
    words: list[Words] = []

    @property
    def identity(self) -> str:
        return self.key or f"{self.event or ''}{self.text}"


def take(verb: str, action: str, /, **input: object) -> Answer:
    return Answer(verb, action, {name: value for name, value in input.items() if value is not None})


def see(verb: str, path: str) -> Answer:
    return Answer(verb, path=path)


def grave(answer: Answer) -> Answer:
    return Answer(answer.verb, answer.action, answer.input, grave=True)


def on_behalf(reader: Reader, notice: Notice) -> Notice:
    """For the moderators' inbox, when nobody plays the side that must answer, or its player has not signed in."""
    player = notice.to[0]
    whose = f"{reader.members.get(player)} has not signed in." if player else "Nobody plays the side that must answer."
    behalf = {"on_behalf_of": player} if player else {}
    answers = tuple(structs.replace(a, input=a.input | behalf) if a.action else a for a in notice.answers)
    return Notice(f"{notice.text} {whose}", answers, about=notice.about, key=f"unanswered {notice.key}")


S = TypeVar("S", bound=Callable[..., object])
Source = Callable[[Application, Reader], Iterable[Notice]]

AWAITING: Steps[Source] = Steps("application.notices")
"""What waits on players. A source gives every player's, and says whose each is."""

INBOX: Steps[Source] = Steps("application.notices")
"""What waits on the moderators."""

NEWS: Steps[Callable[[Reader, int], Iterable[Notice]]] = Steps("application.notices")
"""What befell the reader after a position in the log, where no line of the chronicle names their people."""

CONCERNS: Steps[Callable[[Reader], Iterable[Mention]]] = Steps("application.notices")
"""What is the reader's own. Each line of the chronicle that names one of these is news to them."""

# Kinds of line that are not news, as when a notice already asks for an answer to them.
NOT_NEWS: set[str] = {"rolled"}
# What a kind of line invites the reader to do.
SEQUELS: dict[str, Callable[[Reader, Line], Iterable[Answer]]] = {}
# What else a kind of offer invites, after Accept and Decline.
MORE_ANSWERS: dict[str, Callable[[Any], Iterable[Answer]]] = {}
# Answers that change the accounts and not the game. Each checks its reader's right, and says what it did.
DECISIONS: dict[str, Callable[..., str]] = {}


def switched_on(sources: Iterable[S], reader: Reader) -> list[S]:
    """A file or folder in `subjects` has the name of the domain's, and says nothing while that is switched off."""
    off = reader.rules.subjects_off
    return [source for source in sources if source.__module__.partition(".subjects.")[2].split(".")[0] not in off]
