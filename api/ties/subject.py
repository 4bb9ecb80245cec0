"""What the subject `ties` adds to the site."""

from api.ties import ties
from api.web.subjects import MenuItem, Panel, Subject

SUBJECT = Subject(
    title="Betrothals and wards",
    group="family",
    routers=(ties.router,),
    menu=(MenuItem("family", "Betrothals and wards", "/ties"),),
    panels=(
        Panel("character", "ties/ties_panel.html", ties.ties_of_character),
        Panel("dynasty", "ties/ties_panel.html", ties.ties_of_house),
    ),
    help="families#betroth-a-child",
    exact_help={
        "families#send-a-ward-or-a-hostage": ("offer_wardship", "accept_wardship", "decline_wardship", "send_home")
    },
)
