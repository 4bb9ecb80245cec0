"""Reading the accounts, the time or the log itself, from a page or a notice that is kept."""

from collections.abc import Callable
from typing import TypeVar

from application.application import Application
from projections.reading.reader import Reader

T = TypeVar("T")


def outside(application: Application, reader: Reader, question: Callable[..., T], *values: object) -> T:
    """The answer to `question(application, campaign, *values)`, which nobody may change.

    It is asked again after any action, any change to the accounts, and each second. Whatever used it is kept for as
    long as the answer stays the same. `question` and `values` are its key, so do not give it a new lambda each time.
    """

    def answer(reader: Reader) -> T:
        reader.reads_outside()
        return question(application, reader.campaign, *values)

    return reader.as_of(None).share((question, values), answer)


def from_accounts(application: Application, reader: Reader, question: Callable[..., T], *values: object) -> T:
    """Like `outside`, for a question that reads the accounts alone. Neither an action nor the time repeats it."""

    def answer(reader: Reader) -> T:
        reader.reads_outside("accounts")
        return question(application, reader.campaign, *values)

    return reader.as_of(None).share((question, values), answer)
