"""Several rolls in one text, a house's field as a modifier, a row that cannot take effect, and a loss that is owed."""

from tests.support.game import Game, player


def table(name, row, **keys):
    return {"name": name, "dice": "d2", "rows": [{"low": 1, "high": 2, "outcome": "Improves", **row}], **keys}


def play():
    game = Game()
    lord = game.person("Lord", dynasty="Kiyat", player=1, role="auxiliary")
    for typed in ("1d20+3 Alys\n1d20+1 Bran 1d20 Cregan", "10d1 – 2"):
        game.act("roll", player(1), expression=typed)
    game.act("roll_blind", player(1), expression="d6 Alys d6 Bran", purpose="Who is first")
    game.act("unseal_roll", blind_roll=game.state.history[-1].id, reason="It is over")
    feast = table("Feast", {"field": "Prestige", "add": 3}, rolls_for="house")
    drill = table("Drill", {"skill": "Melee", "levels": 1}, modifiers=[{"field": "Prestige"}], players=1)
    game.act("change_game", parts={"named_tables": [drill, feast]})
    game.act("roll_named_table", table="Feast", dynasty=1)
    (roll,) = game.rolls(game.act("roll_named_table", player(1), table="Drill", character=lord))
    assert roll.total == roll.dice[0].value + 3
    game.act("change_game", parts={"named_tables": [table("Blight", {"pay": -50}, rolls_for="house", when="yearly")]})
    game.advance()
    game.advance()
    return game
