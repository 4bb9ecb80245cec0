"""The formatting that comes along with text that is copied from a web page or a post."""

import html
import re
from html.entities import html5

_TAG = re.compile(
    r"</?(?P<tag>a|b|big|br|center|code|del|div|em|font|h[1-6]|i|ins|mark|nobr|p|s|small|span|strike|strong|sub|sup"
    r"|td|th|u)(?:\s+[\w:-]+\s*=[^<>]{0,1000})?\s*/?>",
    re.IGNORECASE,
)
# A line through a name marks a death. Every other tag leaves nothing.
_LEAVES = dict.fromkeys(("br", "div", "p"), "\n") | dict.fromkeys(("del", "s", "strike"), "~~")
_ENTITY = re.compile(r"&(#\d{1,7};|#x[\da-f]{1,6};|[a-z]\w{1,30};)", re.IGNORECASE)
_BOLD_OR_LINK = re.compile(r"\*\*(?P<bold>[^*]+)\*\*|\[(?P<label>[^\[\]]+)\]\(https?://\S+\)")


def _character(entity: re.Match[str]) -> str:
    return html.unescape(entity[0]) if entity[1][0] == "#" else html5.get(entity[1], entity[0])


def without_markup(cell: str) -> str:
    """`<b>Aldric</b>&nbsp;` and `**Aldric**` are Aldric. Brackets that are no formatting, as in `<unknown>`, stay."""
    if "<" in cell:
        cell = _TAG.sub(lambda found: _LEAVES.get(found["tag"].lower(), ""), cell)
    if whole := _BOLD_OR_LINK.fullmatch(cell.strip()):
        cell = whole["bold"] or whole["label"]
    return _ENTITY.sub(_character, cell) if "&" in cell else cell
