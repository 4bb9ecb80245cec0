"""What the subject `rolls` adds to the site."""

from api.rolls import blind_rolls, rolls
from api.web.subjects import MenuItem, Panel, Subject

SUBJECT = Subject(
    title="Dice",
    routers=(rolls.router,),
    menu=(MenuItem("more", "Rolls", "/rolls"), MenuItem("more", "Fairness", "/fairness")),
    panels=(Panel("roll", "rolls/blind_rolls_panel.html", blind_rolls.other_blind_rolls),),
    labels={"expression": "Dice"},
)
