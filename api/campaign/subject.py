"""What the subject `campaign` adds to the site."""

from api.web.subjects import Subject

SUBJECT = Subject(
    title="Turns and rules",
    game_parts={
        "words": ("Words", "The currency, the era, what a house and its head are called, and the style of emblem."),
        "months": ("Months", "In order. After the last comes the year's turn. With none, a turn is a whole year."),
    },
    labels={"year_zero": "There is a year 0", "currency_one": "Currency, for one", "era_before": "Before the era"},
    help="moderating#moving-time-on",
    exact_help={
        "own-game#modules-and-house-rules": ("set_rules",),
        "moderating#hand-overs": ("release_player",),
        "moderating#the-public-beacon": ("cancel_request",),
    },
)
