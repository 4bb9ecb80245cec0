"""What the subject `own_rules` adds to the site."""

from api.own_rules import life, own_rules, routes
from api.web.subjects import Panel, Subject

SUBJECT = Subject(
    routers=(own_rules.router, routes.router, life.router),
    panels=(
        Panel("rules", "own_rules/own_tables_panel.html", life.own_tables),
        Panel("game", "own_rules/in_game.html", life.own_tables),
    ),
    help="own-game#modules-and-house-rules",
)
