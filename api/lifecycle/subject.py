"""What the subject `lifecycle` adds to the site."""

from api.lifecycle import families, odds
from api.web.subjects import MenuItem, Panel, Subject

SUBJECT = Subject(
    title="Births and old age",
    group="family",
    menu=(
        MenuItem("setting_up", "Make up houses", "/do/generate_houses", lambda context: context.may("generate_houses")),
    ),
    panels=(
        Panel("moderate", "lifecycle/empty_world_panel.html", families.empty_world),
        Panel("character", "lifecycle/births_panel.html", families.births),
        Panel("rules", "lifecycle/matchmaker_panel.html", families.matchmaker),
        Panel("odds", "lifecycle/odds.html", odds.odds_of_life),
    ),
    game_parts={"names": ("Name lists", "For children, newcomers and made-up families.")},
    labels={
        "spacing": "Years apart",
        "crowding": "How full the world is",
        "crowding[]": "Row",
        "birth": "Birth tables",
        "birth_survival": "Skill in childbirth",
        "old_age_from": "Old age begins at",
        "old_age_every": "Old age is rolled every",
        "old_age_floor": "Least chance of dying of age",
        "old_age_for": "Who grows old",
    },
    help="families#have-children",
    exact_help={
        "families#the-matchmaker": ("leave_to_matchmaker",),
        "families#what-happens-in-a-turn": ("exempt",),
        "moderating#a-world-that-lives-by-itself": ("generate_houses",),
    },
)
