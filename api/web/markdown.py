"""Players' Markdown on a page."""

from functools import lru_cache

from markupsafe import Markup

from application.markdown import as_typed, rendered
from domain.core.refusals import Refused
from domain.moderation.spoilers import without_spoilers


@lru_cache(maxsize=200)
def as_html(text: str) -> Markup:
    """A text that was stored before there were limits may be past them, and is then shown as it was typed."""
    try:
        return Markup(rendered(text))
    except Refused:
        return Markup(as_typed(text))


def as_plain_text(text: str) -> str:
    return as_html(without_spoilers(text)).striptags()
