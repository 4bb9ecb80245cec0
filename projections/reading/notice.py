"""A notice tells a member what waits on them, or what has happened, with buttons to answer it.

A source knows only what its reader does. So a member's reader gives what that member may be told, and the public's
gives what may be said of it in a channel. Word a notice for anyone who may read it, without “you”.
"""

from typing import Any

from msgspec import Struct, structs

from domain.core.actions import ACTIONS
from domain.core.facts import Mention
from projections.reading.chronicle import Line, Words
from projections.reading.reader import Reader


class Answer(Struct, frozen=True):
    """An action with its input, or else a page of the campaign. Input that is left out is asked for."""

    verb: str
    action: str | None = None
    input: dict[str, Any] = {}
    path: str | None = None
    # The member is asked to confirm it first.
    grave: bool = False

    @property
    def missing(self) -> list[str]:
        fields = ACTIONS[self.action].model_fields if self.action and self.action in ACTIONS else {}
        return [name for name, field in fields.items() if field.is_required() and name not in self.input]


class Notice(Struct, frozen=True):
    text: str
    answers: tuple[Answer, ...] = ()
    # The players who are asked. None stands for a character whom nobody plays.
    to: tuple[int | None, ...] = ()
    about: Mention | None = None
    # Identifies the question, if its text is not enough. A button works only while a notice with this key exists.
    key: str = ""
    secret: bool = False
    # For news: its place in the log, and its line in the chronicle if it has one.
    event: int | None = None
    year: int | None = None
    line: Line | None = None
    # The text in pieces, so that a page can link the names in it.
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
    key = f"unanswered {notice.key}"
    return Notice(f"{notice.text} {whose}", answers, about=notice.about, key=key, secret=notice.secret)
