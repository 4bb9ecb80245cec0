"""Adding to number fields, and many changes as one ruling."""

import pytest

from domain.custom_fields.values import FieldValue, SecretValue
from domain.world_import.updating import EditPassedOver
from tests.support.game import facts, player, refused


@pytest.mark.parametrize(("seen_by", "kind"), [("everyone", FieldValue), ("its_player", SecretValue)])
def test_a_number_field_is_added_to_and_taken_from(game, seen_by, kind):
    cell = {"field": 1, "character": game.person("Batu", player=1)}
    game.act("define_field", name="Troops", holds="number", seen_by=seen_by, set_by_players=True)
    held = []
    for change in ({"amount": "+1,200"}, {"amount": "−200.5"}, {"amount": -999.5}, {"value": "-5"}, {"value": "+5"}):
        game.act("set_field" if "value" in change else "add_to_field", player(1), **cell, **change)
        held += [value.value for value in game.state[kind]]
    assert held == ["1200", "999.5", "0", "-5", "5"]
    game.act("set_fields", entries=[cell | {"add": 10}] * 2)
    assert [value.value for value in game.state[kind]] == ["25"]


@pytest.mark.parametrize(
    ("holds", "change", "code"),
    [
        ("text", {}, "not_a_number"),
        ("number", {"add": "lots"}, "not_a_number"),
        ("number", {"value": 1}, "value_and_add"),
    ],
)
def test_only_a_number_is_added_and_only_to_a_number(game, holds, change, code):
    game.act("define_field", name="Troops", holds=holds)
    with refused(code):
        game.act("set_fields", entries=[{"field": 1, "character": game.person("Batu"), "add": 1} | change])


def edit(character, was, to):
    return {"character": character, "was": was, "to": to}


def test_a_row_that_has_changed_is_passed_over_and_a_second_sending_is_refused(game):
    batu, ora = game.person("Batu"), game.person("Ora", "F")
    edits = [edit(batu, {"name": "Batu"}, {"name": "Sain"}), edit(ora, {"name": "Oyun"}, {"name": "Beki"})]
    events = game.act("update_almanac", reason="Names", edits=edits)
    assert (game[batu].name, game[ora].name) == ("Sain", "Ora")
    assert [passed.character for passed in facts(events, EditPassedOver)] == [ora]
    with refused("no_change"):
        game.act("update_almanac", reason="Names", edits=edits)


def test_changes_that_depend_on_each_other_are_made_in_any_order_of_rows(game):
    father = game.person("Batu", age=40)
    son = game.person("Jochi", age=20, father=father)
    edits = [edit(son, {"born": 1180}, {"born": 1150}), edit(father, {"born": 1160}, {"born": 1130})]
    assert not facts(game.act("update_almanac", reason="Older", edits=edits), EditPassedOver)
    assert (game[father].born, game[son].born) == (1130, 1150)


def test_an_update_is_made_whole_while_a_year_is_taken_back(game):
    elder, ora = game.person("Elder", age=90), game.person("Ora", "F")
    game.advance()
    game.act("take_back_year", year=1201, reason="Too soon")
    edits = [edit(ora, {"name": "Ora"}, {"name": "Beki"}), edit(elder, {"name": "Elder"}, {"name": "Sain"})]
    game.act("update_almanac", reason="Names", edits=edits)
    assert (game[ora].name, game[elder].name, game.state.history[-1].order.name) == ("Beki", "Sain", "update_almanac")
