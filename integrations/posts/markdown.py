"""A bulletin as posts that fit a site, in its own Markdown. Players' text stays text, and pings nobody."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from integrations.posts.bulletins import Bulletin, PostItem

# A zero-width space. Neither site lets a backslash stop a mention or a bare link.
GAP = "\u200b"
_BREAKS = re.compile(r"(?<=@)|(?<=<)(?=\S)|(?<=[\w:])(?=/)|(?<=www)(?=\.)", re.IGNORECASE)
# Marks anywhere, then entities and emoji codes, then what begins a list. Each match ends with the mark to escape.
_MARKS = re.compile(r"[\\`*_~|\[\]<>#^]|&(?=#?\w+;)|:(?=\w+:)|^[-+]|^\d+[.)]")
# Text is cut into stretches this long, so that one fits a post however much of it needs escaping.
_STRETCH = re.compile(r".{1,400}(?: |$)|.{400}")


@dataclass(frozen=True)
class Dialect:
    name: str
    limit: int
    link: str
    small_print: str
    # What parts a paragraph from its neighbours, and not only from their lines.
    paragraph_break: str


Destination = Literal["discord", "reddit"]
DIALECTS: dict[Destination, Dialect] = {
    # Angle brackets keep Discord from unfolding each link into a preview.
    "discord": Dialect("Discord", 2_000, "[{}](<{}>)", "-# {}", "\n"),
    # The limit of a comment. A text post may be four times as long.
    "reddit": Dialect("Reddit", 10_000, "[{}]({})", "{}", "\n\n"),
}


def length(text: str) -> int:
    """As a browser counts it, where an emoji is two."""
    return len(text.encode("utf-16-le")) // 2


def escaped(text: str) -> str:
    return _MARKS.sub(lambda mark: f"{mark[0][:-1]}\\{mark[0][-1]}", _BREAKS.sub(GAP, text))


def _stretches(text: str) -> list[str]:
    return [escaped(stretch.strip()) for stretch in _STRETCH.findall(" ".join(text.split()))]


def mentions(users: Sequence[str]) -> list[str]:
    """In lines that each fit a post, and with too few to a post to pass Discord's limit of 100."""
    return [" ".join(f"<@{user}>" for user in users[first : first + 60]) for first in range(0, len(users), 60)]


def posts(bulletin: Bulletin, destination: Destination, home: str | None, pings: Sequence[str] = ()) -> list[str]:
    """Split between lines. `home` is the campaign's front page, without which there are no links."""
    dialect, done, post, in_list = DIALECTS[destination], [], "", False
    for line in (*_lines(bulletin, dialect, home), *mentions(pings)):
        listed = line.lstrip().startswith("- ")
        longer = f"{post}{chr(10) if listed and in_list else dialect.paragraph_break}{line}" if post else line
        if post and length(longer) > dialect.limit:
            done.append(post)
            longer = line
        post, in_list = longer, listed
    return [*done, post]


def _lines(bulletin: Bulletin, dialect: Dialect, home: str | None) -> Iterator[str]:
    def link(words: str, page: str) -> str:
        # The words are never a player's, because Discord ignores escapes inside a link.
        return dialect.link.format(words, f"{home}/{page}") if home else words

    def bullets(item: PostItem) -> list[str]:
        *lines, last = _stretches(item.text) or [""]
        roll = f" ({link(f'roll {item.roll}', f'rolls/{item.roll}')})" if item.roll else ""
        details = [f"  - {stretch}" for detail in item.details for stretch in _stretches(detail)]
        return [*(f"- {line}" for line in (*lines, last + roll)), *details]

    yield from (f"**{stretch}**" for stretch in _stretches(bulletin.title))
    yield from (stretch for paragraph in bulletin.lead for stretch in _stretches(paragraph))
    for section, items in groupby(bulletin.items, lambda item: item.section):
        yield from (f"**{stretch}**" for stretch in _stretches(section))
        yield from (line for item in items for line in bullets(item))
    if bulletin.more and not bulletin.items:
        yield link(f"Read the news ({bulletin.more:,} line{'' if bulletin.more == 1 else 's'})", bulletin.page)
    elif bulletin.more:
        yield f"- {link(f'And {bulletin.more:,} more', bulletin.page)}"
    if bulletin.checkpoint:
        record = f"{link('The record', bulletin.page)} · " if home else ""
        yield dialect.small_print.format(f"{record}Checkpoint `{bulletin.checkpoint}`")
    elif home and not bulletin.more:
        yield dialect.small_print.format(link("On the site", bulletin.page))
