"""Direct messages that a restore has paused."""

from collections.abc import Iterator

from application.application import Application
from application.direct_messages import MESSAGES_PAUSED, RESTORED
from application.notices.notice import INBOX, Notice, see
from projections.reading.reader import Reader


@INBOX.at(615)
def paused_direct_messages(application: Application, reader: Reader) -> Iterator[Notice]:
    if MESSAGES_PAUSED.get(application, reader.campaign):
        yield Notice(RESTORED, (see("See the Discord app", "/discord"),))
