"""The bots' dice notations, sums in number fields, and an update of the almanac that a correction plays again."""

from domain.world_import.updating import EditPassedOver
from tests.support.disputes import KHAN, RIVAL, SON, WHY, WIFE, correct, khanate
from tests.support.game import facts, player

TYPED = (
    *("d20+5 attack on the gate", "Charge: [[1d20+3]] [[d8 damage]]", "6d10>=8", "3d10>8", "5d10 t8 f1", "2d6>=8"),
    *("4d6k3", "4d6 d1", "4d6k>=4p6", "4dF", "6#4d6kh3", "2 2d6", "1d1000, 1d2", "d20+1 adv", "d6 ! for luck"),
    *("6d2r1", "6d3ir2", "6d3rr<2", "6d3ro<3", "6d2ra2", "6d2e2", "6d3ie2", "6d3!>=3", "6d2!!"),
)


def play():
    game = khanate()
    for typed in TYPED:
        game.act("roll", player(1), expression=typed, character=KHAN)
    blind = game.act("roll_blind", player(1), expression="2#d20 the ford", purpose="Scouting")[0].action
    game.act("unseal_roll", blind_roll=blind, **WHY)

    game.act("define_field", name="Troops", holds="number")
    game.act("define_field", name="Hoard", holds="number", seen_by="its_player", set_by_players=True)
    game.act("set_fields", entries=[{"field": 1, "character": SON, "add": amount} for amount in (120, "-20")])
    game.act("add_to_field", player(1), field=2, character=SON, amount="+7")

    (death,) = game.rolls(game.advance({"old_age": 1}), "old_age")
    edits = [
        {"character": KHAN, "was": {"died": 1201}, "to": {"died": 1200}},
        {"character": WIFE, "was": {"spouses": [KHAN]}, "to": {"spouses": [KHAN, RIVAL]}},
        {
            "character": SON,
            "was": {"name": "Son", "born": 1180, "skills": {}, "fields": {1: "100"}},
            "to": {"name": "Jochi", "born": 1181, "skills": {"melee": 2}, "fields": {1: "150"}},
        },
    ]
    assert not facts(game.act("update_almanac", edits=edits, **WHY), EditPassedOver)
    assert game[WIFE].spouses == (RIVAL,)
    # He lives after all, so his row is stale and she is not free. Their son's row stands.
    correct(game, death, 20)
    assert game[KHAN].alive and (game[WIFE].spouses, game[SON].name) == ((KHAN,), "Jochi")
    return game
