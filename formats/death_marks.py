"""What a family sheet writes beside a name: `Ora †`, `Ora (d. 1199)`, `Ora (1150-1199)`, `~~Ora~~`."""

import re
from typing import NamedTuple

_SIGN = r"[†✝✞✟☨☠💀⚰🪦]\ufe0f?"
_WORD = r"(?:dead|deceased|dec'?d\.?|dec\.|died|killed|slain|murdered|executed|k\.?i\.?a\.?|r\.?i\.?p\.?)"
_YEAR = r"(?:(?:ca?\.|~) ?)?\d{1,5}(?: ?[A-Z][A-Z.]{0,5})?"
_DIED = rf"(?:{_SIGN}|{_WORD}|d\.)(?:[ :,]*(?:in )?(?P<died>{_YEAR}))?"
_MARKS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"~~(?P<name>.+)~~",
        rf"(?P<name>.+?) ?[(\[](?:(?:b\. ?|born |\* ?)?(?P<born>{_YEAR})[,;]? ?)?{_DIED}[)\]]",
        rf"(?P<name>.+?) ?[(\[](?:(?P<born>{_YEAR})|\?) ?[-–—] ?(?:(?P<died>{_YEAR})|\?)[)\]]",
        rf"(?P<name>.+?)(?:,? ?(?={_SIGN})|, | [-–—] ){_DIED}",
        rf"(?:{_SIGN}|[(\[](?:{_SIGN}|{_WORD})[)\]]) ?(?P<name>.+)",
    )
]
_MAY_HAVE_ONE = re.compile(rf"{_SIGN}|[~(\[,]| [-–—] ")


class Marked(NamedTuple):
    name: str
    # As typed.
    born: str | None = None
    died: str | None = None


def death_mark(typed: str) -> Marked | None:
    """None if nothing in the name says that they are dead."""
    if len(typed) > 200 or not _MAY_HAVE_ONE.search(typed):
        return None
    found = next(filter(None, (mark.fullmatch(typed) for mark in _MARKS)), None)
    if not found or not (name := found["name"].strip()):
        return None
    inner, years = death_mark(name) or Marked(name), found.groupdict()
    return Marked(inner.name, years.get("born") or inner.born, years.get("died") or inner.died)
