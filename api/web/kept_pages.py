"""A page as a result that a reader keeps. Everyone of one role shares it, unless it asked who is reading.

A page is kept under its address and the viewer's role. The count of notices, the visitor's name and the log's
position in its forms are left as gaps, which `personal.py` fills in for each request.
"""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from fastapi import Response
from starlette.types import Scope

from api.web.personal import WithGaps
from application.application import Application
from domain.core.actors import Actor
from projections.reading.reader import Reader

MAX_PAGE = 2_000_000


class KeptPage(NamedTuple):
    body: WithGaps
    # All but its length.
    headers: list[tuple[bytes, bytes]]
    # For the metrics.
    route: object
    status: int = 200

    @classmethod
    def of(cls, response: Response, scope: Scope) -> "KeptPage":
        body = WithGaps.of(bytes(response.body), response.media_type == "text/html")
        headers = [header for header in response.raw_headers if header[0] != b"content-length"]
        return cls(body, headers, scope.get("route"), response.status_code)

    @property
    def size(self) -> int:
        return sum(map(len, self.body.pieces))

    @property
    def may_be_kept(self) -> bool:
        return self.status == 200 and self.size <= MAX_PAGE and all(name != b"set-cookie" for name, _ in self.headers)

    def response(self, application: Application, reader: Reader) -> Response:
        response = Response(self.body.filled(application, reader), self.status)
        response.raw_headers += self.headers
        return response


def page_key(scope: Scope, viewer: Actor) -> Hashable:
    """All that a page may know of its request without saying so."""
    host = next((value for name, value in scope["headers"] if name == b"host"), None)
    return scope["scheme"], host, scope["path"], scope["query_string"], viewer.role, viewer.member is not None


def kept_page(reader: Reader, scope: Scope, viewer: Actor, make: Callable[[], KeptPage]) -> KeptPage:
    return reader.as_of(None).share(page_key(scope, viewer), lambda _: make(), lambda page: page.size)
