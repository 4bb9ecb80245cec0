"""The references are made from the code, and nothing in them lacks a description."""

import re

from markupsafe import Markup

from api.game_file.formula_guide import FORMULAS
from api.help.references.game_file import top_keys
from api.help.references.writing import attribute_docstrings, text
from api.help.rendering import render_page
from cli.references import all_commands
from cli.settings import Settings
from domain.core.actions import offered_actions
from domain.formulas.syntax import FUNCTIONS, KEYWORDS
from domain.game_file.reading import parts_of
from formats.game_files import read_game
from formats.layouts import person_columns, sheets_in_play
from games import rules_of
from projections.reading.listings import all_listings


def section(client, page, anchor):
    """The words between a heading and the next."""
    html = re.search(f'id="{re.escape(anchor)}">(.*?)(<h[23]|</main>)', client.get(f"/help/{page}").text, re.DOTALL)[1]
    return Markup(html).striptags()


def keys_under(keys):
    for key in keys:
        yield key
        yield from keys_under(key.keys)


def test_every_action_list_command_setting_sheet_and_key_has_a_description():
    described = {
        **{f"action {action.NAME}": action.summary() for action in offered_actions()},
        **{f"list {name}": listing.summary for name, listing in all_listings().items()},
        **{f"command {name}": command.help for name, command in all_commands().items()},
        **{f"setting {name}": attribute_docstrings(Settings).get(name) for name in Settings.model_fields},
        **{f"sheet {name}": sheet.GUIDE for name, sheet in sheets_in_play().items()},
        **{f"column {name}": column.about for name, column in person_columns().items()},
        **{f"key {key.name}": key.description for key in keys_under(top_keys())},
    }
    assert [name for name, description in described.items() if not description] == []


def test_every_key_of_the_game_file_has_a_description():
    assert [key.name for key in keys_under(top_keys()) if not key.description] == []


def test_each_reference_has_a_section_for_everything_of_its_kind(client):
    expected = {
        "actions": [action.NAME for action in offered_actions()],
        "lists": all_listings(),
        "commands": all_commands(),
        "settings": [f"regnal_{name}" for name in Settings.model_fields],
        "sheets": ["people", *sheets_in_play()],
        "game-file": [key.name for key in keys_under(top_keys()) if key.keys],
    }
    for page, anchors in expected.items():
        found = re.findall(r'<h[123] id="([^"]+)"', client.get(f"/help/{page}").text)
        assert set(anchors) <= set(found) and len(found) == len(set(found)), page


def test_the_keys_of_the_game_file_are_those_that_a_whole_game_has():
    game, keys = parts_of(rules_of("crowns")), {key.name for key in keys_under(top_keys())}
    assert {key for key in keys if "." not in key} == {"based_on", *game}
    assert {f"war_tables.battles.{key}" for key in game["war_tables"]["battles"]} <= keys
    assert {f"assets.{key}" for asset in game["assets"] for key in asset} <= keys


def test_an_action_tells_who_may_take_it_its_fields_and_limits_and_every_way_to_take_it(client):
    proposal, turn = section(client, "actions", "propose_marriage"), section(client, "actions", "advance")
    for said in (
        "A player may take it. It can affect other players through an offer that they accept.",
        "and 200 proposals of marriage in one year",
        "suitor Required.",
        "regnal act CAMPAIGN propose_marriage JSON",
        "POST …/actions/propose_marriage",
    ):
        assert said in proposal
    assert "Only a moderator may take it." in turn and "Discord: /advance" in turn


def test_a_key_has_its_type_its_limits_and_its_default_in_each_game(client):
    family = section(client, "game-file", "top.family")
    assert "A whole number from 15 to 60. The default is 15. In crowns it is 16." in family


def test_a_command_has_its_options_with_their_limits_and_defaults(client):
    assert "A number from 0 to 65,535. The default is 8000." in section(client, "commands", "serve")


def test_a_column_has_its_other_headings(client):
    assert "It can also be headed gender, m/f or f/m." in section(client, "sheets", "people")


def test_every_function_and_keyword_of_formulas_is_described(client):
    words = set(re.findall(r"\w+", " ".join(re.findall("`(.+?)`", FORMULAS))))
    assert {*FUNCTIONS, *KEYWORDS} <= words
    assert "at most 50 dice of 1,000 sides" in section(client, "game-file", "how-to-write-a-formula")


def test_the_example_of_a_named_formula_and_a_look_up_table_is_a_game_file():
    game = read_game(re.search(r"```toml\n(.*?)```", FORMULAS, re.DOTALL)[1].encode())
    assert game.formula_keyed("usual_target") and game.lookup_keyed("die_size").find(12) == 6


def test_the_limits_of_an_imported_file_are_given_for_the_site_and_the_command(client):
    assert "People, or rows in one sheet 20,000 200,000" in section(client, "sheets", "limits-of-a-file")
    assert "3,000 territories and 15,000 routes" in section(client, "sheets", "map-files")


def test_a_description_stays_text_apart_from_its_backticks():
    page = render_page(f"# Title\n\n{text('3d6*10 or 2*x, <b>[a](b) and `a_b*`')}", str)
    assert "<p>3d6*10 or 2*x, &lt;b&gt;[a](b) and <code>a_b*</code></p>" in page.introduction
