"""Whether a member has used up a limit on how often an action may be taken.

One query counts all of a member's actions by name. It runs again only after that member has acted, so one player's
rolls cost the other players' pages nothing. The exact count is made only for a member who may have reached a limit.
"""

from sqlalchemy import func

from domain.core.history import MAX_PAST_ACTIONS
from domain.core.years import Turn
from projections import tables
from projections.reading.reader import Condition, Reader, shared

c = tables.actions.c


def has_taken(reader: Reader, member: int, names: tuple[str, ...], times: int) -> bool:
    """Whether the member has taken actions of these names so often, as `yearly` counts them. No names means all."""
    taken = _taken_this_year(reader, member)
    at_most = sum(taken.get(name, 0) for name in names) if names else sum(taken.values())
    return at_most >= times and (not at_most or _still_counted(reader, member, names) >= times)


def _this_year(reader: Reader) -> list[Condition]:
    """A year that was taken back leaves its actions behind, and those come before the turn that began it again."""
    began = max((turn.id for turn in reader.owned(Turn, reader.present)), default=0)
    return [c.id >= began, c.year + 0 == reader.present]  # adding 0 keeps the planner off the year's index


@shared
def _taken_this_year(reader: Reader, member: int) -> dict[str, int]:
    own = reader.select(tables.actions, c.name, func.count()).where(c.author == member, *_this_year(reader))
    return dict(map(tuple, reader.rows(own.group_by(c.name).order_by(c.name))))


@shared
def _still_counted(reader: Reader, member: int, names: tuple[str, ...]) -> int:
    """The rules remember only so many actions, and a game without years counts those of the latest calendar month."""
    latest_first = reader.select(tables.actions, c.id, c.at).where(*_this_year(reader)).order_by(c.id.desc()).limit(1)
    counted = [c.author == member, *_this_year(reader), *([c.name.in_(names)] if names else [])]
    counted += [c.id > forgotten.id for forgotten in reader.rows(latest_first.offset(MAX_PAST_ACTIONS))]
    if not reader.rules.years:
        counted += [c.at.startswith(latest.at[: len("2026-01")]) for latest in reader.rows(latest_first)]
    return int(reader.rows(reader.select(tables.actions, func.count()).where(*counted))[0][0])
