"""What the subject `tables` adds to the site."""

from api.tables import editing, tables
from api.web.subjects import MenuItem, Panel, Subject

SUBJECT = Subject(
    title="Named tables",
    group="dice",
    routers=(tables.router, editing.router),
    menu=(
        MenuItem("dice", "Named tables", "/tables", lambda context: bool(context.reader.rules.named_tables)),
        MenuItem("moderate", "Roll a table for a group", "/try/roll_for_group", lambda c: c.may("roll_for_group")),
    ),
    panels=(
        Panel("character", "tables/named_tables_panel.html", tables.for_a_character),
        Panel("dynasty", "tables/named_tables_panel.html", tables.for_a_house),
        Panel("territory", "tables/named_tables_panel.html", tables.for_a_territory),
        Panel("game_effect", "tables/effect.html", lambda context, rules: rules),
        Panel("game", "tables/in_game.html", editing.tables_in_game),
    ),
    labels={
        "named_table": "A named table",
        "set_to": "Set it to",
        "table_amounts": "The amounts of a table's row",
        "up_to": "Amount up to",
    },
    help="own-game#tables",
    exact_help={"own-game#secret-tables": ("pay_for_secret_table", "roll_secret_table")},
)
