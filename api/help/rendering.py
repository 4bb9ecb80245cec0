"""One page of the manual, from Markdown to HTML."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

# A generated heading can end with its anchor, as in "Hold a feast {#hold_feast}".
_OWN_ANCHOR = re.compile(r" \{#([\w.-]+)\}$")
# An address of the manual in backticks becomes a link. It cannot be written as one, because GitHub has no such page.
_HELP_ADDRESS = re.compile(r"/help(/[a-z-]+)?(#[\w.-]+)?")
# A row of links to the page's own headings. A search should find those headings, and not this.
_ONLY_LINKS = re.compile(r"(\[[^]]+\]\(#[^)]+\)( · )?)+")

_MARKDOWN = MarkdownIt("js-default", {"html": False})

Resolve = Callable[[str], str | None]
"""Gives the site's address for a link's target, or None if the site does not have it."""


@dataclass
class Section:
    """A heading, with the text up to the next heading."""

    level: int
    title: str
    anchor: str
    paragraphs: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Page:
    # The first is the page's title, with its introduction.
    sections: list[Section]
    # The HTML before the second heading, and the rest. The table of contents goes between them.
    introduction: Markup
    body: Markup
    # The target of each link and picture, as it was written.
    targets: list[str]

    @property
    def title(self) -> str:
        return self.sections[0].title


def anchor_for(title: str, taken: Iterable[str]) -> str:
    """The anchor that GitHub gives a heading, so that one link works both there and on the site."""
    kept = (each for each in title.lower() if each in " -_" or unicodedata.category(each)[0] in "LMN")
    anchor = plain = "".join(kept).replace(" ", "-")
    used, repeats = set(taken), 0
    while anchor in used:
        repeats += 1
        anchor = f"{plain}-{repeats}"
    return anchor


def _plain_text(token: Token) -> str:
    parts = token.children or [token]
    return "".join(" " if part.type.endswith("break") else part.content for part in parts)


def _sections(tokens: list[Token]) -> list[Section]:
    """This also gives each heading its id."""
    sections: list[Section] = []
    for before, token in pairwise(tokens):
        if before.type == "heading_open" and token.children:
            last = token.children[-1]
            own = _OWN_ANCHOR.search(last.content)
            last.content = _OWN_ANCHOR.sub("", last.content)
            title = _plain_text(token)
            anchor = own[1] if own else anchor_for(title, (section.anchor for section in sections))
            before.attrSet("id", anchor)
            sections.append(Section(int(before.tag[1]), title, anchor))
        elif token.content and sections and not _ONLY_LINKS.fullmatch(token.content):
            sections[-1].paragraphs.append(_plain_text(token))
    return sections


def _with_links(parts: list[Token], resolve: Resolve, targets: list[str]) -> list[Token]:
    """Points the links and pictures of one paragraph at the site. A link to what the site lacks keeps only its text."""
    linked: list[Token] = []
    opening: Token | None = None
    for part in parts:
        if part.type in ("link_open", "image"):
            attribute = "src" if part.type == "image" else "href"
            targets.append(str(part.attrs[attribute]))
            address = resolve(targets[-1])
            part.attrSet(attribute, address or "")
            if part.type == "link_open":
                opening, part.hidden = part, address is None
        elif part.type == "link_close" and opening:
            part.hidden = opening.hidden
            opening = None
        elif part.type == "code_inline" and not opening and _HELP_ADDRESS.fullmatch(part.content):
            targets.append(part.content)
            linked += [Token("link_open", "a", 1, {"href": part.content}), part, Token("link_close", "a", -1)]
            continue
        linked.append(part)
    return linked


def _html(tokens: list[Token]) -> Markup:
    """Wide tables and code scroll inside the page. `tabindex` lets a keyboard scroll them."""
    html: str = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    html = html.replace("<table>", '<div class="scroll" tabindex="0"><table>').replace("</table>", "</table></div>")
    # The content policy forbids the inline style that an aligned column gets.
    html = re.sub(r'<(t[hd]) style="text-align:(\w+)">', r'<\1 class="align-\2">', html)
    return Markup(html.replace("<pre>", '<pre tabindex="0">'))


def render_page(markdown: str, resolve: Resolve) -> Page:
    tokens = _MARKDOWN.parse(markdown)
    sections = _sections(tokens)
    targets: list[str] = []
    for token in tokens:
        token.children = token.children and _with_links(token.children, resolve, targets)
    headings = [index for index, token in enumerate(tokens) if token.type == "heading_open"]
    second = headings[1] if len(headings) > 1 else len(tokens)
    return Page(sections, _html(tokens[:second]), _html(tokens[second:]), targets)
