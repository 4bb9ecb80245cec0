"""The one place where a file that someone gives us becomes text. Its encoding is never guessed."""

from domain.core.refusals import Refused
from formats.spreadsheets.cells import tidy


def unreadable(message: str) -> Refused:
    return Refused("unreadable", message, "file")


def decoded(content: bytes, encoding: str = "utf-8", advice: str = "Save the file as UTF-8.") -> str:
    try:
        return content.decode(encoding).removeprefix("\ufeff")
    except UnicodeError as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise unreadable(f"Line {line} is not {encoding} text. {advice}") from None
    except (LookupError, ValueError):
        raise unreadable(f"There is no encoding called {tidy(encoding)[:40]}.") from None
