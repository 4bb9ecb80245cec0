"""A couple's one standing order."""

import pytest

from benchmarks.generations import World
from domain.dynasty.people import Character
from domain.lifecycle.conception import BirthRequest, what_stands
from domain.lifecycle.plans import FamilyPlan, ProposedPlan
from tests.support.game import player, refused

HUSBAND, WIFE = 1, 2
HIS, HERS = player(1), player(2)
SON = {"/sex": 1}


def couple(game, hers=2):
    game.person("Batu", age=20, dynasty="Kiyat", player=1)
    game.person("Alan", "F", 20, spouse=HUSBAND, player=hers)


def rolls(game, years, dice=()):
    return [len(game.rolls(game.advance(dice), "birth")) for _ in range(years)]


@pytest.mark.parametrize(
    ("terms", "dice", "expected"),
    [
        ({"children": 2, "spacing": 3}, (), [1, 0, 0, 1, 0, 0, 0]),
        ({"until_age": 23, "spacing": 1}, (), [1, 1, 1, 0, 0]),
        ({"until_heir": True}, (), [1, 0, 1, 0, 1]),
        ({"until_heir": True, "children": 5}, SON, [1, 0, 0, 0]),
    ],
)
def test_a_plan_spaces_births_and_stops_at_its_end(game, terms, dice, expected):
    couple(game)
    game.act("plan_family", HERS, wife=WIFE, **terms)
    assert rolls(game, len(expected), dice) == expected


def test_they_try_again_when_a_child_dies(game):
    couple(game)
    game.act("plan_family", HERS, wife=WIFE, children=1)
    assert rolls(game, 7, {"childhood/3/": 1}) == [1, 0, 0, 0, 0, 1, 0]


def test_a_plan_needs_an_end_a_husband_and_one_of_the_couples_players(game):
    couple(game)
    with refused("no_end"):
        game.act("plan_family", HERS, wife=WIFE)
    with refused("not_yours"):
        game.act("plan_family", player(3), wife=WIFE, children=0)
    with refused("not_married"):
        game.act("plan_family", HERS, wife=game.person("Maid", "F", player=2), children=2)


def test_a_played_wife_consents_to_her_own_risk_and_either_can_stop(game):
    couple(game)
    with refused("not_yours"):
        game.act("request_birth", HIS, mother=WIFE)
    game.act("plan_family", HIS, wife=WIFE, children=5, spacing=1)
    assert rolls(game, 1) == [0]
    game.act("plan_family", HERS, wife=WIFE, children=5, spacing=1)
    assert (rolls(game, 1), len(game.state[ProposedPlan])) == ([1], 0)
    game.act("request_birth", HERS, mother=WIFE, standing=True)
    game.act("plan_family", HIS, wife=WIFE, children=0)
    assert rolls(game, 2) == [0, 0]


def test_the_husbands_player_decides_for_an_unplayed_wife(game):
    couple(game, hers=None)
    game.act("plan_family", HIS, wife=WIFE, children=0)
    assert rolls(game, 2) == [0, 0]
    game.act("request_birth", HIS, mother=WIFE)
    assert rolls(game, 3) == [1, 0, 0]
    game.act("request_birth", HIS, mother=WIFE)
    game.act("withdraw_birth_request", HIS, mother=WIFE)
    assert rolls(game, 1) == [0]


def test_what_was_ordered_for_an_unplayed_wife_does_not_bind_whoever_takes_her_up(game):
    couple(game, hers=None)
    game.act("plan_family", HIS, wife=WIFE, children=3)
    game.act("request_birth", HIS, mother=WIFE)
    game.act("assign_character", character=WIFE, player=2)
    assert (rolls(game, 1), len(game.state[BirthRequest])) == ([0], 0)
    game.act("plan_family", HERS, wife=WIFE, children=3)
    assert rolls(game, 1) == [1]


def test_a_plan_ends_with_the_marriage(game):
    couple(game)
    game.act("plan_family", HERS, wife=WIFE, children=3)
    game.act("plan_family", HIS, wife=WIFE, children=4)
    game.act("divorce", HIS, character=HUSBAND, spouse=WIFE)
    assert (len(game.state[FamilyPlan]), len(game.state[ProposedPlan]), rolls(game, 1)) == (0, 0, [0])


def test_a_widows_standing_order_is_told_truly(game):
    couple(game)
    game.act("request_birth", HERS, mother=WIFE, standing=True)
    assert what_stands(game.state, game[WIFE]) == "A birth roll every year."
    game.act("kill_character", character=HUSBAND, reason="A fall")
    assert rolls(game, 1) == [0]
    assert what_stands(game.state, game[WIFE]).startswith("No birth roll while she has no husband")


def test_sixty_players_families_carry_on_for_thirty_years_on_their_first_orders():
    world = World(1, 1200)
    people = [
        {"ref": f"{sex}{n}", "name": f"{sex}{n}", "sex": sex, "born": 1180, "player": n}
        | ({"dynasty": f"H{n}", "role": "main"} if sex == "M" else {"spouses": [f"M{n}"]})
        for n in range(1, 61)
        for sex in "MF"
    ]
    world.act("import_roster", people=people)
    for n in range(1, 61):
        world.act("plan_family", wife=2 * n, children=3, on_behalf_of=n)
        world.act("leave_to_matchmaker", marriages=True, births=True, on_behalf_of=n)
    world.live(30)
    born = [person for person in world.state[Character] if person.origin == "born"]
    assert len({child.player for child in born if child.mother <= 120}) == 60
    assert len({child.player for child in born if child.marriages}) > 40
    assert len({child.player for child in born if child.mother > 120}) > 30
