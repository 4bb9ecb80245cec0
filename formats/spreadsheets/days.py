"""The month and day in a date as people write it. They serve only to put the dates of one year in order."""

import re
from collections.abc import Sequence
from typing import NamedTuple

ENGLISH_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_ORDINALS = (
    *("first", "second", "third", "fourth", "fifth", "sixth"),
    *("seventh", "eighth", "ninth", "tenth", "eleventh", "twelfth"),
)
NTH = rf"(?:\d\d?(?:st|nd|rd|th)?|{'|'.join(_ORDINALS)}|last)"
_YEAR_FIRST = re.compile(r"(?<!\d)\d{3,5}([-/.])(\d\d?)(?:\1(\d\d?))?(?!\d)")
_YEAR_LAST = re.compile(r"(?<!\d)(?:(\d\d?)([-/. ]) ?)?(\d\d?)(?:[-/., ]+\d{4,5}|[-/.]\d{3}(?!\d*e))")
# As wikis end a birth: In 281 AC, at the ford.
WHERE = re.compile(r",? (?:at|in|near|during) (?!.*\b(?:or|earliest|latest|least|most)\b)\D+$")


class Day(NamedTuple):
    month: int
    # 0 if only the month is given.
    day: int = 0


def month_names(months: Sequence[str]) -> str:
    """A pattern for a game's own months and the English ones, in lower case."""
    own = (re.escape(month.lower()) for month in sorted(months, key=len, reverse=True))
    return "|".join((*own, rf"(?:{'|'.join(ENGLISH_MONTHS)})[a-z]{{0,6}}\.?"))


def _number(nth: str, last: int) -> int:
    if nth == "last":
        return last
    return _ORDINALS.index(nth) + 1 if nth in _ORDINALS else int(nth.rstrip("stndrh"))


class Days:
    """Reads the dates of one file. A date such as 25/03/1204 shows which way round the file writes 01/02/1204."""

    def __init__(self, months: Sequence[str]) -> None:
        self._months = [month.lower() for month in months]
        self._last_month = max(len(months), len(ENGLISH_MONTHS))
        named = rf"(?<![^\W\d])(?P<name>{month_names(months)})(?![^\W\d])"
        self._month = re.compile(rf"\b(?P<nth>{NTH}) (?:month|moon)\b|\b(?:month|moon) (?P<count>\d\d?)\b|{named}")
        # True for each date that must have its day first, and False for each that must have its month first.
        self._day_first: set[bool] = set()

    def notice(self, date: str) -> None:
        """Tell it of every date in the file before asking for any."""
        if (found := _YEAR_LAST.search(date)) and found[1] and not self._month.search(date.lower()):
            first, second = int(found[1]) > self._last_month, int(found[3]) > self._last_month
            if first != second:
                self._day_first.add(first)

    def of(self, dates: Sequence[str]) -> list[Day | None]:
        """Each date's month and day, or None if it gives no month.

        Raises a ValueError if the order of these dates depends on whether the day or the month is written first,
        and nothing in the file shows which it is.
        """
        day_first, month_first = (
            [self._day(WHERE.sub("", date).lower(), way) for date in dates] for way in (True, False)
        )
        if self._day_first == {False}:
            return month_first
        if self._day_first != {True} and _ranks(day_first) != _ranks(month_first):
            raise ValueError(
                f"The order of {' and '.join(dates)} depends on whether the day or the month comes first. "
                "Type them with the year first, as in 1204-02-21, or with the month's name."
            )
        return day_first

    def _day(self, date: str, day_first: bool) -> Day | None:
        if month := self._month.search(date):
            return Day(self._month_number(month), _day_beside(date[: month.start()], date[month.end() :]))
        if found := _YEAR_FIRST.search(date):
            return Day(int(found[2]), int(found[3] or 0))
        if not (found := _YEAR_LAST.search(date)):
            return None
        first, second = int(found[1] or 0), int(found[3])
        # Nobody writes the month first between points, as in 01.02.1204.
        must_be_day = not first or first > self._last_month or found[2] == "."
        swapped = second > self._last_month or not (day_first or must_be_day)
        return Day(first, second) if first and swapped else Day(second, first)

    def _month_number(self, month: re.Match[str]) -> int:
        if not (name := month["name"]):
            return _number(month["nth"] or month["count"], len(self._months) or self._last_month)
        return self._months.index(name) + 1 if name in self._months else ENGLISH_MONTHS.index(name[:3]) + 1


def _day_beside(before: str, after: str) -> int:
    """The day in the text around a month. A number that stands alone after the month is the year."""
    found = (
        re.search(r"\bday (\d\d?)\b", f"{before} {after}")
        or re.search(rf"\b({NTH})(?: day)?(?: of)?(?: the)?[-/., ]*$", before)
        or re.match(rf"[-/. ]*({NTH})\b" + ("" if re.search(r"\d", before) else r"(?=.*\d)"), after)
    )
    return _number(found[1], last=99) if found else 0


def _ranks(days: list[Day | None]) -> list[int | None]:
    return [None if day is None else sum(other < day for other in days if other) for day in days]
