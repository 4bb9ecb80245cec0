"""Actions that are disputed, amended and reversed, and a month and a year that are taken back during a war."""

from tests.support.battlefield import ANN, BO, CY, EAST, MIDDLE, WEST, Marches
from tests.support.disputes import WHY, amend, id_of, reverse

OMENS = {"name": "Omens", "dice": "d6", "players": 1, "rows": [{"low": 1, "high": 6, "outcome": "A find", "pay": 7}]}


def play():
    game = Marches()
    game.act("change_game", parts={"months": ["Thaw", "Grass", "Harvest", "Frost"], "named_tables": [OMENS]})

    def month(number):
        return id_of(game.act("next_month", from_year=1200, from_month=number - 1))

    grant = id_of(game.act("grant_money", character=game.finn, amount=19_000, **WHY))
    game.act("transfer", CY, payer=game.finn, payee=game.edda, amount=5_000)
    game.act("dispute_action", BO, action=grant, reason="One zero too many")
    amend(game, grant, amount=1_900)
    game.act("declare_state", name="The Marches")
    offer = id_of(game.act("grant_land", ANN, territory=WEST, vassal=game.finn, share=10))
    game.act("accept_offer", CY, offer=1)
    amend(game, offer, share=90)
    reverse(game, id_of(game.act("announce", text="Orders close on Monday.")))
    reverse(game, id_of(game.act("roll", ANN, expression="d20")))
    plot = game.act("file_plot", ANN, assassin=game.wulf, target=game.edda, location="outdoors", reason="A feud")
    reverse(game, id_of(plot))

    game.at_war().act("raise_army", ANN, territory=MIDDLE, size=500)
    game.act("raise_army", BO, territory=EAST, size=500)
    game.act("march_army", ANN, army=1, to=EAST)
    arrival = month(2)
    game.act("fight_battle", battle=1)
    reverse(game, arrival)
    month(2)
    reverse(game, month(3))

    for _ in range(2):
        game.advance()
        game.act("roll_named_table", CY, table="Omens", character=game.finn)
        game.act("take_back_year", year=1201, undo_later_actions=True, **WHY)
    return game
