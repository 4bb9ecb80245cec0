"""What the subject `own_rules` adds to the site."""

from api.own_rules import own_rules, routes
from api.web.subjects import MenuItem, Panel, Subject

SUBJECT = Subject(
    title="Our own tables",
    routers=(own_rules.router, routes.router),
    menu=(
        MenuItem("moderate", "Your own tables", "/try/set_tables", lambda context: context.may("set_tables")),
        MenuItem("moderate", "Roll a table over many", "/try/roll_table", lambda context: context.may("roll_table")),
    ),
    panels=(Panel("rules", "own_rules/own_tables_panel.html", own_rules.own_tables),),
)
