"""A plot and a blind roll are amended under seal and then unsealed, and a player gives up their house."""

from tests.support.disputes import KHAN, RIVAL, WHY, amend, id_of, khanate
from tests.support.feud import ESCAPES, FAILS, approve, plot
from tests.support.game import player


def play():
    game = khanate()
    filed = plot(game, RIVAL, KHAN, place="The mill")
    approve(game, filed, FAILS | ESCAPES)
    amend(game, filed, place="The ford")
    game.act("unseal_plot", plot=filed, **WHY)
    blind = id_of(game.act("roll_blind", player(1), dice=[9], expression="d20", purpose="Listening"))
    amend(game, blind, expression="d20+2")
    game.act("unseal_roll", blind_roll=blind, **WHY)
    game.act("hand_over_house", dynasty=game[RIVAL].dynasty, on_behalf_of=2, **WHY)
    game.act("create_character", player(2), name="Anew", sex="M", age=25, skills={"assassin": 6})
    return game
