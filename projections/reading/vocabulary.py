"""The words that the rules use as names: of fields, kinds and choices. Masking must leave such values alone.

Many of them, such as a roll's outcome, are plain strings that nothing declares. So they are taken from the parsed
source of the rules and from the games that come with Regnal.
"""

import ast
import re
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import domain
import games

# A string that could be a name, such as "old_age". Longer ones, and those with capitals or full stops, are sentences.
_NAME = re.compile(r"[a-z][a-z\d_/ -]{0,30}")


def words_of(name: str) -> list[str]:
    return re.split("[_/]", name)


def _names_in_python(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Constant(value=str(text)) if _NAME.fullmatch(text):
            yield text
        case ast.AnnAssign(target=ast.Name(id=name)) | ast.Assign(targets=[ast.Name(id=name)]) | ast.arg(arg=name):
            yield name
    for child in ast.iter_child_nodes(node):
        is_piece_of_a_sentence = isinstance(node, ast.JoinedStr) and isinstance(child, ast.Constant)
        if not is_piece_of_a_sentence:
            yield from _names_in_python(child)


def _names_in_toml(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        yield from value
        yield from _names_in_toml(list(value.values()))
    elif isinstance(value, list):
        for item in value:
            yield from _names_in_toml(item)
    elif isinstance(value, str) and _NAME.fullmatch(value):
        yield value


@cache
def vocabulary() -> frozenset[str]:
    """It is slow to make, so ask only about a text in which a hidden word was found."""
    names = set[str]()
    for file in Path(domain.__file__).parent.rglob("*.py"):
        names.update(_names_in_python(ast.parse(file.read_text("utf-8"))))
    for file in Path(games.__file__).parent.glob("*.toml"):
        names.update(_names_in_toml(tomllib.loads(file.read_text("utf-8"))))
    return frozenset(word for name in names if name.islower() for word in words_of(name))
