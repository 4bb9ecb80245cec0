"""Runs the manual's commands that take too long for the suite, download libraries, or need a machine of their own.

The suite leaves this file out. `python3 scripts/run.py test tests/manual/long_commands.py` runs it.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.manual.fresh_debian import Machine
from tests.manual.own_docker import machine_with_docker
from tests.manual.pages import PAGES, SHELLS, blocks_in, commands_in
from tests.manual.run_apart import RUN_APART, run_by
from tests.support.host import ROOT
from tests.support.servers import eventually, free_port, program, shared

HOSTING = (ROOT / "docs" / "hosting.md").read_text("utf-8")
SOURCE = "/opt/regnal/source"
as_root = pytest.mark.skipif(os.name == "nt" or os.geteuid() != 0, reason="only root can start a container")


def section(title):
    return list(blocks_in(re.search(rf"(?ms)^## {title}\n.*?(?=^## |\Z)", HOSTING)[0]))


def commands_of(blocks):
    return [command.text for block in blocks if block.language in SHELLS for command in commands_in(block)]


def left_to(test):
    """The commands that the suite leaves to one of these tests."""
    everywhere = commands_of(block for page in PAGES for block in blocks_in(page.read_text("utf-8")))
    assert test in RUN_APART.values()
    return [command for command in everywhere if run_by(command) == test]


def clone(folder):
    """It has the last commit, and not the changes since."""
    subprocess.run([program("git"), "clone", "--quiet", ROOT, folder], check=True)
    return folder


def bash(script, folder, **options):
    unset = ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE")
    environment = {name: value for name, value in os.environ.items() if name not in unset}
    environment["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), environment["PATH"]])
    return subprocess.Popen([program("bash"), "-ec", script], cwd=folder, env=environment, text=True, **options)


def output_of(script, folder):
    with bash(script, folder, stdout=subprocess.PIPE) as shell:
        said = shell.stdout.read()
    assert shell.returncode == 0, said
    return said


def test_the_first_server_is_installed_and_plays(tmp_path):
    commands = [command for command in commands_of(section("Your first server")) if command != "regnal serve"]
    assert set(left_to("test_the_first_server_is_installed_and_plays")) <= set(commands)
    said = output_of("\n".join([*commands, "command -v regnal"]), folder := clone(tmp_path / "source"))
    assert "The audit is clean" in said and said.endswith(f"{folder}/env/bin/regnal\n")
    assert (folder / "regnal.zip").exists()


def test_the_demo_sets_itself_up_and_serves(tmp_path):
    (command,) = {command.partition("#")[0] for command in left_to("test_the_demo_sets_itself_up_and_serves")}
    port = free_port()
    with bash(f"exec {command} --port {port}", clone(tmp_path / "source"), stdout=subprocess.PIPE) as demo:
        try:
            link = next(found[0] for line in demo.stdout if (found := re.search(rf"http://\S+:{port}/\S+", line)))
            reply = eventually(lambda: httpx.get(link, trust_env=False), ignoring=httpx.TransportError)
        finally:
            demo.terminate()
    assert reply.is_success and "Regnal" in reply.text


def test_the_lowest_and_the_newest_libraries_work():
    (command,) = left_to("test_the_lowest_and_the_newest_libraries_work")
    assert "2 passed" in output_of(command, ROOT)


# What makes each benchmark short, and what it must then print.
SHORTENED = {
    r"benchmarks( --part \w+)?$": ("--scale 0.01 --usual --only my-house --database sqlite", "The run took"),
    r"benchmarks\.memory": ("--only JSON", " MB"),
    r"benchmarks\.against_gramps": ("--pairs 20", "The same ancestors, generations and name"),
    r"benchmarks\.faults": ("--faults 2", "Nothing was lost."),
}


@pytest.mark.parametrize(
    "command", [line.partition("#")[0].strip() for line in left_to("test_the_benchmarks_run_when_they_are_made_short")]
)
def test_the_benchmarks_run_when_they_are_made_short(command):
    if "gramps" in command:
        shared("data/royal92.ged")
        program("gramps")
    options, printed = next(short for name, short in SHORTENED.items() if re.search(name, command))
    assert printed in output_of(f"{command} {options}", ROOT)


def follow(machine, blocks):
    for block in blocks:
        if block.file:
            machine.write(block.file, block.text)
        for command in commands_of([block]):
            machine(command)


def answers(machine, path):
    return eventually(lambda: machine.run(f"curl --fail --silent localhost:8000{path}").out, seconds=120, every=1)


@as_root
def test_a_public_server_is_set_up_kept_running_and_upgraded(tmp_path):
    setting_up, upgrading = section("A public server"), section("Upgrading")[:1]
    assert set(left_to("test_a_public_server_is_set_up_kept_running_and_upgraded")) <= set(
        commands_of(setting_up + upgrading)
    )
    machine = Machine(tmp_path / "machine", "bookworm")
    clone(machine.path("/srv/regnal"))
    with machine.running():
        machine(f"git clone --quiet /srv/regnal {SOURCE}")
        follow(machine, setting_up)
        answers(machine, "/readyz")
        assert re.search(r"become the owner.*https://game\.example\.org/", machine("journalctl -u regnal"), re.S)
        redirect = machine("curl --silent --head --header 'Host: game.example.org' localhost")
        assert "Location: https://game.example.org/" in redirect

        machine("regnal new steppe --year 1200 --houses 3")
        machine("regnal advance steppe")
        machine("regnal backup -o /var/lib/regnal/regnal.zip")
        machine("systemctl kill --signal KILL regnal")
        assert '"year":1201' in answers(machine, "/api/v1/campaigns/steppe")

        machine("cd /srv/regnal; sed -i 's/^# Hosting a server/# Hosting anew/' docs/hosting.md")
        machine("git -c user.name=Test -c user.email=test@example.org commit --all --message 'A new release'")
        follow(machine, upgrading)
        assert "Hosting anew" in answers(machine, "/help/hosting")
        assert "The audit is clean" in machine("regnal audit steppe")


@as_root
def test_compose_builds_the_image_and_serves_a_game(tmp_path):
    commands = commands_of(section("PostgreSQL and workers"))
    assert set(left_to("test_compose_builds_the_image_and_serves_a_game")) == set(commands)
    with machine_with_docker(tmp_path / "machine", clone) as machine:
        for command in commands:
            machine(command)
        answers(machine, "/readyz")
        assert re.search(r"become the owner.*https://game\.example\.org/", machine(commands[-1]), re.S)

        machine("docker compose exec api regnal new steppe --year 1200 --houses 3")
        machine("docker compose exec api regnal advance steppe")
        machine("docker compose exec api regnal backup -o /data/regnal.zip")
        machine("docker compose cp api:/data/regnal.zip .")
        machine(re.search(r"With Docker, run `(.*?)`", HOSTING)[1])
        assert '"year":1201' in answers(machine, "/api/v1/campaigns/steppe")
        machine("docker compose exec api regnal advance steppe")
        assert "The audit is clean" in machine("docker compose exec api regnal audit steppe")
        healthy = "docker compose ps --format '{{.Health}}'"
        eventually(lambda: machine(healthy).split() == ["healthy"] * 5, seconds=180, every=2)
