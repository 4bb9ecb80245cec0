"""A machine with a Docker engine of its own, which reaches no registry.

The three images that Regnal builds on are therefore stand-ins, made from Debian's Python, PostgreSQL and Redis.
The one for Python has the wheels that the build installs.
"""

import json
from contextlib import contextmanager

from tests.manual.fresh_debian import Machine
from tests.support.servers import eventually

DOCKER = ("docker.io", "docker-cli", "docker-compose", "docker-buildx", "iptables", "tini")
IN_THE_IMAGES = ("python3-venv", "python-is-python3", "fonts-dejavu-core", "postgresql", "redis-server")
START_POSTGRES = """#!/bin/sh -e
data=/var/lib/postgresql/data
if [ ! -e $data/PG_VERSION ]; then
    echo "$POSTGRES_PASSWORD" > /tmp/password
    initdb --encoding UTF8 --username "$POSTGRES_USER" --pwfile /tmp/password --auth scram-sha-256 $data
    echo "host all all all scram-sha-256" >> $data/pg_hba.conf
    echo "CREATE DATABASE $POSTGRES_USER" | postgres --single -D $data postgres
fi
exec postgres -D $data -h '*' -k /tmp
"""
# What each stand-in adds to the files that they share.
IMAGES = {
    "python:3.11-slim": "ENV PIP_NO_INDEX=1 PIP_FIND_LINKS=/wheels",
    "postgres:15": 'ENV PATH=/usr/lib/postgresql/15/bin:/usr/bin\nCMD ["sh", "-e", "/start-postgres"]',
    "redis:7": 'WORKDIR /tmp\nENTRYPOINT ["sh", "-c", "exec \\"$@\\" --protected-mode no", "sh"]',
}


def _make_base(machine, clone):
    base = Machine(machine.path("/base"), "bookworm")
    clone(base.path("/source"))
    base.write("/start-postgres", START_POSTGRES)
    with base.running():
        base(f"apt install --no-install-recommends {' '.join(IN_THE_IMAGES)}")
        base("python -m venv /tmp/env")
        base("/tmp/env/bin/pip wheel --use-pep517 -w /wheels -r /source/requirements.txt hatchling")
        base("install -d -o postgres -m 700 /var/lib/postgresql/data; : > /etc/apt/sources.list")


@contextmanager
def machine_with_docker(root, clone):
    """Its shell is in a clone of Regnal's source."""
    machine = Machine(root, "trixie", *DOCKER)
    _make_base(machine, clone)
    clone(machine.path("/srv/regnal"))
    machine.write("/etc/docker/daemon.json", json.dumps({"exec-opts": ["native.cgroupdriver=cgroupfs"]}))
    with machine.running("--capability=all", "--system-call-filter=@keyring bpf"):
        eventually(lambda: machine.run("docker info").status == 0, every=1)
        machine("tar -C /base -c . | docker import - base")
        for name, additions in IMAGES.items():
            machine.write("/stand-in", f"FROM base\n{additions}\n")
            machine(f"docker build --tag {name} - < /stand-in")
        machine("git clone --quiet /srv/regnal /opt/regnal; cd /opt/regnal")
        yield machine
