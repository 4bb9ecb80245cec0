"""What the subject `tourneys` adds to the site."""

from api.tourneys import routes, tourneys
from api.web.subjects import MenuItem, Panel, Subject
from domain.tourneys.tourneys import Tourney

SUBJECT = Subject(
    title="Tourneys",
    group="fighting",
    routers=(routes.router, tourneys.router),
    menu=(MenuItem("fighting", "Tourneys", "/tourneys"),),
    panels=(Panel("character", "tourneys/of_character.html", tourneys.victories),),
    links={Tourney.KIND: "/tourneys/{id}"},
    next_steps={"announce_tourney": Tourney.KIND},
    game_parts={"tourney_tables": ("Tourneys", "The kinds of contest.")},
    help="land-and-war#hold-a-tourney",
)
