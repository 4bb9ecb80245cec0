"""A campaign's public log, on a server that is not trusted."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from tempfile import TemporaryFile
from typing import IO

import httpx

from domain.core.refusals import Refused, require
from ledger.lines import MAX_LINE

PATIENCE = 30
_ADDRESS = re.compile(
    r"(?P<site>https?://(?P<host>[^/?#@\s]+)[^?#\s]*?)/(c|api/v1/campaigns)/(?P<campaign>[\w-]+)([/?#]\S*)?", re.I
)
_NO_CAMPAIGN = "The server shows no such campaign. If it is private, give a member's token with --token."
_REFUSALS = {401: "The server does not know that token. It may have been revoked.", 404: _NO_CAMPAIGN}


class Unreachable(Refused):
    """No answer, which says nothing about the log."""

    def __init__(self, why: str) -> None:
        super().__init__("unreachable", f"The log could not be fetched: {why}")


def lines_in(file: IO[bytes]) -> Iterator[bytes]:
    """From the start, leaving out a last line that was never finished."""
    file.seek(0)
    for line in iter(partial(file.readline, MAX_LINE), b""):
        if not line.endswith(b"\n"):
            return
        yield line


class RemoteLog:
    def __init__(self, client: httpx.Client, address: str, token: str | None = None) -> None:
        found = _ADDRESS.fullmatch(address.strip())
        example = "Give the address of any page of the campaign, such as https://example.org/c/red-steppe."
        require(found, "bad_address", example)
        assert found
        token = (token or "").strip()
        require(re.fullmatch("[!-~]*", token), "bad_token", "That is not a token. Copy it again from your account.")
        self.host, self.campaign = found["host"].lower(), found["campaign"]
        self._client, self._url = client, f"{found['site']}/api/v1/campaigns/{self.campaign}/log"
        self._headers = {"Authorization": f"Bearer {token}"} if token else {}

    @contextmanager
    def fetched(self, after: int = 0) -> Iterator[IO[bytes]]:
        """The whole reply is taken before any is judged, so that a lost connection never looks like a short log."""
        with TemporaryFile() as file:
            try:
                asked = {"after": after} if after else {}
                with self._client.stream("GET", self._url, params=asked, headers=self._headers) as reply:
                    _require_log(reply)
                    file.writelines(reply.iter_bytes())
            except httpx.InvalidURL as error:
                raise Refused("bad_address", f"That is not an address: {error}") from None
            except httpx.HTTPError as error:
                raise Unreachable(str(error) or type(error).__name__) from None
            if file.tell():
                file.seek(-1, 2)
                if file.read() != b"\n":
                    raise Unreachable("the reply stops in the middle of a line.")
            yield file


def _require_log(reply: httpx.Response) -> None:
    if reply.has_redirect_location:  # following it could hand the token to someone else
        raise Refused("moved", f"The server sends readers on to {reply.headers['location']!r}. Give that address.")
    if reply.status_code in _REFUSALS:
        raise Refused("no_log", _REFUSALS[reply.status_code])
    if reply.status_code != httpx.codes.OK:
        raise Unreachable(f"the server answered {reply.status_code}.")
    if not reply.headers.get("content-type", "").startswith("application/jsonl"):
        raise Unreachable("the server answered with something other than a log.")
