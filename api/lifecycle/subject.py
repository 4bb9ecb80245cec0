"""What the subject `lifecycle` adds to the site."""

from api.lifecycle import families, odds
from api.web.subjects import MenuItem, Panel, Subject

SUBJECT = Subject(
    menu=(
        MenuItem("moderate", "Make up houses", "/do/generate_houses", lambda context: context.may("generate_houses")),
    ),
    panels=(
        Panel("moderate", "lifecycle/empty_world_panel.html", families.empty_world),
        Panel("character", "lifecycle/births_panel.html", families.births),
        Panel("rules", "lifecycle/matchmaker_panel.html", families.matchmaker),
        Panel("odds", "lifecycle/odds.html", odds.odds_of_life),
    ),
)
