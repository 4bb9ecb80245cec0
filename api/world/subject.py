"""What the subject `world` adds to the site."""

from api.web.subjects import MenuItem, Panel, Subject
from api.world import tribes, world
from domain.world.peoples import People
from domain.world.regions import Region
from domain.world.tribes import Tribe

SUBJECT = Subject(
    title="Regions and tribes",
    group="land",
    routers=(tribes.router, world.router),
    menu=(MenuItem("land", "Map", "/map"), MenuItem("land", "Tribes", "/tribes")),
    panels=(
        Panel("dynasty", "world/tribes_panel.html", tribes.tribes_of),
        Panel("territory", "world/of_territory.html", world.regions_of_territory),
    ),
    links={Tribe.KIND: "/tribes/{id}", Region.KIND: "/regions/{id}", People.KIND: "/peoples/{id}"},
    game_parts={
        "world_tables": ("Regions and peoples", "Each result, with the highest total of a d100 that gives it.")
    },
    labels={"overrides": "Set by hand"},
    help="moderating#a-world-that-lives-by-itself",
    exact_help={"actions": ("found_tribe", "describe_tribe", "define_word")},
)
