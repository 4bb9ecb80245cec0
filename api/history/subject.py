"""What the subject `history` adds to the site."""

from api.history import accessions, houses
from api.web.subjects import Panel, Subject

SUBJECT = Subject(
    routers=(accessions.router, houses.router),
    panels=(
        Panel("house_history", "history/of_house.html", houses.charts_of_house),
        Panel("my_house", "history/of_my_house.html", houses.own_houses),
    ),
    help="playing#ask-about-the-past",
)
