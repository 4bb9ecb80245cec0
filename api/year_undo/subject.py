"""What the subject `year_undo` adds to the site."""

from api.web.subjects import Subject

SUBJECT = Subject(
    title="Taking back an action or a year",
)
