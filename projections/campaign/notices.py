"""A request that holds up play."""

from collections.abc import Iterator

from domain.core.draws import Draws
from domain.core.state import ONLY
from projections.reading.notice import Notice, see
from projections.reading.reader import Reader


def stuck_requests(reader: Reader) -> Iterator[Notice]:
    if reader.one(Draws, ONLY).pending:
        text = "A turn or roll is waiting for its dice, and holds up play."
        yield Notice(text, (see("Cancel it", "/do/cancel_request"),))
