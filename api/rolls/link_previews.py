"""What a shared link to a roll shows."""

from api.web.link_previews import LinkPreview
from projections.reading.reader import Reader
from projections.reading.rolls import roll_numbered


def of_roll(reader: Reader, id: int) -> LinkPreview:
    roll = roll_numbered(reader, id)
    dice = ", ".join(f"{die.value} on a d{die.sides}" for die in roll.dice[:8]) or "sealed dice"
    year, struck = reader.rules.words.year(roll.year), " A ruling has struck it." if roll.struck else ""
    roller = f" ({roll.character_in_full})" if roll.character_in_full else ""
    return LinkPreview(f"Rolled in {year} {roll.what_for}{roller}: {dice}; {roll.outcome.replace('_', ' ')}.{struck}")
