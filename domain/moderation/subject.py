"""What the subject `moderation` adds to the rules."""

from domain.core.parts import Subject
from domain.moderation import announcements, hiding, pictures

SUBJECT = Subject(
    files=(announcements, hiding, pictures), withdrawals={announcements.Announce.NAME: announcements.withdrawal}
)
