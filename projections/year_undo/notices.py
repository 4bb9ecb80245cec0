"""News that time was taken back."""

from collections.abc import Iterator

from domain.core.orders import RulingMade
from domain.year_undo.reversing import MonthTakenBack
from domain.year_undo.taking_back import YearTakenBack
from projections.reading.chronicle import ChronicleQuery, chronicle
from projections.reading.notice import Notice
from projections.reading.reader import Reader


def time_taken_back(reader: Reader, after: int) -> Iterator[Notice]:
    """Every member is told, although the line names nobody."""
    for kind in (YearTakenBack, MonthTakenBack):
        for line in chronicle(reader, ChronicleQuery(type=kind.TYPE, descending=True)):
            ruling = reader.get(RulingMade, line.action) if line.action > after else None
            if ruling and ruling.moderator != reader.viewer.person:
                first_sentence = line.text.rpartition(". ")[0]
                yield Notice(f"{first_sentence}: “{ruling.reason}”", event=line.event, year=line.year)
