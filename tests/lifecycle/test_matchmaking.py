"""The turn's weddings, and what they do to a world."""

from dataclasses import asdict
from fractions import Fraction

import pytest

from benchmarks.generations import World
from domain.campaign.game import HouseRules
from domain.campaign.house_rules import RuleChanges, amended
from domain.dynasty.marriage import Marriage
from domain.dynasty.people import Character, Dynasty
from domain.lifecycle.forecast import forecast
from domain.lifecycle.tables import MatchTable
from domain.own_rules.matching import Matchmaking
from formats.rule_files import read_toml
from ledger.audit import verify
from tests.support.game import Game, player, refused

# Everyone who rolls succeeds, and looks first among people who are known.
KEEN = {"/match/": 1}


def chances(game):
    rolling = (risk for risk in forecast(game.state) if risk.purpose == "match")
    return {risk.name: Fraction(risk.outcomes["seeks_a_match"]) * 100 for risk in rolling}


def test_heirs_and_small_houses_try_harder_and_the_forecast_says_so(game):
    lord = game.person("Lord", age=60, dynasty="Large")
    for number in range(15):
        game.person(f"Son {number}", age=23 if number < 2 else 2, father=lord, dynasty="Large")
    game.person("Lone", age=23, dynasty="Small")
    game.person("Houseless", age=23)
    game.person("Not this year", age=24)
    assert chances(game) == {"Son 0": 40 + 20 - 10, "Son 1": 40 - 10, "Lone": 40 + 20 + 15, "Houseless": 40}
    foreseen = chances(game)
    assert {game[roll.character].name: roll.threshold for roll in game.rolls(game.advance(), "match")} == foreseen


def test_a_match_comes_on_its_chance_and_not_above(game):
    lucky, unlucky = game.person("Lucky", age=23), game.person("Unlucky", age=23)
    game.advance({f"match/{lucky}/": 40, f"match/{unlucky}/": 41})
    (wife,) = (game[id] for id in game[lucky].spouses)
    assert (wife.sex, wife.origin, 17 <= wife.age_in(1201) <= 28, game[unlucky].spouses) == ("F", "wed", True, ())


def test_one_bride_is_not_wed_twice_and_no_newcomer_comes_unless_the_rule_allows():
    game = Game(matchmaking="no_newcomers")
    first, second, bride = game.person("A", age=23), game.person("B", age=23), game.person("C", "F", 20)
    game.advance(KEEN)
    assert (game[bride].spouses, game[second].spouses, len(game.state[Character])) == ((first,), (), 3)


@pytest.mark.parametrize("tie", ["sister", "cousin", "aunt", "stepmother", "same house", "too old", "stranger"])
def test_close_kin_and_unsuitable_ages_never_match(tie):
    game = Game(matchmaking="no_newcomers")
    elder = game.person("Elder", age=90, died=1180)
    father, uncle = (game.person(name, age=50, father=elder, died=1199) for name in ("Father", "Uncle"))
    man = game.person("Man", age=23, father=father, **({"dynasty": "Kiyat"} if tie == "same house" else {}))
    ties = {"sister": {"father": father}, "cousin": {"father": uncle}, "aunt": {"father": elder}}
    ties |= {"stepmother": {"spouse": father}, "same house": {"dynasty": "Kiyat"}, "too old": {"age": 36}}
    woman = game.person("Woman", "F", **{"age": 23} | ties.get(tie, {}))
    game.advance(KEEN)
    assert game[man].spouses == ((woman,) if tie == "stranger" else ())


def test_nobody_of_a_players_is_matched_or_put_at_risk_until_they_give_leave(game):
    main = game.person("Main", age=23, dynasty="Kiyat", player=1, role="main")
    sister = game.person("Sister", "F", 23, dynasty="Kiyat", player=1)
    cousin = game.person("Cousin", "F", 23, dynasty="Kiyat")
    game.person("Suitor", age=23)
    for _ in range(3):
        game.advance(KEEN)
    assert [game[id].spouses for id in (main, sister, cousin)] == [(), (), ()]
    game.act("leave_to_matchmaker", player(1), marriages=True)
    rolls = [roll for _ in range(3) for roll in game.rolls(game.advance(KEEN), "birth")]
    assert [bool(game[id].spouses) for id in (main, sister, cousin)] == [False, True, True]
    assert sister not in [roll.character for roll in rolls]
    game.act("leave_to_matchmaker", player(1), marriages=True, births=True)
    assert sister in [roll.character for roll in game.rolls(game.advance(), "birth")]


def test_someone_whose_hand_is_asked_for_waits_for_the_answer(game):
    suitor, asked = game.person("Suitor", player=1), game.person("Asked", "F", 23)
    game.act("propose_marriage", player(1), suitor=suitor, to=asked)
    assert game.rolls(game.advance(KEEN), "match") == []


def test_an_heiress_keeps_her_children_even_if_their_father_dies_before_the_birth(game):
    heiress = game.person("Heiress", "F", 30, dynasty="Small")
    lord = game.person("Lord", age=60, dynasty="Large", exempt=True)
    game.person("Heir", age=41, father=lord, dynasty="Large", exempt=True)
    for number in range(4):
        game.person(f"Child {number}", age=1, father=lord, dynasty="Large")
    younger = game.person("Younger", age=40, father=lord, dynasty="Large")
    game.advance(KEEN)
    game.outlive(younger)
    (child,) = game.state[Character].where("mother", heiress)
    assert (child.father, child.dynasty, child.legitimate) == (younger, game.house("Small").id, True)


def test_a_mother_who_loses_every_child_stops_short_of_thirteen(game):
    game.act("change_game", parts={"tables": {"matches": {"spacing": 1}}})
    mother = game.person("Alan", "F", 16, spouse=game.person("Dobun", age=16))
    for _ in range(20):
        game.advance({f"birth/{mother}/0": 1, f"birth/{mother}/1": 1})
    assert len(game.state[Character].where("mother", mother)) == 11


def test_the_preset_of_engine_1_had_no_matchmaking():
    presets = [amended(HouseRules(), "living_world", RuleChanges(), engine).matchmaking for engine in (1, 2)]
    assert presets == ["off", "on"]


def test_the_table_is_changed_a_key_at_a_time_and_a_repeated_row_is_named(game):
    assert Matchmaking.model_fields.keys() == asdict(MatchTable()).keys()
    game.person("Man", age=23)
    game.act("change_game", parts=read_toml(b"[tables.matches]\nages = [{ from_age = 20, women = 1, men = 7 }]"))
    assert (chances(game), game.state.rules.tables.matches.heir) == ({"Man": 7}, 20)
    with refused("invalid_input") as caught:
        game.act(
            "change_game", parts={"tables": {"matches": {"crowding": [{"at_least": 5, "match": 0, "children": 0}] * 2}}}
        )
    assert "Two rows of the matchmaker's crowding start at 5" in str(caught.value)


def test_made_up_houses_are_three_generations_deep_with_a_head_and_no_two_of_a_name():
    world = World(0, 1200)
    world.act("generate_houses", houses=60)
    people = world.state[Character]
    for house in world.state[Dynasty]:
        members = people.where("dynasty", house.id)
        parents = [(people[id], child) for child in members for id in child.parents]
        assert any(parent.parents for parent, _ in parents)
        assert all(child.born - parent.born >= 18 and (parent.died or 1200) >= child.born for parent, child in parents)
        assert people[house.head].alive and len({person.name for person in members}) == len(members)
    with refused("too_many"):
        world.act("generate_houses", houses=61)


@pytest.mark.parametrize("tables", ["steppe", "gentler"])
def test_a_world_left_alone_for_a_century_keeps_its_size_and_audits(tables):
    world = World(1, 1200, logged=tables == "steppe")
    world.adopt(tables)
    world.act("generate_houses", houses=12)
    began, counts = world.living, world.live(100)
    people = world.state[Character]
    assert began / 2 <= min(counts) <= max(counts) <= began * 2
    assert world.most_borne <= 12 and max(len(person.spouses) for person in people) == 1
    couples = [[people[id] for id in marriage.partners] for marriage in world.state[Marriage]]
    assert any(one.dynasty and other.dynasty for one, other in couples)
    assert not any(set(one.parents) & set(other.parents) for one, other in couples)
    living = [(person.dynasty, person.name) for person in people.where("alive", True) if person.dynasty]
    assert len(set(living)) == len(living)
    assert tables != "steppe" or verify(world.lines).ok
