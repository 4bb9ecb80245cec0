"""What the chronicle now says of some actions, for comparing with what a ruling would have it say."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from domain.core.facts import FACTS, Telling
from projections import tables
from projections.places import place_in
from projections.reading.reader import Reader
from projections.tellings import read_telling


class Told(NamedTuple):
    # The earlier action that the line belongs to. A ruling's own lines have None.
    action: int | None
    type: str
    telling: Telling


def told_of(reader: Reader, actions: Collection[int]) -> Counter[Told]:
    if not actions:
        return Counter()
    c, wanted = tables.chronicle.c, set(actions) - reader.struck(actions).keys()
    standing = reader.select(tables.chronicle).where(c.place >= place_in(min(actions)), c.struck.is_(None))
    rows = (row for row in reader.rows(standing.order_by(c.place, c.part)) if not FACTS[row.type].LASTING)
    return Counter(
        Told(id, row.type, read_telling(row.telling)) for row in rows if (id := row.origin or row.action) in wanted
    )
