"""The month for which orders are being sealed."""

from domain.core.undoing import Struck
from domain.core.years import Date, date_in_words
from domain.year_undo.locks import Lock
from projections.reading.calendar import month_in
from projections.reading.reader import Reader


def today(reader: Reader) -> Date:
    return Date(reader.present, month_in(reader.as_of(None)))


def next_date(reader: Reader) -> Date:
    return today(reader).following(reader.as_of(None).rules)


def in_words(reader: Reader, date: Date) -> str:
    return date_in_words(reader.as_of(None).rules, *date)


def is_locked(reader: Reader) -> bool:
    """The next month was taken back. It will run the orders that it had, and takes no new ones."""
    now = reader.as_of(None)
    return bool(now.many(Struck, [lock.id for lock in now.all(Lock) if (lock.year, lock.month) >= next_date(now)]))
