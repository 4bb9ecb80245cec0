"""Reads the manual: its blocks, the commands in them, and the code inside its sentences."""

import re
import shlex
from typing import NamedTuple

from markdown_it import MarkdownIt

from tests.support.host import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SHELLS = ("sh", "console")


class Block(NamedTuple):
    line: int
    language: str
    text: str
    # The paragraph just before the block.
    introduction: str

    @property
    def file(self):
        """The name of the example file, if the paragraph before ends with one, as in "Save this as `ours.toml`:"."""
        named = re.search(r"`([\w./-]*(?:\.\w+|/\w+))`:$", self.introduction)
        return named[1] if named and self.language not in SHELLS else None

    @property
    def appends(self):
        return re.split(r"[.!?]\s+", self.introduction)[-1].startswith("Add")


class Command(NamedTuple):
    line: int
    text: str
    # The lines that a console block shows under it.
    shown: list[str]

    @property
    def refused(self):
        return bool(re.search(r"\s# refused", self.text))


def _tokens(text):
    return MarkdownIt().enable("table").parse(text)


def _language_of_indented(text):
    """An indented block cannot name its language. It is a diagram if it has arrows, and otherwise commands."""
    return "text" if "→" in text else "sh"


def blocks_in(text):
    introduction = ""
    for token in _tokens(text):
        if token.type == "inline":
            introduction = token.content
        elif token.type in ("fence", "code_block"):
            language = token.info.strip() if token.type == "fence" else _language_of_indented(token.content)
            yield Block(token.map[0] + (token.type == "fence") + 1, language, token.content, introduction)
            introduction = ""


def code_in_sentences(text):
    line = 1
    for token in _tokens(text):
        line = token.map[0] + 1 if token.map else line
        yield from ((line, child.content) for child in token.children or () if child.type == "code_inline")


def _is_whole(text):
    try:
        shlex.split(text, comments=True)
    except ValueError:  # a quotation is still open, or the line ends in a backslash
        return False
    return True


def commands_in(block):
    commands = []
    for number, line in enumerate(block.text.splitlines(), block.line):
        if commands and not _is_whole(commands[-1].text):
            commands[-1] = commands[-1]._replace(text=f"{commands[-1].text}\n{line}")
        elif block.language == "console" and not line.startswith("$ "):
            assert commands, f"line {number}: a console block begins with a command, after '$ '"
            commands[-1].shown.append(line)
        elif line.strip() and not line.lstrip().startswith("#"):
            commands.append(Command(number, line.removeprefix("$ "), []))
    return commands
