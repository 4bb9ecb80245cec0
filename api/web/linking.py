"""Names and lines of the chronicle as HTML, for the macros of the same names.

A page can hold thousands of these, and Python writes them several times as fast as a macro does.
"""

import re
from typing import Protocol

from markupsafe import Markup, escape

from domain.core.facts import FACTS
from domain.dynasty.people import Character
from projections.reading.chronicle import Line, Words

# A name, and what tells it from a namesake's, which a page prints smaller.
_WITH_DETAIL = re.compile(r"(.+) (\([^()]+\)(?: #\d+)?)")


class _Page(Protocol):
    """What this needs of a `PageContext`."""

    root: str

    def link(self, kind: str, id: int) -> str | None: ...

    def title(self, kind: str, id: int) -> str: ...


def _named(page: _Page, kind: str, id: int | None, name: str | None) -> str:
    if not id:
        return ""
    title, address, detail = name or page.title(kind, id), page.link(kind, id), ""
    if kind == Character.KIND and (parts := _WITH_DETAIL.fullmatch(title)):
        title, detail = parts[1], f' <small class="which">{escape(parts[2])!s}</small>'
    # An address holds only a campaign's address, a number and a year.
    return f'<a href="{address}">{escape(title)!s}</a>{detail}' if address else f"{escape(title)!s}{detail}"


def _stretch(page: _Page, line: Line, words: Words) -> str:
    # What a ruling has done away with, and that never had a name, has no page.
    if words.kind and not (line.struck and words.text == f"{words.kind} {words.id}"):
        return _named(page, words.kind, words.id, words.text)
    if not words.kind and words.text.startswith(("https://", "http://")) and FACTS[line.type].CITES_A_THREAD:
        return f'<a class="roll-link" href="{escape(words.text)!s}" rel="nofollow noopener ugc">the thread</a>'
    return escape(words.text)


def named(page: _Page, kind: str, id: int | None, name: str | None = None) -> Markup:
    return Markup(_named(page, kind, id, name))


def words(page: _Page, line: Line) -> Markup:
    return Markup("".join([_stretch(page, line, each) for each in line.words]))


def line(page: _Page, told: Line, above: Line | None = None) -> Markup:
    """`above` is the line before. A run of lines that are struck for one reason gives that reason once."""
    html = str(words(page, told))
    if told.struck:
        reason = "" if above and above.struck == told.struck else f": {escape(told.struck)!s}"
        html = f'<s>{html}</s> <span class="tag bad">Struck{reason}</span>'
    if told.secret:
        html += ' <span class="tag secret">Secret</span>'
    if told.roll:
        html += f' <a class="roll-link" href="{page.root}/rolls/{told.roll:d}">roll&nbsp;{told.roll:d}</a>'
    return Markup(html)
