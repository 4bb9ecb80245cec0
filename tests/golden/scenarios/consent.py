"""Offers that are made, answered and left to lapse, and houses that change player."""

from tests.support.game import player
from tests.support.kingdom import ANN, BO, CY, Kingdom

WHY = {"reason": "So it was played"}


def play():
    game = Kingdom()
    bride, cousin = game.person("Bride", "F", dynasty="Marsh"), game.person("Cousin", dynasty="Holt", player=3)
    game.act("grant_land", ANN, territory=1, vassal=game.duke, may_grant=True)
    game.act("grant_land", ANN, territory=1, vassal=game.baron)
    game.act("accept_offer", BO, offer=1)
    game.act("cede", BO, territory=1, character=game.duke, to=game.baron)
    game.act("decline_offer", CY, offer=3)

    game.act("adopt", CY, parent=cousin, child=game.princess)
    game.accept(ANN)
    game.accept(BO)
    assert game[game.princess].player == 2

    game.act("offer_betrothal", ANN, suitor=game.prince, to=bride, dowry=5_000, payer=game.king)
    game.act("accept_betrothal", CY, suitor=game.prince, to=bride)
    game.act("hold_wedding", ANN, character=game.prince)
    game.act("hand_over_house", dynasty=game.vane, player=4, **WHY)
    game.act("hold_wedding", player(4), character=game.prince)
    game.act("hold_wedding", CY, character=bride)
    game.advance()
    game.act("forgive_dowry", CY, betrothal=1)

    game.act("designate_heir", BO, character=game.duke, heir=cousin)
    game.accept(CY)
    game.act("kill_character", character=game.duke, **WHY)
    assert game.house("Holt").player == 3
    game.act("release_player", player=2, **WHY)
    return game
