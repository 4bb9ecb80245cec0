"""The limits on connections, made small enough to reach at once."""

import socket
import threading
import time
from contextlib import ExitStack, suppress

import httpx
import pytest
import uvicorn
from fastapi.responses import StreamingResponse

from api.app import create_app
from api.throttle import MAX_DOWNLOADS
from cli.connections import ConnectionLimits, with_time_limits
from cli.server import uvicorn_options
from ledger.store import Store
from tests.support.servers import eventually

POST = "POST /c/steppe/sign-out HTTP/1.1\r\nHost: x\r\nContent-Length: {}\r\n\r\n"


@pytest.fixture
def served(application):
    application.found("steppe", {"year": 1000})
    app, limits = create_app(application), ConnectionLimits()
    app.get("/endless")(lambda: StreamingResponse(iter(lambda: b"x" * 100_000, None)))
    server = uvicorn.Server(uvicorn.Config(with_time_limits(app), **uvicorn_options(limits, "")))
    with ExitStack() as stack:
        listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        address, thread = listener.getsockname(), threading.Thread(target=server.run, args=([listener],))
        thread.start()
        stack.callback(thread.join)
        stack.callback(setattr, server, "should_exit", True)

        def send(text):
            client = stack.enter_context(socket.create_connection(address, timeout=30))
            client.sendall(text.encode())
            return client

        send.limits, send.application, send.url = limits, application, "http://{}:{}".format(*address)
        yield send


def is_closed(client):
    with suppress(ConnectionResetError):
        return client.recv(1) == b""
    return True


def test_a_head_or_body_that_stops_or_trickles_is_closed_and_an_idle_connection_is_not(served):
    served.limits.sending = 0.3
    idle, head, body, trickle = map(served, ("", "GET / HT", POST.format(100) + "a", POST.format(10_000)))
    with pytest.raises(OSError):
        for _ in range(600):
            trickle.sendall(b"a")
            time.sleep(0.05)
    assert is_closed(head) and is_closed(body)
    idle.sendall(b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n")
    assert b"200 OK" in idle.recv(1_000)


def test_a_slow_upload_that_keeps_coming_is_answered(served):
    served.limits.sending = 1
    client = served(POST.format(8_000))
    for _ in range(8):
        client.sendall(b"a" * 1_000)
        time.sleep(0.2)
    assert b"303" in client.recv(1_000)


def test_a_reply_that_is_never_read_is_given_up(served):
    served.limits.reading = 0.2
    served("GET /endless HTTP/1.1\r\nHost: x\r\n\r\n").recv(1)
    eventually(lambda: not served.limits.connections)


def test_the_longest_stalled_make_room_and_free_memory(served):
    served.limits.max_connections, served.limits.max_bytes = 4, 1_000_000
    for _ in range(4):
        served(POST.format(100))
    assert httpx.get(f"{served.url}/c/steppe", trust_env=False).is_success
    eventually(lambda: len(served.limits.connections) == 3)
    served.limits.max_connections = 100
    heavy = [served(POST.format(900_000) + "a" * 400_000) for _ in range(5)]
    eventually(lambda: sum(connection.held > 300_000 for connection in list(served.limits.connections)) == 2)
    assert is_closed(heavy[0])


def test_only_so_many_downloads_run_at_once_and_one_that_ends_makes_room(served, monkeypatch):
    line = min(served.application.ledger.store.lines("steppe"), key=len)
    # Every part of the log that is asked for is full, so the download never ends.
    monkeypatch.setattr(Store, "lines", lambda _, campaign, after, through: [line] * (through - after))
    request = "GET /api/v1/campaigns/steppe/log HTTP/1.1\r\nHost: x\r\n\r\n"
    running = [served(request) for _ in range(MAX_DOWNLOADS)]
    assert {client.recv(12) for client in running} == {b"HTTP/1.1 200"}
    assert served(request).recv(12) == b"HTTP/1.1 429"
    running[0].close()
    eventually(lambda: served(request).recv(12) == b"HTTP/1.1 200")
