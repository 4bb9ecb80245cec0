"""Goods, assets, choices and trades: built, paid for, left unpaid, and passed on with land and through death."""

from domain.economy.trades import Trade
from tests.support.economy import CROWNLAND, ECONOMY, FEN, HOLTWOOD, WHY, Economy
from tests.support.kingdom import ANN, BO, CY


def play():
    game = Economy(ECONOMY)
    for house in (game.vane, game.holt, game.marsh):
        game.fund(house, 200, Timber=6, Grain=4)
    game.act("build", ANN, asset="Market", territory=CROWNLAND)
    game.act("build", ANN, asset="Granary", territory=HOLTWOOD)
    game.accept(BO)
    game.act("build", BO, asset="Tower", territory=HOLTWOOD, number=2)
    game.act("build", CY, asset="Galley", number=9)
    game.act("build", CY, asset="Ferry", territory=FEN, to=CROWNLAND)
    game.accept(ANN)
    game.act("give_goods", BO, good="Timber", amount=1, to=game.vane)
    game.act("offer_trade", ANN, to=game.holt, gives={"money": 10}, takes={"Timber": 1})
    game.accept(BO)
    game.act("offer_trade", ANN, to=game.holt, gives={"money": 5}, takes={"Timber": 4}, monthly=True)
    game.accept(BO)
    game.act("set_choice", ANN, choice="Tolls", option="High", territory=CROWNLAND)
    game.act("set_choice", BO, choice="Feasting", option="Lavish")
    game.months_pass(4)
    assert game.state[Trade][1].missed or game.has(game.holt, "Unrest")
    game.act("end_trade", BO, trade=1)
    game.act("give_up_asset", BO, asset="Tower", territory=HOLTWOOD, number=1)
    game.put("Galley", dynasty=game.marsh, level=2)
    game.act("conquer", territory=CROWNLAND, conqueror=game.duke, **WHY)
    assert game.asset("Market", game.holt, CROWNLAND)
    game.act("grant_land", territory=CROWNLAND, vassal=game.king)
    game.act("renounce_grant", ANN, territory=CROWNLAND, vassal=game.king)
    game.act("take_on_asset", BO, asset="Market", territory=CROWNLAND)
    game.person("Joan", "F", age=20, father=game.baron, dynasty="Holt")
    game.act("kill_character", character=game.baron, reason="A fever")
    assert game.asset("Galley", game.holt)
    game.act("spare_character", character=game.baron, reason="A mistake")
    assert game.asset("Galley", game.marsh)
    return game
