"""JSON as it arrives from a request or the command line."""

from typing import Any

from msgspec import DecodeError, json

from domain.core.refusals import Invalid, Problem, TooLarge

MAX_DEPTH = 32


def decoded(text: bytes | str) -> object:
    too_deep = TooLarge("too_deep", f"The input is nested more than {MAX_DEPTH} levels deep.")
    try:
        value = json.decode(text)
    except (DecodeError, UnicodeError) as error:
        raise Invalid([Problem("", f"The input is not JSON. {error}")]) from None
    except RecursionError:
        raise too_deep from None
    if not isinstance(value, dict):
        raise Invalid([Problem("", 'The input is a JSON object, such as {"name": "Batu"}.')])
    level: list[Any] = [[value]]
    for _ in range(MAX_DEPTH + 1):
        inside = (item for outer in level for item in (outer.values() if isinstance(outer, dict) else outer))
        level = [item for item in inside if isinstance(item, dict | list)]
    if level:
        raise too_deep
    return value
