"""What a campaign has and its workbook does not. A kind of record that no sheet carries is named by default."""

from collections import Counter

from domain.core.records import RECORDS, Record
from domain.dynasty.offers import Offer
from domain.dynasty.people import Character
from domain.world_import.sheets import CARRIERS
from projections.reading.reader import Reader

# This covers every kind of record that declares `HISTORY_OR_RULES`.
ALWAYS = "The history, the rolls, the members' sign-ins, and the game's house rules, tables and shop"


def _name_of(record: Record, carried: bool) -> str | None:
    if isinstance(record, Offer) and record.waiting:
        return "Offers that wait for an answer"
    if (sheet := CARRIERS.get(type(record))) and (loss := sheet.left_out(record)):
        return loss
    if carried or not record.still_open:
        return None
    plural = record.PLURAL or f"{record.KIND.replace('_', ' ')}s"
    return plural[0].upper() + plural[1:]


def left_out(reader: Reader) -> list[str]:
    """Each kind with its count, as far as the reader may see."""
    counts = Counter[str]()
    for kind in RECORDS.values():
        carried = kind in CARRIERS and CARRIERS[kind].in_play(reader.rules)
        if not kind.HISTORY_OR_RULES and kind is not Character:
            counts.update(filter(None, (_name_of(record, carried) for record in reader.all(kind))))
    return [*(f"{name} ({count:,})" for name, count in sorted(counts.items())), ALWAYS]
