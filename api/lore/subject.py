"""What the subject `lore` adds to the site."""

from api.lore import book, profiles, routes
from api.web.subjects import Panel, Subject

SUBJECT = Subject(
    title="Stories and pictures",
    routers=(book.router, profiles.router, routes.router),
    panels=(Panel("house_story", "lore/house.html", profiles.story_of_house),),
)
