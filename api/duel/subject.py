"""What the subject `duel` adds to the site."""

from api.duel import duels
from api.web.subjects import MenuItem, Panel, Subject
from domain.duel.duels import Duel

SUBJECT = Subject(
    title="Duels",
    group="fighting",
    routers=(duels.router,),
    menu=(MenuItem("fighting", "Duels", "/duels"),),
    panels=(Panel("character", "duel/duels_panel.html", duels.duels_of),),
    links={Duel.KIND: "/duels/{id}"},
    next_steps={"challenge": Duel.KIND},
    labels={"duel_at_zero": "At no health in a duel"},
    help="secrets#fight-a-duel",
)
