"""What a report says about a year that was taken back and played again."""

from domain.core.orders import RulingMade
from domain.core.years import Turn
from domain.dynasty.people import Character
from domain.year_undo.comparing import Difference, Replay
from projections.reading.reader import Reader


def _said(reader: Reader, difference: Difference) -> str:
    nothing = "none" if difference.purpose == "succession" else "no roll"
    was, now = ((outcome or nothing).replace("_", " ") for outcome in (difference.was, difference.now))
    rulings = reader.as_of(None).many(RulingMade, difference.rulings).values()
    why = "; ".join(f"ruling {ruling.id}, “{ruling.reason}”" for ruling in rulings) or "an action taken in between"
    name = reader.one(Character, difference.character).name
    return f"{name}, {difference.purpose.replace('_', ' ')}: was “{was}” and is now “{now}”, because of {why}."


def _of_its_dice(replay: Replay) -> str:
    if replay.new_dice is None:
        return ""
    new = f"{replay.new_dice:,} that it had never rolled {'was' if replay.new_dice == 1 else 'were'} new"
    rescaled = f"{replay.rescaled:,} {'was' if replay.rescaled == 1 else 'were'} read on a table with other sides"
    return "; ".join(
        [", keeping its dice", *([new] if replay.new_dice else []), *([rescaled] if replay.rescaled else [])]
    )


def changed_outcomes(reader: Reader, turn: Turn) -> list[str]:
    replay = reader.get(Replay, turn.id)
    if replay is None:
        return []
    ending = "These outcomes changed:" if replay.differences else "No outcome changed."
    heading = f"This year was taken back and played again{_of_its_dice(replay)}. {ending}"
    return [heading, *(_said(reader, difference) for difference in replay.differences)]
