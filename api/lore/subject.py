"""What the subject `lore` adds to the site."""

from api.lore import book, profiles, routes
from api.web.subjects import Subject

SUBJECT = Subject(
    routers=(book.router, profiles.router, routes.router),
)
