"""GEDCOM's dates as years, with how sure each is."""

import re
from datetime import date
from math import inf
from typing import NamedTuple

from ged4py.calendar import CalendarDate, CalendarType
from ged4py.date import DateValue

from domain.core.fields import MAX_YEAR
from domain.core.rules import PLAIN_WORDS
from domain.core.words import Words
from formats.spreadsheets.years import counted

# Version 7's spellings and common slips, as the 5.5.1 that the library reads.
RESPELLINGS = {
    r"(?<=\d) ?B\.?C\.?(E\.?)?(?= |$)": " B.C.",
    r"(?<!@#D)\b(GREGORIAN|JULIAN|HEBREW)\b": r"@#D\1@",
    r"\bFRENCH_R\b": "@#DFRENCH R@",
    r"^(ABT\.|ABOUT |CIRCA |CA?\.|CA? |~) ?": "ABT ",
    r"^(BEF|AFT)(\.|ORE |ER ) ?": r"\1 ",
    r"\b(JAN|FEB|MAR|APR|JUN|JUL|AUG|SEP|OCT|NOV|DEC)(UARY|RUARY|CH|IL|E|Y|UST|T|TEMBER|OBER|EMBER)\b": r"\1",
    r"^(\d{4})-\d\d-\d\d$|^\d\d?[./]\d\d?[./](\d{4})$": r"\1\2",
}
# GEDCOM's calendars have no such year, so it goes out as 1 BC with this phrase.
YEAR_ZERO = "the year 0"
JULIAN_DAY_OF_1_AD = 1_721_424.5


class When(NamedTuple):
    # None unless the date names one year.
    year: int | None = None
    earliest: float = -inf
    latest: float = inf
    # Why the year is not simply what the file says.
    doubt: str = ""


def _year(day: CalendarDate) -> int:
    if day.calendar == CalendarType.HEBREW:  # the library's own conversion counts the months from the wrong one
        return day.year - 3760 - (day.month in ("TSH", "CSH", "KSL"))
    if day.calendar == CalendarType.FRENCH_R:
        return date.fromordinal(int(day.key()[0] - JULIAN_DAY_OF_1_AD)).year
    year = getattr(day, "dual_year", None) or day.year
    # The library takes any short word for a month.
    if year > MAX_YEAR or (day.month and day.month_num is None):
        raise ValueError(year)
    return -year if day.bc else year


def when(text: str, words: Words = PLAIN_WORDS) -> When:
    typed = text = " ".join(text.split())[:100]
    if not text:
        return When()
    if text.endswith(f"({YEAR_ZERO})"):
        return When(0, 0, 0)
    if words.era_before:
        typed = re.sub(rf"(?i)(?<=\d) ?{re.escape(words.era_before)}(?= |$)", " B.C.", typed)
    if words.era:
        typed = re.sub(rf"(?i)(?<=\d) ?{re.escape(words.era)}(?= |$)", "", typed)
    for slip, spelling in RESPELLINGS.items():
        typed = re.sub(slip, spelling, typed.upper())
    try:
        value = DateValue.parse(typed)
        days = [day for name in ("date", "date1", "date2") if (day := getattr(value, name, None))]
        first, last = min(map(_year, days)), max(map(_year, days))
    except (ValueError, OverflowError):
        return When(doubt=f"“{text}” cannot be read as a date, so the year is left unknown")
    stated, first, last = first, counted(words, first), counted(words, last)
    vague = f"“{text}” names no one year, so the year is left unknown"
    match value.kind.name:
        case "BEFORE" | "TO":
            return When(latest=last, doubt=vague)
        case "AFTER" | "FROM":
            return When(earliest=first, doubt=vague)
    if first != last:
        return When(None, first, last, vague)
    may_be_a_day = days[0].month and not days[0].day and 0 < first <= 31
    plain = value.kind.name == "SIMPLE" and abs(stated) == days[0].year and not may_be_a_day
    return When(first, first, last, "" if plain else f"“{text}” is taken as {stated}")
