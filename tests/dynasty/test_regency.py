"""Who rules for a child."""

import pytest

from tests.support.game import player, refused

ANNA, BORIS = player(1), player(2)
KHAN, MOTHER, WARD, UNCLE, COUSIN, HOUSE = 1, 2, 3, 4, 5, 1


@pytest.fixture
def court_of_a_child(game):
    game.person("Khan", age=60, dynasty="Kiyat", player=1)
    game.person("Mother", "F", 50, spouse=KHAN, player=2)
    game.person("Ward", age=11, father=KHAN, mother=MOTHER, dynasty="Kiyat", player=1)
    game.person("Uncle", age=50, dynasty="Kiyat")
    game.person("Cousin", age=30, dynasty="Kiyat")
    return game


def regent(game):
    return game.house("Kiyat").regent


def test_the_surviving_parent_is_regent_and_then_the_eldest_adult_of_the_house(court_of_a_child):
    game = court_of_a_child
    game.act("assign_character", character=MOTHER, player=1)
    assert regent(game) is None
    for dies, follows in [(KHAN, MOTHER), (MOTHER, UNCLE), (UNCLE, COUSIN)]:
        game.outlive(dies)
        assert (game.house("Kiyat").head, regent(game)) == (WARD, follows)


def test_the_nominee_comes_before_the_parent(court_of_a_child):
    game = court_of_a_child
    with refused("unfit_regent"):
        game.act("nominate_regent", ANNA, dynasty=HOUSE, regent=WARD)
    game.act("nominate_regent", ANNA, dynasty=HOUSE, regent=COUSIN)
    game.outlive(KHAN)
    assert regent(game) == COUSIN


def test_a_regency_ends_by_itself_at_majority(court_of_a_child):
    game = court_of_a_child
    game.outlive(KHAN)
    regents = []
    for _ in range(3):
        game.advance()
        regents.append((game[WARD].age_in(game.state.year), regent(game)))
    assert regents == [(13, UNCLE), (14, UNCLE), (15, None)]


def test_raising_the_age_of_majority_brings_a_regent_at_once(game):
    game.person("Youth", age=16, dynasty="Kiyat")
    elder = game.person("Elder", age=30, dynasty="Kiyat")
    game.act("set_rules", rules={"majority": 18})
    assert regent(game) == elder


def test_another_players_parent_is_no_regent_and_cannot_touch_the_purse(court_of_a_child):
    game = court_of_a_child
    game.act("grant_money", character=KHAN, amount=100, reason="Loot.")
    game.outlive(KHAN)
    assert regent(game) == UNCLE
    with refused("regency"):
        game.act("transfer", BORIS, payer=WARD, payee=MOTHER, amount=100)
    game.act("transfer", ANNA, payer=WARD, payee=UNCLE, amount=100)


def test_a_players_character_is_no_regent_of_a_house_that_nobody_plays(court_of_a_child):
    game = court_of_a_child
    game.act("hand_over_house", dynasty=HOUSE, reason="Its player left.")
    game.outlive(KHAN)
    assert regent(game) == UNCLE


def test_a_named_regent_spends_for_the_ward_until_the_houses_player_names_another(court_of_a_child):
    game = court_of_a_child
    game.act("nominate_regent", dynasty=HOUSE, regent=MOTHER)
    game.act("grant_money", character=KHAN, amount=100, reason="Loot.")
    game.outlive(KHAN)
    with refused("regency"):
        game.act("transfer", ANNA, payer=WARD, payee=UNCLE, amount=100)
    game.act("transfer", BORIS, payer=WARD, payee=UNCLE, amount=100)
    with refused("insufficient_funds"):
        game.act("transfer", BORIS, payer=WARD, payee=UNCLE, amount=1)
    game.act("nominate_regent", ANNA, dynasty=HOUSE)
    assert regent(game) == UNCLE


@pytest.mark.parametrize(
    ("action", "input"),
    [
        ("designate_heir", {"character": WARD, "heir": UNCLE}),
        ("set_succession_law", {"dynasty": HOUSE, "law": "seniority"}),
        ("nominate_regent", {"dynasty": HOUSE, "regent": MOTHER}),
        ("adopt", {"parent": WARD, "child": MOTHER}),
        ("create_character", {"name": "Cuckoo", "sex": "M", "age": 90, "role": "auxiliary", "dynasty": HOUSE}),
        ("create_character", {"name": "Elder", "sex": "M", "age": 90, "skills": {"spy": 10}, "dynasty": HOUSE}),
    ],
)
def test_a_regent_has_no_way_to_change_the_heir(court_of_a_child, action, input):
    court_of_a_child.act("nominate_regent", dynasty=HOUSE, regent=MOTHER)
    court_of_a_child.outlive(KHAN)
    with refused("not_yours"):
        court_of_a_child.act(action, BORIS, **input)


def test_a_parent_of_another_house_becomes_regent_as_soon_as_she_is_freed(court_of_a_child):
    game = court_of_a_child
    game.act("assign_character", character=MOTHER, player=1)
    game.act("take_captive", captive=MOTHER, captor=game.person("Raider"), reason="A raid")
    game.outlive(KHAN)
    assert regent(game) == UNCLE
    game.act("release_captive", captive=MOTHER)
    assert regent(game) == MOTHER
