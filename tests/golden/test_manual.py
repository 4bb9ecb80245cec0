"""What the last release's manual shows still exists, or the changelog says how to do without it."""

import re
import tomllib

import pytest
from fastapi.routing import iter_route_contexts
from typer.main import get_command

from cli.app import app_for
from cli.settings import Settings
from domain.core.actions import offered_actions
from tests.golden.corpus import RELEASES
from tests.support.host import ROOT

MANUAL = tomllib.loads((RELEASES[-1] / "manual.toml").read_text("utf-8"))
SHOWN = [
    *MANUAL["settings"],
    *MANUAL["actions"],
    *MANUAL["routes"],
    *MANUAL["commands"],
    *(f"{command} {option}" for command, options in MANUAL["commands"].items() for option in options),
]
CHANGELOG = ROOT / "CHANGELOG.md"


def commands_under(command, name):
    yield name
    for parameter in command.params:
        yield from (f"{name} {option}" for option in (*parameter.opts, *parameter.secondary_opts))
    for word, subcommand in getattr(command, "commands", {}).items():
        yield from commands_under(subcommand, f"{name} {word}")


@pytest.fixture
def present(client):
    routes = iter_route_contexts(client.app.routes)
    return {
        *(f"{Settings.model_config['env_prefix']}{name}".upper() for name in Settings.model_fields),
        *(action.NAME for action in offered_actions()),
        *(f"{method} {route.path}" for route in routes for method in route.methods or ()),
        *commands_under(get_command(app_for()), "regnal"),
    }


def without_parameter_names(name):
    return re.sub(r"{[^}]*}", "{}", name)


def lost(present, changelog):
    """An upgrade step counts if it stands under a heading about upgrading and has the old name in backticks."""
    steps = re.findall(r"(?ims)^#+ [^\n]*upgrad.*?(?=^#+ |\Z)", changelog)
    accounted_for = set(map(without_parameter_names, [*present, *re.findall(r"`([^`]+)`", "".join(steps))]))
    return [name for name in SHOWN if without_parameter_names(name) not in accounted_for]


def test_all_that_the_manual_shows_exists_or_has_an_upgrade_step(present):
    changelog = CHANGELOG.read_text("utf-8") if CHANGELOG.exists() else ""
    assert lost(present, changelog) == [], "Bring these back, or name each in an upgrade step in CHANGELOG.md."


@pytest.mark.parametrize("name", ["REGNAL_HOME", "grant_land", "GET /healthz", "regnal epoch", "regnal export -o"])
def test_a_removal_passes_only_with_its_upgrade_step(name):
    rest = set(SHOWN) - {name}
    assert lost(rest, f"## Upgrading\n\nNothing to do.\n\n## Fixed\n\n`{name}` was slow.\n") == [name]
    assert lost(rest, f"## Upgrading\n\n`{name}` is gone. Use the page instead.\n") == []
