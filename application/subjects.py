"""What a subject can add to taking an action, as `SUBJECT` in `application/NAME/subject.py`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from domain.core.actions import Action
from domain.core.actors import Actor
from domain.core.facts import Telling, TellingPart
from domain.core.state import State
from domain.subjects import parts_in
from projections.reading.notice import Notice
from projections.reading.reader import Reader

if TYPE_CHECKING:
    from application.application import Application
    from projections.reading.reader import Reader

# The last argument is the idempotency key.
Guard = Callable[["Application", str, Action, Actor, str | None], None]


class PurseChange(NamedTuple):
    # Whose purse it is, as a sentence names them.
    holder: TellingPart
    was: int
    now: int


@dataclass(frozen=True)
class Subject:
    # By an action's name: checks or completes its input with what the rules cannot see, such as a roll's replay.
    completers: dict[str, Callable[["Application", str, Any, Actor], Action]] = field(default_factory=dict)
    # These may refuse any action, for reasons outside the log.
    guards: tuple[Guard, ...] = ()
    # What waits on one member, where that depends on something outside the log. Read that through `outside.py`.
    awaiting: tuple[Callable[["Application", Reader, int], Iterable[Notice]], ...] = ()
    # By the name of an action that takes a `picture`: the longest side, in pixels, that an upload is reduced to.
    picture_sizes: dict[str, int] = field(default_factory=dict)
    # A PNG to post with the report of the reader's year, if it has one.
    report_picture: Callable[["Application", "Reader"], bytes | None] = lambda *_: None
    # By an action's name: sentences for its preview, on what it would not put right.
    caveats: dict[str, Callable[[State, Any, Actor], list[Telling]]] = field(default_factory=dict)
    # For the preview of a ruling: the balances that the step under way has changed.
    purse_changes: tuple[Callable[[State], Iterable[PurseChange]], ...] = ()
    # When a campaign is deleted: removes whatever the subject stores about it outside the log.
    forget_campaign: Callable[["Application", str], None] = lambda *_: None


def subjects() -> list[Subject]:
    return list(parts_in("application").values())
