from sqlalchemy import inspect, text

from ledger.tables import FORMAT
from projections.tables import PREFIX
from tests.support.sql import run_sql


def test_a_database_from_a_newer_release_is_refused_untouched(each_database, regnal, settings, application, steppe):
    """This release would otherwise drop the read models that it does not know, and add the table that it lacks."""
    with application.projector.engine.begin() as connection:
        connection.execute(text(f"CREATE TABLE {PREFIX}99_books (id INTEGER)"))
    for statement in (f"INSERT INTO regnal_format VALUES ({FORMAT + 1})", "DROP TABLE snapshot_pages"):
        run_sql(application, statement)

    def everything():
        tables = [
            inspect(engine).get_table_names() for engine in (application.projector.engine, application.accounts.engine)
        ]
        files = {file: file.read_bytes() for file in settings.home.iterdir() if not file.name.endswith("-shm")}
        return tables, files, steppe.events

    before = everything()
    for command in (["advance", "steppe"], ["rebuild"], ["new", "other", "--year", 1], ["serve", "--port", 0]):
        refused = regnal.run(*command)
        assert (refused.status, "newer release of Regnal" in refused.err) == (1, True)
    assert everything() == before
