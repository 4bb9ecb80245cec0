"""Notices as numbered lines with buttons.

A button names a notice and one of its answers. A press is looked for among the presser's own notices as they stand
then, so another member's press or a stale one finds nothing.
"""

from collections.abc import Sequence
from hashlib import sha256

from application.application import Application
from application.notices import notices_of
from integrations.discord.messages import DANGER, LINK, MAX_ROWS, PRIMARY, SECONDARY, Button, clipped
from integrations.posts.bulletins import PostItem
from projections.reading.notice import Answer, Notice
from projections.reading.reader import Reader

# What a button's id begins with: before a grave answer has been confirmed, and after.
ANSWER, SURE = "answer", "sure"
MAX_TEXT = 240


def code_of(notice: Notice, answer: Answer) -> str:
    return sha256(f"{notice.identity}\n{answer.verb}".encode()).hexdigest()[:24]


def pressed(application: Application, reader: Reader, code: str) -> tuple[Notice, Answer] | None:
    own = notices_of(application, reader)
    for notice in (*own.awaiting, *own.inbox, *own.news):
        for answer in notice.answers:
            if answer.action and code_of(notice, answer) == code:
                return notice, answer
    return None


def _row(notice: Notice, campaign: str, home: str | None, number: str) -> list[Button]:
    row: list[Button] = []
    for answer in notice.answers:
        if answer.action:
            style = DANGER if answer.grave else SECONDARY if row else PRIMARY
            row.append(Button(number + answer.verb, style, f"{ANSWER}:{campaign}:{code_of(notice, answer)}"))
        elif home:
            row.append(Button(number + answer.verb, LINK, f"{home}{answer.path}"))
    return row


def line_of(notice: Notice, number: str = "") -> PostItem:
    text = f"{number}{'Secret: ' if notice.secret else ''}{clipped(notice.text, MAX_TEXT)}"
    return PostItem(text, notice.line.roll if notice.line else None)


def listed(notices: Sequence[Notice], campaign: str, home: str | None) -> tuple[list[PostItem], list[list[Button]]]:
    """The first five that have answers get buttons, and numbers if there are several."""
    answerable = [notice for notice in notices if notice.answers][:MAX_ROWS]
    numbers = [f"({n}) " if len(answerable) > 1 else "" for n in range(1, len(answerable) + 1)]
    rest = [notice for notice in notices if notice not in answerable]
    items = [*map(line_of, answerable, numbers), *map(line_of, rest)]
    return items, [_row(notice, campaign, home, number) for notice, number in zip(answerable, numbers, strict=True)]
