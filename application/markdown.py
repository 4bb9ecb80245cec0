"""Players' Markdown as HTML. It can hold no HTML of its own, and makes a reader's browser fetch nothing."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from html import escape
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from application.application import Application
from application.subjects import Guard
from domain.core.actions import Action
from domain.core.actors import Actor
from domain.core.refusals import Refused
from domain.moderation.spoilers import with_spoilers_as

if TYPE_CHECKING:  # it is slow to load, and few commands need it
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

# A short text can ask for far more than it says: a table fills in missing cells, and a reference repeats its link.
MAX_CELLS = 2_000
MAX_HTML = 100_000

_ADDRESS = re.compile(r"https?://|/(?![/\\])", re.IGNORECASE)
_TABLE_RULE = re.compile(r"[\s>]*[|:-][|:\s-]*")
# Rare brackets stand for a spoiler's ends while the rest is parsed, so that no table or quote takes its marks.
_BEGIN, _END = "\u2e04", "\u2e05"
_ENDS = re.compile(f"([{_BEGIN}{_END}])")
_COVER = '<span class="spoiler" tabindex="0">'


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    class Safe(MarkdownIt):
        def validateLink(self, url: str) -> bool:
            return bool(_ADDRESS.match(url))

    # A line break is a line break, as on Discord.
    return Safe("js-default", {"html": False, "breaks": True, "maxNesting": 20})


def _too_much(what: str) -> Refused:
    return Refused("too_much_markdown", f"That text is too much to show: {what}", "text")


def _most_cells(text: str) -> int:
    """Counted before parsing, which is where the time would go. A table ends at an empty line, if not sooner."""
    cells = columns = 0
    for above, line in pairwise(re.split(r"\r\n?|\n", text)):
        if not line.strip(" \t"):
            columns = 0
        elif "|" in above and _TABLE_RULE.fullmatch(line):
            columns = max(columns, len(re.findall("-+", line)))
        cells += columns
    return cells


def _html(markup: str) -> "Token":
    from markdown_it.token import Token

    return Token("html_inline", "", 0, content=markup)


def _without_pictures(tokens: Sequence["Token"]) -> Iterator["Token"]:
    """A picture becomes a link to it, with the picture's description as its words."""
    from markdown_it.token import Token

    for token in tokens:
        if token.type == "image":
            yield Token("link_open", "a", 1, {"href": token.attrs["src"]})
            yield from _without_pictures(token.children or [_html("a picture")])
            yield Token("link_close", "a", -1)
        else:
            yield token


def _with_plain_links(tokens: Sequence["Token"]) -> Iterator["Token"]:
    """Of a link inside another, only the words are kept."""
    depth = 0
    for token in _without_pictures(tokens):
        if token.tag == "a":
            depth += token.nesting
            if depth > (token.type == "link_open"):
                continue
        if token.type == "link_open":
            token.attrSet("rel", "nofollow noopener ugc")
            if _BEGIN in str(token.attrs.get("title")):  # a tooltip cannot be covered
                del token.attrs["title"]
        yield token


def _covered(tokens: Sequence["Token"], in_spoiler: bool) -> tuple[list["Token"], bool]:
    """One paragraph with its spoilers covered, and whether one of them goes on into the next."""
    pieces = [
        piece
        for token in tokens
        for piece in (
            [token.copy(content=text) for text in _ENDS.split(token.content) if text] if token.content else [token]
        )
    ]
    # While a cover is open, how many elements are open inside it.
    covered, depth = list["Token"](), None
    for token in pieces:
        is_end = token.content in (_BEGIN, _END)
        in_spoiler = token.content == _BEGIN if is_end else in_spoiler
        if depth == 0 and (token.nesting < 0 or not in_spoiler):
            covered.append(_html("</span>"))
            depth = None
        if is_end:
            continue
        if in_spoiler and depth is None and token.nesting >= 0:
            covered.append(_html(_COVER))
            depth = 0
        covered.append(token)
        depth = None if depth is None else depth + token.nesting
    return covered + ([_html("</span>")] if depth is not None else []), in_spoiler


def _fit_the_page(blocks: Sequence["Token"]) -> None:
    in_spoiler = False
    for block in blocks:
        if block.type in ("heading_open", "heading_close"):  # under the page's own
            block.tag = f"h{min(int(block.tag[1]) + 2, 6)}"
        block.attrs.pop("style", None)  # a column's alignment, which the content policy forbids
        if block.children:
            block.children, in_spoiler = _covered(list(_with_plain_links(block.children)), in_spoiler)
        elif block.type in ("fence", "code_block"):
            ends = _ENDS.findall(block.info + block.content)
            block.attrs = {"class": "spoiler", "tabindex": 0} if in_spoiler or ends else {}
            block.content, block.info = _ENDS.sub("", block.content), ""
            in_spoiler = ends[-1] == _BEGIN if ends else in_spoiler


def _marked(text: str) -> str:
    return with_spoilers_as(text, f"{_BEGIN}{{}}{_END}")


def rendered(text: str) -> str:
    """Refuses a text that would take much more to show than it took to write."""
    if _most_cells(source := _marked(text)) > MAX_CELLS:
        raise _too_much(f"its tables may have {MAX_CELLS:,} cells in all. Leave an empty line after each table.")
    parser, too_long = _parser(), _too_much("use fewer or shorter links, and fewer lists or quotes inside others.")
    blocks = parser.parse(source)
    links = (token.attrs.values() for block in blocks for token in block.children or ())
    if sum(len(str(part)) for link in links for part in link) > MAX_HTML:
        raise too_long
    _fit_the_page(blocks)
    html: str = parser.renderer.render(blocks, parser.options, {})
    if len(html) > MAX_HTML:
        raise too_long
    return html


def as_typed(text: str) -> str:
    """HTML for a text that `rendered` refuses. Its spoilers are still covered."""
    html = re.sub(f"{_BEGIN}([^{_END}]*){_END}", rf"{_COVER}\1</span>", escape(_marked(text), quote=False))
    return f"<p>{html}</p>".replace("\n", "<br>\n")


def showable_text_of(kind: type[Any]) -> Guard:
    """Guards an action whose `text` is Markdown against a text that is too much to show."""

    def guard(application: Application, campaign: str, action: Action, actor: Actor, key: str | None) -> None:
        if isinstance(action, kind) and action.text:
            rendered(action.text)

    return guard
