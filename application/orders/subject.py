"""What the subject `orders` adds outside the log."""

from application.orders import notices
from application.subjects import Subject

SUBJECT = Subject(awaiting=(notices.reminders, notices.ways_in))
