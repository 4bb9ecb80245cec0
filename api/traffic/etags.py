"""ETags and compression, for every reply to a GET."""

import gzip
from hashlib import blake2b

from cachetools import LRUCache
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LEVEL = 4
MAX_COMPRESSED = 8_000_000


def is_get(scope: Scope) -> bool:
    return bool(scope["type"] == "http" and scope["method"] == "GET")


class AddETag:
    """Adds an ETag. It is a digest of the bytes that this client was just sent, so it reveals nothing more.

    Compressing a kept page costs more than finding it, so each page's bytes are compressed once, under that digest.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._compressed: LRUCache[str, bytes] = LRUCache(MAX_COMPRESSED, getsizeof=len)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        start: Message | None = None

        async def tagged(message: Message) -> None:
            nonlocal start
            if message["type"] == "http.response.start" and message["status"] == 200:
                start = message
                return
            if start:
                if not message.get("more_body"):
                    message = {**message, "body": self._whole(scope, start, message.get("body", b""))}
                await send(start)
                start = None
            await send(message)

        await self._app(scope, receive, tagged)

    def _whole(self, scope: Scope, start: Message, body: bytes) -> bytes:
        asked, reply = Headers(scope=scope), MutableHeaders(scope=start)
        digest = blake2b(body, digest_size=16).hexdigest()
        _tag(scope, asked, reply, digest)
        is_a_page = reply.get("content-type", "").startswith("text/html") and len(body) <= MAX_COMPRESSED // 10
        if not (is_a_page and "gzip" in asked.get("accept-encoding", "")):
            return body
        if digest not in self._compressed:
            self._compressed[digest] = gzip.compress(body, LEVEL, mtime=0)
        body = self._compressed[digest]
        reply.update({"Content-Encoding": "gzip", "Content-Length": str(len(body))})
        reply.add_vary_header("Accept-Encoding")
        return body


def _tag(scope: Scope, asked: Headers, reply: MutableHeaders, digest: str) -> None:
    reply.setdefault("ETag", f'W/"{digest}"')
    stranger = "cookie" not in asked and "authorization" not in asked
    if stranger and scope["path"].startswith("/c/") and reply.get("cache-control", "no-store") == "no-store":
        # It holds no secret, so a browser may keep it. It must ask each time, since the campaign may have gone private.
        reply["Cache-Control"] = "private, no-cache"
    elif "cache-control" not in reply:
        reply["Cache-Control"] = "no-cache" if scope["path"].startswith("/static/") else "private, no-cache"


class Encoding:
    """A reply to a POST may hold a new token beside what was typed, and its compressed size would hint at the token."""

    def __init__(self, app: ASGIApp) -> None:
        self._app, self._encoded = app, GZipMiddleware(AddETag(app), compresslevel=LEVEL)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (self._encoded if is_get(scope) else self._app)(scope, receive, send)


class AnswerNotModified:
    """Answers 304 to a client that already has the reply. The client's access is still checked each time."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        held = Headers(scope=scope).get("if-none-match") if is_get(scope) else None
        if not held:
            return await self._app(scope, receive, send)
        tags, unchanged = {tag.strip().removeprefix("W/") for tag in held.split(",")}, False

        async def spared(message: Message) -> None:
            nonlocal unchanged
            if message["type"] == "http.response.start":
                tag = Headers(scope=message).get("etag")
                unchanged = message["status"] == 200 and tag is not None and tag.removeprefix("W/") in tags
                if unchanged:
                    headers = [header for header in message["headers"] if header[0] not in _OF_THE_BODY]
                    message = {**message, "status": 304, "headers": headers}
            elif unchanged:
                message = {**message, "body": b""}
            await send(message)

        return await self._app(scope, receive, spared)


_OF_THE_BODY = (b"content-length", b"content-type", b"content-encoding")
