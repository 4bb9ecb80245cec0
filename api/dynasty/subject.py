"""What the subject `dynasty` adds to the site."""

from api.dynasty import almanac, characters, dynasties, houses, joining, my_house
from api.web.subjects import MenuItem, Subject
from domain.dynasty.people import Character, Dynasty

SUBJECT = Subject(
    routers=(almanac.router, characters.router, dynasties.router, houses.router, joining.router, my_house.router),
    menu=(
        MenuItem("main", "Almanac", "/almanac"),
        MenuItem("main", "My house", "/my-house", lambda context: context.plays and context.viewer.member),
        MenuItem("more", "Houses", "/dynasties"),
        MenuItem("more", "Open houses", "/join"),
    ),
    links={Character.KIND: "/characters/{id}", Dynasty.KIND: "/dynasties/{id}"},
)
