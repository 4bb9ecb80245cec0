"""What the subject `titles` adds to the site."""

from api.titles import titles
from api.web.subjects import MenuItem, Panel, Subject
from domain.titles.titles import Title

SUBJECT = Subject(
    title="Titles and fealty",
    group="family",
    routers=(titles.router,),
    menu=(MenuItem("family", "The realm", "/realm"), MenuItem("family", "Titles", "/titles")),
    panels=(
        Panel("character_summary", "titles/of_character.html", titles.titles_of_character),
        Panel("character", "titles/claims.html", titles.claims_of_character),
        Panel("dynasty", "titles/of_house.html", titles.titles_of_house),
    ),
    links={Title.KIND: "/titles/{id}"},
    game_parts={"ranks": ("Ranks of titles", "From the highest down.")},
    help="families#hold-a-title",
    exact_help={
        "moderating#giving-out-land-money-and-titles": ("create_title",),
        "families#swear-fealty": ("realm.html", "swear_fealty", "renounce_fealty", "release_from_fealty"),
        "families#choose-an-heir": ("abdicate", "disinherit", "reinstate", "take_vow", "release_from_vow"),
    },
)
