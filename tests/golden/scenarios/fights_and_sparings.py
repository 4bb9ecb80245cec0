"""A fight that a correction puts out of step, a tribe that changes hands, and both ways of sparing."""

from tests.support.battlefield import MARTIAL, WHY
from tests.support.expedition import Expedition, modifier
from tests.support.game import player

MISS = {"attack": 1}


def play():
    game = Expedition(**MARTIAL)
    wulf, edda = (
        game.person(name, dynasty=name, player=id, role="main") for id, name in enumerate(("Wulf", "Edda"), 1)
    )
    son = game.person("Wystan", age=20, father=wulf, dynasty="Wulf", player=1)
    game.act("grant_money", character=wulf, amount=100, **WHY)
    game.act("create_territory", name="West", holder=wulf)
    game.act("declare_war", player(1), character=wulf, on=edda)
    game.act("kill_character", character=wulf, **WHY)
    game.act("spare_character", character=wulf, **WHY)
    game.act("kill_character", character=edda, **WHY)
    game.act("transfer", player(1), payer=wulf, payee=son, amount=10)
    game.act("spare_character", character=edda, **WHY)
    pauper = game.person("Pate")
    game.act("take_captive", captive=pauper, captor=edda, **WHY)
    game.act("execute_captive", player(2), captive=pauper)
    game.act("spare_character", character=pauper, **WHY)

    game.act("found_tribe", player(3), name="The Riders", answers={"bow": "Horn."})
    game.meet(game.hero(by=player(3), gear=["machuatl"], alone=True), count=2, type="villager", face=1)
    game.act("begin_round", encounter=game.fight, modifiers=modifier(20))
    (miss,) = game.rolls(game.order("order_attack", "Itzel", dice=MISS))
    game.order("order_hold", "Raiders")
    game.act("dispute_roll", roll=miss.id, reason="He had the high ground", findings={})
    game.act("correct_roll", dice={"damage": 6, "morale": 1}, dispute=1, modifier=modifier(20)[0], **WHY)
    assert game.band("Raiders").morale != "holds"
    game.act("release_player", player=3, successor=2, **WHY)
    return game
