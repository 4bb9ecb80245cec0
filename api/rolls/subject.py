"""What the subject `rolls` adds to the site."""

from api.rolls import blind_rolls, link_previews, rolls
from api.web.subjects import MenuItem, Panel, Subject

SUBJECT = Subject(
    title="Dice",
    group="dice",
    routers=(rolls.router,),
    menu=(MenuItem("dice", "Rolls", "/rolls"), MenuItem("dice", "Fairness", "/fairness")),
    panels=(
        Panel("roll", "rolls/blind_rolls_panel.html", blind_rolls.other_blind_rolls),
        Panel("secrets", "rolls/on_secrets.html", blind_rolls.still_sealed),
    ),
    link_previews={"rolls": link_previews.of_roll},
    labels={"expression": "Dice"},
    help="playing#roll-dice",
    exact_help={
        "playing#check-or-dispute-a-roll": ("roll.html", "rolls.html"),
        "fairness#checking-a-roll": ("fairness.html", "audit.html"),
    },
)
