"""The reference of the game file. Types and limits come from its schema, and defaults from the games themselves."""

from collections.abc import Iterator
from dataclasses import MISSING, Field, dataclass, fields, is_dataclass
from typing import Any, get_args, get_type_hints

from msgspec import to_builtins

from api.game_file.formula_guide import FORMULAS
from api.help.references.schemas import Schema, Shapes, literal, sentence
from api.help.references.writing import Reference, attribute_docstrings, code, entry, heading, page, series, text
from domain.campaign.game import HouseRules
from domain.game_file.reading import MAX_NUMBER, MAX_WORDS, game_schema
from games import DEFAULT_GAME, game_names, rules_of

INTRODUCTION = f"""# Keys of the game file

A game file is a TOML file that holds a campaign's rules and tables. This page lists every key that it can have.
[Your own game](own-game.md) explains how to write one.

A file gives only the keys that it changes. The others keep their values from the game that it is based on. A list is
replaced as a whole, and a table is changed key by key. The defaults below are those of the game `{DEFAULT_GAME}`.
`regnal game CAMPAIGN` prints all of a campaign's values.

No text may be longer than {MAX_WORDS} characters, and no number may be larger than {MAX_NUMBER:,}. In a game without
months, each year counts as one month wherever a key speaks of months.

A faulty file is refused, and each problem is named by its key. For example, `named_tables[1].rows[2]` is the second row
of the first table. `regnal game-schema` prints a JSON Schema, with which a text editor can check a file as you type."""

# A longer default is counted and not shown.
LONGEST_DEFAULT = 200
UNGROUPED = "Other keys"


@dataclass(frozen=True)
class Key:
    path: tuple[str, ...]
    description: str
    takes: str
    default: str
    # The heading under which a house rule is listed.
    group: str
    # Its own keys, if it is a table or holds tables.
    keys: list["Key"]

    @property
    def name(self) -> str:
        return ".".join(self.path)


def _table_in(hint: Any) -> Any:
    """The dataclass that a type is, or is a list or a mapping of."""
    return hint if is_dataclass(hint) else next(filter(None, map(_table_in, get_args(hint))), None)


def _own_docstring(table: Any) -> str:
    """A dataclass without a docstring is given its signature as one."""
    said = table.__doc__ if table else ""
    return "" if not said or said.startswith(f"{table.__name__}(") else str(said).split("\n\n")[0]


def _shown(value: object) -> str:
    plain = to_builtins(value)
    if plain in ("", (), [], {}):
        return "empty"
    if plain is None:
        return "to have none"
    if isinstance(plain, dict) and all(isinstance(each, int) for each in plain.values()):
        return code(f"{{{', '.join(f'{name} = {number}' for name, number in plain.items())}}}")
    if isinstance(plain, dict):
        return f"a table with {series(map(code, plain), 'and')}"
    if isinstance(plain, list | tuple) and (isinstance(plain[0], dict) or len(str(plain)) > LONGEST_DEFAULT):
        return f"a list of {len(plain)}"
    return literal(plain)


def _default(field: Field[Any], in_games: dict[str, object]) -> str:
    """`in_games` has the key's value in each game. It is empty for a key in the entries of a list or a mapping."""
    if in_games:
        usual = _shown(in_games[DEFAULT_GAME])
        others = {game: _shown(value) for game, value in in_games.items() if _shown(value) != usual}
        return f"The default is {usual}." + "".join(f" In `{game}` it is {value}." for game, value in others.items())
    if field.default_factory is not MISSING:
        return f"The default is {_shown(field.default_factory())}."
    return "Required." if field.default is MISSING else f"The default is {_shown(field.default)}."


def _keys(table: Any, shapes: Shapes, shape: Schema, path: tuple[str, ...], games: dict[str, object]) -> Iterator[Key]:
    hints = get_type_hints(table)
    for field in fields(table):
        schema, inner = shape["properties"][field.name], _table_in(hints[field.name])
        values = {game: getattr(value, field.name) for game, value in games.items()}
        is_table, here, keys = is_dataclass(hints[field.name]), (*path, field.name), []
        if inner:
            keys = list(_keys(inner, shapes, shapes.group_in(schema) or {}, here, values if is_table else {}))
        description = schema.get("description") or attribute_docstrings(table).get(field.name) or _own_docstring(inner)
        default = "" if is_table else _default(field, values)
        yield Key(here, description, sentence(shapes.takes(schema)), default, schema.get("x-group", UNGROUPED), keys)


def top_keys() -> list[Key]:
    shapes = Shapes(game_schema(), group="a table")
    games: dict[str, object] = {name: rules_of(name) for name in game_names()}
    about = shapes.whole["properties"]["based_on"]["description"]
    choices, default = sentence(series(map(literal, games))), f"The default is {literal(DEFAULT_GAME)}."
    based_on = Key(("based_on",), about, choices, default, "The game to start from", [])
    return [based_on, *_keys(HouseRules, shapes, shapes.whole, (), games)]


def _plain_keys(keys: list[Key]) -> str:
    return "\n".join(entry(key.path[-1], text(key.description), key.takes, key.default) for key in keys if not key.keys)


def _tables(keys: list[Key]) -> Iterator[str]:
    for key in keys:
        if key.keys:
            yield heading(2 if len(key.path) == 1 else 3, code(key.name), key.name)
            summary, *details = key.description.split("\n\n")
            yield f"{text(summary)} {key.takes} {key.default}"
            yield from map(text, details)
            yield _plain_keys(key.keys)
            yield from _tables(key.keys)


def _blocks() -> Iterator[str]:
    keys = top_keys()
    yield INTRODUCTION
    yield "## Keys at the top of the file"
    yield "These go before the first heading in square brackets."
    groups = dict.fromkeys(key.group for key in keys if not key.keys)
    for group in sorted(groups, key=lambda group: group == UNGROUPED):
        # The prefix keeps a group's anchor apart from that of a table with the same name.
        yield heading(3, text(group), "top." + "-".join(filter(str.isalpha, group.lower().split())))
        yield _plain_keys([key for key in keys if key.group == group])
    yield FORMULAS
    yield from _tables(keys)


REFERENCE = Reference("game-file", lambda: page(_blocks()))
