"""Land with an upkeep of its own is renounced, waits, and is taken on."""

from tests.support.economy import GARRISONS, HOLTWOOD, Economy
from tests.support.kingdom import ANN, BO


def play():
    game = Economy(GARRISONS)
    game.fund(game.holt, 100)
    game.act("grant_land", territory=HOLTWOOD, vassal=game.king)
    game.act("renounce_grant", ANN, territory=HOLTWOOD, vassal=game.king)
    game.months_pass()
    game.act("take_on_land", BO, territory=HOLTWOOD)
    game.months_pass()
    assert game.has(game.holt, "money") == 93
    return game
