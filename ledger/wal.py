"""SQLite's write-ahead log: checkpoints that cannot overlap a write, and noticing commits.

In SQLite up to 3.51.2, a checkpoint that starts just as another connection commits can later lose committed data:
see https://sqlite.org/wal.html#walresetbug. Automatic checkpoints hold no write lock, so they are switched off.
"""

import logging
import sqlite3
import threading
from contextlib import closing, suppress
from pathlib import Path

log = logging.getLogger(__name__)

# About where SQLite would checkpoint by itself.
USUAL_LIMIT = 4_000_000


class WriteAheadLog:
    def __init__(self, database: Path, limit: int = USUAL_LIMIT) -> None:
        self._database, self._limit = database.resolve(), limit
        self._file = Path(f"{self._database}-wal")
        # Every connection runs these before it writes. The second cuts the file back once it has been checkpointed.
        self.pragmas = ("PRAGMA wal_autocheckpoint = 0", f"PRAGMA journal_size_limit = {limit}")

    def checkpoint_if_full(self) -> None:
        """Call this before a write. It never waits or fails, because the next writer will try again.

        A turn fills the log. The write after it is its snapshot, so this way nobody waits for the checkpoint.
        """
        try:
            if self._file.stat().st_size > self._limit:
                self._checkpoint()
        except (OSError, sqlite3.Error) as error:
            log.debug("The checkpoint of %s was put off: %s", self._database.name, error)

    def _checkpoint(self) -> None:
        # A connection cannot checkpoint inside its own transaction, so another one holds the write lock.
        with self._connection() as lock, self._connection() as copier:
            lock.execute("BEGIN IMMEDIATE")
            copier.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def _connection(self) -> closing[sqlite3.Connection]:
        return closing(sqlite3.connect(f"{self._database.as_uri()}?mode=rw", uri=True, timeout=0))


class CommitWatcher:
    """Notices commits. SQLite's `data_version` counts only other connections' commits, so this has its own."""

    def __init__(self, database: Path) -> None:
        self._connection = sqlite3.connect(database, timeout=60, check_same_thread=False)
        self._lock = threading.Lock()

    def stamp(self) -> object:
        """A value that changes whenever anything is committed."""
        with self._lock, suppress(sqlite3.Error):  # the caller's next query will say what is wrong
            return self._connection.execute("PRAGMA data_version").fetchone()
        return object()

    def close(self) -> None:
        with self._lock:
            self._connection.close()
