"""A campaign's tables as TOML."""

import re
import tomllib
from dataclasses import asdict
from importlib.resources import files
from typing import Any, Literal

import tomli_w

from domain.core.plain_words import NOT_A_LIST, NOT_FIELDS
from domain.core.refusals import Invalid, Problem, Refused, TooLarge, require
from domain.lifecycle.tables import Tables
from domain.own_rules.replacing import OwnTables
from formats.decoding import decoded
from games import DEFAULT_GAME, rules_of

MAX_FILE = 200_000
_FROM_A_WORD_PROCESSOR = {
    "[=,\\[] *[“”‘’]": 'It has curly quotes, where TOML needs straight ones (").',
    "[\u00a0\u200b]": "It has no-break or zero-width spaces, where TOML needs plain ones.",
}

Example = Literal["gentler", "steppe"]


def text_of(content: bytes) -> str:
    """As editors save it: with a byte-order mark or without, and with any line ending."""
    if len(content) > MAX_FILE:
        raise TooLarge("too_large", f"A file of rules holds at most {MAX_FILE // 1000} kB.")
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


def read_tables(content: bytes) -> dict[str, Any]:
    """The input of `set_tables`, or a refusal that names every faulty row."""
    tables = read_toml(content)
    require(tables, "no_tables", f"The file has no tables. It may have: {', '.join(OwnTables.model_fields)}.")
    try:
        given = OwnTables.parse(tables)
    except Invalid as refusal:
        raise Invalid(
            [Problem("", f"{_place(where)}: {_in_toml(where, what)}") for where, what in refusal.problems]
        ) from None
    if flaws := [Problem("", flaw.what) for flaw in given.flaws()]:
        raise Invalid(flaws)
    return given.model_dump(mode="json", exclude_unset=True)


def _in_toml(path: str, problem: str) -> str:
    """A wrong shape, as the brackets that cause it."""
    name = path.rpartition(".")[2]
    if problem == NOT_A_LIST:
        if path == "birth":
            return "Head each birth table [[birth]], with double brackets, since there can be several."
        example = '["twins"]' if name == "effects" else "[{ ... }, { ... }]"
        return f"This is a list, even of one, and needs square brackets: {name} = {example}."
    if problem == NOT_FIELDS:
        if path in OwnTables.model_fields:
            return f"Head this table [{path}], with single brackets, since there is only one."
        return "This needs named values in braces: { name = value, ... }."
    return problem


def _place(path: str) -> str:
    """`birth.0.rows.2.low`, as someone reading the file would count."""
    numbered = re.sub(r"\.([0-9]{1,3})\b", lambda found: f" {int(found[1]) + 1}", path)
    return re.sub(r"\.(rows|bands) ", ".row ", numbered).replace(".", ", ")


def _said(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """TOML has no null, so whatever is empty is left out. A birth row that leads nowhere says that it is harmless."""
    said = {key: value for key, value in pairs if value is not None}
    return {key: value for key, value in said.items() if value != () or (key == "effects" and "then" not in said)}


def write_tables(tables: Tables) -> str:
    return tomli_w.dumps(asdict(tables, dict_factory=_said))


def example(name: Example) -> str:
    if name == "steppe":
        return write_tables(rules_of(DEFAULT_GAME).tables)
    return files("formats").joinpath("rule_sets", f"{name}.toml").read_text(encoding="utf-8")
