"""A game as a file: by command line and API, as people save it, and when it is faulty."""

import json
import re
import tomllib
from dataclasses import replace
from pathlib import Path

import jsonschema_rs
import pytest

from domain.core.refusals import Invalid, Refused
from domain.game_file.reading import game_schema
from formats.game_files import read_game, write_game
from games import game_names, rules_of

ROOT = Path(__file__).parents[2]
OURS = re.search(r"```toml\n(.*?)```", (ROOT / "docs" / "own-game.md").read_text("utf-8"), re.DOTALL)[1]
FAULTY = """
majorty = 18
spouses = 0
months = ["Frost", "frost"]
world = true
realm = false
skills = [{ name = "Wit" }]
[roll_skills]
birth = "Luck"
[tables.childhood]
bands = [{ from_age = 3, chance = 1 }]
[[named_tables]]
name = "Loop"
dice = "2d6"
rows = [{ low = 2, high = 6, outcome = "Again", then = "Loop" }, { low = 8, high = 12, outcome = "Up", field = "Fame" }]
"""


@pytest.mark.parametrize("name", game_names())
def test_a_shipped_game_is_printed_and_read_back_the_same_and_meets_the_schema(name):
    printed = write_game(rules_of(name))
    # A game with no characters prints no skills.
    unprinted = {} if rules_of(name).dynasty else {"skills": rules_of(name).skills}
    assert replace(read_game(printed.encode()), **unprinted) == rules_of(name)
    for text in (printed, (ROOT / "games" / f"{name}.toml").read_text("utf-8"), OURS):
        jsonschema_rs.validate(game_schema(), tomllib.loads(text))


def test_the_schema_refuses_a_misspelt_key_and_a_value_out_of_bounds():
    wrong = ({"majorty": 18}, {"spouses": 0}, {"words": {"curency": "x"}}, {"skills": [{"cap": 1}]})
    assert not any(jsonschema_rs.is_valid(game_schema(), parts) for parts in wrong)


def test_no_python_file_knows_crowns():
    """The demo is only a player, which asks for the game by its name."""
    sources = (
        path
        for package in tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]["root_packages"]
        for path in (ROOT / package).rglob("*.py")
        if path.parent != ROOT / "cli/demo"
    )
    assert [path for path in sources if re.search(r"[\"'`]crowns", path.read_text("utf-8"))] == []


def test_every_problem_is_named_by_its_key():
    with pytest.raises(Invalid, match=r"majorty: There is no such key. Did you mean majority\?") as refusal:
        read_game(FAULTY.encode())
    assert {where for where, _ in refusal.value.problems} == {
        *("majorty", "spouses", "months[2]", "realm", "roll_skills.birth", "tables.childhood.bands[1]"),
        *("named_tables[1].rows", "named_tables[1].rows[2]", "named_tables[1].rows[2].field"),
    }


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-8"])
@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_a_file_is_the_same_game_however_it_was_saved(encoding, ending):
    assert read_game(OURS.replace("\n", ending).encode(encoding)) == read_game(OURS.encode())


def test_a_file_may_be_pasted_from_a_chat_post():
    assert read_game(b'```toml\nbased_on = "Violet Flower"\n```\n') == rules_of("violet-flower")


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("based_on = “crowns”", "curly quotes"),
        ('based_on = "crown"', "based_on: The games are"),
        ("based_on = [1]", "based_on: The games are"),
        ('[words]\nera = "AC"\nmajority = 18', "words.majority: This key belongs at the top"),
        ('[words]\nhouse = "<b>"', "words.house: Give plain words"),
        ("majority = 1979-05-27", "majority:"),
        ("default_yield = nan", "default_yield:"),
        ('months = ["a\\u0000"]', r"months\[1\]: Control"),
        ('"a.b" = 1', "a.b: There is no such key"),
        ("a = " + "[" * 50 + "]" * 50, "nested too deeply"),
        (
            '[[named_tables]]\nname = "x"\ndice = "99d9999"\nrows = [{low = 1, high = 2, outcome = "x"}]',
            "dice: Roll 1 to",
        ),
        ("[world_tables.land.rainfall]\ndry = 99", "world_tables.land.rainfall: Each result"),
        ("# nothing", "no keys"),
    ],
)
def test_a_faulty_file_is_told_its_cause(text, told):
    with pytest.raises(Refused, match=told):
        read_game(text.encode())


def test_the_manuals_game_opens_is_played_is_changed_and_audits(regnal, application, client, tmp_path):
    file = tmp_path / "ours.toml"
    file.write_text(OURS, "utf-8")
    assert "262 AR" in regnal("new", "isles", "--year", 262, "--game", file, "--houses", 2)
    assert read_game(regnal("game", "isles").encode()) == read_game(OURS.encode())
    assert client.get("/api/v1/campaigns/isles/game.toml").text == regnal("game", "isles")
    assert client.get("/api/v1/game-schema").json() == json.loads(regnal("game-schema"))

    made = {"name": "Ran", "sex": "F", "age": 20, "skills": {"Lore": 2, "Seacraft": 2}}
    regnal("act", "isles", "create_character", json.dumps(made))
    assert [regnal("month", "isles").strip() for _ in range(4)] == [
        f"It is {date} AR." for date in ("Summer 262", "Autumn 262", "Winter 262", "Spring 263")
    ]

    file.write_text(re.sub('.*name = "Lore".*\n', "", OURS), "utf-8")
    shown = regnal("game", "isles", file, "--become", "Lore=Seacraft")
    assert "one living character had in it are added to Seacraft" in shown and "Lore" in regnal("game", "isles")
    regnal("game", "isles", file, "--become", "Lore=Seacraft", "--confirm")
    assert [person.skills for person in application.listed("isles", "characters", {}) if person.name == "Ran"] == [
        {"seacraft": 4}
    ]
    regnal("audit", "isles")


def test_a_games_own_rules_stand_unless_a_preset_is_asked_for(regnal, tmp_path):
    file = tmp_path / "late.toml"
    file.write_text("last_birth_age = 50", "utf-8")
    for campaign, flags, age in (("own", (), 50), ("preset", ("--preset", "living_world"), 45)):
        regnal("new", campaign, "--year", 1, "--game", file, *flags)
        assert f"last_birth_age = {age}" in regnal("game", campaign)


def test_a_new_word_does_not_keep_the_singular_of_the_one_that_it_replaces():
    words = read_game(b'based_on = "crowns"\n[words]\ncurrency = "gold"').words
    assert (words.money(1), words.era) == ("1 gold", "AC")
