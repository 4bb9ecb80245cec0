"""Months, skills, words, and who may marry or be made."""

from dataclasses import asdict

import pytest

from domain.campaign.game import HouseRules
from domain.core.words import Words
from domain.core.years import MonthBegan, month_of
from domain.dynasty.people import Character
from tests.support.game import Game, facts, player, refused


@pytest.fixture
def crowns():
    return Game(262, None, "crowns", matchmaking="off")


def skills_but(game, *gone):
    return [asdict(skill) for skill in HouseRules.of(game.state).skills if skill.name not in gone]


def test_months_pass_one_by_one_and_an_early_turn_sees_out_the_rest(crowns):
    crowns.act("next_month", from_year=262, from_month=1)
    with refused("wrong_month"):
        crowns.act("next_month", from_year=262, from_month=5)
    assert [month.number for month in facts(crowns.advance(), MonthBegan)] == list(range(3, 13))
    assert (crowns.state.year, month_of(crowns.state)) == (263, 1)

    crowns.act("take_back_year", year=263, reason="Too soon")
    assert (crowns.state.year, month_of(crowns.state)) == (262, 2)
    with refused("month_in_use"):
        crowns.act("change_game", parts={"months": []})


def test_a_game_without_months_offers_none(game):
    with refused("game_off"):
        game.act("next_month", from_year=1200, from_month=1)


def test_a_sheet_has_the_games_skills_points_and_caps(crowns):
    def create(**skills):
        crowns.act("create_character", player(1), name="Maud", sex="F", age=25, skills=skills)

    for code, skills in (("invalid_input", {"melee": 8}), ("skill_points", {"guile": 6}), ("skill_cap", {"vigour": 8})):
        with refused(code):
            create(**skills)
    create(Vigour=6, guile=2, melee=0)
    assert crowns[1].skills == {"guile": 2, "vigour": 6}


@pytest.mark.parametrize(("uses", "deaths"), [("Vigour", 4), ("Guile", 6), ("", 7)])
def test_old_age_takes_the_skill_that_the_game_gives_it(crowns, uses, deaths):
    crowns.act("change_game", parts={"named_tables": [], "roll_skills": {"old_age": uses}})
    crowns.person("Elder", age=64, role="main", skills={"vigour": 6, "guile": 2})
    assert crowns.odds("advance", lambda state, _: state[Character][1].alive, from_year=262)[False] * 100 == deaths


def test_a_removed_skill_is_lost_or_goes_to_another_with_its_rolls(game):
    hero = game.person("Hero", role="main", skills={"spy": 2, "archery": 3, "melee": 1})
    game.act("change_game", parts={"skills": skills_but(game, "Spy", "Archery")}, skills_become={"archery": "Melee"})

    rules = HouseRules.of(game.state)
    assert (game[hero].skills, rules.skill_for("spying"), rules.skill_for("archery").name) == (
        {"melee": 4},
        None,
        "Melee",
    )


def test_a_renamed_skill_keeps_its_levels_and_its_rolls(game):
    hero = game.person("Hero", role="main", skills={"melee": 3})
    game.act(
        "change_game", parts={"skills": [*skills_but(game, "Melee"), {"name": "Swordplay", "first_called": "Melee"}]}
    )
    (roll,) = game.rolls(game.act("check", character=hero, test="melee", chance=10))
    assert [(each.name, each.value) for each in roll.modifiers] == [("Swordplay", 3)]


NEAREST = ["siblings", "half_siblings", "uncles_and_nieces", "first_cousins", "second_cousins"]


@pytest.mark.parametrize("nearest", NEAREST)
def test_kin_marry_from_the_nearest_that_the_game_allows_and_never_an_ancestor(nearest):
    game = Game(nearest_match=nearest, spouses=9)
    elder = game.person("Elder", age=90)
    father, uncle = (game.person(name, age=60, father=elder) for name in ("Father", "Uncle"))
    mother = game.person("Mother", "F", 60)
    groom = game.person("Groom", age=35, father=father, mother=mother)
    brother = game.person("Brother", age=40, father=father, mother=mother)
    cousin = game.person("Cousin", age=40, father=uncle)
    parents = (
        {"father": father, "mother": mother},
        {"father": father},
        {"father": brother},
        {"father": uncle},
        {"father": cousin},
    )
    brides = [game.person(f"Bride {n}", "F", 20, **given) for n, given in enumerate(parents)]

    for bride in [mother, *brides[: NEAREST.index(nearest)]]:
        with refused("close_kin"):
            game.act("propose_marriage", suitor=groom, to=bride)
    for bride in brides[NEAREST.index(nearest) :]:
        game.act("propose_marriage", suitor=groom, to=bride)


def test_in_crowns_only_a_ruling_marries_siblings(crowns):
    king = crowns.person("King", age=60)
    son, daughter = crowns.person("Son", father=king), crowns.person("Daughter", "F", father=king)
    with refused("close_kin"):
        crowns.act("propose_marriage", suitor=son, to=daughter)
    crowns.act("marry", character=son, spouse=daughter, reason="The blood royal")


def test_a_game_sets_the_age_for_marriage_and_the_spouses_of_each_sex():
    game = Game(marriage_age=20, spouses=2, womens_spouses=1)
    man, rival = game.person("Man"), game.person("Rival")
    first, second, young = (game.person(f"Aged {age}", "F", age) for age in (20, 21, 19))
    with refused("under_age"):
        game.act("marry", character=man, spouse=young, reason="A match")
    for wife in (first, second):
        game.act("marry", character=man, spouse=wife, reason="A match")
    with refused("already_married"):
        game.act("marry", character=rival, spouse=first, reason="A match")


def test_a_game_says_whom_players_may_make_and_what_needs_approval():
    game, main = (
        Game(players_make="mains", approval="everyone", oldest_new=30, mains=2),
        {"sex": "F", "skills": {"spy": 5}},
    )
    with refused("moderators_make"):
        game.act("create_character", player(1), name="Maid", sex="F", age=20, role="auxiliary")
    with refused("too_old"):
        game.act("create_character", player(1), name="Crone", age=31, **main)
    for name in ("One", "Two"):
        game.act("create_character", player(1), name=name, age=20, **main)
    with refused("one_main"):
        game.act("create_character", player(1), name="Three", age=20, **main)
    assert not game[1].approved


def test_years_and_money_are_written_in_the_games_words():
    words = Words(era="AC", era_before="BC", year_zero=False, currency="marks", currency_one="mark")
    assert [words.year(year) for year in (262, 1, 0, -43)] == ["262 AC", "1 AC", "1 BC", "44 BC"]
    assert [Words().year(year) for year in (1, 0, -43)] == ["1", "0", "-43"]
    assert (words.money(1), words.money(1200), Words().money(1200)) == ("1 mark", "1,200 marks", "1,200")


def test_a_sentence_takes_the_games_words_with_their_articles_and_capitals():
    said = Words(house="order", head="abbot").reword
    assert said("Found a house. Houses have a head, by the house rules.") == (
        "Found an order. Orders have an abbot, by the house rules."
    )
