"""The hosting page's Caddyfile, with real Caddy on loopback, in front of a server that may open 1,024 files."""

import os
import re
import resource
import socket
import subprocess
import sys
import textwrap
import time
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest

from benchmarks.rig.bench import peak_megabytes
from benchmarks.rig.population import Population
from tests.support.host import ROOT, Host
from tests.support.servers import eventually, free_port, program

LIMITED = ("sh", "-c", 'ulimit -n 1024 && exec "$@"', "sh", sys.executable, "-m", "cli")


class Caddy:
    def __init__(self, folder, upstream):
        self.port, self.log = free_port(), folder / "caddy.log"
        self.url = f"https://localhost:{self.port}"
        (recipe,) = re.findall(r"```caddyfile\n(.*?) *```", (ROOT / "docs/hosting.md").read_text("utf-8"), re.DOTALL)
        recipe = textwrap.dedent(recipe)
        # Its certificate is its own, and it listens on loopback alone.
        options = "{\nadmin off\nlocal_certs\nskip_install_trust\nauto_https disable_redirects\n"
        recipe = recipe.replace("{\n", options, 1).replace("127.0.0.1:8000", upstream.removeprefix("http://"))
        sites = f"{self.url}, http://127.0.0.1:{(plain := free_port())} {{\nbind 127.0.0.1"
        self.plain = ("127.0.0.1", plain)
        (folder / "Caddyfile").write_text(recipe.replace("game.example.org {", sites))
        home = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
        with self.log.open("w") as log:
            self.process = subprocess.Popen([program("caddy"), "run"], cwd=folder, env=os.environ | home, stderr=log)
        self.client = httpx.Client(base_url=self.url, verify=False, trust_env=False, timeout=60)

    def stall(self, stack, request):
        client = stack.enter_context(socket.socket())
        client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4_096)
        client.connect(self.plain)
        client.sendall(request.format(host="{}:{}".format(*self.plain)).encode())
        return client


@pytest.fixture
def hosted(settings, tmp_path):
    host, (soft, hard) = Host(tmp_path, command=LIMITED), resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 4_096), hard))
    with ExitStack() as stack:
        stack.callback(host.stop_all)
        server = host.serve(REGNAL_PUBLIC_URL="https://game.example.org")
        caddy = Caddy(tmp_path, server.url)
        host.processes.append(caddy.process)
        stack.enter_context(caddy.client)
        eventually(lambda: caddy.client.get("/healthz").is_success, ignoring=httpx.TransportError)
        yield host, server, caddy
    resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))


def files_open(process):
    return len(list(Path(f"/proc/{process.pid}/fd").iterdir()))


def test_the_recipe_signs_in_over_tls_survives_stalled_clients_and_logs_no_link(hosted, application):
    host, server, caddy = hosted
    people = Population(application, "steppe", 1_000)
    for _ in range(4):
        people.live_a_year()

    link = host("invite", "steppe", "Ana").strip()
    assert link.startswith("https://game.example.org/sign-in/"), "a command has none of the server's environment"
    path = link.removeprefix("https://game.example.org")
    assert "secure" in caddy.client.post(path).headers["set-cookie"].lower()
    assert caddy.client.get("/metrics").status_code == 404
    assert caddy.client.get("/c/steppe/my-house").headers["content-encoding"] == "gzip"
    before = peak_megabytes(server)

    with ExitStack() as stack:
        for _ in range(300):
            caddy.stall(stack, "GET /api/v1/campaigns/steppe/log HTTP/1.1\r\nHost: {host}\r\n\r\n")
        half = "POST /c/steppe/sign-out HTTP/1.1\r\nHost: {host}\r\nContent-Length: 90000\r\n\r\n" + "a" * 8_000
        for _ in range(1_050):
            caddy.stall(stack, half)
        eventually(lambda: files_open(caddy.process) > 1_350 and files_open(server) > 300)
        assert "The year" in caddy.client.get("/c/steppe").text
        assert files_open(server) < 600
    assert peak_megabytes(server) < before + 100
    assert "Traceback" not in server.log.read_text()

    # Caddy would send a POST down a connection that the server was just closing.
    with socket.create_connection(("127.0.0.1", int(server.url.rpartition(":")[2])), timeout=60) as direct:
        for pause in (5.5, 0):
            direct.sendall(b"HEAD /static/icon.svg HTTP/1.1\r\nHost: localhost\r\n\r\n")
            assert direct.recv(10_000).startswith(b"HTTP/1.1 200")
            time.sleep(pause)

    server.kill()
    server.wait()
    link = host("invite", "steppe", "Bo").strip()
    assert caddy.client.get(f"/sign-in/{link.rpartition('/')[2]}", headers={"Referer": link}).status_code == 502
    eventually(lambda: "connection refused" in caddy.log.read_text())
    assert "rg_" not in caddy.log.read_text()
