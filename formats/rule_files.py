"""Reading a file of rules, as editors and chat programs really save it."""

import re
import tomllib
from typing import Any

from domain.core.refusals import Refused, TooLarge
from formats.decoding import decoded

MAX_FILE = 200_000
_FROM_A_WORD_PROCESSOR = {
    "[=,\\[] *[“”‘’]": 'It has curly quotes, where TOML needs straight ones (").',
    "[\u00a0\u200b]": "It has no-break or zero-width spaces, where TOML needs plain ones.",
}


def text_of(content: bytes) -> str:
    """As editors save it: with a byte-order mark or without, and with any line ending."""
    if len(content) > MAX_FILE:
        raise TooLarge("too_large", f"A file of rules holds at most {MAX_FILE // 1000} kB. Make it shorter.")
    return re.sub(r"\r\n?", "\n", decoded(content))


def read_toml(content: bytes) -> dict[str, Any]:
    # A fence from a chat post. Its lines are kept, so that errors count as the editor does.
    text = re.sub(r"\A\s*```\w*|```\s*\Z", "", text_of(content))
    try:
        return tomllib.loads(text)
    except ValueError as error:
        hints = (hint for marks, hint in _FROM_A_WORD_PROCESSOR.items() if re.search(marks, text))
        raise Refused("not_toml", " ".join((f"The file is not TOML. {error}.", *hints))) from None
    except RecursionError:
        raise TooLarge("too_deep", "The file is nested too deeply.") from None
