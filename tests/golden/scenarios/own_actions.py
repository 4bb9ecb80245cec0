"""Tables that cost, aim, wait and roll for a group, a debt that outlives its debtor, and contests."""

from domain.contests.fighting import Contest
from domain.realm.dues import Due
from tests.support.game import player
from tests.support.own_actions import WHY, Shire, plain, row

ASH, BIRCH = player(1), player(2)
TABLES = (
    plain("Sell", {"gain": {"money": "3 * amount"}}, rolls_for="house", up_to=5, cost={"Food": "amount"}),
    {"name": "Raid", "dice": "d2", "rolls_for": "house", "target": "house", "players": 1, "cost": {"money": 10}}
    | {"rows": [row(1, 2, take={"money": 20, "Food": "d4"})]},
    plain("Clear land", {"asset": "Farm"}, rolls_for="house", target="territory", delay=1, cost={"money": 5}),
    plain("Thrive", {"field": "Loyalty", "add": 1}, rolls_for="territory", when="monthly"),
    {"name": "Tithe", "dice": "d2", "rows": [row(1, 2, pay=-7)]},
)
TILT = {"name": "Tilt", "roll": "2d6 + melee", "rounds": 2, "players": 1, "counters": {"Lances": 0}} | {
    "score": "lances",
    "loser_rolls": "Tithe",
    "rows": [{"outcome": "Both miss"}, {"margin": 1, "outcome": "A lance breaks", "winner": {"Lances": 1}}],
}


def play():
    game = Shire(*TABLES, contests=[TILT], tourney_tables={"contests": {"joust": {"bouts": "Tilt"}}})
    game.roll("Sell", ASH, dynasty=1, amount=2)
    game.roll("Raid", ASH, dynasty=1, target_dynasty=2)
    game.accept(BIRCH)
    game.roll("Clear land", ASH, dynasty=1, target_territory=1)
    game.roll("Clear land", BIRCH, dynasty=2, target_territory=2)
    game.act("cede", territory=2, character=2, to=3)
    game.month()
    assert game.assets() == [("farm", 1, 1, 1)]

    game.act("roll_for_group", table="Tithe", dynasties=[1])
    game.act("kill_character", character=4, **WHY)
    assert [due.party.kind for due in game.state[Due]] == ["dynasty"]

    game.act("hold_contest", ASH, contest="Tilt", challenger=1, opponent=2)
    game.accept(BIRCH)
    game.act("announce_tourney", ASH, name="The May games", host=1, contest="joust")
    game.act("enter_tourney", tourney=1, characters=[1, 2, 3])
    game.act("run_tourney", ASH, tourney=1)
    assert len(game.state[Contest]) == 3
    return game
