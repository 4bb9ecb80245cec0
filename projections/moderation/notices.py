"""An announcement is news to every member."""

from collections.abc import Iterator

from domain.moderation.announcements import Announced, Announcement
from projections import tables
from projections.reading import lookups
from projections.reading.chronicle import written
from projections.reading.notice import Notice
from projections.reading.reader import Reader

MAX_TOLD = 10


def announcements(reader: Reader, after: int) -> Iterator[Notice]:
    if not (latest := lookups.newest(reader, Announcement, MAX_TOLD)):
        return
    c = tables.chronicle.c
    recent = (c.year.in_({made.year for made in latest}), c.position > after, c.type == Announced.TYPE)
    rows = reader.rows(reader.select(tables.chronicle).where(*recent).order_by(c.position.desc()).limit(MAX_TOLD))
    for line in written(reader, rows):
        if line.words[0].id != reader.viewer.person:
            yield Notice(line.text, event=line.event, year=line.year, line=line)
