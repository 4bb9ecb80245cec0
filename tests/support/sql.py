"""Reaching into the log's database, as a host or a failing disk might."""

from sqlalchemy import text


def run_sql(application, statement, **values):
    with application.ledger.store.transaction() as connection:
        result = connection.execute(text(statement), values)
        return result.all() if result.returns_rows else []
