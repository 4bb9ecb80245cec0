"""What the references share: writing Markdown in which descriptions stay text, and reading those descriptions."""

import ast
import inspect
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from textwrap import dedent

_CODE_OR_MARK = re.compile(r"(`[^`]+`)|([\\*_\[\]<>&~`])")


@dataclass(frozen=True)
class Reference:
    # The last part of its address, as in /help/actions.
    name: str
    # Gives the whole page as Markdown.
    write: Callable[[], str]


def text(description: str) -> str:
    """A description on one line. What it has in backticks is shown as code, and nothing else is read as Markdown."""
    return _CODE_OR_MARK.sub(lambda found: found[1] or f"\\{found[2]}", " ".join(description.split()))


def code(value: object) -> str:
    return f"`` {value} ``" if "`" in str(value) else f"`{value}`"


def series(items: Iterable[str], last_word: str = "or") -> str:
    """Such as "a, b or c"."""
    *first, last = items
    return f"{', '.join(first)} {last_word} {last}" if first else last


def heading(level: int, title: str, anchor: str) -> str:
    return f"{'#' * level} {title} {{#{anchor}}}"


def entry(name: str, *sentences: str, depth: int = 0) -> str:
    """One line of a list: a field, a key or an option, with what there is to say about it."""
    return f"{'  ' * depth}- **{code(name)}** {' '.join(filter(None, sentences))}"


def page(blocks: Iterable[str]) -> str:
    return "\n\n".join(filter(None, blocks))


@cache
def attribute_docstrings(kind: type) -> dict[str, str]:
    """The string on the line below each field of a class. Unlike pydantic's, these include a dataclass's bases."""
    found = {name: said for base in reversed(kind.__bases__) for name, said in attribute_docstrings(base).items()}
    # Finding a class's source is slow, and a library's classes have no fields of ours.
    if not inspect.get_annotations(kind) or kind.__module__.startswith("pydantic"):
        return found
    definition = ast.parse(dedent(inspect.getsource(kind))).body[0]
    assert isinstance(definition, ast.ClassDef)
    for pair in pairwise(definition.body):
        match pair:
            case ast.AnnAssign(target=ast.Name(id=name)), ast.Expr(value=ast.Constant(value=str(said))):
                found[name] = said
    return found
