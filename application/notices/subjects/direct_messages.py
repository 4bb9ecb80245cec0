"""Direct messages that a restore has paused."""

from collections.abc import Iterator

from court.court import Court
from court.direct_messages import MESSAGES_PAUSED, RESTORED
from court.notices.notice import INBOX, Notice, see
from projections.reader import Reader


@INBOX.at(615)
def paused_direct_messages(court: Court, reader: Reader) -> Iterator[Notice]:
    if MESSAGES_PAUSED.get(court, reader.campaign):
        yield Notice(RESTORED, (see("See the Discord app", "/discord"),))
