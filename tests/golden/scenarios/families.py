"""Made-up houses, the matchmaker, couples' plans, and a founder's children."""

from domain.dynasty.people import Character
from tests.support.game import Game, player


def play():
    game, his, hers = Game(), player(1), player(2)
    game.act("change_game", parts={"tables": {"matches": {"heir": 100, "newcomer": 100}}})
    lord = game.person("Lord", dynasty="Merkit")
    man = game.person("Batu", player=1)
    wife = game.person("Alan", "F", spouse=man, player=2)
    game.person("Son", age=3, father=man, player=1)
    game.act("found_dynasty", his, name="House Barlas", founder=man, with_descendants=False)
    game.act("bring_descendants", his, dynasty=game.house("Barlas").id)
    game.act("plan_family", his, wife=wife, children=5)
    game.act("decline_family_plan", hers, wife=wife)
    game.act("plan_family", hers, wife=wife, until_heir=True, until_age=30)
    game.act("leave_to_matchmaker", his, marriages=True)
    game.advance()
    assert game[lord].spouses
    game.act("divorce", hers, character=wife, spouse=man)
    game.act("generate_houses", houses=6)
    game.act("change_game", parts={"tables": {"matches": {"newcomer": 0, "small_house": 0}}})
    for _ in range(6):
        game.advance()
    assert len(game.state[Character]) > 40
    return game
