"""The tables of a wiki page or a post, as the rows of one sheet."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from formats.file_limits import FileLimits
from formats.spreadsheets.cells import key

# markdown-it is slow to load, and few files need it.
if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_MAY_HAVE_A_TABLE = re.compile(r"-:?[ \t]*\||\|[ \t]*:?-")
_MARKUP = re.compile(r"[*_`\[\\&<]")
MAX_FORMATTED = 10_000
MAX_HEADINGS = 1_000
# Parsing a cell of Markdown takes as much memory as reading this many cells of a spreadsheet.
CELLS_WORTH = 10
Line = tuple[int, list[str]]


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    inline = ["autolink", "backticks", "emphasis", "entity", "escape", "image", "link"]
    # Cells are parsed one at a time, and only those that may have formatting.
    parser = MarkdownIt("zero").enable(["table", *inline])
    parser.core.ruler.disable("inline")
    return parser


def _plain(cell: str) -> str:
    """Emphasis and links give only their words."""
    if not _MARKUP.search(cell) or len(cell) > MAX_FORMATTED:
        return cell
    tokens = _markdown().inline.parse(re.sub(r"(?i)<br ?/?>", "; ", cell), _markdown(), {}, [])
    return "".join(token.content for token in tokens if token.type in ("text", "text_special", "code_inline"))


def _as_meant(cells: list[str], line: str, heading_line: str) -> list[str]:
    """Mends the two kinds of row in which Markdown itself would lose a cell or move one to another column."""
    from markdown_it.rules_block.table import escapedSplit

    typed = escapedSplit(line.strip())
    if not typed[0] and not heading_line.lstrip().startswith("|") and len(typed) <= len(cells):
        return ["", *cells[:-1]]  # in a table without outer bars, a bar at the start follows an empty cell
    return cells + typed[len(cells) + (not typed[0]) :]


def _tables(lines: list[str]) -> Iterator[list[Line]]:
    # Markdown would take a sentence just below a table for one more row, and a table in a code fence for code.
    tokens = _markdown().parse("\n".join(line if "|" in line else "" for line in lines))
    rows: list[Line] = []
    for token, before in zip(tokens[1:], tokens, strict=False):
        if token.type == "tr_open" and token.map:
            rows.append((token.map[0] + 1, []))
        elif before.type in ("th_open", "td_open"):
            rows[-1][1].append(_plain(token.content))
        elif token.type == "table_close":
            heading_line = lines[rows[0][0] - 1]
            yield [(number, _as_meant(cells, lines[number - 1], heading_line)) for number, cells in rows]
            rows = []


def markdown_rows(text: str, limits: FileLimits) -> tuple[list[Line], dict[int, str]]:
    """The rows of all its tables under one row of headings, and its other text by line number.

    There are none unless the text is Markdown. A table inside quotes is only a cell of a CSV file.
    """
    if not (rule := _MAY_HAVE_A_TABLE.search(text)) or text.count('"', 0, rule.start()) % 2:
        return [], {}
    lines = re.split(r"\r\n?|\n", text)
    bars, most = [line.count("|") for line in lines if "|" in line], limits.cells // CELLS_WORTH
    if len(bars) * max(bars) > most:  # Markdown fills a short row up to the width of its table
        raise limits.passed(f"Markdown tables may have {most:,} cells in all. Save a larger one as CSV or xlsx.")
    columns: dict[tuple[str, int], int] = {}
    headings: list[str] = []
    rows: list[Line] = []
    read: set[int] = set()
    for (top, own), *body in _tables(lines):
        while own and not own[-1].strip():
            own.pop()
        keys, places = [key(heading) or heading for heading in own], []
        for index, heading in enumerate(own[:300]):
            places.append(columns.setdefault((keys[index], keys[:index].count(keys[index])), len(columns)))
            if places[-1] == len(headings):
                headings.append(heading)
        if len(headings) > MAX_HEADINGS:
            raise limits.passed(f"The tables have more than {MAX_HEADINGS:,} different headings between them.")
        rows += [] if rows else [(top, headings)]
        read |= {top, top + 1, *(number for number, _ in body)}
        for number, cells in body:
            placed = dict(zip(places, cells, strict=False))
            rows.append((number, [placed.get(index, "") for index in range(len(headings))] + cells[len(places) :]))
    other = ((number, line) for number, line in enumerate(lines, 1) if rows and number not in read)
    return rows, {number: _plain(line.strip("# \t")) for number, line in other if line.strip("` \t")}
