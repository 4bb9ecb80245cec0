"""A message for Discord, within its limits."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from integrations.posts.bulletins import Bulletin
from integrations.posts.discord import SUPPRESS_EMBEDS, allowed_mentions
from integrations.posts.markdown import DIALECTS, escaped, length, mentions, posts

PRIVATE = 1 << 6
MAX_ROWS = MAX_BUTTONS = 5
MAX_LABEL = 80
ROW, BUTTON = 1, 2
PRIMARY, SECONDARY, DANGER, LINK = 1, 2, 4, 5


class Button(Struct, frozen=True):
    label: str
    style: int
    # A link's address, or else what Discord sends back when it is pressed.
    target: str

    @property
    def payload(self) -> dict[str, Any]:
        target = {"url" if self.style == LINK else "custom_id": self.target}
        return {"type": BUTTON, "style": self.style, "label": clipped(self.label, MAX_LABEL), **target}


class Message(Struct, frozen=True):
    content: str
    private: bool = True
    rows: Sequence[Sequence[Button]] = ()
    # Discord users. They are kept apart from the content, because an edit pings nobody.
    pings: Sequence[str] = ()
    # A PNG, and what it shows.
    picture: bytes | None = None
    caption: str = ""

    @property
    def text(self) -> str:
        return "\n".join([self.content, *mentions(self.pings)]).strip()

    @property
    def is_simple(self) -> bool:
        """Whether it can be sent as the immediate reply to a call."""
        return self.picture is None and length(self.text) <= DIALECTS["discord"].limit

    @property
    def payload(self) -> dict[str, Any]:
        rows = [{"type": ROW, "components": [each.payload for each in row[:MAX_BUTTONS]]} for row in self.rows if row]
        payload = {"content": self.text, "allowed_mentions": allowed_mentions(self.text), "components": rows[:MAX_ROWS]}
        if self.picture:
            return payload | {"attachments": [{"id": "0", "filename": "picture.png", "description": self.caption}]}
        return payload

    @property
    def flags(self) -> int:
        return SUPPRESS_EMBEDS | PRIVATE * self.private


def clipped(text: str, most: int) -> str:
    """The text, cut to a length as Discord counts it, where an emoji counts as two."""
    if length(text) <= most:
        return text
    return text.encode("utf-16-le")[: 2 * (most - 1)].decode("utf-16-le", "ignore") + "…"


def aside(*lines: str, rows: Sequence[Sequence[Button]] = ()) -> Message:
    """Plain text for the asker alone."""
    return Message(clipped("\n".join(map(escaped, lines)), DIALECTS["discord"].limit), rows=rows)


def fitted(bulletin: Bulletin, home: str | None) -> str:
    """As one message. What does not fit is left for the page, and a link says how much."""
    items, more = bulletin.items, bulletin.more
    while len(parts := posts(replace(bulletin, items=items, more=more), "discord", home)) > 1 and items:
        items, more = items[:-1], more + 1
    return parts[0]
