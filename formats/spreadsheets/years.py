"""Years as people write them, read by the campaign's own calendar."""

import re
import unicodedata

from domain.core.rules import Rules
from domain.core.words import Words
from formats.reports import ImportReport, Place
from formats.spreadsheets import cells
from formats.spreadsheets.days import NTH, WHERE, Days, month_names
from formats.spreadsheets.eras import Eras

MAX_EXAMPLES = 3
_MONTH = month_names(())
_SEASON = r"(?:(?:early|mid|late)[ -]?)?(?:spring|summer|autumn|fall|winter)|early|mid|late"
_PART_OF_A_YEAR = rf"{NTH} (?:day|month|moon)|(?:day|month|moon) \d\d?[ab]?|{_SEASON}|(?:in )?(?:the )?year"
_PREPOSITION = re.compile(r"^(?:in|on|born(?: in| on)?|b\.) ", re.IGNORECASE)
_ROUGHLY = re.compile(
    r"^(?:(?:c|ca|circa|abt|about|around|approx|approximately|est)\b\.?|ca?(?=\d)|~) ?|(?<=.) ?\(?\?\)?$"
)
_COMMON_ERA, _BEFORE_IT = ("ad", "ce"), ("bc", "bce")
# An era that the campaign does not name: an abbreviation, or words with capitals such as Third Age or After the Flood.
_ERA = r"(?:[^\W\d_]\.?){1,4}|[A-Z]\w+(?: (?:of |the )*[A-Z][\w']+){1,3}"
_OTHER_ERA = re.compile(rf"(?P<rest>.*\d),? ?(?P<era>{_ERA})|(?P<first>(?:[A-Z]\.?){{2,4}}) (?P<then>.*\d)")
_NO_ERA = {"s", "y", "yo", "yr", "yrs", "year", "ish", "st", "nd", "rd", "th", "bef", "aft", "to", "or", "on", "k"}


def written(words: Words, year: int | None) -> int | None:
    """The number that goes in a file. The log counts through 0, which some calendars skip."""
    return year if year is None or year > 0 or words.year_zero else year - 1


def counted(words: Words, year: int) -> int:
    return year if year >= 0 or words.year_zero else year + 1


def _either_end(*eras: str) -> re.Pattern[str]:
    """An era's name before or after a date, with or without its points."""
    spellings = (r"\.? ?".join(map(re.escape, re.sub(r"[. ]", "", era.lower()))) for era in eras if era)
    era = rf"(?:{'|'.join(spellings)})\.?"
    return re.compile(rf"^{era} ?(?=[-\d])|(?<![^\W\d]),? ?{era}$", re.IGNORECASE)


def _whole_date(months: str) -> re.Pattern[str]:
    """The year comes first or last, and has too many digits to be a day or a month."""
    year_first = rf"(?P<first>\d{{3,5}})(?P<mark>[-/.])(?:\d\d?|{months})(?P=mark)\d\d?(?:[ t][\d:]+)?"
    year_last = rf"(?:\d\d?[-/. ]+)?(?:\d\d?|{months})[-/., ]+(?P<last>\d{{4,5}})"
    short_year = rf"(?:(?:\d\d?/){{1,2}}|\d\d?[-/.](?:\d\d?|{months})[-/.])(?P<short>\d{{3}})"
    return re.compile(f"{year_first}|{year_last}|{short_year}")


class Years:
    """Reads the years of one file, and keeps count of those that it had to take on trust."""

    def __init__(self, rules: Rules) -> None:
        self._words = words = rules.words
        self._own = _either_end(*([words.era] if words.era else _COMMON_ERA))
        self._before = _either_end(words.era_before, *_BEFORE_IT)
        months = month_names(rules.months)
        month = rf"(?:{NTH} (?:of )?)?(?:{months})(?: {NTH}(?=,? \d))?"
        part = rf"(?:the )?(?:{_PART_OF_A_YEAR}|{month})"
        self._parts = re.compile(rf"^(?:{part},? (?:of |in )?)+|(?:,? \(?{part}\)?)+$", re.IGNORECASE)
        self._date = _whole_date(months)
        self._eras = Eras(words)
        # By a warning's words, the cells that it is about.
        self._doubts: dict[str, list[tuple[str, Place]]] = {}
        # For the month and day of any date that has been read. `Row.dates` has each as it was typed.
        self.days = Days(rules.months)

    def read(self, cell: str, place: Place) -> int:
        if len(cell) < 6 and cell.isascii() and cell.isdigit() and int(cell):
            self._eras.own(named=False)
            return int(cell)
        try:
            year = self._year(unicodedata.normalize("NFKC", cell)[:100], place)
        except ValueError:
            examples = f"{self._words.year(1204)} or 44 {self._words.era_before or 'BC'}"
            raise ValueError(f"{cell} is not a year. Type one such as {examples}, or leave it empty.") from None
        if year == 0 and not self._words.year_zero:
            raise ValueError(f"This campaign has no year 0. {self._words.year(0)} comes before {self._words.year(1)}.")
        return counted(self._words, year)

    def _year(self, cell: str, place: Place) -> int:
        when = WHERE.sub("", told := _PREPOSITION.sub("", cell))
        exact = when[rough.end() :] if (rough := _ROUGHLY.match(when.lower())) else _ROUGHLY.sub("", when)
        typed, other = self._parts.sub("", exact), ""
        # Of two eras such as Conquest and Before Conquest, the longer name is meant.
        date, backward = min(((self._own.sub("", typed), False), (self._before.sub("", typed), True)), key=_length)
        if date == typed and (found := _OTHER_ERA.fullmatch(typed)):
            date, other = found["rest"] or found["then"], found["era"] or found["first"]
            backward = other.startswith("Before ")
        if cells.key(other) in _NO_ERA:
            raise ValueError(cell)
        whole = self._date.fullmatch(date.lower())
        year = int(whole["first"] or whole["last"] or whole["short"]) if whole else cells.whole(date)
        may_be_a_day = date == typed != exact and year <= 31 and re.search(rf"\b(?:{_MONTH})", exact.lower())
        if may_be_a_day or (backward and year < 0):
            raise ValueError(cell)
        if other:
            self._eras.other(other, place)
        else:
            self._eras.own(named=date != typed, backward=backward)
        if exact != when:
            self._doubts.setdefault("Approximate years are taken as exact", []).append((cell, place))
        if when != told:
            self._doubts.setdefault("Places that follow a year are not imported", []).append((cell, place))
        self.days.notice(exact)
        return -year if backward else year

    def note_doubts(self, report: ImportReport) -> None:
        self._eras.note(report)
        for doubt, found in self._doubts.items():
            examples = ", ".join(list(dict.fromkeys(cell for cell, _ in found))[:MAX_EXAMPLES])
            report.note(found[0][1], f"{doubt} ({len(found):,}), such as {examples}.", fatal=False)


def _length(reading: tuple[str, bool]) -> int:
    return len(reading[0])
