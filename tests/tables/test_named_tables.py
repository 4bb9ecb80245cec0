"""Named tables. The expected odds are counted by hand from the faces."""

from fractions import Fraction

import pytest

from domain.core.refusals import Invalid
from domain.custom_fields.own_fields import OwnField
from domain.custom_fields.values import FieldValue
from domain.dynasty.people import Character
from domain.lifecycle.forecast import forecast
from domain.realm.treasury import balance
from tests.support.game import Game, player, refused


def row(low, high, outcome="So it goes", **effects):
    return {"low": low, "high": high, "outcome": outcome, **effects}


def with_tables(game, *tables):
    game.act("change_game", parts={"named_tables": list(tables)})
    return game


def value(game, name, subject):
    (field,) = (field for field in game.state[OwnField] if field.name == name)
    return next((v.value for v in game.state[FieldValue].where("subject", subject) if v.field == field.id), None)


@pytest.fixture
def crowns():
    game = Game(262, None, "crowns", matchmaking="off")
    game.person("Aldous", dynasty="Varley", player=1, role="main", skills={"prowess": 2, "stewardship": 3})
    return game


def test_the_chance_of_death_follows_a_table_into_the_next(crowns):
    # Prowess 2 adds one, so only a 1 meets the boar, and then a 1 of ten kills.
    odds = crowns.odds("roll_named_table", lambda state, _: state[Character][1].alive, table="the HUNT", character=1)
    assert odds[False] == Fraction(1, 20) * Fraction(1, 10)


def test_a_harvest_is_two_dice_and_the_heads_skill_and_the_forecast_says_so(crowns):
    crowns.act("grant_money", character=1, amount=30, reason="Savings")
    odds = crowns.odds("roll_named_table", lambda state, _: balance(state, 1), table="Harvest", dynasty=1)

    # With one added: 2-3 is lean and empties the purse, 4-8 fair, 9-10 full barns, 11-12 plenty.
    assert odds == {0: Fraction(3, 36), 30: Fraction(23, 36), 80: Fraction(7, 36), 180: Fraction(3, 36)}
    (risk,) = forecast(crowns.state)
    assert risk.outcomes == {
        "A lean year": "1/12",
        "A fair year": "23/36",
        "Full barns": "7/36",
        "A year of plenty": "1/12",
    }


def test_a_number_field_adds_up_and_modifies_later_rolls(game):
    fame = {"name": "Fame", "dice": "d4", "modifiers": [{"field": "Renown", "per": 2}]}
    with_tables(game, fame | {"rows": [row(1, 4, field="Renown", add=2.5), row(5, 5, field="Renown", set_to=0)]})
    hero = game.person("Hero")

    def after(face):
        game.act("roll_named_table", dice=[face], table="Fame", character=hero)
        return value(game, "Renown", hero)

    assert [after(4), after(3), after(3)] == ["2.5", "5", "0"]


def test_traits_gather_without_repeats_and_a_skill_stays_within_its_bounds(crowns):
    for face in (1, 1, 1, 2):
        crowns.act("roll_named_table", dice=[face], table="Coming of age", character=1)
    assert (value(crowns, "Traits", 1), crowns[1].skills) == ("Craven, Proud", {"stewardship": 3})


def test_tables_roll_by_themselves_at_birth_at_majority_and_yearly(game):
    marks = (
        {"name": when, "when": when, "rows": [row(1, 20, field="Marks", add=when)]}
        for when in ("yearly", "majority", "birth")
    )
    with_tables(game, *marks)
    father = game.person("Father")
    mother, youth, spared = (
        game.person("Mother", "F", spouse=father),
        game.person("Youth", age=14),
        game.person("Spared"),
    )
    game.act("exempt", character=spared, reason="Away")
    game.act("request_birth", mother=mother)
    game.advance()

    (child,) = game.state[Character].where("mother", mother)
    assert [value(game, "Marks", id) for id in (father, youth, child.id, spared)] == [
        "yearly",
        "yearly, majority",
        "birth",
        None,
    ]


def test_a_death_on_a_yearly_table_is_followed_by_the_succession_and_no_further_roll(game):
    doom = {"name": "Doom", "when": "yearly", "from_age": 30, "rows": [row(1, 20, effect="dies")]}
    with_tables(game, doom, doom | {"name": "Worse"})
    lord = game.person("Lord", age=35, dynasty="Kiyat")
    son = game.person("Son", age=17, father=lord, dynasty="Kiyat")

    assert len(game.rolls(game.advance(), "named_table")) == 1
    assert (game[lord].alive, game.house("Kiyat").head) == (False, son)


def test_a_player_rolls_for_their_own_as_often_as_the_table_allows(crowns):
    hunt = {"table": "The hunt", "character": 1}
    with refused("not_yours"):
        crowns.act("roll_named_table", player(2), **hunt)
    with refused("role"):
        crowns.act("roll_named_table", player(1), table="Coming of age", character=1)
    crowns.act("roll_named_table", player(1), **hunt)
    with refused("rolled_already"):
        crowns.act("roll_named_table", player(1), **hunt)
    with refused("rolled_already"):
        crowns.act("roll_named_table", on_behalf_of=1, **hunt)
    crowns.advance()
    crowns.act("roll_named_table", player(1), **hunt)


def test_a_disputed_roll_is_corrected_with_its_own_die_and_all_that_followed_is_undone(crowns):
    events = crowns.act("roll_named_table", player(1), dice=[1, 1], table="The hunt", character=1)
    assert not crowns[1].alive
    crowns.act("dispute_roll", player(1), roll=crowns.rolls(events)[0].id, reason="He had a boar spear")
    crowns.act(
        "correct_roll", dispute=1, reason="So he had", modifier={"name": "Spear", "value": 12, "reason": "Forgotten"}
    )

    assert (crowns[1].alive, crowns.house("Varley").head, value(crowns, "Renown", 1)) == (True, 1, "1")


def test_an_overruled_roll_does_no_harm(crowns):
    events = crowns.act("roll_named_table", dice=[1], table="Hunting wounds", character=1)
    crowns.act("dispute_roll", player(1), roll=crowns.rolls(events)[0].id, reason="He stayed at home")
    crowns.act("overrule_roll", dispute=1, reason="So he did", outcome="Unhurt")
    assert crowns[1].alive


def test_a_table_neither_touches_a_secret_field_nor_loses_one_that_it_uses(crowns):
    with refused("field_in_use"):
        crowns.act("remove_field", field=1)
    crowns.act("define_field", name="Faith", seen_by="moderators")
    with pytest.raises(Invalid, match=r"named_tables\.0\.rows\.0\.field: Faith is secret"):
        with_tables(crowns, {"name": "Doubt", "rows": [row(1, 20, field="faith", set_to="None")]})


def test_the_forecast_follows_a_roll_through_the_house_and_back_to_whoever_made_it(game):
    omen = {"name": "Omen", "dice": "d2", "when": "yearly", "rows": [row(1, 1, then="Feud"), row(2, 2)]}
    feud = {
        "name": "Feud",
        "dice": "d2",
        "rolls_for": "house",
        "rows": [row(1, 1, then="Blow"), row(2, 2, effect="dies")],
    }
    with_tables(game, omen, feud, {"name": "Blow", "dice": "d2", "rows": [row(1, 1, effect="dies"), row(2, 2)]})
    game.person("Son", age=7, father=game.person("Lord", age=30, dynasty="Kiyat"), dynasty="Kiyat")
    assert {risk.name: risk.death for risk in forecast(game.state) if risk.purpose == "Omen"} == {
        "Lord": "3/8",
        "Son": "1/8",
    }
