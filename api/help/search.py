"""Searching the manual, section by section, with SQLite's full-text index."""

import re
import sqlite3
from dataclasses import dataclass

from markupsafe import Markup, escape

from api.help.rendering import Page

MAX_QUERY = 120
MAX_HITS = 30
# A word of this length also finds longer words, so "marry" finds "marriage". "War" must not find "ward".
SHORTEST_PREFIX = 5
# People type whole questions. These words would match nearly every section.
_COMMON = re.compile(
    r"an?|and|are|as|can|do|does|for|get|happens|how|i|if|in|is|it|me|my|of|on|the|to|use|what|when|where|why|with"
)
_BEGIN, _END = "\x02", "\x03"

# A match in a heading counts ten times as much as one in the text. Lower scores are better.
_SEARCH = f"""
    SELECT address, page, heading, snippet(sections, 2, '{_BEGIN}', '{_END}', '…', 28) FROM sections
    WHERE sections MATCH ? ORDER BY bm25(sections, 2, 10, 1) * weight LIMIT {MAX_HITS}
"""


@dataclass(frozen=True)
class Hit:
    address: str
    page: str
    heading: str
    excerpt: Markup


def _terms(query: str) -> list[str]:
    """Each word is quoted, so nothing that is typed is read as SQLite's query language."""
    words = list(dict.fromkeys(re.findall(r"[^\W_]\w*", query.lower())))
    telling = [word for word in words if not _COMMON.fullmatch(word)] or words
    return [f'"{word}"*' if len(word) >= SHORTEST_PREFIX else f'"{word}"' for word in telling]


def _highlighted(excerpt: str) -> Markup:
    return escape(excerpt).replace(_BEGIN, Markup("<mark>")).replace(_END, Markup("</mark>"))


class SearchIndex:
    """Use it from one thread at a time."""

    def __init__(self) -> None:
        self._database = sqlite3.connect(":memory:", check_same_thread=False)
        columns = "page, heading, text, address UNINDEXED, weight UNINDEXED, tokenize = 'porter unicode61'"
        self._database.execute(f"CREATE VIRTUAL TABLE sections USING fts5({columns})")

    def add(self, address: str, page: Page, weight: float) -> None:
        rows = [
            (page.title, section.title, " ".join(section.paragraphs), f"{address}#{section.anchor}", weight)
            for section in page.sections
        ]
        with self._database:
            self._database.executemany("INSERT INTO sections VALUES (?, ?, ?, ?, ?)", rows)

    def search(self, query: str) -> list[Hit]:
        """The sections that have all the words. If there are none, those that have some of them."""
        terms = _terms(query)
        if not terms:
            return []
        rows = self._matching(" AND ".join(terms)) or self._matching(" OR ".join(terms))
        return [Hit(address, page, heading, _highlighted(excerpt)) for address, page, heading, excerpt in rows]

    def _matching(self, expression: str) -> list[tuple[str, str, str, str]]:
        return self._database.execute(_SEARCH, (expression,)).fetchall()
