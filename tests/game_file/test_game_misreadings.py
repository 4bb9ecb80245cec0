"""Games that could do less than their author wrote, without anyone noticing."""

import pytest

from application.game_file.game_changes import effect_of_change
from domain.core.refusals import Invalid, Refused
from domain.custom_fields.own_fields import OwnField
from domain.game_file.reading import parts_of
from domain.tables.effects import TableRowHadNoEffect
from formats.game_files import read_game, write_game
from formats.rule_files import read_toml
from games import rules_of
from tests.support.game import Game, facts, refused

BIRTH = """name = "birth"
sides = 20
rows = [{ low = 1, high = 2, outcome = "mother dies"%s }, { low = 3, high = 20, outcome = "healthy" }]
"""


def table(name, *, row=None, **keys):
    return {"name": name, "rows": [{"low": 1, "high": 20, "outcome": "Improves", **(row or {})}], **keys}


def test_a_birth_row_must_say_what_it_does_in_a_file_and_by_api(game):
    with pytest.raises(Invalid, match=r"does not say what it does.*effects = \[\]") as refusal:
        read_game(("[[tables.birth]]\n" + BIRTH % "").encode())
    assert len(refusal.value.problems) == 1
    birth = [{"name": "birth", "sides": 2, "rows": [{"low": 1, "high": 2, "outcome": "mother dies"}]}]
    with pytest.raises(Invalid, match="does not say what it does"):
        game.act("change_game", parts={"tables": {"birth": birth}})


def test_a_birth_row_that_says_it_is_harmless_is_taken_and_is_printed_so(game):
    harmless = BIRTH % ", effects = []"
    game.act("change_game", parts=read_toml(f"[[tables.birth]]\n{harmless}".encode()))
    rules = read_game(f"[[tables.birth]]\n{harmless}".encode())
    assert game.state.rules.tables.birth == rules.tables.birth
    assert read_game(write_game(rules).encode()) == rules
    assert read_toml(write_game(rules).encode())["tables"]["birth"][0]["rows"][0]["effects"] == []


def test_a_row_of_any_other_table_that_speaks_of_death_must_say_whether_it_kills(game):
    game.person("Batu")
    with pytest.raises(Invalid, match="To kill, give it the effect dies"):
        game.act("change_game", parts={"named_tables": [table("Hunt", row={"outcome": "A horse dies"})]})
    game.act("change_game", parts={"named_tables": [table("Hunt", row={"outcome": "A horse dies", "effect": "none"})]})
    assert read_game(write_game(game.state.rules).encode()).named_tables == game.state.rules.named_tables


def test_the_rolls_that_have_no_skill_are_named(regnal, application, tmp_path):
    (file := tmp_path / "ours.toml").write_text('skills = [{ name = "Wit", cap = 20 }]\n[roll_skills]\nold_age = "Wit"')
    named = "No skill helps these rolls: birth, plague, assassination,"
    assert named in regnal("new", "own", "--year", 1, "--game", file)
    assert "No skill helps" not in regnal("new", "steppe", "--year", 1)
    assert named in regnal("game", "steppe", file)


@pytest.mark.parametrize("defined_first", [True, False])
def test_a_houses_field_counts_on_the_table_of_one_of_its_characters(game, defined_first):
    hero = game.person("Hero", dynasty="Kiyat")
    if defined_first:
        game.act("define_field", name="Prestige", on="dynasty", holds="number")
    feast = table("Feast", rolls_for="house", row={"field": "Prestige", "add": 3})
    game.act("change_game", parts={"named_tables": [table("Application", modifiers=[{"field": "prestige"}]), feast]})
    game.act("roll_named_table", table="Feast", dynasty=1)
    (roll,) = game.rolls(game.act("roll_named_table", dice=[10], table="Application", character=hero))
    assert (roll.total, [field.on for field in game.state[OwnField]]) == (13, ["dynasty"])


@pytest.mark.parametrize(
    ("on", "uses"),
    [("dynasty", {"row": {"field": "Troops", "add": 1}}), ("territory", {"modifiers": [{"field": "Troops"}]})],
)
def test_a_table_makes_no_second_field_of_one_name(game, on, uses):
    game.act("define_field", name="Troops", on=on, holds="number")
    with pytest.raises(Invalid, match=r"Troops is kept for (houses|territories), and this table is rolled for char"):
        game.act("change_game", parts={"named_tables": [table("Muster", **uses)]})


def test_a_second_field_that_a_table_once_made_can_be_removed_and_then_the_first_counts(game):
    hero = game.person("Hero", dynasty="Kiyat")
    for on in ("dynasty", "character"):
        game.act("define_field", name="Prestige", on=on, holds="number")
    game.act("set_field", field=1, dynasty=1, value="4")
    game.act("change_game", parts={"named_tables": [table("Application", modifiers=[{"field": "Prestige"}])]})
    game.act("remove_field", field=2)
    assert game.rolls(game.act("roll_named_table", dice=[10], table="Application", character=hero))[0].total == 14
    with refused("field_in_use"):
        game.act("remove_field", field=1)


@pytest.mark.parametrize(
    ("row", "role", "why"),
    [
        ({"skill": "Melee", "levels": 1}, "auxiliary", "is an auxiliary and has no skills, so Melee did not change."),
        ({"skill": "Spy", "levels": -1}, "main", "stays at Spy 0, which is as low as it goes."),
        ({"effect": "barren"}, "main", "was not left barren, because only a woman can be."),
        ({"skill": "Spy", "levels": 1}, "main", None),
    ],
)
def test_a_row_whose_effect_cannot_happen_says_so(game, row, role, why):
    hero = game.person("Hero", role=role, **({"skills": {"melee": 6}} if role == "main" else {}))
    game.act("change_game", parts={"named_tables": [table("Training", row=row)]})
    events = game.act("roll_named_table", table="Training", character=hero)
    assert [each.why for each in facts(events, TableRowHadNoEffect)] == [why] * bool(why)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ('[[named_tables]]\nfields = "x"', "There is no such key here. The keys are: name, dice,"),
        ('[[named_tables]]\nrows = [{ fields = "x" }]', "Did you mean field?"),
        ("[words]\nmajorty = 3", "There is no such key here. The keys are: currency,"),
        ('base_on = "crowns"', "Did you mean based_on?"),
    ],
)
def test_only_a_key_that_would_be_taken_in_that_place_is_suggested(text, told):
    with pytest.raises(Refused) as refusal:
        read_game(text.encode())
    assert told in str(refusal.value)


def test_a_renamed_skill_is_previewed_as_renamed(application):
    application.found("steppe", {"year": 1200})
    first, *others = parts_of(rules_of("steppe"))["skills"]
    skills = [{"name": "Generalship", "first_called": first["name"]}, *others]
    effect = effect_of_change(application, "steppe", {"parts": {"skills": skills}})
    assert (effect.changes, effect.lost_skills) == (["Skills: Tactics is renamed Generalship."], {})


@pytest.mark.parametrize(
    ("typed", "one"),
    [({"currency": "florins"}, "1 florins"), ({"currency": "florins", "currency_one": "florin"}, "1 florin")],
)
def test_a_form_that_renames_the_currency_and_sends_the_old_singular_back_keeps_no_trace_of_it(typed, one):
    game = Game(262, None, "crowns")
    game.act("change_game", parts={"words": parts_of(game.state.rules)["words"] | typed})
    assert game.state.rules.words.money(1) == one
