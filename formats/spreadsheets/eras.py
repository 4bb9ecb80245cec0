"""Whether the years of one file are all counted from the same point."""

import re
from collections import Counter

from domain.core.words import Words
from formats.reports import ImportReport, Place

MAX_LISTED = 10


def _abbreviation(era: str) -> str:
    words = era.split()
    return "".join(word[0] for word in words if word[0].isupper()) if len(words) > 1 else era.replace(".", "").upper()


def _calendars(eras: list[str]) -> int:
    """How many there are among these. Before the Doom, After the Doom and AD can all be one."""
    forward = {re.sub(r"^Before ", "After ", era) for era in eras}
    names = {era.casefold(): _abbreviation(era) for era in forward if " " in era}
    return len(names) + len({_abbreviation(era) for era in forward} - set(names.values()))


class Eras:
    """Regnal cannot convert between eras. One that the campaign does not name will do only if the file has no other."""

    def __init__(self, words: Words) -> None:
        self._words = words
        self._others: Counter[str] = Counter()
        self._first: dict[str, Place] = {}
        self._has_own = self._has_before = False

    def own(self, named: bool, backward: bool = False) -> None:
        """A bare number is in the campaign's era, if it has one."""
        if backward and not self._words.era:
            self._has_before = True
        elif named or self._words.era:
            self._has_own = True

    def other(self, era: str, place: Place) -> None:
        self._others[era] += 1
        self._first.setdefault(era, place)

    def note(self, report: ImportReport) -> None:
        if not self._others:
            return
        eras, own = list(self._others), self._words.era or "AD"
        listed = ", ".join(f"{era} ({count:,})" for era, count in self._others.most_common(MAX_LISTED))
        # BC goes with AC as well as with AD.
        with_own = self._has_own or (self._has_before and _calendars([*eras, "AC"]) > 1)
        if backward := [era for era in eras if " " not in era and era[0] in "Bb"]:
            message = (
                f"Years in {backward[0]} may count backwards. Name that era on the game's Words page, as the one "
                "before the era or as the era itself, or type these years with a minus."
            )
            report.note(self._first[backward[0]], message)
        elif _calendars(eras + ([own] if with_own else [])) > 1:
            message = (
                f"The file counts years in more than one era: {listed}{f' and {own}' if with_own else ''}. "
                "Regnal cannot "
                "convert between eras, so type every year in the one that the campaign uses."
            )
            report.note(self._first[eras[-1]], message)
        else:
            message = f"Years in the file's one era are taken as the campaign's own years: {listed}."
            report.note(self._first[eras[0]], message, fatal=False)
