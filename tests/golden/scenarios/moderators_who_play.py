"""Replays by moderators who play: one that pays a moderator back, and one past an attempt that involves them all."""

from domain.core.actors import Actor
from domain.disputes.standing_aside import RulingFlagged
from tests.support.disputes import KHAN, RIVAL, WHY, id_of, khanate, reverse
from tests.support.feud import ESCAPES, FAILS, approve, plot
from tests.support.game import facts, player


def play():
    game, khans = khanate(), Actor("moderator", 1, (1, 2))
    made = id_of(game.act("create_character", player(2), name="Groom", sex="M", age=20, role="auxiliary"))
    game.act("transfer", player(1), payer=KHAN, payee=game.state.last_ids["character"], amount=300)
    assert facts(reverse(game, made, khans), RulingFlagged)

    grant = id_of(game.act("grant_money", character=game.person("Stranger"), amount=5, **WHY))
    approve(game, plot(game, RIVAL, KHAN), FAILS | ESCAPES)
    reverse(game, grant, khans)
    return game
