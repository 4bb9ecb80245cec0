"""Checks of commands and requests that are not run: they must still be ones that Regnal would understand."""

import json
import re
import runpy
import shlex
import subprocess
from argparse import ArgumentParser
from contextlib import suppress
from functools import cache
from unittest.mock import patch

from typer.main import get_command

from cli.app import app_for
from domain.core.actions import offered_actions
from domain.core.lookups import all_subjects
from projections.reading.listings import all_listings
from scripts import run
from tests.support.host import ROOT
from tests.support.servers import program

CAMPAIGN = "/api/v1/campaigns/{campaign}"
PLACEHOLDER = re.compile(r"[A-Z_]+|\{\w+\}|…|\.\.\.")


@cache
def regnal():
    all_subjects()
    return get_command(app_for())


def actions():
    all_subjects()
    return {action.NAME: action for action in offered_actions()}


def parse_regnal(arguments):
    """Raises whatever `regnal` would for wrong usage, and runs nothing."""
    name, *rest = arguments
    assert name in regnal().commands, f"regnal has no command {name}"
    regnal().commands[name].make_context(name, rest)


def check_mention(text):
    """A sentence may leave out arguments, or put placeholders for them, but whatever it names must exist."""
    words = shlex.split(text)[1:]
    command = regnal()
    if words and not words[0].startswith("-") and not PLACEHOLDER.fullmatch(words[0]):
        assert words[0] in command.commands, f"regnal has no command {words[0]}"
        command = command.commands[words[0]]
    known = {"--help", *(name for option in command.params for name in (*option.opts, *option.secondary_opts))}
    for option in re.findall(r"(?:^|[ \[])(--?[a-z][\w-]*)", " ".join(word for word in words if " " not in word)):
        assert option in known, f"there is no option {option}"
    if words[:1] in (["act"], ["rehearse"]) and len(words) > 2 and not PLACEHOLDER.fullmatch(words[2]):
        assert words[2] in actions(), f"there is no action {words[2]}"
        with suppress(IndexError, json.JSONDecodeError):
            fields = actions()[words[2]].model_json_schema()["properties"]
            assert not (unknown := json.loads(words[3]).keys() - fields), f"{words[2]} has no field {unknown}"


def check_request(text, routes):
    """`routes` has each route's method and pattern. A path may be given in full, or from the campaign's address."""
    method, path = text.split()[:2]
    path = path.partition("?")[0].replace("…", CAMPAIGN, path.startswith("…"))
    for whole in (path, CAMPAIGN + path):
        route = next((route for route in routes if method in route.methods and route.path_regex.match(whole)), None)
        if route:
            break
    assert route, "there is no such route"
    # One route serves every list, and one every action, so these would match any name.
    name = route.path_regex.match(whole).groupdict().get("name", "…")
    if route.path.startswith(CAMPAIGN) and not PLACEHOLDER.fullmatch(name):
        if route.path == f"{CAMPAIGN}/actions/{{name}}":
            assert name in actions(), f"there is no action {name}"
        elif route.path.startswith(f"{CAMPAIGN}/{{name}}"):
            assert name in all_listings(), f"there is no list or route {name}"


class Parsed(Exception):
    pass


def parse_module(module, arguments):
    """Runs `python -m MODULE` only as far as its parser of arguments."""

    def parse_and_stop(parser):
        parse_args(parser, arguments)
        raise Parsed

    parse_args = ArgumentParser.parse_args
    folder = ROOT.joinpath(*module.split("."))
    source = folder / "__main__.py" if folder.is_dir() else folder.with_suffix(".py")
    if "parse_args()" not in source.read_text("utf-8"):
        assert not arguments or "sys.argv" in source.read_text("utf-8"), f"{module} takes no arguments"
        return
    with patch.object(ArgumentParser, "parse_args", parse_and_stop), suppress(Parsed):
        runpy.run_path(str(source), run_name="__main__")


def check_without_running(command):
    """Bash reads it, each file of the source that it names exists, and Regnal's own programs accept their arguments."""
    subprocess.run([program("bash"), "-n", "-c", command], check=True)
    words = shlex.split(command, comments=True)
    for word in words:
        path = word.removeprefix("/opt/regnal/source/").partition("::")[0]
        if re.match(r"(tests|scripts|examples|benchmarks)/|requirements", path):
            assert (ROOT / path).exists(), f"{path} does not exist"
    match words:
        case ["regnal", *arguments] | ["docker", "compose", "exec", _, "regnal", *arguments]:
            parse_regnal(arguments)
        case [_, "scripts/run.py", job, *_]:
            assert f"scripts/run.py {job} " in run.__doc__, f"scripts/run.py has no job {job}"
        case [_, "-m", module, *arguments] if module.startswith(("benchmarks", "tests")):
            parse_module(module, arguments)
