"""A whole game as TOML."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import MISSING, Field, fields, is_dataclass, replace
from importlib.resources import files
from inspect import get_annotations
from pathlib import Path
from typing import Any, Literal

import tomli_w

from domain.campaign.game import HouseRules
from domain.core.fields import Lookup
from domain.core.refusals import Invalid, Missing, Problem, require
from domain.core.rules import YEARS
from domain.dynasty.skillset import key_of
from domain.game_file.changing import changed_parts
from domain.game_file.reading import laid_over, parts_of
from domain.game_file.unstated import keys_to_state
from formats.rule_files import MAX_FILE, read_toml
from games import DEFAULT_GAME, game_names, rules_of

HEADER = "# A Regnal game. Whatever is left out is as in the steppe game. Its JSON Schema: regnal game-schema\n\n"

Example = Literal["gentler", "steppe"]


def key_in_file(path: str) -> str:
    """`skills.0.cap` is `skills[1].cap`, as someone reading the file would count."""
    return re.sub(r"\.([0-9]{1,6})(?=\.|$)", lambda found: f"[{int(found[1]) + 1}]", path)


def _base_of(parts: dict[str, Any], over: HouseRules | None, problems: list[Problem]) -> HouseRules:
    if over and "based_on" in parts:
        problems.append(Problem("based_on", "Leave this out to change only some keys, or else replace the whole game."))
    base = key_of(unicodedata.normalize("NFKC", str(parts.pop("based_on", DEFAULT_GAME)))).replace("_", "-")
    if base not in game_names():
        base = DEFAULT_GAME
        problems.append(Problem("based_on", f"The games are: {', '.join(game_names())}."))
    return over or rules_of(base)


def read_game(content: bytes, over: HouseRules | None = None, lookup: Lookup | None = None) -> HouseRules:
    """Or a refusal that names every problem by its key. With `over`, what the file leaves out is as in that game.

    `lookup` finds the houses and characters that a table names.
    """
    parts, problems = read_toml(content), list[Problem]()
    require(parts, "empty_game", "The file has no keys. For one to start from: regnal game CAMPAIGN.")
    base = _base_of(parts, over, problems)
    try:
        rules = laid_over(base, parts, lookup=lookup or _nobody_yet)
    except Invalid as refusal:
        raise Invalid(problems + [Problem(key_in_file(where), what) for where, what in refusal.problems]) from None
    if problems:
        raise Invalid(problems)
    return rules


def _nobody_yet(kind: str, name: str) -> int:
    raise Missing("not_found", f"A new campaign has no {name} yet. Name them once the people have been brought in.")


def game_called(name_or_file: str, over: HouseRules | None = None, lookup: Lookup | None = None) -> HouseRules:
    """For the command line. A shipped game's name wins, so a file of that name needs `./`."""
    if name_or_file.lower() in game_names():
        require(not over, "whole_game", f"{name_or_file} is a whole game, so it cannot be merged.", "game")
        return rules_of(name_or_file.lower())
    message = f"There is no file called {name_or_file}. The games are: {', '.join(game_names())}."
    require(Path(name_or_file).is_file(), "unknown_game", message, "game")
    with Path(name_or_file).open("rb") as file:
        return read_game(file.read(MAX_FILE + 1), over, lookup)


def example_tables(name: Example) -> str:
    """Tables of birth and old age that come with Regnal, as a part of a game file."""
    if name == "steppe":
        return tomli_w.dumps({"tables": _written(rules_of(DEFAULT_GAME).tables)})
    return files("formats").joinpath("rule_sets", f"{name}.toml").read_text(encoding="utf-8")


def _keys_in(shapes: Iterable[type | None]) -> set[str]:
    return {key for shape in filter(None, shapes) for key in get_annotations(shape)}


def _out_of_play(rules: HouseRules) -> tuple[set[str], set[str]]:
    """The keys of the modules that are off, apart from their switches, and the keys of their rolls' skills."""
    off = [module for module in rules.MODULES if not rules.plays(module) and module is not YEARS]
    keys = _keys_in(module.rules for module in off) - {module.name for module in off}
    return keys, _keys_in(module.roll_skills for module in off)


def parts_to_change(old: HouseRules, new: HouseRules) -> dict[str, Any]:
    """The input of `change_game` that makes one game the other.

    A printed game leaves out the modules that are off, so reading it back does not reset them.
    """
    (keys, rolls), usual = _out_of_play(new), rules_of(DEFAULT_GAME)
    unsaid = {key: getattr(old, key) for key in keys if getattr(new, key) == getattr(usual, key)}
    kept = {}
    for roll in rolls:
        was, now, default = (getattr(each.roll_skills, roll) for each in (old, new, usual))
        if now in ("", default) and (not was or new.skill_named(was)):
            kept[roll] = was
    new = replace(new, **unsaid, roll_skills=replace(new.roll_skills, **kept))
    changed = set(changed_parts(old, new))
    # A new old-age table would otherwise set the age at which it starts.
    changed |= {"old_age_from"} if "tables" in changed else set()
    return {part: value for part, value in parts_of(new).items() if part in changed}


def _usual(part: Field[Any]) -> Any:
    return part.default if part.default_factory is MISSING else part.default_factory()


def _written(value: Any, in_list: bool = False) -> Any:
    """A row of a list leaves out what it need not say."""
    if is_dataclass(value):
        usual = {part.name: _usual(part) if in_list else MISSING for part in fields(value)}
        usual |= dict.fromkeys(keys_to_state(value), MISSING)
        said = ((key, getattr(value, key)) for key in usual)
        return {key: _written(part) for key, part in said if part is not None and part != usual[key]}
    if isinstance(value, dict):
        return {key: _written(part) for key, part in value.items()}
    return [_written(row, in_list=True) for row in value] if isinstance(value, tuple) else value


def write_game(rules: HouseRules) -> str:
    """Of a module that is off, it has only the switch."""
    keys, rolls = _out_of_play(rules)
    # Left unsaid, such a switch comes on by itself when someone adds the module's first entries to the file.
    unused = (each for each in rules.MODULES if each.switched_on_by and not rules.plays(each))
    keys |= {each.name for each in unused if not any(getattr(rules, key) for key in each.switched_on_by)}
    # An empty list would stop anyone from adding [[entries]] to it below.
    keys |= {
        part.name
        for part in fields(rules)
        if getattr(rules, part.name) == () == getattr(rules_of(DEFAULT_GAME), part.name)
    }
    said = {key: value for key, value in _written(rules).items() if key not in keys}
    if "roll_skills" in said:
        said["roll_skills"] = {roll: skill for roll, skill in said["roll_skills"].items() if roll not in rolls}
    return HEADER + tomli_w.dumps(said)
