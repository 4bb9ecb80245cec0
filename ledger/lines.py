"""The stored form of an event, which is also its line in an export.

    {"hash":"…","event":{…public bytes…},"sealed":[{…part…}]}

The hash covers the previous hash and the public bytes. Those hold only the digests of the sealed parts.
"""

import secrets
from collections.abc import Callable, Iterable
from functools import cache
from hashlib import sha256
from typing import Any

from msgspec import Raw, Struct, convert, json

from domain.core.actors import Audience
from domain.core.facts import FACTS, Fact, Sealed, Unsealed
from domain.core.refusals import Refused
from domain.core.scene import Event

GENESIS = "0" * 64
# Far above the longest event, which is the order to import the largest roster.
MAX_LINE = 256_000_000
_NOTHING = Raw()
# A `StoredLine` without sealed parts. Filling this in takes half as long as encoding one.
_PLAIN_LINE = b'{"hash":"%b","event":%b}'


class StoredLine(Struct, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    hash: str
    event: Raw
    sealed: tuple[Raw, ...] = ()


class Envelope(Struct, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """An event's public bytes."""

    position: int
    action: int
    year: int | None
    cause: int | None
    type: str
    v: int
    data: Raw
    sealed: tuple[str, ...] = ()
    # For an unsealing: the part's own bytes, which anyone can match to the earlier digest.
    opens: Raw = _NOTHING


class Part(Struct, forbid_unknown_fields=True):
    # Without a salt, a few hundred guesses at the digest would reveal an assassin's name.
    salt: str
    audience: Audience
    type: str
    v: int
    data: Raw


class Entry(Struct, frozen=True, gc=False):
    """An event as the ledger holds it."""

    event: Event
    hash: str
    line: bytes
    # How many sealed parts it has, whether or not this copy holds them.
    parts: int = 0


class FromTheFuture(Refused):
    def __init__(self, what: str) -> None:
        super().__init__("newer_release", f"{what} comes from a newer release of Regnal. Upgrade to open it.")


_encode = json.Encoder().encode
read_line = json.Decoder(StoredLine).decode
read_envelope = json.Decoder(Envelope).decode
_read_part = json.Decoder(Part).decode


def link(previous: str, public: bytes | Raw) -> str:
    return sha256(previous.encode() + public).hexdigest()


def digest(part: bytes | Raw) -> str:
    return sha256(part).hexdigest()


@cache
def _decoder(type: str) -> Callable[[Raw], Fact]:
    return json.Decoder(FACTS[type]).decode


def read_fact(type: str, version: int, data: Raw) -> Fact:
    kind = FACTS.get(type)
    if kind is None or not 1 <= version <= kind.VERSION:
        raise FromTheFuture(f"The event {type!r}, version {version},")
    if version == kind.VERSION:
        return _decoder(type)(data)
    fields: dict[str, Any] = json.decode(data)
    for lift in kind.UPCASTERS[version - 1 :]:
        fields = lift(fields)
    return convert(fields, kind)


def read_part(raw: Raw) -> Sealed:
    part = _read_part(raw)
    return Sealed(part.audience, read_fact(part.type, part.v, part.data))


def entry_from(text: bytes, line: StoredLine, e: Envelope) -> Entry:
    sealed = tuple(map(read_part, line.sealed)) if line.sealed else ()
    event = Event(e.position, e.action, e.year, e.cause, read_fact(e.type, e.v, e.data), sealed)
    return Entry(event, line.hash, text, len(e.sealed))


def read_entry(text: bytes) -> Entry:
    line = read_line(text)
    return entry_from(text, line, read_envelope(line.event))


def public_line(text: bytes) -> bytes:
    """The line without its sealed parts. Only a line that has some ends in `]}`, so the rest need no parsing."""
    if not text.endswith(b"]}"):
        return text
    line = read_line(text)
    return _encode(StoredLine(line.hash, line.event))


def _seal(part: Sealed) -> Raw:
    fact = part.fact
    return Raw(_encode(Part(secrets.token_hex(32), part.audience, fact.TYPE, fact.VERSION, Raw(_encode(fact)))))


def write_entries(events: Iterable[Event], previous: str, line_at: Callable[[int], bytes]) -> list[Entry]:
    """Chain events after a hash. `line_at` finds an earlier event, when one of these unseals it."""
    entries: list[Entry] = []
    for event in events:
        fact = event.fact
        data: Any = fact  # the fact is encoded together with its envelope, which gives the same bytes
        envelope = Envelope(event.position, event.action, event.year, event.cause, fact.TYPE, fact.VERSION, data)
        parts: tuple[Raw, ...] = ()
        if event.sealed:
            parts = tuple(map(_seal, event.sealed))
            envelope.sealed = tuple(map(digest, parts))
        if type(fact) is Unsealed:
            fresh = (entry.line for entry in entries if entry.event.position == fact.event)
            envelope.opens = read_line(next(fresh, None) or line_at(fact.event)).sealed[fact.part]
        public = _encode(envelope)
        previous = link(previous, public)
        line = _encode(StoredLine(previous, Raw(public), parts)) if parts else _PLAIN_LINE % (previous.encode(), public)
        entries.append(Entry(event, previous, line, len(parts)))
    return entries
