"""An optional subject lives in its own folders, so that it can be deleted, and another added, without other edits."""

import os
import re
import shutil
import subprocess
import sys
import tomllib

import pytest

from tests.support.host import ROOT

PACKAGES = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"]["root_packages"]
SOURCE = (".py", ".html", ".js", ".css", ".toml")
LISTS = {"domain/subjects.py", "domain/campaign/order.py"}
# By subject: the words that mention it, and the game that switches it on.
MENTIONS = {
    "tourneys": (r"tourney|joust", "games/crowns.toml"),
    "violet_flower": (r"violet.flower|expedition|(?<![a-z])hero(es)?(?![a-z])", "games/violet-flower.toml"),
}


def mentioning(subject):
    """The source files that mention a subject, outside its own folders and the demo."""
    words = re.compile(MENTIONS[subject][0], re.IGNORECASE)
    files = (path.relative_to(ROOT) for package in PACKAGES for path in (ROOT / package).rglob("*"))
    outside = (path for path in files if path.suffix in SOURCE and not {subject, "demo"} & set(path.parts))
    return {path.as_posix() for path in outside if words.search((ROOT / path).read_text("utf-8"))}


@pytest.mark.parametrize("subject", MENTIONS)
def test_only_the_lists_of_subjects_and_phases_and_one_game_mention_it(subject):
    assert mentioning(subject) == {*LISTS, MENTIONS[subject][1]}


def test_a_campaign_plays_in_a_copy_of_the_project_without_tourneys(tmp_path):
    copy = tmp_path / "project"
    for package in (*PACKAGES, "tests"):
        shutil.copytree(ROOT / package, copy / package, ignore=shutil.ignore_patterns("tourneys", "golden"))
    shutil.copy(ROOT / "pyproject.toml", copy)
    for name in (*LISTS, MENTIONS["tourneys"][1]):
        lines = (copy / name).read_text("utf-8").splitlines(keepends=True)
        (copy / name).write_text("".join(line for line in lines if "tourney" not in line), "utf-8")

    command = [sys.executable, "-m", "pytest", "tests/subjects/campaign_without_tourneys.py", "--tb=short"]
    command += ["--basetemp", str(tmp_path / "runs")]
    environment = os.environ | {"PYTHONPATH": str(copy)}
    done = subprocess.run(command, cwd=copy, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
