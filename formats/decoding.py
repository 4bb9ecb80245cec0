"""The one place where a file that someone gives us becomes text. Its encoding is never guessed."""

from codecs import BOM_UTF16_BE, BOM_UTF16_LE

from domain.core.refusals import Refused
from formats.spreadsheets.cells import tidy


def unreadable(message: str) -> Refused:
    return Refused("unreadable", message, "file")


def decoded(content: bytes, encoding: str = "utf-8", advice: str = "Save the file as UTF-8.") -> str:
    try:
        return content.decode(encoding).removeprefix("\ufeff")
    except UnicodeError as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise unreadable(f"Line {line} is not {encoding.upper()} text. {advice}") from None
    except (LookupError, ValueError):
        raise unreadable(f"There is no encoding called {tidy(encoding)[:40]}.") from None


def imported_text(content: bytes, encoding: str | None, advice: str) -> str:
    """For a file whose encoding the user can name. `advice` says how to save this kind of file instead."""
    if encoding:
        advice = "Import the file again with another text encoding."
    elif content.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        advice = "Import the file again, and give UTF-16 as its text encoding."
    return decoded(content, encoding or "utf-8", advice)
