"""The other blind rolls made at about the same time as one.

They show whether someone rolled six times and unsealed only the best.
"""

from datetime import datetime, timedelta

from msgspec import Struct
from sqlalchemy import or_

from projections import tables
from projections.reading.reader import Reader
from projections.reading.rolls import Roll
from projections.tables import EVERYONE

ABOUT_THEN = timedelta(days=1)


class OtherBlindRolls(Struct, frozen=True):
    within_a_day: int
    within_a_day_sealed: int
    in_year: int
    in_year_sealed: int


def blind_rolls_about(reader: Reader, roll: Roll) -> OtherBlindRolls | None:
    """Counts the blind rolls made near this one, the same for every reader.

    It is None for a roll that was made in the open.
    """
    draws, actions = tables.draws.c, tables.actions.c
    columns = (draws.number, draws.year, actions.at, draws.audience, draws.shadow)
    # A blind draw has two rows: a public stand-in, and a sealed one with its secret. A reader gets exactly one of them.
    blind = reader.select(tables.draws, *columns).where(or_(draws.shadow.is_not(None), draws.part > 0))
    rows = reader.rows(blind.join(tables.actions, actions.id == draws.action).where(*reader.sees(tables.actions)))
    sources = {die.draw for die in roll.dice} or {roll.draw}
    own = next((row for row in rows if row.number in sources), None)
    if own is None:
        return None
    others, when = [row for row in rows if row is not own], datetime.fromisoformat(own.at)
    near = [row for row in others if abs(datetime.fromisoformat(row.at) - when) <= ABOUT_THEN]
    in_year = [row for row in others if row.year == own.year]
    sealed = {row.number for row in others if row.shadow is not None or row.audience != EVERYONE}
    counts = ((len(found), sum(row.number in sealed for row in found)) for found in (near, in_year))
    return OtherBlindRolls(*(count for pair in counts for count in pair))
