"""Regnal works with the lowest version of each library that pyproject.toml allows, and with the newest.

Each test downloads the libraries into an environment of its own. That takes minutes, so the suite leaves this file
out. `python scripts/run.py versions` runs it.
"""

import json
import os
import shlex
import shutil
import subprocess
import sys
import tomllib
import venv
import zipfile

import httpx
import pytest

from tests.support.host import ROOT, Host
from tests.support.maps import SHIRES, azgaar_like
from tests.support.spreadsheets import ods, xlsx

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
PINS = {"lowest": [requirement.replace(">=", "==") for requirement in PROJECT["dependencies"]], "newest": []}

PEOPLE = [["Name", "House", "Sex", "Born"], ["Batu", "Khasar", "M", 1162], ["Börte", "Khasar", "F", 1170]]
TREE = "0 HEAD\n1 GEDC\n2 VERS {}\n0 @I1@ INDI\n1 NAME Börte /Khasar/\n1 SEX F\n1 BIRT\n2 DATE 1170\n0 TRLR\n"
# Each file that an import reads, with a list and a name that must be in that list afterwards.
IMPORTS = {
    "roster.csv": ("characters", "Börte"),
    "roster.tsv": ("characters", "Börte"),
    "roster.md": ("characters", "Börte"),
    "roster.xlsx": ("characters", "Börte"),
    "roster.ods": ("characters", "Börte"),
    "tree-5.ged": ("characters", "Börte"),
    "tree-7.ged": ("characters", "Börte"),
    "tree.gdz": ("characters", "Börte"),
    "shires.geojson": ("territories", "Isle"),
    "azgaar.json": ("territories", json.loads(azgaar_like(8))["pack"]["provinces"][1]["name"]),
    "places.csv": ("territories", "Oxford"),
}
MAIN_JOB = """
new steppe --year 1200 --houses 3
advance steppe --years 3
roll steppe 2d6+1
audit steppe
export steppe --format log --public -o public.jsonl
verify public.jsonl
export steppe --format log -o full.jsonl
import moved full.jsonl
backup --campaign steppe -o steppe.zip
restore steppe.zip --as restored
export steppe --format csv -o almanac.csv
import steppe almanac.csv --update
export steppe --format xlsx -o almanac.xlsx
import steppe almanac.xlsx --update
export steppe --format workbook -o world.xlsx
export steppe --format gedcom -o steppe-5.ged
export steppe --format gedcom7 -o steppe-7.ged
new from-workbook --year 1203
import from-workbook world.xlsx
new from-tree --year 1203
import from-tree steppe-5.ged --dry-run
import from-tree steppe-7.ged
new crowns --game crowns --year 1200
import crowns shires.geojson
import crowns routes.csv
save-map crowns -o map.png
"""
# One process runs all the commands, because starting takes most of a command's time.
DRIVER = """
import json, sys
from cli.main import main
for words in json.loads(sys.argv[1]):
    print("\\n$ regnal", *words, flush=True)
    try:
        main(words)
    except SystemExit as exit:
        if exit.code:
            raise
"""


def run(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stdout[-3_000:] + done.stderr
    return done.stdout


def write_files(folder):
    def table(separator, edge=""):
        return [edge + separator.join(map(str, row)) + edge for row in PEOPLE]

    heading, *rows = table("|", edge="|")
    texts = {
        "roster.csv": "\n".join(table(",")),
        "roster.tsv": "\n".join(table("\t")),
        "roster.md": "\n".join([heading, "|---|---|---|---|", *rows]),
        "tree-5.ged": TREE.format("5.5.1\n2 FORM LINEAGE-LINKED\n1 CHAR UTF-8"),
        "tree-7.ged": TREE.format("7.0"),
        "places.csv": "name,x,y\nOxford,100,200\nYork,300,50\n",
        "routes.csv": "from,to,days\nWest,East,4\n",
    }
    files = {name: text.encode() for name, text in texts.items()}
    files |= {"roster.xlsx": xlsx({"People": PEOPLE}), "roster.ods": ods({"People": PEOPLE})}
    files |= {"shires.geojson": SHIRES, "azgaar.json": azgaar_like(8)}
    for name, content in files.items():
        (folder / name).write_bytes(content)
    with zipfile.ZipFile(folder / "tree.gdz", "w") as archive:
        archive.writestr("gedcom.ged", texts["tree-7.ged"])


def import_commands():
    for number, (name, (listed, _)) in enumerate(IMPORTS.items()):
        rules = ["--set", "geography=true"] if listed == "territories" else []
        yield ["new", f"import-{number}", "--year", "1200", *rules]
        yield ["import", f"import-{number}", name]


@pytest.mark.parametrize("versions", PINS)
def test_an_installed_regnal_plays_imports_every_format_and_serves(versions, tmp_path, monkeypatch):
    for name in ("PYTHONDONTWRITEBYTECODE", "PYTHONPATH"):
        monkeypatch.delenv(name, raising=False)
    environment = tmp_path / "environment"
    venv.create(environment, symlinks=os.name != "nt")
    programs = environment / ("Scripts" if os.name == "nt" else "bin")
    python = shutil.which("python", path=programs)
    pip = [sys.executable, "-m", "pip", "--python", python]
    run(*pip, "install", "--quiet", "--no-compile", ROOT, *PINS[versions], cwd=tmp_path)
    print(f"\nThe {versions} versions:", *run(*pip, "list", "--format=freeze", cwd=tmp_path).split())

    regnal = shutil.which("regnal", path=programs)
    assert run(regnal, "--version", cwd=tmp_path) == f"regnal {PROJECT['version']}\n"
    write_files(tmp_path)
    commands = [*map(shlex.split, MAIN_JOB.strip().splitlines()), *import_commands()]
    run(python, "-c", DRIVER, json.dumps(commands), cwd=tmp_path)

    host = Host(tmp_path, command=[regnal], cwd=tmp_path)
    try:
        with httpx.Client(base_url=host.serve().url, trust_env=False, timeout=60) as http:
            for path in ("/openapi.json", "/metrics", "/c/steppe", "/c/steppe/characters/1", "/c/crowns/atlas"):
                assert http.get(path).status_code == 200, path
            assert http.get("/api/v1/campaigns/steppe/audit").json()["ok"]
            for number, (file, (listed, name)) in enumerate(IMPORTS.items()):
                items = http.get(f"/api/v1/campaigns/import-{number}/{listed}").json()["items"]
                assert name in [item["name"] for item in items], file
    finally:
        host.stop_all()
