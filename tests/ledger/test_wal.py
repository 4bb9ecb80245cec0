"""SQLite files are checkpointed only under the write lock, and their write-ahead logs stay small."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from ledger.database import engine_for
from ledger.wal import USUAL_LIMIT, WriteAheadLog

CREATE, INSERT = "CREATE TABLE filler (data BLOB)", f"INSERT INTO filler VALUES (zeroblob({USUAL_LIMIT // 4}))"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "a database.sqlite3"


@pytest.fixture
def write(file):
    engine = engine_for(file)

    def through_the_engine(statement):
        with engine.begin() as connection:
            connection.exec_driver_sql(statement)

    yield through_the_engine
    engine.dispose()


def fill(write):
    """Five times as much as the log may hold."""
    for statement in (CREATE, *[INSERT] * 20):
        write(statement)


def test_the_log_stays_near_its_limit(write, file):
    fill(write)
    assert Path(f"{file}-wal").stat().st_size < 1.5 * USUAL_LIMIT
    assert file.stat().st_size > 3 * USUAL_LIMIT


def test_sqlite_makes_no_checkpoint_by_itself(write, file, monkeypatch):
    monkeypatch.setattr(WriteAheadLog, "checkpoint_if_full", lambda _: None)
    fill(write)
    assert file.stat().st_size < USUAL_LIMIT // 4


def test_a_checkpoint_is_put_off_while_another_connection_writes(file):
    log = WriteAheadLog(file, limit=1_000)
    with closing(sqlite3.connect(file, isolation_level=None)) as writer:
        for statement in ("PRAGMA journal_mode = WAL", *log.pragmas, CREATE, INSERT, "BEGIN IMMEDIATE"):
            writer.execute(statement)
        before = file.stat().st_size
        log.checkpoint_if_full()
        assert file.stat().st_size == before
        writer.execute("COMMIT")
        log.checkpoint_if_full()
        assert file.stat().st_size > USUAL_LIMIT // 4 > before
