"""A Discord channel's webhook, and the app's deferred replies and direct messages, played on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

# The app is told of the channel that it has opened with a user.
ANSWER = b'{"id": "1"}'


class Channel:
    def __init__(self) -> None:
        self.posts: list[str] = []
        self.direct_messages: list[str] = []
        # The calls whose deferred replies were filled in.
        self.completed: set[int] = set()
        posts, direct_messages, completed = self.posts, self.direct_messages, self.completed

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self) -> None:
                length = int(self.headers["Content-Length"])
                if len(body := self.rfile.read(length)) == length:  # or its sender was killed
                    if self.command == "PATCH":
                        completed.add(int(self.path.split("/")[-3]))
                    elif self.path.startswith("/channels/"):
                        direct_messages.append(json.loads(body)["content"])
                    elif "/webhooks/" in self.path:
                        posts.append(json.loads(body)["content"])
                    self.send_response(200)
                    self.send_header("Content-Length", str(len(ANSWER)))
                    self.end_headers()
                    self.wfile.write(ANSWER)

            do_PATCH = do_POST

            def log_message(self, format: str, *_: object) -> None:
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def losses(self, years: range) -> list[str]:
        """A post that was cut off from its receipt is sent again, so only a missing one is a loss."""
        posted = "\n".join(self.posts)
        return [f"The report of {year} was never posted." for year in years if f": the year {year}" not in posted]

    def close(self) -> None:
        self._server.shutdown()
        self._server.server_close()
