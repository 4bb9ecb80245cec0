"""Regnal works with the lowest version of each library that pyproject.toml allows. This test downloads them."""

import subprocess
import sys
import tomllib
import venv

import httpx

from tests.support.host import ROOT, Host

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
LOWEST = [requirement.replace(">=", "==") for requirement in PROJECT["dependencies"]]


def run(*command):
    done = subprocess.run(list(map(str, command)), cwd=ROOT, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_lowest_versions_play_export_import_and_serve(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    venv.create(tmp_path / "environment", symlinks=True)
    python = tmp_path / "environment" / "bin" / "python"
    run(sys.executable, "-m", "pip", "--python", python, "install", "--quiet", "--no-compile", ROOT, *LOWEST)

    regnal, workbook = python.with_name("regnal"), tmp_path / "world.xlsx"
    run(regnal, "new", "steppe", "--year", 1200, "--houses", 2)
    run(regnal, "advance", "steppe")
    run(regnal, "export", "steppe", "--format", "workbook", "-o", workbook)
    run(regnal, "import", "steppe", workbook, "--dry-run")
    host = Host(tmp_path, command=[regnal], cwd=tmp_path)
    try:
        with httpx.Client(base_url=host.serve().url, trust_env=False, timeout=60) as http:
            for path in ("/openapi.json", "/metrics", "/c/steppe", "/c/steppe/characters/1"):
                assert http.get(path).status_code == 200, path
            assert http.get("/api/v1/campaigns/steppe/audit").json()["ok"]
    finally:
        host.stop_all()
