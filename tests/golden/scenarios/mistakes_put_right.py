"""Actions that are disputed, amended and reversed, and a month and a year that are taken back during a war."""

from tests.support.battlefield import MARTIAL
from tests.support.disputes import WHY, id_of
from tests.support.fair_game import ACTORS, FairGame

JUDGE, ANN, BO = ACTORS[0], ACTORS[2], ACTORS[3]
# The sons of the first two houses, who are too young to die of old age.
ELDER, YOUNGER = 3, 8
ROW = {"low": 1, "high": 6, "outcome": "A find", "pay": 7}
OMENS = {"name": "Omens", "dice": "d6", "players": 1, "rows": [ROW]}


def play():
    game = FairGame(0, **MARTIAL)
    game.settle_the_steppe()
    game.act("change_game", parts={"months": ["Thaw", "Grass", "Harvest", "Frost"], "named_tables": [OMENS]})

    def reverse(events):
        game.act("reverse_action", JUDGE, action=id_of(events), **WHY)

    grant = id_of(game.act("grant_money", JUDGE, character=ELDER, amount=19_000, **WHY))
    game.act("transfer", ANN, payer=ELDER, payee=YOUNGER, amount=5_000)
    game.act("dispute_action", BO, action=grant, reason="One zero too many")
    game.act("amend_action", JUDGE, action=grant, changes={"amount": 1_900}, **WHY)
    offer = id_of(game.act("grant_land", ANN, territory=1, vassal=YOUNGER, share=10))
    game.act("accept_offer", BO, offer=1)
    game.act("amend_action", JUDGE, action=offer, changes={"share": 90}, **WHY)
    reverse(game.act("announce", JUDGE, text="Orders close on Monday."))
    reverse(game.act("roll", ANN, expression="d20"))
    reverse(game.act("file_plot", ANN, assassin=ELDER, target=YOUNGER, location="outdoors", reason="A feud"))

    for army, (lord, name) in enumerate(((ELDER, "West"), (YOUNGER, "East")), 1):
        game.act("create_territory", name=name, holder=lord, yearly_yield=2_000)
        game.act("grant_money", character=lord, amount=5_000, **WHY)
        game.act("raise_army", territory=4 + army, size=500)
    game.act("set_route", territory=5, to=6, days=30)
    game.act("declare_war", ANN, character=ELDER, on=YOUNGER)
    game.act("march_army", ANN, army=1, to=6)
    month = game.act("next_month", from_year=1200, from_month=1)
    game.act("fight_battle", battle=1)
    game.act("next_month", from_year=1200, from_month=2)
    reverse(month)
    game.act("next_month", from_year=1200, from_month=1)
    reverse(game.act("next_month", from_year=1200, from_month=2))

    for _ in range(2):
        game.advance()
        game.act("roll_named_table", table="Omens", character=13)
        game.act("take_back_year", JUDGE, year=1201, undo_later_actions=True, **WHY)
    return game
