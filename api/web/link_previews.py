"""What Discord, Reddit and the like show under a shared link."""

import re
from textwrap import shorten
from typing import Any, NamedTuple, Protocol

from domain.moderation.spoilers import without_spoilers
from projections.dynasty.emblems import TINCTURES
from projections.reading.chronicle import ChronicleQuery, chronicle
from projections.reading.digest import Digest
from projections.reading.reader import Reader

MAX_SUMMARY = 300


class _Page(Protocol):
    """What a preview needs of a `PageContext`."""

    signed_in: bool
    path: str
    reader: Reader
    subjects: list[Any]


class LinkPreview(NamedTuple):
    summary: str
    picture: str | None = None
    # Discord gives the preview an edge of this colour.
    colour: str = TINCTURES[0]


def _action(reader: Reader, id: int) -> LinkPreview:
    lines = chronicle(reader, ChronicleQuery(action=id, limit=5))
    return LinkPreview(" ".join(line.text for line in lines if not line.struck))


def link_preview(context: _Page, news: Digest | None = None) -> LinkPreview | None:
    """Those sites fetch a page as a stranger. A member's page has none, so it can hold nothing secret."""
    if context.signed_in:
        return None
    reader, found = context.reader, LinkPreview(" ".join(line.text for line in news.first(3)) if news else "")
    previews = {page: make for subject in context.subjects for page, make in subject.link_previews.items()}
    previews["actions"] = _action
    if (address := re.match(r"/(\w+)/(\d+)", context.path)) and address[1] in previews:
        found = previews[address[1]](reader, int(address[2]))
    campaign = f"{reader.name}, a play-by-post game, stands in the year {reader.rules.words.year(reader.present)}."
    return found._replace(summary=shorten(without_spoilers(found.summary), MAX_SUMMARY, placeholder="…") or campaign)
