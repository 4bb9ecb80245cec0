"""Discord and drand, played on loopback as their documentation describes them."""

import hashlib
import json
import threading
import time
from collections import deque
from email import message_from_bytes
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit

QUICKNET = "52db9ba70e0cc0f6eaf7803dd07447a1f5477735fd3f661792ba94600c84e971"
PUBLISHED = {
    42: "95a9f9f5b231b7714de1553105d8ffdf3dcda24cfdb1e689319bccf79a9c8ce430a91b811fbfaf763900bc998b5d686a",
    123: "b75c69d0b72a5d906e854e808ba7e2accb1542ac355ae486d591aa9d43765482e26cd02df835d3546d23c4b13e0dfc92",
}


class Reply(NamedTuple):
    status: int
    body: object = None
    headers: dict = {}


HANG_UP = Reply(0)


class Service:
    """Gives the replies in `script` first, where None stands for the usual one. Clear `answering` and it hangs."""

    def __init__(self):
        self.script, self.calls, self.answering = deque(), [], threading.Event()
        self.answering.set()
        # Each one's path and User-Agent.
        self.requests = []
        service = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                service.calls.append(time.time())
                service.requests.append((self.path, self.headers["User-Agent"]))
                service.answering.wait()
                scripted = service.script.popleft() if service.script else None
                reply = scripted or service.answer(self.command, urlsplit(self.path), body, self.headers)
                if reply is not HANG_UP:
                    self.give(reply)

            do_POST = do_PUT = do_PATCH = do_GET

            def give(self, reply):
                content = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
                self.send_response(reply.status)
                for name, value in (reply.headers | {"Content-Length": len(content)}).items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(content)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self.answering.set()
        self._server.shutdown()
        self._server.server_close()


class Drand(Service):
    def __init__(self):
        super().__init__()
        self.rounds = dict(PUBLISHED)

    def answer(self, method, url, body, headers):
        route, _, round = url.path.rpartition("/")
        if (method, route) != ("GET", f"/{QUICKNET}/public"):
            return Reply(404, b"Not found")
        if (signature := self.rounds.get(int(round))) is None:
            return Reply(425, b"Requested future beacon")
        randomness = hashlib.sha256(bytes.fromhex(signature)).hexdigest()
        return Reply(200, {"round": int(round), "randomness": randomness, "signature": signature})


def parts_of(body, headers):
    """The JSON of a request, and its file."""
    if not headers.get("Content-Type", "").startswith("multipart/"):
        return json.loads(body or "null"), None
    form = message_from_bytes(f"Content-Type: {headers['Content-Type']}\r\n\r\n".encode() + body)
    parts = {
        part.get_param("name", header="content-disposition"): part.get_payload(decode=True) for part in form.walk()
    }
    return json.loads(parts["payload_json"]), parts["files[0]"]


def slow_down(seconds):
    body = {"message": "You are being rate limited.", "retry_after": seconds, "global": False}
    return Reply(429, body, {"Retry-After": round(seconds), "X-RateLimit-Scope": "user"})


class Discord(Service):
    TOKEN = "s3cret-T0KEN_of-the-webhook"

    def __init__(self):
        super().__init__()
        self.webhooks, self.messages, self.limits = {"1": self.TOKEN}, [], {}
        self.address = f"{self.origin}/api/webhooks/1/{self.TOKEN}"

    @property
    def contents(self):
        return [message["content"] for message in self.messages]

    def answer(self, method, url, body, headers):
        *_, id, token = url.path.split("/")
        if id not in self.webhooks:
            return Reply(404, {"message": "Unknown Webhook", "code": 10015})
        if token != self.webhooks[id]:
            return Reply(401, {"message": "Invalid Webhook Token", "code": 50027})
        (message, picture), query = parts_of(body, headers), parse_qs(url.query)
        if not message.get("content", "").strip():
            return Reply(400, {"message": "Cannot send an empty message", "code": 50006})
        if len(message["content"]) > 2_000:
            return Reply(400, {"message": "Invalid Form Body", "code": 50035})
        self.messages.append(message | {"query": query} | ({"picture": picture} if picture else {}))
        if query.get("wait") != ["true"]:
            return Reply(204, b"", self.limits)
        return Reply(200, {"id": str(len(self.messages)), "content": message["content"]}, self.limits)
