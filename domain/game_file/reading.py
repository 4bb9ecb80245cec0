"""Laying what a file or a form says over a game. A list is replaced whole, and a table of keys key by key."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, fields, is_dataclass, replace
from difflib import get_close_matches
from functools import cache
from typing import Any, get_args, get_type_hints

from msgspec import json
from pydantic import ValidationError

from domain.campaign.game import HouseRules
from domain.core.fields import Form, Lookup, one_line
from domain.core.lookups import declared
from domain.core.plain_words import in_plain_words
from domain.core.refusals import Invalid, Problem
from domain.core.rules import Module
from domain.core.state import State
from domain.game_file.flaws import game_flaws
from domain.game_file.unstated import unstated_effects
from domain.own_rules.replacing import OwnTables
from domain.tables.fields import field_flaws
from domain.tables.groups import with_ids

MAX_DEPTH = 8
MAX_NUMBER = 10**12
MAX_WORDS = 500
MAX_PROBLEMS = 100
MAX_KEYS_LISTED = 25

Parts = Mapping[str, Any]

_OTHER_NUMBER = {"currency": "currency_one", "house": "houses", "head": "heads"}
_IN_TOML = {
    "tuple_type": "This is a list, even of one. Use square brackets, or head each with [[double brackets]].",
    "dataclass_type": "This is a table of keys. Use braces, or head it with [single brackets].",
    "dict_type": "This is a table of keys. Use braces, or head it with [single brackets].",
    "string_type": "Give text, in quotes.",
}


class _Whole(Form):
    game: HouseRules


def _tidied(value: Any, where: str, problems: list[Problem]) -> Any:
    """The limits that hold for every value, whichever module's it is."""
    try:
        if where.count(".") > MAX_DEPTH:
            raise ValueError("This is nested too deeply.")
        if isinstance(value, Mapping):
            return {one_line(key): _tidied(part, f"{where}.{key}", problems) for key, part in value.items()}
        if isinstance(value, list | tuple):
            return [_tidied(part, f"{where}.{index}", problems) for index, part in enumerate(value)]
        if isinstance(value, str) and len(value) > MAX_WORDS:
            raise ValueError(f"This has more than {MAX_WORDS} characters.")
        if isinstance(value, int | float) and not abs(value) <= MAX_NUMBER:
            raise ValueError("This number is too large.")
        return one_line(value) if isinstance(value, str) else value
    except ValueError as error:
        problems.append(Problem(where, str(error)))
        return None


def _merged(old: Any, new: Any) -> Any:
    if isinstance(old, dict) and isinstance(new, dict):
        return old | {key: _merged(old.get(key), value) for key, value in new.items()}
    return new


def _keys_at(path: Sequence[str | int]) -> list[str]:
    """The keys that a game may have in one place, for guessing what a misspelt one was meant to be."""
    kind: Any = HouseRules
    for step in path:
        # Anything but a table of fixed keys is a list or a mapping, whose values are of one kind.
        kind = get_type_hints(kind).get(str(step)) if is_dataclass(kind) else _inner(kind)
    return [part.name for part in fields(kind)] + ["based_on"] * (not path) if is_dataclass(kind) else []


def _inner(kind: Any) -> Any:
    return next((each for each in reversed(get_args(kind)) if each is not Ellipsis), None)


def _problems(error: ValidationError) -> Iterator[Problem]:
    for each in error.errors()[:MAX_PROBLEMS]:
        what = _IN_TOML.get(each["type"]) or in_plain_words(each)
        if each["type"] == "string_pattern_mismatch":
            what = "Give dice such as d20 or 2d6." if each["loc"][-1] == "dice" else "Give plain words, with no markup."
        if each["type"] == "unexpected_keyword_argument":
            key = str(each["loc"][-1])
            known = _keys_at(each["loc"][1:-1])
            near = get_close_matches(key.lower(), known, 1, 0.75)
            what = "There is no such key" + (f". Did you mean {near[0]}?" if near and near != [key] else " here.")
            if not near and 0 < len(known) <= MAX_KEYS_LISTED:
                what += f" The keys are: {', '.join(known)}."
            if len(each["loc"]) > 2 and not near and key in _keys_at(()):
                what = "This key belongs at the top of the file, before any [heading]."
            if len(each["loc"]) == 2 and key in _keys_at(("tables",)):
                heading = "[[tables.birth]]" if key == "birth" else f"[tables.{key}]"
                what = f"This belongs under tables. Head it {heading}."
        yield Problem(".".join(map(str, each["loc"][1:])), what)


def _shaped(base: HouseRules, parts: dict[str, Any], problems: list[Problem]) -> HouseRules:
    """A part of the wrong shape is left as it was, so that the flaws of the rest are found too."""
    while True:
        faulty = {problem.where.partition(".")[0] for problem in problems}
        sound = {key: part for key, part in parts.items() if key not in faulty and key.partition(".")[0] not in faulty}
        try:
            return _Whole.model_validate({"game": _merged(asdict(base), sound)}).game
        except ValidationError as error:
            if not sound:
                raise
            problems += _problems(error)


def _with_life_tables(base: HouseRules, rules: HouseRules, parts: Parts, problems: list[Problem]) -> HouseRules:
    changed = {name: table for name, table in asdict(rules.tables).items() if table != asdict(base.tables)[name]}
    try:
        laid = OwnTables.parse(changed).laid_over(replace(rules, tables=base.tables))
    except Invalid as refusal:
        problems += [Problem(f"tables.{where}", what) for where, what in refusal.problems]
        return rules
    return replace(laid, old_age_from=rules.old_age_from) if "old_age_from" in parts else laid


def _without_lost_skills(rules: HouseRules, parts: Parts, becomes: Mapping[str, str]) -> HouseRules:
    """A roll whose skill has gone uses what that became, or none. One that is given such a skill now is a flaw."""
    given = parts["roll_skills"] if isinstance(parts.get("roll_skills"), dict) else {}
    uses = asdict(rules.roll_skills).items()
    lost = {roll: becomes.get(roll, "") for roll, name in uses if roll not in given and not rules.skill_named(name)}
    return replace(rules, roll_skills=replace(rules.roll_skills, **lost))


def _with_own_plurals(base: HouseRules, rules: HouseRules, parts: Parts, engine: int) -> HouseRules:
    """A new word does not keep the other number of the word that it replaces, such as “1 mark” among groats."""
    given = parts["words"] if isinstance(parts.get("words"), dict) else {}
    left_over: dict[str, Any] = {}
    for word, other in _OTHER_NUMBER.items():
        new, kept = getattr(rules.words, word), getattr(rules.words, other)
        # A form or a whole file sends the old word back. It stays only if it is akin, as penny is to pence.
        sent_back = engine >= 3 and kept == getattr(base.words, other) and kept[:3].casefold() != new[:3].casefold()
        if new != getattr(base.words, word) and (other not in given or sent_back):
            left_over[other] = ""
    return replace(rules, words=replace(rules.words, **left_over))


def _with_modules_implied(base: HouseRules, rules: HouseRules, parts: Parts) -> HouseRules:
    def filled_in(game: HouseRules, module: Module) -> bool:
        return any(getattr(game, key) for key in module.switched_on_by)

    unsaid = (module for module in rules.MODULES if module.name not in parts)
    implied: dict[str, Any] = {
        each.name: True for each in unsaid if filled_in(rules, each) and not filled_in(base, each)
    }
    return replace(rules, **implied)


def laid_over(
    base: HouseRules,
    parts: Parts,
    state: State | None = None,
    heirs: Mapping[str, str] | None = None,
    lookup: Lookup | None = None,
) -> HouseRules:
    """The game `base` with `parts` changed, or a refusal that names every problem by its key.

    `heirs` has a new skill for rolls that lose theirs. `lookup` finds the houses and characters that a table names.
    """
    parts = with_ids(parts, lookup) if lookup else parts
    problems: list[Problem] = []
    tidy = {key: _tidied(part, key, problems) for key, part in parts.items()}
    state = state or State()
    rules = _with_own_plurals(base, _shaped(base, tidy, problems), tidy, state.engine)
    misshapen = {problem.where.partition(".")[0] for problem in problems}
    rules = _without_lost_skills(_with_life_tables(base, rules, tidy, problems), tidy, heirs or {})
    rules = _with_modules_implied(base, rules, tidy)
    rules = replace(rules, ranks=tuple(map(str.casefold, rules.ranks)))
    # Last to first, since a subject that is listed early can build on a later one.
    for tidied in reversed(declared("game_tidying")):
        rules = tidied(base, rules)
    found = [*game_flaws(rules), *field_flaws(state, rules), *(unstated_effects(tidy) if state.engine >= 3 else ())]
    problems += [flaw for flaw in found if "skills" not in misshapen or "no skill called" not in flaw.what]
    if problems:
        raise Invalid(problems[:MAX_PROBLEMS])
    return rules


def parts_of(rules: HouseRules) -> dict[str, Any]:
    """As a file has them. TOML has no null, so what is None is left out."""
    said = asdict(rules, dict_factory=lambda pairs: {key: value for key, value in pairs if value is not None})
    return json.decode(json.encode(said), type=dict[str, Any])


@cache
def game_schema() -> dict[str, Any]:
    """Any key may be left out of a table of keys, since the file lies over a whole game."""
    schema = _Whole.model_json_schema()
    shapes = schema["$defs"]

    def loosen(shape: dict[str, Any]) -> None:
        shape.pop("required", None)
        for part in shape.get("properties", {}).values():
            part.pop("default", None)
            if "$ref" in part:
                loosen(shapes[part["$ref"].rpartition("/")[2]])

    top = shapes.pop(HouseRules.__name__)
    loosen(top)
    top["properties"]["based_on"] = {"type": "string", "description": "The game that this one differs from."}
    about = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "A Regnal game"}
    return dict(top) | about | {"$defs": shapes}
