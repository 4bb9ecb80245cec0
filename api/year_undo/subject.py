"""What the subject `year_undo` adds to the site."""

from api.web.subjects import Subject

SUBJECT = Subject(
    title="Taking back an action or a year",
    help="moderating#taking-back-a-year",
    exact_help={"moderating#reversing-or-amending-an-action": ("reverse_action",)},
)
