"""Two sieges of one place, a liege who is spared, and a levy that goes home when its grant is revoked."""

from domain.realm.tenure import lords_of
from domain.war.wars import hostile
from tests.support.battlefield import ANN, BO, CY, EAST, FAR, MIDDLE, WEST, WHY, Marches


def play():
    game = Marches(matchmaking="off")
    game.act("declare_state", name="The Marches")
    game.act("grant_land", territory=MIDDLE, vassal=game.finn, may_command=True)
    game.act("raise_army", CY, territory=MIDDLE)
    game.act("revoke_grant", ANN, territory=MIDDLE, vassal=game.finn)
    assert game.army(1) is None

    vassal = game.person("Vassal", dynasty="Other", player=4)
    game.act("grant_land", territory=EAST, vassal=vassal)
    game.act("raise_army", BO, territory=EAST)
    game.act("amend_army", army=2, place=MIDDLE, **WHY)
    for army, (by, lord, home) in enumerate(((CY, game.finn, FAR), (ANN, game.wulf, WEST)), 3):
        game.act("declare_war", by, character=lord, on=vassal)
        game.act("raise_army", by, territory=home)
        game.act("ride_with", by, character=lord)
        game.act("amend_army", army=army, place=EAST, **WHY)
    game.advance()
    assert lords_of(game.state, EAST)[0] == game.edda and hostile(game.state, game.wulf, game.finn)
    return game
