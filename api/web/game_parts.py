"""A form for each part of the game file, made from the part's own shape."""

from collections.abc import Mapping
from dataclasses import MISSING, asdict, fields, is_dataclass
from dataclasses import Field as DataField
from functools import cache
from inspect import get_annotations
from typing import Annotated, Any, get_origin, get_type_hints

from pydantic import Field, create_model

from api.web.forms import input_from
from api.web.labels import heading
from domain.campaign.game import HouseRules
from domain.campaign.house_rules import SWITCHES
from domain.core.fields import Form
from domain.core.rules import Rules
from domain.subjects import parts_in

# These have pages of their own.
_ELSEWHERE = ("tables", "named_tables", "contests", "goods", "assets", "choices")
# A form takes a list of plain names in one box, so that it can be pasted.
_NAMES = tuple[str, ...]
_BOX = Annotated[str, Field(max_length=10**6, description="One to a line, or all on one line with commas.")]


def parts_in_play(rules: HouseRules) -> dict[str, tuple[str, str]]:
    """Each one's title and what it holds, by its key."""
    off = {module.rules for module in rules.MODULES if not rules.plays(module)}
    shapes = [base for base in HouseRules.__mro__[1:] if issubclass(base, Rules) and base not in off]
    keys = {key for shape in shapes for key in get_annotations(shape)} & {part.name for part in fields(rules)}
    keys -= {
        *SWITCHES,
        *_ELSEWHERE,
        *(() if rules.years else ("months", "words")),
        *(() if rules.dynasty else ("formulas", "lookups")),
    }
    about = {key: words for subject in parts_in("api").values() for key, words in subject.game_parts.items()}
    return {key: about.get(key, (heading(key), "")) for key in (*about, *sorted(keys)) if key in keys}


@cache
def _hints(shape: Any) -> dict[str, Any]:
    return get_type_hints(shape, include_extras=True)


def shape_of(part: str) -> Any:
    return _hints(HouseRules)[part]


def _boxes(shape: Any, part: str) -> list[str]:
    hints = get_type_hints(shape) if is_dataclass(shape) else {part: shape}
    return [name for name, hint in hints.items() if hint == _NAMES]


def boxed(shape: Any, part: str, values: dict[str, Any]) -> dict[str, Any]:
    return values | {name: "\n".join(values.get(name, ())) for name in _boxes(shape, part)}


def _names_in(box: str) -> list[str]:
    lines = box.strip().splitlines()
    return [name for each in (lines[0].split(",") if len(lines) == 1 else lines) if (name := each.strip())]


def _default(part: DataField[Any]) -> Any:
    if part.default_factory is dict:
        return {}
    return ... if part.default is MISSING else part.default


@cache
def form_of(shape: Any, part: str) -> type[Form]:
    """A table of keys has a field for each key, and a list is one field."""
    own: dict[str, Any] = {part: (shape, ())}
    if is_dataclass(shape):
        hints = get_type_hints(shape, include_extras=True)
        own = {f.name: (hints[f.name], _default(f)) for f in fields(shape)}
    own |= dict.fromkeys(_boxes(shape, part), (_BOX, ""))
    return create_model(part, __base__=Form, **own)


def shown(part: str, value: Any) -> dict[str, Any]:
    def plain(each: Any) -> Any:
        if isinstance(each, dict):
            return {key: plain(inner) for key, inner in each.items()}
        if isinstance(each, tuple):
            return list(map(plain, each))
        return asdict(each) if is_dataclass(each) and not isinstance(each, type) else each

    return plain(value) if is_dataclass(value) else {part: plain(value)}


def _filled(shape: Any, given: dict[str, Any]) -> dict[str, Any]:
    """What was emptied is said outright, or the game would keep its old value."""
    whole: dict[str, Any] = {}
    for part in fields(shape):
        hint = _hints(shape)[part.name]
        if is_dataclass(hint):
            whole[part.name] = _filled(hint, given.get(part.name, {}))
        elif part.name in given:
            whole[part.name] = given[part.name]
        elif get_origin(hint) is tuple:
            whole[part.name] = []
        elif isinstance(part.default, str | int):
            whole[part.name] = part.default
    return whole


def typed_rows(form: type[Form], typed: Mapping[str, Any]) -> dict[str, Any]:
    """The form's input without its spare rows, which still send their unticked boxes."""

    def cleaned(value: Any) -> Any:
        if isinstance(value, dict):
            return {name: cleaned(inner) for name, inner in value.items()}
        if isinstance(value, list):
            return [row for row in value if not isinstance(row, dict) or any(row.values())]
        return value

    return {name: cleaned(value) for name, value in input_from(form, typed).items()}


def typed_into(shape: Any, part: str, typed: Mapping[str, Any]) -> Any:
    """The part as a file would have it."""
    given = typed_rows(form_of(shape, part), typed)
    given |= {name: _names_in(given.get(name, "")) for name in _boxes(shape, part)}
    if part == "roll_skills":
        return {roll.name: given.get(roll.name, "") for roll in fields(shape)}
    return _filled(shape, given) if is_dataclass(shape) else given.get(part, {} if get_origin(shape) is dict else [])
