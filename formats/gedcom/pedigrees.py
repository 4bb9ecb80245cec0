"""What a child is to each partner of a family. Every genealogy program has its own way to say so."""

import re
from collections.abc import Iterator
from typing import Literal

from formats.gedcom.nodes import Node
from formats.spreadsheets.cells import key

# "unstated" and "doubtful" are taken as birth. Anything else, such as step or foster, is no link.
Pedigree = Literal["birth", "unstated", "doubtful", "adopted", "none"]
# By a partner's role in the family, the tag that speaks of them alone.
OWN_TAGS = {"HUSB": "_FREL", "WIFE": "_MREL"}
# Some programs put a bare tag under the link.
FLAGS = {"_STEP": "step", "_FOST": "foster", "FOST": "foster", "ADOP": "adopted"}
LINK_TAGS = {"PEDI", "_PEDI", "STAT", *OWN_TAGS.values(), *FLAGS}
_MEANINGS: dict[Pedigree, str] = {
    "birth": "birth|natural|biological",
    "adopted": "adopt",
    "doubtful": "unknown|private|challenged",
}
_SIDES = {"HUSB": "father", "WIFE": "mother"}


def _statements(child: Node, family: str, links: list[Node], role: str) -> Iterator[str]:
    """All that the file says of this link, beginning with what counts most."""
    yield from ("disproven" for link in links if key(link.value("STAT")) == "disproven")
    yield from (link.value(OWN_TAGS.get(role, "")) for link in links)
    for adoption in (famc for event in child.all("ADOP") for famc in event.all("FAMC") if famc.text.strip() == family):
        by = adoption.value("ADOP").upper()
        # If one partner adopted, the other is usually the child's own parent, but the file does not say so.
        yield "adopted" if by not in OWN_TAGS or by == role else "unknown"
    for link in links:
        for node in link.all("PEDI", "_PEDI"):
            said = key(node.value("PHRASE") if key(node.text) == "other" else "") or key(node.text)
            sides = [side for side, parent in _SIDES.items() if parent in said]
            yield said if role in sides or not sides else ""
        yield from (word for tag, word in FLAGS.items() if link.first(tag))
        yield "challenged" if key(link.value("STAT")) == "challenged" else ""
    yield from ("birth" for event in child.all("BIRT") if event.value("FAMC") == family)


def pedigree(child: Node, family: str, links: list[Node], role: str) -> tuple[Pedigree, str]:
    """`links` are the family's CHIL and the child's FAMC. Also returns the file's own word."""
    said = key(next(filter(None, _statements(child, family, links, role)), ""))
    meanings = (meaning for meaning, pattern in _MEANINGS.items() if re.match(pattern, said))
    return next(meanings, "none") if said else "unstated", said[:40]
