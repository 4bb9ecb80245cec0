"""Snapshots only save time. One that is damaged, or from a release with other records, is thrown away.

A snapshot is a list of its pages' digests. A page is stored once, however many snapshots have it, so a
century's snapshots do not each repeat all of the century's dead.
"""

import logging
import zlib
from contextlib import suppress
from functools import lru_cache, partial
from hashlib import sha256
from typing import Any

from msgspec import MsgspecError, json
from sqlalchemy import select

from domain.core.records import Page, Record
from ledger.database import insert_or_conflict
from ledger.head import Head
from ledger.lines import read_line
from ledger.snapshot_codec import assemble, rows_on, shape
from ledger.store import Store, StoreTrouble
from ledger.tables import snapshot_pages, snapshots

log = logging.getLogger(__name__)

PAGES_REMEMBERED = 128


def _digest(page: bytes) -> str:
    return sha256(page).hexdigest()


def _select(store: Store, column: str, campaign: str, digests: list[str]) -> list[Any]:
    c = snapshot_pages.c
    return [found for (found,) in store.read(select(c[column]).where(c.campaign == campaign, c.digest.in_(digests)))]


def save(store: Store, campaign: str, position: int, pages: list[bytes]) -> None:
    """Store a snapshot in place of any other at that position. A failure is not raised, because it only costs time."""
    digests = list(map(_digest, pages))
    try:
        known = set(_select(store, "digest", campaign, digests))
        # Pages are inserted in sorted order, so that two writers cannot deadlock.
        fresh = [
            {"campaign": campaign, "digest": digest, "page": zlib.compress(page, 1)}
            for digest, page in sorted(zip(digests, pages, strict=True))
            if digest not in known
        ]
        row = {"originator_id": campaign, "originator_version": position}
        content = {"topic": shape(), "state": json.encode(digests)}
        with store.transaction() as connection:
            if fresh:
                connection.execute(insert_or_conflict(store.engine, snapshot_pages).on_conflict_do_nothing(), fresh)
            new = insert_or_conflict(store.engine, snapshots).values(row | content)
            connection.execute(new.on_conflict_do_update(index_elements=list(row), set_=content))
    except StoreTrouble as error:
        log.warning("The snapshot of %s at event %d was not saved: %s", campaign, position, error)


def load(store: Store, campaign: str, at_most: int | None = None) -> Head:
    """The latest snapshot, or the empty state. Snapshots share pages, so if one is unusable they are all dropped."""
    for snapshot in store.snapshots.select_events(campaign, lte=at_most, desc=True, limit=1):
        with suppress(zlib.error, MsgspecError, ValueError, TypeError, KeyError):
            if snapshot.topic == shape():
                first, *rest = json.decode(snapshot.state, type=list[str])
                read = partial(_rows, store, campaign)
                head = assemble(_page(store, campaign, first), rest, read, snapshot.originator_version)
                if head.hash == read_line(store.line_at(campaign, head.position)).hash:
                    return head
        log.warning("The snapshots of %s are damaged or from another release, and will be made again.", campaign)
        store.drop_snapshots(campaign)
    return Head()


def _page(store: Store, campaign: str, digest: str) -> bytes:
    (found,) = _select(store, "page", campaign, [digest])
    page = zlib.decompress(found)
    if _digest(page) != digest:
        raise ValueError("the page is not the one that was saved")
    return page


@lru_cache(PAGES_REMEMBERED)
def _rows(store: Store, campaign: str, kind: str, digest: str) -> Page[Record]:
    """The records on a page. They are immutable, so all loaded heads can share the pages that never change."""
    return rows_on(kind, _page(store, campaign, digest))
