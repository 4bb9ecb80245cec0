"""Every law of succession on one family, and what becomes of a seat.

Grandfather † ─┬─ Khan (head) ─┬─ Altan (F, 34) ──── Altan's son (12)
               │               ├─ Batu † ─────────┬─ Batu's daughter (11)
               │               │                  └─ Batu's son (8)
               │               ├─ Bastard (31)
               │               ├─ Chagan (M, 28)
               │               └─ Dulma (F, 20)
               └─ Uncle (55) ──── Cousin (30)
"""

from typing import get_args

import pytest

from domain.dynasty.kinship import LiveKin
from domain.dynasty.laws import line_of_succession
from domain.dynasty.people import Character, Law
from domain.dynasty.succession import Reign
from tests.support.game import player, refused

ANNA, BORIS = player(1), player(2)
FAMILY = [
    ("Grandfather", "M", 90, {}, {"died": 1180}),
    ("Khan", "M", 60, {"father": "Grandfather"}, {"player": 1}),
    ("Uncle", "M", 55, {"father": "Grandfather"}, {}),
    ("Cousin", "M", 30, {"father": "Uncle"}, {}),
    ("Dulma", "F", 20, {"father": "Khan"}, {}),
    ("Altan", "F", 34, {"father": "Khan"}, {}),
    ("Batu", "M", 32, {"father": "Khan"}, {"died": 1195}),
    ("Bastard", "M", 31, {"father": "Khan"}, {"legitimate": False}),
    ("Chagan", "M", 28, {"father": "Khan"}, {}),
    ("Altan's son", "M", 12, {"mother": "Altan"}, {}),
    ("Batu's daughter", "F", 11, {"father": "Batu"}, {}),
    ("Batu's son", "M", 8, {"father": "Batu"}, {}),
]
ID = {name: id for id, (name, *_) in enumerate(FAMILY, 1)}
KHAN, HOUSE = ID["Khan"], 1


@pytest.fixture
def family(game):
    people = [
        {"ref": name, "name": name, "sex": sex, "born": 1200 - age, "dynasty": "Kiyat"} | parents | details
        for name, sex, age, parents, details in FAMILY
    ]
    game.act("import_roster", people=people)
    assert game.house("Kiyat").head == KHAN
    return game


def line(game):
    house = game.house("Kiyat")
    living = game.state[Character].where("living_in", house.id)
    return ", ".join(heir.name for heir in line_of_succession(LiveKin(game.state), house, game[house.head], living))


def head(game, house="Kiyat"):
    return game[game.house(house).head].name


@pytest.mark.parametrize(
    ("law", "order"),
    [
        ("male_preference", "Batu's son, Batu's daughter, Chagan, Altan, Altan's son, Dulma, Uncle, Cousin"),
        ("absolute", "Altan, Altan's son, Batu's daughter, Batu's son, Chagan, Dulma, Uncle, Cousin"),
        ("male_only", "Batu's son, Chagan, Uncle, Cousin"),
        ("ultimogeniture", "Dulma, Chagan, Batu's son, Batu's daughter, Altan, Altan's son, Uncle, Cousin"),
        ("seniority", "Uncle, Altan, Cousin, Chagan, Dulma, Altan's son, Batu's daughter, Batu's son"),
    ],
)
def test_each_law_orders_the_family_and_seats_the_first(family, law, order):
    if law != family.house("Kiyat").law:
        family.act("set_succession_law", ANNA, dynasty=HOUSE, law=law)
    assert line(family) == order
    family.outlive(KHAN)
    assert head(family) == order.split(", ")[0]


def test_under_appointment_the_seat_waits_for_a_moderator(family):
    family.act("set_succession_law", ANNA, dynasty=HOUSE, law="appointment")
    family.outlive(KHAN)
    family.advance()
    assert (family.house("Kiyat").seat, family.house("Kiyat").head) == ("vacant", None)
    with refused("role"):
        family.act("appoint_head", ANNA, dynasty=HOUSE, head=ID["Cousin"], reason="Mine.")
    family.act("appoint_head", dynasty=HOUSE, head=ID["Cousin"], reason="Elected.")
    reigns = [(reign.ruler, reign.began, reign.ended) for reign in family.state[Reign]]
    assert reigns == [(KHAN, 1200, 1201), (ID["Cousin"], 1202, None)]


@pytest.mark.parametrize("law", get_args(Law))
def test_a_living_designated_heir_comes_first_under_any_law(family, law):
    if law != family.house("Kiyat").law:
        family.act("set_succession_law", ANNA, dynasty=HOUSE, law=law)
    family.act("designate_heir", ANNA, character=KHAN, heir=ID["Batu's daughter"])
    family.outlive(KHAN)
    assert head(family) == "Batu's daughter"


def test_succession_is_resolved_after_all_of_a_turns_deaths(family):
    family.act("designate_heir", ANNA, character=KHAN, heir=ID["Uncle"])
    family.outlive(KHAN, ID["Uncle"])
    assert [reign.ruler for reign in family.state[Reign]] == [KHAN, ID["Batu's son"]]


def test_a_child_born_in_the_turn_of_the_fathers_death_succeeds_him(game):
    khan = game.person("Khan", age=60, dynasty="Kiyat")
    game.person("Borte", "F", 30, spouse=khan)
    game.outlive(khan)
    assert game[game.house("Kiyat").head].born == 1201


@pytest.mark.parametrize(
    ("heir", "code"), [("Bastard", "illegitimate"), ("Batu", "dead"), ("Khan", "own_heir"), ("Outsider", "outsider")]
)
def test_a_heads_heir_is_a_living_legitimate_member_of_the_house(family, heir, code):
    with refused(code):
        family.act("designate_heir", ANNA, character=KHAN, heir=ID.get(heir) or family.person(heir))


def test_only_the_houses_player_changes_its_law_or_heir(family):
    with refused("not_yours"):
        family.act("set_succession_law", BORIS, dynasty=HOUSE, law="absolute")
    with refused("not_yours"):
        family.act("designate_heir", BORIS, character=KHAN, heir=ID["Dulma"])


def test_a_legitimised_child_takes_their_place_by_age(family):
    family.act("legitimise", ANNA, parent=KHAN, child=ID["Bastard"])
    assert line(family).startswith("Batu's son, Batu's daughter, Bastard, Chagan")


def test_an_adopted_child_joins_the_house_and_the_line(family):
    family.act("adopt", parent=KHAN, child=family.person("Foundling", age=25))
    assert "Chagan, Foundling, Altan" in line(family)


def test_nobody_adopts_their_own_ancestor(family):
    with refused("own_ancestor"):
        family.act("adopt", parent=ID["Altan's son"], child=KHAN)


def test_a_head_who_leaves_the_house_is_succeeded(family):
    family.act("move_to_dynasty", character=KHAN, reason="Took vows.")
    assert head(family) == "Batu's son"


def test_a_usurpation_is_a_ruling_and_the_line_then_runs_from_the_usurper(family):
    family.act("appoint_head", dynasty=HOUSE, head=ID["Uncle"], reason="Seized the tent.")
    assert line(family).startswith("Cousin, Khan, Batu's son")


def test_with_members_but_no_heir_the_seat_is_vacant(game):
    khan = game.person("Khan", age=60, dynasty="Kiyat")
    game.person("Retainer", dynasty="Kiyat")
    game.outlive(khan)
    assert game.house("Kiyat").seat == "vacant"


def test_with_no_living_member_the_house_is_extinct_and_stays_on_record(game):
    khan = game.person("Khan", age=60, dynasty="Kiyat", player=1)
    game.act("create_character", ANNA, name="Made up", sex="M", age=20, role="auxiliary", dynasty=HOUSE)
    game.outlive(khan)
    assert (game.house("Kiyat").seat, game[khan].dynasty) == ("extinct", HOUSE)


def test_a_house_whose_only_member_leaves_is_extinct(game):
    game.act("move_to_dynasty", character=game.person("Khan", dynasty="Kiyat"), reason="Took vows.")
    assert game.house("Kiyat").seat == "extinct"


def test_a_cadet_founds_a_house_under_a_name_not_yet_taken(family):
    family.act("assign_character", character=ID["Cousin"], player=2)
    with refused("name_taken"):
        family.act("found_dynasty", BORIS, name="KIYAT", founder=ID["Cousin"])
    with refused("already_head"):
        family.act("found_dynasty", ANNA, name="Second", founder=KHAN)
    family.act("found_dynasty", BORIS, name="Barlas", founder=ID["Cousin"], law="absolute")
    assert (head(family, "Barlas"), family.house("Barlas").player) == ("Cousin", 2)
    assert "Cousin" not in line(family)


def test_a_house_is_handed_over_without_the_members_whom_others_play(family):
    family.act("assign_character", character=ID["Cousin"], player=3)
    family.act("hand_over_house", dynasty=HOUSE, player=2, reason="Anna has left the game.")
    assert [family[ID[name]].player for name in ("Khan", "Dulma", "Cousin", "Batu")] == [2, 2, 3, None]
    with refused("not_yours"):
        family.act("rename_dynasty", ANNA, dynasty=HOUSE, name="Still mine")
    family.act("rename_dynasty", BORIS, dynasty=HOUSE, name="Borjigin")
    assert family.house("Borjigin").former_names == ("Kiyat",)
