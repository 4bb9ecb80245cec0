import pytest

from api.web.forms import fields_of, flattened, input_from
from api.web.game_parts import form_of
from domain.core.actions import action_named, offered_actions
from domain.subjects import parts_in
from domain.tables.tables import NamedTable
from projections.rolls.luck import spread_of
from tests.support.browser import cookie_for
from tests.support.village import enrol


@pytest.mark.parametrize("action", offered_actions(), ids=lambda action: action.NAME)
def test_every_action_has_a_form_of_proper_controls_and_an_untouched_one_changes_no_default(action):
    fields = [field for top in fields_of(action, {}, {}, lambda kind, id: "") for field in top.flat()]
    typed = input_from(action, {field.name: field.value for field in fields if not field.parts})
    assert all(field.parts for field in fields if field.control in ("group", "rows"))
    assert {field.name for field in fields} >= action.model_json_schema()["properties"].keys()
    assert {name: value for name, value in typed.items() if value != action.model_fields[name].default} == {}


def test_nested_input_survives_a_form_and_empty_rows_are_dropped():
    rows = [
        {"low": "1", "high": "9", "outcome": "Dies", "effect": "dies"},
        {"low": "10", "high": "20", "outcome": "Well"},
    ]
    input = {"name": "a fever", "rows": rows, "characters": [str(n) for n in range(1, 13)]}
    typed = flattened(input) | {"rows.7.low": " ", "rows.7.effect": "none", "characters.x": ""}
    assert input_from(form_of(NamedTable, "table"), typed) == input


def test_ordinary_luck_is_not_called_foul_and_a_loaded_die_is():
    even = list(range(1, 21)) * 20
    assert spread_of(20, [1] * 9).verdict == "too_few"
    assert spread_of(20, even + [1] * 14).verdict == "ordinary"
    assert spread_of(20, even + [1] * 45).verdict == "unusual"


def test_the_chance_of_a_spread_agrees_with_the_chi_squared_table():
    # Counts of 30 ± 10 and 30 ± 8 on a d6 give 10.93, and the table's 5% point at five degrees is 11.07.
    faces = [face for face, count in enumerate((40, 20, 38, 22, 30, 30), 1) for _ in range(count)]
    assert spread_of(6, faces).chance == pytest.approx(0.053, abs=0.003)


def test_a_form_asks_first_for_what_it_needs_and_in_plain_words():
    def fields(name):
        return [field for top in fields_of(action_named(name), {}, {}, lambda kind, id: "") for field in top.flat()]

    assert [field.label for field in fields("challenge")[:2]] == ["Challenger", "Opponent"]
    assert {"Item 1", "Accomplice 1"} <= {field.label for field in fields("file_plot")}
    assert ("F", "Female") in next(field for field in fields("create_character") if field.name == "sex").choices
    assert {action.subject() for action in offered_actions()} == {
        name for name, s in parts_in("api").items() if s.title
    }


def test_a_player_rolls_a_hero_without_the_moderators_fields_and_goes_on_to_their_skills(application, client):
    application.found("quest", {"year": 1200, "rules": {"violet_flower": True}})
    player, moderator = (
        cookie_for(application, "quest", enrol(application, r, r, "quest")[0]) for r in ("player", "moderator")
    )
    assert 'name="player"' in client.get("/c/quest/do/roll_hero", headers=moderator).text
    assert "For moderators" not in client.get("/c/quest/do/roll_hero", headers=player).text
    reply = client.post("/c/quest/do/roll_hero", data={"name": "Itzel"}, headers=player)
    assert reply.url.path == "/c/quest/heroes/1" and "points on skills" in client.get(reply.url, headers=player).text
