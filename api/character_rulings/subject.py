"""What the subject `character_rulings` adds to the site."""

from api.web.subjects import Subject

SUBJECT = Subject(
    title="Rulings on a character",
    help="moderating#mistakes-in-earlier-years",
)
