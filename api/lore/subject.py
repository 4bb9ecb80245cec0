"""What the subject `lore` adds to the site."""

from api.lore import book, link_previews, profiles, routes
from api.web.subjects import Panel, Subject
from projections.lore.profiles import arms_of

SUBJECT = Subject(
    title="Stories and pictures",
    group="family",
    routers=(book.router, profiles.router, routes.router),
    panels=(Panel("house_story", "lore/house.html", profiles.story_of_house),),
    link_previews={"characters": link_previews.of_character, "dynasties": link_previews.of_house},
    arms=(arms_of,),
    help="playing#write-your-story",
)
