"""Every subject's sheets, in the order in which they are entered."""

from domain.core.lookups import subject_named
from domain.core.sheets import PositionRow
from domain.subjects import ORDER_OF_STORED_SHEETS, SUBJECTS
from domain.world_import.houses import HouseEntry


def _all_sheets() -> dict[str, type[PositionRow]]:
    """The import action has a field for each, so this cannot wait for first use as other look-ups do."""
    others = (subject_named(name) for name in SUBJECTS if name != "world_import")
    declared = [HouseEntry, *(sheet for subject in others for sheet in subject.sheets)]
    sheets = {sheet.SHEET: sheet for sheet in declared}
    if len(sheets) < len(declared):
        raise ValueError(f"Two sheets have one key: {set(declared) - set(sheets.values())}.")
    return {name: sheets[name] for name in (*ORDER_OF_STORED_SHEETS, *sheets) if name in sheets}


SHEETS = _all_sheets()
# By kind of record, the sheet that holds it.
CARRIERS = {kind: sheet for sheet in SHEETS.values() for kind in sheet.CARRIES}
