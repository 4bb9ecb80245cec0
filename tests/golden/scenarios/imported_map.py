"""A map is imported over territories that are already here, and a table of routes after it."""

from domain.geography.routes import Route
from tests.support.battlefield import Marches


def play():
    game = Marches()
    places = [{"name": "west", "x": 100, "y": 500}, {"name": "Isle", "x": 900, "y": 200, "ground": "hills", "walls": 2}]
    game.act("import_map", places=places, routes=[{"territory": "West", "to": "Isle"}], shapes="5" * 64)
    game.act("import_map", routes=[{"territory": "Middle", "to": "West", "days": 12}])
    game.act("lay_out_map", afresh=True)
    assert [route.days for route in game.state[Route]] == [12, 60, 100, 30]
    return game
