"""What the subject `tables` adds to the site."""

from api.tables import editing, tables
from api.web.subjects import MenuItem, Panel, Subject

SUBJECT = Subject(
    title="Named tables",
    routers=(tables.router, editing.router),
    menu=(MenuItem("more", "Named tables", "/tables", lambda context: bool(context.reader.rules.named_tables)),),
    panels=(
        Panel("character", "tables/named_tables_panel.html", tables.for_a_character),
        Panel("dynasty", "tables/named_tables_panel.html", tables.for_a_house),
        Panel("game", "tables/in_game.html", editing.tables_in_game),
    ),
    labels={"named_table": "A named table", "set_to": "Set it to"},
)
