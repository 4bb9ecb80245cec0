"""Installed outside the checkout, from a wheel and from a git address, Regnal runs its main job."""

import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import httpx
import pytest

from tests.support.host import ROOT, Host
from tests.support.servers import program

ROSTER = "id,name,sex,born,dynasty,spouse\nA,Yesugei,M,1110,Kiyat,\nB,Temujin,M,1178,Kiyat,C\nC,Borte,F,1180,,B\n"


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def repository(tmp_path):
    """What a clone would hold, with the changes not yet committed."""
    folder, git = tmp_path / "repository", program("git")
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".git", ".venv", ".*_cache", "__pycache__", "tests"))
    run(git, "init", "--quiet", cwd=folder)
    run(git, "add", "--all", cwd=folder)
    identity = ("-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false")
    run(git, *identity, "commit", "--quiet", "--message", "All", cwd=folder)
    return folder


def leave_only_what_docker_copies(folder):
    for pattern in (folder / ".dockerignore").read_text().split():
        for path in list(folder.glob(pattern)):
            shutil.rmtree(path) if path.is_dir() else path.unlink()


def new_environment(folder):
    """It borrows this one's libraries to spare a download, but not the .pth file that points to the checkout."""
    venv.create(folder, symlinks=True)
    libraries = Path(sysconfig.get_path("purelib", vars={"base": str(folder)}))
    (libraries / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return folder / "bin" / "python"


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_regnal_plays_audits_and_serves_its_pages(source, repository, tmp_path):
    python, pip = new_environment(tmp_path / "environment"), (sys.executable, "-m", "pip", "--quiet")
    if source == "wheel":
        leave_only_what_docker_copies(repository)
        run(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, repository)
    package = next(tmp_path.glob("*.whl")) if source == "wheel" else f"git+{repository.as_uri()}"
    run(*pip, "--python", python, "install", "--no-deps", "--ignore-installed", package)
    shutil.rmtree(repository)
    assert run(python, "-c", "import api; print(api.__file__)", cwd=tmp_path).startswith(str(tmp_path))

    regnal = python.with_name("regnal")
    (tmp_path / "roster.csv").write_text(ROSTER)
    for command in ("new steppe --year 1200", "import steppe roster.csv", "advance steppe --years 3"):
        said = run(regnal, *command.split(), cwd=tmp_path)
    assert "Yesugei died of old age" in said

    host = Host(tmp_path, command=[regnal], cwd=tmp_path)
    try:
        with httpx.Client(base_url=host.serve().url, trust_env=False, timeout=60) as http:
            page = http.get("/c/steppe/characters/1").raise_for_status().text
            files = re.findall(r'"(/static/[^"]+)"', page)
            assert "Yesugei" in page
            assert http.get("/api/v1/campaigns/steppe/audit").json()["ok"]
            assert {Path(file.partition("?")[0]).suffix for file in files} >= {".css", ".js"}
            assert all(http.get(file).is_success for file in files)

            for address in set(re.findall(r'href="(/help/[^"#]+)', http.get("/help").raise_for_status().text)):
                assert http.get(address).is_success, address
            picture = next(ROOT.glob("docs/*.png"))
            assert http.get(f"/help/{picture.name}").content == picture.read_bytes()
            assert "<h1" in http.get("/help/changelog").raise_for_status().text
            assert http.get("/help/examples/roster.csv").is_success
            assert 'href="/help/commands#serve"' in http.get("/help/search?q=regnal+serve").text
    finally:
        host.stop_all()
