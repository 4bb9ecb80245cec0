"""Splits a snapshot of the state into pages for storage.

Most pages hold characters who are long dead. Those pages stay the same from year to year, and are stored once.
"""

from collections.abc import Callable, Iterable
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, get_type_hints

from msgspec import Raw, Struct, defstruct, json, structs

import domain
from domain.core.history import PastAction
from domain.core.records import RECORDS, Page, Record
from ledger.head import Head

ROWS_TO_A_PAGE = 1_000

P = TypeVar("P")


class _PastAction(Struct):
    """A stored `PastAction`. Its records are of many kinds, so they are encoded apart from its other fields."""

    rest: Raw
    before: list[tuple[str, int, Raw]]

    @classmethod
    def of(cls, past: PastAction) -> "_PastAction":
        before = [(kind, id, Raw(json.encode(row))) for (kind, id), row in past.before.items()]
        return cls(Raw(json.encode(structs.replace(past, before={}))), before)

    def decoded(self) -> PastAction:
        before = {(kind, id): _readers(kind)[1](row) for kind, id, row in self.before}
        fields: dict[str, Any] = structs.asdict(_read_rest(self.rest)) | {"before": before}
        return PastAction(**fields)


# The history names facts that it cannot import, so the decoder is told what they are.
_hints = get_type_hints(PastAction) | {"before": dict[str, None]}
_read_rest = json.Decoder(defstruct("_Rest", list(_hints.items()))).decode


class _FirstPage(Struct):
    """A snapshot's first page, which holds everything but the records."""

    hash: str
    keys: dict[str, int]
    last_ids: dict[str, int]
    history: list[_PastAction]
    last_year: list[_PastAction]
    # The kind of record on each of the pages that follow.
    kinds: list[str]


@cache
def shape() -> str:
    """A digest of the rules' source, which serves as the version of snapshots. Nobody has to raise it by hand."""
    folder, source = Path(domain.__file__).parent, sha256(Path(__file__).read_bytes())
    for file in sorted(folder.rglob("*.py")):
        source.update(file.read_bytes())
    return source.hexdigest()[:16]


@cache
def _readers(kind: str) -> tuple[Any, Any]:
    """Two decoders for a kind of record: one for a page of them, and one for a single record or None."""
    record: Any = RECORDS[kind]
    return json.Decoder(list[record]).decode, json.Decoder(record | None).decode


def encode_snapshot(head: Head) -> list[bytes]:
    state = head.state
    this_year, last_year = (list(map(_PastAction.of, year)) for year in (state.history, state.last_year))
    front, pages = _FirstPage(head.hash, head.keys, state.last_ids, this_year, last_year, []), []
    for kind, table in state.tables.items():
        rows = list(table)
        for start in range(0, len(rows), ROWS_TO_A_PAGE):
            front.kinds.append(kind)
            pages.append(json.encode(rows[start : start + ROWS_TO_A_PAGE]))
    return [json.encode(front), *pages]


def rows_on(kind: str, page: bytes) -> Page[Record]:
    return Page(_readers(kind)[0](page))


def decode_snapshot(pages: list[bytes], position: int) -> Head:
    return assemble(pages[0], pages[1:], rows_on, position)


def assemble(first: bytes, pages: Iterable[P], read: Callable[[str, P], Page[Record]], position: int) -> Head:
    """Build a head from a snapshot's pages. Each may be bytes or a reference, which `read` turns into rows."""
    front = json.decode(first, type=_FirstPage)
    head = Head(position=position, hash=front.hash, keys=front.keys)
    for kind, page in zip(front.kinds, pages, strict=True):
        head.state.tables[kind].load(read(kind, page))
    head.state.resume(front.last_ids, *([past.decoded() for past in year] for year in (front.history, front.last_year)))
    return head
