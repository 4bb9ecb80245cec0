"""What has already been read, shared between the readers of one moment who may see exactly the same."""

import threading
from collections.abc import Hashable
from typing import Any

# About 50 MB.
MAX_ENTRIES = 50_000
MAX_MEMOS = 200


class Memo(dict[Hashable, Any]):
    # The items in the lists that it holds.
    listed = 0


class Memos:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._memos: dict[Hashable, Memo] = {}

    def of(self, *key: Hashable) -> Memo:
        """Those used least lately make room. A reader who still has one keeps it."""
        with self._lock:
            memo = self._memos[key] = self._memos.pop(key, Memo())
            while len(self._memos) > MAX_MEMOS or self._entries() > MAX_ENTRIES:
                del self._memos[next(iter(self._memos))]
        return memo

    def _entries(self) -> int:
        return sum(len(memo) + memo.listed for memo in self._memos.values())

    def clear(self) -> None:
        with self._lock:
            self._memos.clear()
