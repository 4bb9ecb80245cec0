"""What can refuse any action of any campaign."""

from application.archived import refuse_if_archived
from application.members.allowances import require_room
from application.subjects import Subject

SUBJECT = Subject(guards=(refuse_if_archived, require_room))
