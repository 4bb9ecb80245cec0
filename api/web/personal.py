"""The few parts that make a page one visitor's, at one moment. A kept page has gaps for them."""

import re
from collections.abc import Callable
from typing import NamedTuple

from markupsafe import Markup, escape

from application.application import Application
from application.notices import count_notices
from projections.reading.reader import Reader


def _count(application: Application, reader: Reader) -> Markup:
    count = count_notices(application, reader)
    return Markup(' <span class="count">{}</span>').format(count if count < 100 else "99+") if count else Markup()


def _visitor(application: Application, reader: Reader) -> Markup:
    viewer = reader.viewer
    name = reader.members.get(viewer.person or 0, "The owner")
    return escape(f"{name}, {'co-player' if viewer.by else viewer.role}")


PARTS: dict[str, Callable[[Application, Reader], Markup]] = {
    "count of notices": _count,
    "visitor": _visitor,
    "position": lambda application, reader: escape(reader.position),
}
# Nobody can type one, since a page escapes every “<” in what members wrote.
_GAP = re.compile(f"<!--gap for ({'|'.join(PARTS)})-->".encode())


def gap_for(part: str) -> Markup:
    return Markup(f"<!--gap for {part}-->")


class WithGaps(NamedTuple):
    # Stretches of the page, with the name of a part between each two.
    pieces: list[bytes]

    @classmethod
    def of(cls, body: bytes, is_html: bool) -> "WithGaps":
        return cls(_GAP.split(body) if is_html else [body])

    def filled(self, application: Application, reader: Reader) -> bytes:
        pieces = list(self.pieces)
        parts = {name: PARTS[name.decode()](application, reader).encode() for name in set(pieces[1::2])}
        pieces[1::2] = (parts[name] for name in pieces[1::2])
        return b"".join(pieces)
