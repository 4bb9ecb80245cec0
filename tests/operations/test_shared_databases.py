"""Regnal in a database that is not wholly its own, or not set up as it would choose."""

import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from ledger.tables import FORMAT
from tests.support.servers import eventually, free_port, program


def run(where, *statements):
    connect = psycopg.connect if isinstance(where, str) else sqlite3.connect
    with closing(connect(where)) as connection:
        cursors = [connection.execute(statement) for statement in statements]
        rows = cursors[-1].fetchall() if cursors[-1].description else None
        connection.commit()
    return rows


def tables_in(where):
    postgres = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
    sqlite = "SELECT name FROM sqlite_master WHERE type = 'table'"
    return {name for (name,) in run(where, postgres if isinstance(where, str) else sqlite)}


def plays(regnal):
    regnal("new", "steppe", "--year", 1200)
    regnal("advance", "steppe")
    regnal("rebuild")
    regnal.act("steppe", "roll", expression="d6", purpose="Тэмүр")
    assert "Тэмүр" in regnal("list", "steppe", "chronicle")
    assert "The audit is clean" in regnal("audit", "steppe")


@pytest.fixture
def url(postgres, monkeypatch):
    monkeypatch.setenv("REGNAL_DATABASE_URL", url := postgres.new_database())
    return url


def test_other_programs_tables_keep_their_rows(url, regnal):
    theirs = ("viewers", "view_counts", "views", "view2_actions", "view3_books", "view4_totals")
    for table in theirs:
        run(url, f"CREATE TABLE {table} (id int)", f"INSERT INTO {table} VALUES (7)")
    run(url, "ALTER TABLE view4_totals ADD build int")
    plays(regnal)
    assert [run(url, f"SELECT id FROM {table}") for table in theirs] == [[(7,)]] * len(theirs)


def test_read_models_of_an_older_edition_are_cleared_away(each_database, settings, regnal):
    regnal("new", "steppe", "--year", 1200)
    before = tables_in(settings.read_models)
    run(
        settings.read_models,
        "CREATE TABLE view4_books (id int, campaign text, live int, position int, checkpoint text)",
        "CREATE TABLE view4_epitaphs (book int, kind text, id int, title text)",
        "CREATE TABLE view4_rolls (book int, id int, part int)",
    )
    regnal("advance", "steppe")
    assert tables_in(settings.read_models) == before


@pytest.mark.parametrize("table", ["events", "snapshots", "members", "settings", "outlooks"])
def test_a_table_under_a_name_that_regnal_needs_stops_it_before_it_makes_any(each_database, settings, regnal, table):
    """The columns are those of any other program that uses the eventsourcing library."""
    settings.home.mkdir()
    columns = "originator_id text, originator_version bigint, topic text, state bytea"
    run(settings.database, f"CREATE TABLE {table} ({columns})", f"INSERT INTO {table} (topic) VALUES ('theirs')")
    refused = regnal.run("new", "steppe", "--year", 1200)
    assert (refused.status, f"did not make, under names that it needs: {table}." in refused.err) == (1, True)
    assert tables_in(settings.database) == {table}
    assert run(settings.database, f"DELETE FROM {table} RETURNING topic") == [("theirs",)]


def test_a_table_that_takes_such_a_name_later_is_refused_too(url, regnal):
    regnal("new", "steppe", "--year", 1200)
    (rolls,) = (name for name in tables_in(url) if name.endswith("_rolls"))
    for table in (rolls, "settings"):
        run(url, f"DROP TABLE {table}", f"CREATE TABLE {table} (id int)", f"INSERT INTO {table} VALUES (7)")
        assert f"names that it needs: {table}." in regnal.run("advance", "steppe").err
        assert run(url, f"SELECT * FROM {table}") == [(7,)]


def test_a_role_with_only_its_own_schema_plays_beside_tables_of_the_same_names(url, regnal, monkeypatch):
    role = url.rpartition("/")[2]
    run(url, f"CREATE ROLE {role} LOGIN")
    monkeypatch.setenv("REGNAL_DATABASE_URL", url.replace("//regnal@", f"//{role}@"))
    assert "CREATE SCHEMA AUTHORIZATION" in regnal.run("new", "steppe", "--year", 1200).err
    run(url, f"CREATE SCHEMA AUTHORIZATION {role}", "CREATE TABLE events (id int)", "CREATE TABLE members (id int)")
    plays(regnal)
    assert tables_in(url) == {"events", "members"}


@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
def test_a_database_that_cannot_hold_every_name_is_refused_at_the_start(postgres, regnal, monkeypatch, encoding):
    with psycopg.connect(postgres.url(), autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {encoding} ENCODING '{encoding}' TEMPLATE template0")
    monkeypatch.setenv("REGNAL_DATABASE_URL", postgres.url(encoding.lower()))
    refused = regnal.run("new", "steppe", "--year", 1200)
    assert (refused.status, f"encoding is {encoding}, and Regnal needs UTF8" in refused.err) == (1, True)


def test_an_address_with_two_hosts_uses_the_one_that_answers(url, regnal, monkeypatch):
    monkeypatch.setenv("REGNAL_DATABASE_URL", url.replace("@", f"@127.0.0.1:{free_port()},"))
    plays(regnal)


def test_a_mistaken_address_gives_its_cause_and_not_its_password(postgres, regnal, monkeypatch):
    for end, cause in (("nowhere", '"nowhere" does not exist'), ("postgres?colour=red", "not an address")):
        monkeypatch.setenv("REGNAL_DATABASE_URL", postgres.url(end).replace("@", ":hunter2@"))
        refused = regnal.run("new", "steppe", "--year", 1200)
        assert (refused.status, cause in refused.err, "hunter2" in refused.err) == (1, True, False)


def test_names_sort_as_on_sqlite_whatever_the_databases_locale(postgres, regnal, monkeypatch):
    with psycopg.connect(postgres.url(), autocommit=True) as admin:
        admin.execute("CREATE DATABASE english LOCALE_PROVIDER icu ICU_LOCALE 'en' TEMPLATE template0")
    names = ["Zed", "Ørn", "Per", "al-Ali", "Al Zed", "Émile"]
    for address in ("", postgres.url("english")):
        monkeypatch.setenv("REGNAL_DATABASE_URL", address)
        regnal("new", "steppe", "--year", 1200)
        regnal.act("steppe", "import_roster", people=[{"ref": name, "name": name} for name in names])
        listed = regnal.json("list", "steppe", "characters", "--where", "sort=name")
        assert [person["name"] for person in listed] == ["Al Zed", "al-Ali", "Émile", "Per", "Zed", "Ørn"]


def test_a_game_plays_through_pgbouncer_in_transaction_mode(postgres, url, regnal, monkeypatch):
    port, folder = free_port(), Path(postgres.folder)
    (folder / "pgbouncer.ini").write_text(
        f"[databases]\n* = host=127.0.0.1 port={postgres.port} user=regnal\n[pgbouncer]\nlisten_addr = 127.0.0.1\n"
        f"listen_port = {port}\nunix_socket_dir =\nauth_type = any\npool_mode = transaction\nserver_round_robin = 1\n"
    )
    with subprocess.Popen([program("pgbouncer"), "--quiet", "pgbouncer.ini"], **postgres.run_as) as bouncer:
        try:
            monkeypatch.setenv("REGNAL_DATABASE_URL", pooled := url.replace(str(postgres.port), str(port), 1))
            eventually(lambda: run(pooled, "SELECT 1"), ignoring=psycopg.OperationalError)
            plays(regnal)
        finally:
            bouncer.kill()


def test_a_database_of_an_earlier_format_is_marked_so_that_its_release_refuses_it(each_database, settings, regnal):
    regnal("new", "steppe", "--year", 1200)
    run(settings.database, "UPDATE regnal_format SET version = 1")
    regnal("advance", "steppe")
    assert run(settings.database, "SELECT max(version) FROM regnal_format") == [(FORMAT,)]
