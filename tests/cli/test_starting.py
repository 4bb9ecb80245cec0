"""What a command loads, and how it writes, each in a process of its own."""

import os
import subprocess
import sys

import pytest
from typer.main import get_command

from cli.app import MODULES, QUICK, app_for
from tests.support.host import ROOT


def run(*arguments, **environment):
    command = [sys.executable, "-v", "-m", "cli", *arguments]
    done = subprocess.run(command, cwd=ROOT, env=os.environ | environment, capture_output=True, check=True)
    lines = done.stderr.decode().splitlines()
    return done.stdout, {line.split("'")[1] for line in lines if line.startswith("import '")}


def test_the_version_loads_no_rules():
    said, loaded = run("--version")
    assert said.startswith(b"regnal ") and "cli" in loaded and not {"domain", "typer", "sqlalchemy"} & loaded


def test_a_list_loads_no_workers_and_reaches_a_pipe_whole_under_any_code_page(regnal):
    regnal("new", "steppe", "--year", 1200)
    regnal.act("steppe", "import_roster", people=[{"ref": "T", "name": "Тэмүр"}])
    said, loaded = run("list", "steppe", "characters", PYTHONIOENCODING="cp1252")
    assert "Тэмүр" in said.decode() and "domain" in loaded and not {"workers", "httpx", "openpyxl", "api"} & loaded
    assert not {"lark", "domain.campaign.order"} & loaded


def test_a_list_that_loads_few_rules_says_what_it_would_with_all(regnal):
    regnal("new", "realm", "--year", 1200, "--game", "crowns", "--houses", 2)
    regnal("advance", "realm", "--years", 3)
    for name in ("characters", "dynasties", "chronicle", "rolls"):
        assert run("list", "realm", name, "--json")[0].decode() == regnal("list", "realm", name, "--json") != "[]\n"
    assert "tourneys" in regnal("list", "--help")


def test_each_command_that_loads_alone_is_in_the_module_named_for_it():
    for command in QUICK:
        assert command in get_command(app_for(command)).commands


def test_every_module_of_commands_is_listed():
    assert sorted(MODULES) == sorted(file.stem for file in (ROOT / "cli/commands").glob("[a-z]*.py"))


@pytest.mark.parametrize("command", ["actions grant_land", "game-schema"])
def test_a_command_in_a_process_of_its_own_shows_the_descriptions_of_fields(regnal, command):
    process = regnal.start(*command.split())
    assert process.wait(120) == 0
    assert process.log.read_text("utf-8") == regnal(*command.split())


def test_the_docstring_under_a_field_is_its_description(regnal):
    assert "A link to the post that this comes from." in regnal("actions", "roll")
