"""What the subject `requests` adds to the rules."""

from domain.core.opened import Opening
from domain.core.parts import Subject
from domain.requests import asking, publishing, records
from domain.requests.module import REQUESTS

_WRITTEN_BY = (records.RequestSent, records.RequestAnswered, records.RequestWithdrawn, records.PublicationAsked)

SUBJECT = Subject(
    module=REQUESTS,
    files=(asking, publishing, records),
    openings={records.PrivateRequest.KIND: Opening(_WRITTEN_BY, publishing.agrees_with_its_orders)},
)
