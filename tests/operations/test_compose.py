"""No Docker engine is needed: the file is read, and its commands are run as plain processes on loopback."""

import json
import os
import shutil
import signal
import subprocess
import sys

import httpx
import pytest
import yaml

from cli.settings import Settings
from tests.support.host import ROOT
from tests.support.servers import eventually, free_port, program

COMPOSE = yaml.safe_load((ROOT / "compose.yaml").read_text())
SERVICES = COMPOSE["services"]
DOCKERFILE = dict(line.split(" ", 1) for line in (ROOT / "Dockerfile").read_text().splitlines() if " " in line)


def test_only_the_api_is_published_and_nothing_runs_as_root():
    assert {name: service["ports"] for name, service in SERVICES.items() if "ports" in service} == {
        "api": ["127.0.0.1:${REGNAL_PORT:-8000}:8000"]
    }
    users = [DOCKERFILE["USER"] if "build" in service else service["user"] for service in SERVICES.values()]
    assert not {"root", "0"} & set(users)
    assert json.loads(DOCKERFILE["CMD"]) == SERVICES["api"]["command"]


def test_the_api_and_the_workers_share_the_dice_key_and_the_marks_and_every_setting_is_a_real_one():
    assert {"REGNAL_HOME=/data", "REGNAL_DRAW_MARKS=/draws"} <= set(DOCKERFILE["ENV"].split())
    assert SERVICES["api"]["volumes"] == SERVICES["worker"]["volumes"] == ["dice-key:/data", "draw-marks:/draws"]
    assert {volume.split(":")[0] for each in SERVICES.values() for volume in each.get("volumes", ())} == set(
        COMPOSE["volumes"]
    )
    given = {name for name in SERVICES["api"]["environment"] if name.startswith("REGNAL_")}
    assert given <= {f"REGNAL_{field.upper()}" for field in Settings.model_fields}
    assert given >= {f"REGNAL_{field.upper()}" for field in Settings.model_fields if field.startswith("discord_")}


@pytest.mark.skipif(not shutil.which("docker-compose"), reason="docker-compose is not installed")
def test_compose_accepts_the_file_only_with_a_password():
    def config(password):
        environment = os.environ | {"POSTGRES_PASSWORD": password}
        return subprocess.run(["docker-compose", "config"], cwd=ROOT, env=environment, capture_output=True, text=True)

    assert config("secret").returncode == 0
    assert "Put POSTGRES_PASSWORD in .env" in config("").stderr


@pytest.mark.parametrize("each_database", ["postgresql"], indirect=True)
def test_the_files_commands_start_together_pass_their_health_checks_and_stop(each_database, redis, postgres, regnal):
    def here(words, ports):
        for there, ours in {"0.0.0.0": "127.0.0.1", **ports}.items():
            words = [word.replace(there, str(ours)) for word in words]
        return words

    def healthy(service, ports):
        _, name, *arguments = here(SERVICES[service]["healthcheck"]["test"], ports)
        check = [sys.executable if name == "python" else program(name), *arguments]
        return subprocess.run(check, capture_output=True, env=os.environ | {"no_proxy": "*"}).returncode == 0

    assert healthy("postgres", {"5432": postgres.port}) and healthy("redis", {"6379": redis.port})
    api = free_port()
    running = [("api", {"8000": api})]
    running += [("worker", {"9100": free_port()}) for _ in range(SERVICES["worker"]["deploy"]["replicas"])]
    assert not healthy(*running[0])
    processes = [regnal.start(*here(SERVICES[name]["command"], ports)[1:]) for name, ports in running]
    eventually(lambda: all(healthy(*service) for service in running), every=0.5)
    eventually(lambda: httpx.get(f"http://127.0.0.1:{api}/readyz", trust_env=False).json()["workers"] == 2)

    regnal("new", "steppe", "--year", 1200)
    regnal("advance", "steppe", "--years", 2)
    assert httpx.get(f"http://127.0.0.1:{api}/api/v1/campaigns/steppe", trust_env=False).json()["year"] == 1202
    metrics = [f"http://127.0.0.1:{ports['9100']}/metrics" for _, ports in running[1:]]
    assert any('duty="turn",outcome="done"' in httpx.get(url, trust_env=False).text for url in metrics)

    for process in processes:
        process.send_signal(signal.SIGTERM)
    assert [process.wait(60) for process in processes] == [0, 0, 0]
    assert not any("Traceback" in process.log.read_text() for process in processes)
