"""A campaign that begins under engine 2, where a house follows its head, and goes on under today's rules."""

from domain.core.state import ENGINE
from tests.support.game import MODERATOR, Game, player


class Upgraded(Game):
    engine = 2

    def act(self, action, by=MODERATOR, /, **input):
        return super().act(action, by, **input, engine=self.engine)


def play():
    game = Upgraded(matchmaking="off")
    father = game.person("Father", age=40, dynasty="Vane", player=1)
    mother = game.person("Mother", "F", 35, spouse=father, dynasty="Holt", player=2)
    game.person("Child", age=3, father=father, mother=mother, dynasty="Vane", player=2)
    uncle = game.person("Uncle", age=30, dynasty="Vane")
    game.act("kill_character", character=father, reason="A fever")
    assert (game.house("Vane").regent, game[uncle].player) == (mother, None)
    game.engine = ENGINE
    game.act("rename_dynasty", player(1), dynasty=1, name="Vaine")
    assert game[uncle].player == 1
    return game
