"""The files that a campaign can be taken away as. Each is made through a reader, so it hides what the pages hide."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from application.application import Application
from application.aside import aside
from domain.core.actors import Actor
from formats.almanac import almanac
from formats.gedcom.export import family_tree
from formats.spreadsheets.writing import as_csv, as_xlsx
from formats.world_export import position_sheets, template_sheets
from projections.reading.reader import Reader

FormatName = Literal["csv", "xlsx", "workbook", "template", "gedcom", "gedcom7"]
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
GEDCOM = "text/vnd.familysearch.gedcom"


class Format(NamedTuple):
    title: str
    summary: str
    ending: str
    media_type: str
    # From a reader, and the address that links begin with.
    write: Callable[[Reader, str], bytes]


FORMATS: dict[FormatName, Format] = {
    "xlsx": Format(
        "Almanac",
        "Everyone, living or dead, for Excel, LibreOffice or Google Sheets. Each birth and death links to its roll.",
        "almanac.xlsx",
        XLSX,
        lambda reader, site: as_xlsx({"Almanac": almanac(reader, site, editable=True)}),
    ),
    "csv": Format(
        "Almanac as CSV",
        "The same rows as plain text, for any program. Either almanac imports again as a roster.",
        "almanac.csv",
        "text/csv; charset=utf-8",
        lambda reader, site: as_csv(almanac(reader, site, editable=True)),
    ),
    "workbook": Format(
        "Whole position",
        "People, houses, marriages, lands, titles, purses, items, captives, ties, wars and the campaign's own fields. "
        "Its sheet “Left out” names what it cannot hold, such as waiting offers.",
        "position.xlsx",
        XLSX,
        lambda reader, site: as_xlsx(position_sheets(reader, site)),
    ),
    "template": Format(
        "Empty workbook",
        "The same sheets with only their headings, to fill in and bring a running game to Regnal.",
        "template.xlsx",
        XLSX,
        lambda reader, _: as_xlsx(template_sheets(reader)),
    ),
    "gedcom": Format(
        "Family tree",
        "GEDCOM 5.5.1, the version that most genealogy programs open.",
        "tree.ged",
        GEDCOM,
        lambda reader, _: family_tree(reader, "5.5.1"),
    ),
    "gedcom7": Format(
        "Family tree, version 7",
        "GEDCOM 7.0, for newer programs.",
        "tree-7.ged",
        GEDCOM,
        lambda reader, _: family_tree(reader, "7.0"),
    ),
}


@aside
def export_file(
    application: Application, campaign: str, format: FormatName, viewer: Actor, year: int | None, site: str
) -> tuple[str, bytes]:
    """The file's name and its content, with only what the viewer may see."""
    with application.read(campaign, viewer, year) as reader:
        return f"{campaign}-{reader.year}-{FORMATS[format].ending}", FORMATS[format].write(reader, site)
