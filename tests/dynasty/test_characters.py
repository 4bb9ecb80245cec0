"""Main and auxiliary characters, their skills, and carrying on after a death."""

import pytest

from domain.core.orders import Ruled
from domain.core.refusals import Invalid
from domain.dynasty.people import Character
from tests.support.game import MODERATOR, Game, facts, player, refused

ANNA, BORIS = player(1), player(2)


def create(game, by=ANNA, name="Temur", age=20, **details):
    details = details if "role" in details else {"skills": {"melee": 5}} | details
    game.act("create_character", by, name=name, sex="M", age=age, **details)
    return game.state[Character].next_id - 1


@pytest.mark.parametrize(
    ("youngest", "oldest", "points"),
    [(10, 14, 3), (15, 19, 4), (20, 24, 5), (25, 29, 6), (30, 34, 7), (35, 39, 8), (40, 44, 9), (45, 150, 10)],
)
def test_a_main_character_spends_exactly_the_points_for_their_age(game, youngest, oldest, points):
    for age in (youngest, oldest):
        assert game[create(game, MODERATOR, age=age, skills={"spy": points - 1, "cunning": 1})].born == 1200 - age
        for wrong in (points - 1, points + 1):
            with refused("skill_points"):
                create(game, MODERATOR, age=age, skills={"spy": wrong})


def test_a_main_character_is_at_least_ten(game):
    with refused("too_young"):
        create(game, age=9, skills={})


def test_there_are_nine_skills_and_no_others(game):
    assert game[
        create(game, age=40, skills={skill.key: 1 for skill in game.state.rules.skills})
    ].skills == dict.fromkeys(
        ["tactics", "melee", "archery", "assassin", "spy", "logistician", "cunning", "survival", "charisma"], 1
    )
    with pytest.raises(Invalid, match=r"skills\.magic: This game has no skill called magic"):
        create(game, BORIS, skills={"magic": 5})


def test_a_negative_skill_cannot_pay_for_another(game):
    with refused("invalid_input"):
        create(game, skills={"melee": 8, "spy": -3})


def test_a_second_main_needs_permission(game):
    create(game)
    with refused("one_main"):
        create(game)
    game.act("permit_mains", player=1, reason="She plays two houses.")
    assert game[create(game)].player == 1
    with refused("one_main"):
        create(game)


def test_auxiliaries_are_unlimited_and_have_no_skills(game):
    assert [game[create(game, role="auxiliary")].player for _ in range(3)] == [1, 1, 1]
    with refused("auxiliary"):
        create(game, role="auxiliary", skills={"melee": 1})


def test_an_auxiliary_that_a_player_made_up_is_no_lever_until_approved(game):
    father, servant = game.person("Khan", age=60, player=1), create(game, role="auxiliary")
    with refused("unapproved"):
        create(game, role="auxiliary", father=father)
    with refused("unapproved"):
        game.act("promote", ANNA, character=servant, skills={"melee": 5})
    with refused("unapproved"):
        game.act("designate_heir", ANNA, character=father, heir=servant)
    with refused("unapproved"):
        game.act("found_dynasty", ANNA, name="Upstart", founder=servant)
    game.act("approve_auxiliary", character=servant, reason="He has earned it.")
    game.act("promote", ANNA, character=servant, skills={"melee": 5})
    assert game[servant].role == "main"


@pytest.mark.parametrize(
    ("father", "code"),
    [
        ({"sex": "F", "age": 50}, "wrong_sex"),
        ({"age": 20}, "parent_too_young"),
        ({"age": 60, "died": 1178}, "parent_dead"),
    ],
)
def test_a_created_characters_father_must_be_possible(game, father, code):
    with refused(code):
        create(game, father=game.person("Parent", player=1, **father))


def test_a_player_cannot_write_a_character_into_anothers_family(game):
    khan = game.person("Khan", age=60, player=2, dynasty="Borjigin")
    for claim in ({"father": khan}, {"dynasty": game.house("Borjigin").id}):
        with refused("not_yours"):
            create(game, **claim)


def test_merit_raises_a_skill_with_a_public_reason(game):
    hero = create(game)
    events = game.act("award_merit", character=hero, skill="melee", points=2, reason="Held the ford.")
    assert game[hero].skills == {"melee": 7}
    assert [(ruling.reason, ruling.own_interest) for ruling in facts(events, Ruled)] == [("Held the ford.", False)]
    with refused("invalid_input"):
        game.act("award_merit", character=hero, skill="melee")
    with refused("role"):
        game.act("award_merit", ANNA, character=hero, skill="melee", reason="I deserve it.")
    with refused("auxiliary"):
        game.act("award_merit", character=create(game, role="auxiliary"), skill="melee", reason="Tried hard.")


def test_a_skill_cap_binds_creation_and_merit():
    game = Game(skill_cap=3)
    with refused("skill_cap"):
        create(game)
    with refused("skill_cap"):
        game.act("award_merit", character=create(game, skills={"melee": 3, "spy": 2}), skill="melee", reason="Brave.")


def test_growing_older_grants_no_points(game):
    hero = create(game, age=24)
    game.advance()
    assert game[hero].skills == {"melee": 5}


def test_a_player_whose_main_dies_promotes_a_relative_with_the_points_for_that_age(game):
    khan = game.person("Khan", age=60, player=1, role="main")
    son, infant = game.person("Son", age=14, father=khan), game.person("Infant", age=2, father=khan)
    stranger = game.person("Stranger", age=14)
    with refused("one_main"):
        game.act("promote", ANNA, character=son, skills={"spy": 3})
    game.outlive(khan)
    with refused("too_young"):
        game.act("promote", ANNA, character=infant, skills={"spy": 3})
    with refused("not_yours"):
        game.act("promote", ANNA, character=stranger, skills={"spy": 4})
    with refused("skill_points"):
        game.act("promote", ANNA, character=son, skills={"spy": 3})
    game.act("promote", ANNA, character=son, skills={"spy": 4})
    assert (game[son].role, game[son].player, game[son].skills) == ("main", 1, {"spy": 4})


def test_a_player_whose_main_dies_may_start_anew(game):
    game.outlive(game.person("Khan", age=60, player=1, role="main"))
    assert game[create(game)].role == "main"


def test_nobody_promotes_a_relative_whom_another_plays(game):
    khan = game.person("Khan", age=60, player=1, role="main")
    son = game.person("Son", age=20, father=khan, player=2)
    game.outlive(khan)
    with refused("not_yours"):
        game.act("promote", ANNA, character=son, skills={"spy": 5})


def test_a_main_created_in_childhood_is_spared_its_rolls_and_a_promoted_child_is_not(game):
    create(game, age=14, skills={"spy": 3})
    promoted = game.person("Child", age=14, player=2)
    game.act("promote", BORIS, character=promoted, skills={"spy": 3})
    assert [roll.character for roll in game.rolls(game.advance(), "childhood")] == [promoted]


def test_renaming_keeps_the_old_name(game):
    hero = create(game, name="Temujin")
    with refused("not_yours"):
        game.act("rename", BORIS, character=hero, name="Fool")
    game.act("rename", ANNA, character=hero, name="  Chinggis \t Khan ")
    assert (game[hero].name, game[hero].former_names) == ("Chinggis Khan", ("Temujin",))


@pytest.mark.parametrize("name", ["", " ", "x" * 121, "a\x00b", "\x1b[2J", "evil\u202e", "\ud800", 7])
def test_a_name_is_short_printable_text(game, name):
    with refused("invalid_input"):
        create(game, name=name)


def test_the_dead_take_no_free_rolls(game):
    with refused("dead"):
        game.act("roll", ANNA, expression="d20", character=game.person("Ghost", died=1199, player=1))
