"""What a campaign has and its workbook does not. A kind of record that no sheet carries is named by default."""

from collections import Counter

from domain.core.records import RECORDS, Record
from domain.dynasty.offers import Offer
from domain.dynasty.people import Character
from domain.world_import.sheets import CARRIERS
from projections.reading.reader import Reader

ALWAYS = "The history, the rolls, the members' sign-ins, and the game's house rules, tables and shop"

# These are covered by ALWAYS.
HISTORY_AND_RULES = {
    *("amendment", "attempt", "battle_penalty", "calendar", "census", "disclosure", "draws", "held_dice", "kept_dice"),
    *("legacy", "lock", "lost_bonds", "players_settled", "reign", "removed_picture", "replay", "retake", "rulebook"),
    *("ruling", "struck", "struck_roll", "succession", "title_succession", "tribe_edit", "turn", "ware"),
}
NAMES = {
    "allowance": "Players' allowances of main characters",
    "armour_worn": "Declarations of armour worn",
    "birth_request": "Requests for birth rolls",
    "character_profile": "Characters' biographies and portraits",
    "dynasty_profile": "Houses' histories and emblems",
    "delayed_roll": "Rolls that wait for their month",
    "fortune_sought": "Players' counts of rolls on named tables and of contests",
    "hiding": "Orders to hide words",
    "known_father": "Unsealed true fathers",
    "leave": "Houses' settings for matches and births",
    "map_picture": "The atlas's picture",
    "map_shapes": "The atlas's imported borders",
    "month": "Months that have passed",
    "paternity": "Secret true fathers",
    "people": "Generated peoples",
    "prison_break": "Captives' attempts to escape",
    "title_claim": "Titles' claims to lost land",
    "whereabouts": "Declarations of whereabouts",
    "army": "Armies",
    "levy": "Levies",
    "fealty": "Oaths of fealty",
}


def _name_of(record: Record, carried: bool) -> str | None:
    kind = record.KIND
    if isinstance(record, Offer) and record.waiting:
        return "Offers that wait for an answer"
    if (sheet := CARRIERS.get(type(record))) and (loss := sheet.left_out(record)):
        return loss
    if carried or not record.still_open:
        return None
    plural = record.PLURAL or f"{kind.replace('_', ' ')}s"
    return NAMES.get(kind, plural.capitalize())


def left_out(reader: Reader) -> list[str]:
    """Each kind with its count, as far as the reader may see."""
    counts = Counter[str]()
    for name, kind in RECORDS.items():
        carried = kind in CARRIERS and CARRIERS[kind].in_play(reader.rules)
        if name not in HISTORY_AND_RULES and kind is not Character:
            counts.update(filter(None, (_name_of(record, carried) for record in reader.all(kind))))
    return [*(f"{name} ({count:,})" for name, count in sorted(counts.items())), ALWAYS]
