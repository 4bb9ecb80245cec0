"""What the subject “moderation” adds to lists, notices and reports."""

from projections.moderation import notices
from projections.reading.subjects import Subject

SUBJECT = Subject(
    news=(notices.announcements,),
    headlines={"announced": 50},
)
