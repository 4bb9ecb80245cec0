"""What the subject `scouting` adds to the site."""

from api.scouting import pages
from api.web.subjects import MenuItem, Panel, Subject
from domain.scouting.module import spies_can_be_sent

SUBJECT = Subject(
    title="Scouting",
    group="secrets",
    routers=(pages.router,),
    menu=(MenuItem("secrets", "Scouting", "/scouting", lambda context: spies_can_be_sent(context.reader.rules)),),
    panels=(
        Panel("orders", "scouting/own_panel.html", pages.own_missions),
        Panel("dynasty", "scouting/target_panel.html", pages.on_a_house),
        Panel("army", "scouting/target_panel.html", pages.on_an_army),
    ),
    game_parts={"scouting_table": ("Scouting", "What a spy learns, by the margin of the roll.")},
    labels={"spies_per_month": "Spies for each month", "spies_read": "Secret fields that spies can learn"},
    help="secrets#send-a-spy",
)
