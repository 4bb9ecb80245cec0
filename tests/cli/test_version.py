"""The package's version rises with each release, and the changelog's first heading names it."""

import re
import tomllib
from importlib.metadata import version

from tests.support.host import ROOT

VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
RELEASES = re.findall(r"(?m)^## (.*)", (ROOT / "CHANGELOG.md").read_text("utf-8"))
NUMBER = re.compile(r"\d+\.\d+\.\d+")


def test_the_changelog_begins_with_this_version():
    assert NUMBER.findall(RELEASES[0])[:1] == [VERSION]


def test_each_release_has_a_higher_version_than_the_one_before():
    named = [tuple(map(int, found[0].split("."))) for heading in RELEASES if (found := NUMBER.search(heading))]
    first_releases = (0, 1, 0)
    assert named == sorted(set(named), reverse=True) and named[-1] > first_releases


def test_the_command_shows_the_installed_version(regnal):
    assert regnal("--version") == f"regnal {version('regnal')}\n"
