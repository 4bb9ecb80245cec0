"""What the subject `tables` adds to the site."""

from api.tables import tables
from api.web.subjects import MenuItem, Panel, Subject

SUBJECT = Subject(
    routers=(tables.router,),
    menu=(MenuItem("more", "Named tables", "/tables", lambda context: bool(context.reader.rules.named_tables)),),
    panels=(
        Panel("character", "tables/named_tables_panel.html", tables.for_a_character),
        Panel("dynasty", "tables/named_tables_panel.html", tables.for_a_house),
    ),
)
