"""What the subject `war` adds to the site."""

from api.war import atlas, forms, routes, wars
from api.web.subjects import MenuItem, Panel, Subject
from domain.war.armies import Army
from domain.war.battles import Battle
from domain.war.wars import War

SUBJECT = Subject(
    title="War",
    group="fighting",
    routers=(wars.router, routes.router),
    menu=(MenuItem("fighting", "Wars and armies", "/wars"),),
    panels=(
        Panel("territory", "war/levy.html", wars.levy_of_territory),
        Panel("form", "war/on_form.html", forms.before_raising_warriors),
        Panel("character", "war/of_character.html", wars.armies_of),
        Panel("my_house", "war/of_character.html", wars.own_armies),
        Panel("atlas", "war/on_atlas.html", atlas.in_the_field),
        Panel("atlas_map", "war/on_map.html", atlas.on_the_map),
        Panel("advance", "war/on_advance.html"),
    ),
    links={War.KIND: "/wars/{id}", Army.KIND: "/armies/{id}", Battle.KIND: "/battles/{id}"},
    next_steps={"declare_war": War.KIND, "raise_army": Army.KIND, "split_army": Army.KIND},
    atlas_notes=(atlas.under_siege,),
    supersedes=("muster", "march"),
    game_parts={"war_tables": ("War", "Levies, marches, battles and sieges.")},
    help="land-and-war#go-to-war",
    exact_help={
        "land-and-war#raise-an-army": (
            "army.html",
            "gone.html",
            "raise_army",
            "amend_army",
            "dismiss_army",
            "give_command",
            "join_armies",
            "ride_with",
            "set_levy",
            "split_army",
        ),
        "land-and-war#march": ("march_army",),
        "land-and-war#fight-a-battle": ("battle.html", "fight_battle", "hold_battle", "set_battle_terms"),
        "land-and-war#make-peace": ("make_peace", "end_war"),
    },
)
