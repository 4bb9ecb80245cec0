"""A whole game as TOML."""

import re
import unicodedata
from dataclasses import MISSING, fields, is_dataclass
from pathlib import Path
from typing import Any

import tomli_w

from domain.campaign.game import HouseRules
from domain.core.refusals import Invalid, Problem, require
from domain.dynasty.skillset import key_of
from domain.game_file.changing import changed_parts
from domain.game_file.reading import laid_over, parts_of
from domain.lifecycle.tables import BirthRow
from domain.tables.tables import Row
from domain.yearly_tables.calling import sounds_fatal
from formats.rule_files import MAX_FILE, read_toml
from games import DEFAULT_GAME, game_names, rules_of

HEADER = "# A Regnal game. Whatever is left out is as in the steppe game. Its JSON Schema: regnal game-schema\n\n"


def key_in_file(path: str) -> str:
    """`skills.0.cap` is `skills[1].cap`, as someone reading the file would count."""
    return re.sub(r"\.([0-9]{1,6})(?=\.|$)", lambda found: f"[{int(found[1]) + 1}]", path)


def read_game(content: bytes) -> HouseRules:
    """Or a refusal that names every problem by its key."""
    parts = read_toml(content)
    require(parts, "empty_game", "The file has no keys. For one to start from: regnal game CAMPAIGN.")
    base, problems = parts.pop("based_on", DEFAULT_GAME), []
    base = key_of(unicodedata.normalize("NFKC", str(base))).replace("_", "-")
    if base not in game_names():
        base, problems = DEFAULT_GAME, [Problem("based_on", f"The games are: {', '.join(game_names())}.")]
    try:
        rules = laid_over(rules_of(base), parts)
    except Invalid as refusal:
        raise Invalid(problems + [Problem(key_in_file(where), what) for where, what in refusal.problems]) from None
    if problems:
        raise Invalid(problems)
    return rules


def game_called(name_or_file: str) -> HouseRules:
    """For the command line. A shipped game's name wins, so a file of that name needs `./`."""
    if name_or_file.lower() in game_names():
        return rules_of(name_or_file.lower())
    message = f"There is no file called {name_or_file}. The games are: {', '.join(game_names())}."
    require(Path(name_or_file).is_file(), "unknown_game", message, "game")
    with Path(name_or_file).open("rb") as file:
        return read_game(file.read(MAX_FILE + 1))


def parts_to_change(old: HouseRules, new: HouseRules) -> dict[str, Any]:
    """The input of `change_game` that makes one game the other."""
    whole = parts_of(new)
    changed = set(changed_parts(old, new))
    # A new old-age table would otherwise set the age at which it starts.
    changed |= {"old_age_from"} if "tables" in changed else set()
    return {part: value for part, value in whole.items() if part in changed}


def _must_be_stated(row: object) -> list[str]:
    """The keys that the reader insists on, even where they do nothing."""
    if isinstance(row, BirthRow):
        return [] if row.then else ["effects"]
    return ["effect"] if isinstance(row, Row) and sounds_fatal(row.outcome) else []


def _written(value: Any, in_list: bool = False) -> Any:
    """A row of a list leaves out what it need not say."""
    if is_dataclass(value):
        usual = {part.name: part.default if in_list else MISSING for part in fields(value)}
        usual |= dict.fromkeys(_must_be_stated(value), MISSING)
        said = ((key, getattr(value, key)) for key in usual)
        return {key: _written(part) for key, part in said if part is not None and part != usual[key]}
    if isinstance(value, dict):
        return {key: _written(part) for key, part in value.items()}
    return [_written(row, in_list=True) for row in value] if isinstance(value, tuple) else value


def write_game(rules: HouseRules) -> str:
    return HEADER + tomli_w.dumps(_written(rules))
