"""Discord's side of a webhook: which addresses are its own, and what its answers mean."""

import logging
import re
from collections.abc import Iterator
from functools import cache
from http import HTTPStatus
from importlib.metadata import version
from ssl import SSLContext
from typing import Any, Literal, NamedTuple

import httpx
from msgspec import MsgspecError, Struct, json

from application.site import Site
from domain.core.refusals import Refused

# httpx would log each request's address, and a webhook's address is its password.
logging.getLogger("httpx").setLevel(logging.WARNING)

ORIGINS = tuple(f"https://{app}{host}.com" for host in ("discord", "discordapp") for app in ("", "ptb.", "canary."))
TIMEOUT = 10.0
LONGEST_WAIT = 86_400.0
SUPPRESS_EMBEDS = 1 << 2
NEEDS_A_THREAD = 220001
# Blocked by a moderation rule (twice) or by the filter for harmful links, malformed, and too large.
BLOCKED_CONTENT = (200000, 200001, 240000, 50035, 40005)
MAX_REASON = 1_000

_ADDRESS = re.compile(r"(https?://[^/]+)((?:/[\w~-][\w.~-]*)+)/?(?:\?([\w=&]*))?", re.ASCII | re.IGNORECASE)
_WEBHOOK_PATH = re.compile(r"/api(?:/v\d+)?(/webhooks/\d+/[\w-]+)")
# Players' text is escaped, so only Regnal's own mentions have this shape.
_MENTION = re.compile(r"<@(\d+)>")


class Delivery(NamedTuple):
    # "slowed" and "failed" are tried again. "refused" is the fault of one post, and "gone" of the address.
    verdict: Literal["posted", "slowed", "failed", "refused", "gone"]
    # Seconds that Discord asks for before the next post.
    wait: float = 0
    trouble: str | None = None
    # Discord's own number for a refusal.
    code: int = 0
    body: bytes = b""
    status: int = 0
    # Discord's own words for a refusal, with the fields that it found fault with.
    reason: str = ""

    @property
    def refuses_the_content(self) -> bool:
        """As when a moderation rule blocks a word or a link. Other text may well be taken."""
        return self.code in BLOCKED_CONTENT


UNREACHABLE = Delivery("failed", trouble="Discord cannot be reached.")


class _Complaint(Struct):
    code: int = 0
    retry_after: float | None = None
    message: str = ""
    errors: Any = None

    @property
    def reason(self) -> str:
        return " ".join(filter(str.isprintable, [self.message, *_faults(self.errors)]))[:MAX_REASON].strip()


def _faults(errors: object, path: tuple[str, ...] = ()) -> Iterator[str]:
    """Discord nests its errors under the path of each field."""
    if isinstance(errors, list):
        yield from (f"({'.'.join(path[:-1])}: {each.get('message')})" for each in errors if isinstance(each, dict))
    elif isinstance(errors, dict) and len(path) < 20:
        for field, inner in errors.items():
            yield from _faults(inner, (*path, field))


def checked_address(text: str, other_origins: tuple[str, ...]) -> str:
    """Judged by its spelling alone: nothing is looked up or connected to. No message repeats it."""
    if found := _ADDRESS.fullmatch(text.strip().removeprefix("<").removesuffix(">")):
        origin, path, thread = found[1].lower(), found[2], httpx.QueryParams(found[3] or "").get("thread_id", "")
        known = _WEBHOOK_PATH.fullmatch(path) if origin in ORIGINS else origin in map(str.lower, other_origins)
        if known and re.fullmatch(r"\d*", thread):
            return f"{origin}{path}{f'?thread_id={thread}' if thread else ''}"
    message = (
        "That is not a Discord webhook's address. Copy it from the channel's settings, under Integrations. "
        "The host can allow other sites with REGNAL_WEBHOOK_ORIGINS."
    )
    raise Refused("bad_webhook", message, "address")


@cache
def _certificates() -> SSLContext:
    """Loading them takes longer than most jobs do."""
    return httpx.create_ssl_context()


def client_for(site: Site) -> httpx.Client:
    """Discord may refuse a caller that names itself in any other way."""
    agent = f"DiscordBot ({site.url_or_local}, {version('regnal')})"
    return httpx.Client(headers={"User-Agent": agent}, timeout=TIMEOUT, verify=_certificates())


def versioned(address: str) -> httpx.URL:
    """A copied address has no version, which means one that counts its waits in milliseconds."""
    url = httpx.URL(address)
    if found := _WEBHOOK_PATH.fullmatch(url.path):
        url = url.copy_with(path=f"/api/v10{found[1]}")
    return url.copy_with(host="discord.com") if f"{url.scheme}://{url.host}" in ORIGINS else url


def allowed_mentions(content: str) -> dict[str, list[str]]:
    users = list(dict.fromkeys(_MENTION.findall(content)))
    return {"parse": [], "users": users} if users else {"parse": []}


def send(client: httpx.Client, address: str, content: str, picture: bytes | None = None) -> Delivery:
    message = {"content": content, "allowed_mentions": allowed_mentions(content), "flags": SUPPRESS_EMBEDS}
    sent: dict[str, Any] = {"json": message}
    if picture:
        form = {"payload_json": json.encode(message).decode()}
        sent = {"data": form, "files": {"files[0]": ("report.png", picture, "image/png")}}
    try:
        # Without `wait`, Discord answers before it knows whether the message was saved.
        delivery = delivery_of(client.post(versioned(address).copy_merge_params({"wait": "true"}), **sent))
    except (httpx.HTTPError, httpx.InvalidURL):
        return UNREACHABLE
    if delivery.code == NEEDS_A_THREAD:
        remedy = "Make a post in it, copy that post's ID, and give the address again with ?thread_id=ID on its end."
        return Delivery("gone", trouble=f"This webhook's channel is a forum. {remedy}")
    if delivery.verdict == "refused" and picture:  # the words matter more, and may be taken without it
        return send(client, address, content)
    if delivery.verdict == "gone":
        return Delivery("gone", trouble="Discord no longer knows this webhook. Make a new one, and give its address.")
    return delivery


def delivery_of(reply: httpx.Response) -> Delivery:
    status, headers = reply.status_code, reply.headers
    wait = _seconds(headers.get("X-RateLimit-Reset-After")) if headers.get("X-RateLimit-Remaining") == "0" else 0
    if reply.is_success:
        return Delivery("posted", wait, body=reply.content)
    complaint = _complaint(reply)
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        return Delivery("slowed", _seconds(complaint.retry_after or headers.get("Retry-After")))
    if reply.is_server_error or status == HTTPStatus.REQUEST_TIMEOUT:
        return Delivery("failed", trouble=f"Discord answered with status {status}.")
    gone = status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.NOT_FOUND)
    trouble = f"Discord refused a post (status {status}{f', error {complaint.code}' if complaint.code else ''})."
    return Delivery(
        "gone" if gone else "refused", wait, trouble, complaint.code, status=status, reason=complaint.reason
    )


def _complaint(reply: httpx.Response) -> _Complaint:
    try:
        return json.decode(reply.content, type=_Complaint)
    except (MsgspecError, UnicodeError, RecursionError):  # such as a proxy's page
        return _Complaint()


def _seconds(given: float | str | None) -> float:
    try:
        return min(LONGEST_WAIT, max(0.0, float(given or 1)))
    except ValueError:
        return 60.0
