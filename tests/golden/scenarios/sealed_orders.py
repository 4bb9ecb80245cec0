"""Orders that are sealed, changed, withdrawn, repeated and opened, then a correction and a reversed month."""

from domain.core.years import month_of
from tests.support.game import Game
from tests.support.sealed_war import ANN, BO, CY, EAST, EDDA, FAR, FINN, MIDDLE, WEST, WHY, WULF, lay_out


def play():
    game = Game(game="crowns", sealed_orders=True, only_sealed=["raise_army", "march_army"])

    def seal(by, action, repeat=False, **input):
        game.act("seal_order", by, action=action, input=input, repeat=repeat)

    def next_month():
        return game.act("next_month", from_year=1200, from_month=month_of(game.state))

    lay_out(game.act)
    grant = game.act("grant_money", character=WULF, amount=5_000, **WHY)
    seal(ANN, "raise_army", territory=WEST)
    seal(ANN, "transfer", payer=WULF, payee=FINN, amount=12_000)
    seal(BO, "transfer", payer=EDDA, payee=FINN, amount=10, repeat=True)
    seal(CY, "roll", expression="d20")
    game.act("mark_ready", ANN)
    next_month()
    seal(ANN, "march_army", army=1, to=MIDDLE)
    seal(ANN, "march_army", army=1, to=FAR)
    seal(BO, "raise_army", territory=EAST)
    game.act("withdraw_order", BO, order=7)
    game.act("reverse_action", action=next_month()[0].action, **WHY)
    next_month()
    game.act("reverse_action", action=grant[0].action, **WHY)
    game.act("withdraw_order", BO, order=3)
    seal(CY, "raise_army", territory=FAR)
    game.act("hand_over_house", dynasty=3, player=4, **WHY)
    game.advance()
    assert game.state.tables["army"][1].place == FAR
    return game
