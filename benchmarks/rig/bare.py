"""What pages are compared with: a FastAPI route that renders a table of 200 rows, and does nothing else."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import httpx
from fastapi import FastAPI
from fastapi.responses import HTMLResponse
from jinja2 import Environment

from benchmarks.rig.installation import ROOT, Process
from benchmarks.rig.servers import eventually, free_port

ROWS = [{"id": id, "name": f"Person {id}", "house": f"House {id % 70}", "born": 1100 + id % 90} for id in range(200)]
TEMPLATE = Environment(autoescape=True).from_string(
    "<!doctype html><title>People</title><table>{% for row in rows %}"
    '<tr><td><a href="/people/{{ row.id }}">{{ row.name }}</a><td>{{ row.house }}<td>{{ row.born }}'
    "{% endfor %}</table>"
)

app = FastAPI()


@app.get("/")
def people() -> HTMLResponse:
    return HTMLResponse(TEMPLATE.render(rows=ROWS))


@contextmanager
def bare_route() -> Iterator[tuple[Process, httpx.Client]]:
    """It is served at `/`, by a process of its own."""
    port = free_port()
    command = [sys.executable, "-m", "uvicorn", f"{__name__}:app", "--port", str(port), "--log-level", "error"]
    server = subprocess.Popen(command, cwd=ROOT)
    try:
        with httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as client:
            eventually(lambda: client.get("/").is_success, ignoring=httpx.TransportError)
            yield server, client
    finally:
        server.kill()
        server.wait()
