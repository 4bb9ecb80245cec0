"""What the subject `economy` adds to the site."""

from api.economy import editing, pages
from api.web.subjects import MenuItem, Panel, Subject

SUBJECT = Subject(
    title="Goods and assets",
    group="land",
    routers=(pages.router, editing.router),
    menu=(MenuItem("land", "Economy", "/economy"),),
    panels=(
        Panel("territory", "economy/of_territory.html", pages.of_territory),
        Panel("house_summary", "economy/of_house.html", pages.of_house),
        Panel("my_house", "economy/of_house.html", pages.of_my_houses),
        Panel("game", "economy/in_game.html", editing.economy_in_game),
    ),
    labels={
        "unpaid": "If its upkeep is not paid",
        "per_month": "Orders in a month",
        "yields_there": "Yields at the other end",
        "players_build": "Players may build it",
        "players_choose": "Players may choose",
        "carries_on": "Carries on",
        **{f"{part}[]": "Amount" for part in ("cost", "yields", "yields_there", "upkeep", "penalty", "brings")},
        "needs[]": "Condition",
        "adds[]": "Addition",
    },
    help="land-and-war#build-and-trade",
    exact_help={"own-game#standing-choices": ("set_choice",)},
)
