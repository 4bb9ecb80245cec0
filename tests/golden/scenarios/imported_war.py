"""A march, a held battle, a wound and warriors on their way home come in from a workbook, and go on."""

from domain.war.armies import Levy
from tests.support.battlefield import WEST, WHY, Marches


def play():
    game = Marches(matchmaking="off")
    march = {"route": ["Middle"], "days_marched": "12.5", "companions": ["r1"]}
    game.act(
        "import_position",
        levies=[{"territory": "West", "on_the_way_home": {30: 200}}],
        wars=[{"name": "The Salt War", "attacker": "r1", "defender": "r2"}],
        wounds=[{"character": "r3", "until": game.state.year + 1}],
        armies=[
            {"name": "The Wolves", "lord": "r1", "place": "East", "home": "Middle", "size": 900},
            {"name": "The Guard", "lord": "r2", "place": "East", "size": 700},
            {"name": "The Rear", "lord": "r1", "place": "West", "size": 100, **march},
        ],
        battles=[
            {"name": "Battle of the Salt", "place": "East", "war": "The Salt War", "attacker": "r2", "held": True}
        ],
        battle_modifiers=[{"battle": "Battle of the Salt", "side": "attackers", "name": "Sun", "value": 2, **WHY}],
    )
    game.advance(carry_over=True)
    assert game.battle().status == "waiting" and not game.army(3).path and not game.state[Levy][WEST].journeys
    return game
