"""Every command and request in README.md and docs/ is run here, or by the test that run_apart.py names.

How to write a page:

- A page starts with an empty data folder, and a working folder that holds a copy of `examples`. If it needs a campaign
  that the reader need not see made, put those commands in `setup/PAGE.sh`.
- `sh` blocks run in order, and each command must succeed. One that ends in the comment `# refused` must be refused.
- In a `console` block, commands follow `$ `. Each other line must be in the output, and `...` stands for any text.
- A block is an example file if the paragraph before it ends with the file's name, as in "Save this as `ours.toml`:".
  If that sentence begins with "Add", the block is added to the end of the file.
- A `text` block is an illustration. Commands and requests inside sentences are not run, but must exist.
"""

import ast
import configparser
import json
import re
import shlex
import tomllib
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from fastapi.routing import iter_route_contexts
from jinja2 import Environment

from cli.settings import Settings
from tests.manual import long_commands
from tests.manual.pages import PAGES, SHELLS, Block, blocks_in, code_in_sentences, commands_in
from tests.manual.parsing import check_mention, check_request, check_without_running, parse_regnal
from tests.manual.run_apart import RUN_APART, THE_SUITE, run_by
from tests.manual.terminal import Terminal
from tests.support.discord_api import DiscordApi

SETUP = Path(__file__).with_name("setup")
REQUEST = re.compile(r"(GET|POST|PUT|PATCH|DELETE) [/…]")


def check_unit(text):
    (unit := configparser.ConfigParser()).read_string(text)
    parse_regnal(shlex.split(unit["Service"]["ExecStart"])[1:])


def check_illustration(text):
    hidden = re.search(rf"(?m)^(\$ )?(regnal |curl |python3? |{REQUEST.pattern})", text)
    assert not hidden, "a command belongs in an sh block, where it is run"


# How a block of each language is checked, besides by any command that reads it as a file.
CHECKS = {
    "toml": tomllib.loads,
    "json": json.loads,
    "python": ast.parse,
    "jinja": Environment().parse,
    "ini": check_unit,
    "text": check_illustration,
    "csv": check_illustration,
    "caddyfile": check_illustration,  # tests/operations/test_behind_caddy.py runs it
}


@contextmanager
def at(line, what):
    try:
        yield
    except (Exception, SystemExit) as error:
        raise AssertionError(f"line {line}: {what}\n{error}") from error


def check_output(shown, output):
    output = " ".join(output.split())
    for line in shown:
        pieces = [" ".join(piece.split()) for piece in line.split("...")]
        assert re.search(".*".join(map(re.escape, pieces)), output), f"It did not print: {line}\nIt printed: {output}"


@contextmanager
def discord_set_up_as_the_page_says(terminal):
    with closing(DiscordApi()) as api:
        site = "https://game.example.org"
        api.join_request["interactions_endpoint_url"] = f"{site}/discord/interactions"
        api.join_request["redirect_uris"] = [f"{site}/discord/callback"]
        yield " ".join(f"{name}={value}" for name, value in (api.settings | {"REGNAL_PUBLIC_URL": site}).items())


def run_command(command, terminal):
    if run_by(command.text):
        return check_without_running(command.text)
    if command.text == "regnal discord":
        with discord_set_up_as_the_page_says(terminal) as settings:
            result = terminal.run(f"{settings} {command.text}")
    else:
        result = terminal.run(command.text)
    refusals = (1, 22)  # the exit status of regnal, and that of curl
    assert result.status in (refusals if command.refused else (0,)), f"exit {result.status}: {result.err}{result.out}"
    return check_output(command.shown, result.out + result.err)


def run_block(block, terminal):
    if block.language in SHELLS:
        for command in commands_in(block):
            with at(command.line, command.text):
                run_command(command, terminal)
        return
    with at(block.line, f"a block of the language {block.language!r}"):
        assert block.language in CHECKS, f"mark it as one of: {', '.join([*SHELLS, *CHECKS])}"
        CHECKS[block.language](block.text)
        if block.file:
            path = terminal.folder / Path(block.file).name
            with path.open("a" if block.appends else "w", encoding="utf-8") as file:
                file.write(("\n" if block.appends and block.language == "toml" else "") + block.text)


def run_page(text, folder, setup=""):
    with Terminal(folder) as terminal:
        for block in (Block(1, "sh", setup, ""), *blocks_in(text)):
            run_block(block, terminal)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_a_page_works_when_it_is_followed_from_top_to_bottom(page, tmp_path):
    setup = SETUP / f"{page.stem}.sh"
    run_page(page.read_text("utf-8"), tmp_path, setup.read_text("utf-8") if setup.exists() else "")


def faults_in_sentences(text, routes):
    settings = {f"REGNAL_{name}".upper() for name in Settings.model_fields} | {"REGNAL_TOKEN", "REGNAL_PORT"}
    for line, code in code_in_sentences(text):
        try:
            if code.startswith("regnal "):
                check_mention(code)
            elif REQUEST.match(code):
                check_request(code, routes)
            elif re.match(r"python3? (-m|scripts/)", code):
                check_without_running(code)
            elif re.fullmatch(r"REGNAL_[A-Z_]*[A-Z]", code):
                assert code in settings, "there is no such setting"
        except (AssertionError, ValueError, OSError, SystemExit) as fault:
            yield f"line {line}: {code}: {fault}"


def test_the_commands_requests_and_settings_that_sentences_name_exist(client):
    routes = [route for route in iter_route_contexts(client.app.routes) if route.methods]
    faults = {page.name: list(faults_in_sentences(page.read_text("utf-8"), routes)) for page in PAGES}
    assert not any(faults.values()), faults
    wrong = ["regnal rol", "regnal roll --lucky", "regnal act steppe mary", "GET …/people", "POST …/actions/mary"]
    wrong += ["""regnal act steppe roll '{"dice": "d6"}'""", "PUT /healthz", "REGNAL_HOUSE", "python -m benchmarks -x"]
    assert len(list(faults_in_sentences(" ".join(f"`{code}`" for code in wrong), routes))) == len(wrong)


def test_each_long_test_and_each_set_up_is_still_needed():
    blocks = [block for page in PAGES for block in blocks_in(page.read_text("utf-8")) if block.language in SHELLS]
    assert set(RUN_APART.values()) <= {run_by(command.text) for block in blocks for command in commands_in(block)}
    assert {name for name in vars(long_commands) if name.startswith("test_")} == set(RUN_APART.values()) - {THE_SUITE}
    assert {setup.stem for setup in SETUP.glob("*.sh")} <= {page.stem for page in PAGES}


@pytest.mark.parametrize(
    ("page", "complaint"),
    [
        ("```sh\nregnal advance nowhere\n```", "exit 1"),
        ("    regnal campaigns --jsn", "exit 2"),
        ("```sh\nNAME=$(regnal rules nowhere)\n```", "exit 1"),
        ("```sh\nregnal campaigns # refused\n```", "exit 0"),
        ("```sh\nmake install\n```", "command not found"),
        ("```sh\ncurl localhost:8000/api/v1/campaigns/nowhere\n```", "404"),
        ("```sh\ndocker compose exec api regnal backup --into x\n```", "--into"),
        ("```console\n$ regnal --version\nregnal ... beta\n```", "did not print"),
        ("```\nregnal campaigns\n```", "mark it as"),
        ("```text\nregnal campaigns\n```", "belongs in an sh block"),
        ("Save `a.toml`:\n```toml\nx = 1\n```\n```sh\nregnal new a --year 1 --game a.toml\n```", "line 6.*\nexit 1"),
    ],
)
def test_a_page_that_is_wrong_fails(page, complaint, tmp_path):
    with pytest.raises(AssertionError, match=complaint):
        run_page(page, tmp_path)
