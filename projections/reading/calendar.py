"""Months, as readers see them. An event's month follows from its action and its place in that."""

from collections.abc import Callable, Iterable
from functools import cache

from domain.core.years import Month, month_among
from projections.reading.reader import Reader


def month_in(reader: Reader) -> int:
    return month_among(reader.rules, reader.owned(Month, reader.year))


def month_name(reader: Reader) -> str:
    """The present one's, or nothing in a game without months."""
    now = reader.as_of(None)
    return now.rules.months[month_in(now) - 1] if now.rules.months else ""


def dating(reader: Reader, years: Iterable[int]) -> Callable[[int, int, int], str | None]:
    """Gives the month's name for a year, an action and a place in the order of the game."""
    now = reader.as_of(None)
    if not now.rules.months:
        return lambda year, action, position: None
    begun = sorted(now.owned(Month, *set(years)), key=lambda each: each.number)
    starts = cache(now.month_starts)

    def month(year: int, action: int, place: int) -> str | None:
        own = [each for each in begun if each.year == year]
        so_far = [each for each in own if each.action <= action]
        if sum(each.action == action for each in so_far) > 1:
            so_far = so_far[: len(so_far) - sum(start > place for start in starts(action))]
        if own:
            return so_far[-1].name if so_far else own[0].follows
        # A year from before the game had months has none on record.
        return now.rules.months[0] if year == now.year else None

    return month
