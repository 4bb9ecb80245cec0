"""What a GEDCOM file holds that a campaign has no place for."""

from collections import Counter
from collections.abc import Iterator

from formats.gedcom.dates import YEAR_ZERO
from formats.gedcom.nodes import Node
from formats.gedcom.pedigrees import LINK_TAGS
from formats.reports import ImportReport, Place
from formats.spreadsheets.cells import tidy

# The type of the REFN in which an export keeps an id that GEDCOM would not allow.
OWN_ID = "Regnal"
# An export's own tags: for an id that is too long for a REFN in version 5.5.1, and for what decides a succession.
LONG_ID, BIRTH_ORDER, LEGITIMATE = "_REGNAL_ID", "_BIRTH_ORDER", "_LEGITIMATE"
MAX_KINDS = 30
# Under each tag, those that are read.
READ = {
    "": {"INDI", "FAM"},
    "INDI": {"NAME", "SEX", "BIRT", "CHR", "BAPM", "DEAT", "BURI", "CREM", "FAMC", "FAMS", "TITL"}
    | {"ADOP", LONG_ID, BIRTH_ORDER, LEGITIMATE},
    "NAME": {"GIVN", "SURN", "NSFX"},
    "DEAT": {"DATE", "CAUS"},
    "FAMC": LINK_TAGS,
    "CHIL": LINK_TAGS,
    "PEDI": {"PHRASE"},
    "ADOP": {"FAMC"},
    "BIRT": {"DATE", "FAMC"},
    "FAM": {"HUSB", "WIFE", "CHIL", "MARR", "DIV", "ANUL", "NO", "_NMR"},
    **{event: {"DATE"} for event in ("CHR", "BAPM", "BURI", "CREM", "MARR", "DIV", "ANUL", "TITL")},
}
ABOUT_THE_FILE = ("HEAD", "SUBM", "SUBN", "TRLR")


def _unread(parent: Node) -> Iterator[str]:
    for node in parent.children:
        if node.tag == "NAME" and parent.tag == "INDI" and node is not parent.first("NAME"):
            yield "further NAME"
        elif node.tag in READ.get(parent.tag, ()):
            yield from _unread(node)
        elif node.tag == "PHRASE" and node.text == YEAR_ZERO:
            continue
        elif node.tag != "REFN" or node.value("TYPE") != OWN_ID:
            yield node.tag


def note_unread(records: list[Node], report: ImportReport) -> None:
    counts = Counter(_unread(Node("", 0, children=[node for node in records if node.tag not in ABOUT_THE_FILE])))
    kinds = [f"{tidy(tag)[:20]} ({count:,})" for tag, count in counts.most_common(MAX_KINDS)]
    if kinds:
        more = f", and {len(counts) - MAX_KINDS:,} more kinds" if len(counts) > MAX_KINDS else ""
        report.note(Place(), f"These tags are not imported: {', '.join(kinds)}{more}.", fatal=False)
