"""Rolling a table over some people, by the two actions that a moderator takes for it."""

from domain.game_file.reading import parts_of

DEADLY = [{"low": 1, "high": 1, "outcome": "Dies", "effect": "dies"}, {"low": 2, "high": 2, "outcome": "Lives"}]
FATAL = [{"low": 1, "high": 2, "outcome": "Dies", "effect": "dies"}]


def fever(rows=FATAL, name="a fever", **more):
    return {"name": name, "dice": f"d{max(row['high'] for row in rows)}", "dies_of": name, "rows": rows, **more}


def add_table(game, table):
    """Unless the game has one of that name."""
    if not game.state.rules.table_named(table["name"]):
        game.act("change_game", parts={"named_tables": [*parts_of(game.state.rules)["named_tables"], table]})


def roll_over(game, table, dice=(), **group):
    add_table(game, table)
    return game.act("roll_for_group", dice=dice, table=table["name"], **group)
