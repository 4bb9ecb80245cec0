"""What the subject `geography` adds to the site."""

from api.geography import atlas, drawing, routes
from api.web.subjects import MenuItem, Panel, Subject

SUBJECT = Subject(
    title="The atlas",
    group="land",
    routers=(atlas.router, drawing.router, routes.router),
    menu=(
        MenuItem("land", "Atlas", "/atlas"),
        MenuItem("setting_up", "Draw the atlas", "/atlas/drawing", lambda context: context.may("place_territory")),
    ),
    panels=(
        Panel("territory", "geography/roads.html", atlas.roads),
        Panel("report", "geography/of_year.html", atlas.map_of_the_year),
        Panel("imported", "geography/imported.html", atlas.added_to_the_map),
    ),
    game_parts={"map_tables": ("The atlas", "Journeys, and what each kind of ground is worth.")},
    help="playing#read-the-map",
    exact_help={
        "moving-in#drawing-a-map": ("drawing.html", "close_route", "lay_out_map", "place_territory", "set_route"),
        "moving-in#importing-a-map": ("import_map", "set_map_picture"),
    },
)
