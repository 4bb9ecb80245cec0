"""A GEDCOM file's records, with the line that each came from."""

import io
import re
import zipfile
import zlib
from dataclasses import dataclass, field

from ged4py.parser import GedcomReader, IntegrityError, ParserError, guess_codec

from formats.decoding import unreadable
from formats.file_limits import FileLimits
from formats.spreadsheets.cells import tidy
from formats.spreadsheets.sheets import MAX_FILE, ZIP, check_size

_START = re.compile(rb"(\xef\xbb\xbf)?\s*0[ \t\xc2\xa0]+HEAD\b", re.IGNORECASE)
# The library refuses an id that begins with an underscore, which version 7 allows.
_UNDERSCORE_ID = re.compile(rb"(\s*0 +)(@_[^@]*@)")
_CHARSET = re.compile(rb"\s*1 CHAR .*")


@dataclass(slots=True)
class Node:
    tag: str
    line: int
    text: str = ""
    id: str = ""
    children: "list[Node]" = field(default_factory=list)

    def all(self, *tags: str) -> "list[Node]":
        return [child for tag in tags for child in self.children if child.tag == tag]

    def first(self, *tags: str) -> "Node | None":
        return next(iter(self.all(*tags)), None)

    def value(self, tag: str) -> str:
        return found.text.strip() if (found := self.first(tag)) else ""


def is_gedcom(content: bytes) -> bool:
    return bool(_START.match(content))


def unzipped(content: bytes) -> bytes:
    """The tree in a .gdz or any other zip of one, without its pictures. Any other file is left as it is."""
    if not content.startswith(ZIP):
        return content
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
        trees = [name for name in archive.namelist() if name.lower().endswith(".ged") and "__MACOSX" not in name]
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return content
    if not trees:
        return content
    if len(trees) > 1 and "gedcom.ged" not in trees:
        raise unreadable(f"This zip holds {len(trees):,} family trees. Unzip it, and import one .ged file at a time.")
    try:
        with archive.open(trees[0] if len(trees) == 1 else "gedcom.ged") as file:
            tree = file.read(MAX_FILE + 1)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError):
        raise unreadable("This zipped GEDCOM is damaged or has a password. Unzip it, and import its .ged.") from None
    check_size(tree)
    return tree


def read_records(content: bytes, limits: FileLimits, utf8: bool = False) -> list[Node]:
    """`utf8` overrules the character set that the file names."""
    text = content.removeprefix(b"\xef\xbb\xbf").rstrip(b"\x1a\r\n ")
    if text.count(b"\n") + text.count(b"\r") - text.count(b"\r\n") >= limits.lines:
        raise limits.passed(f"The file is over the limit of {limits.lines:,} lines.")
    lines = text.splitlines()
    # Version 7 names no character set, and is always UTF-8.
    utf8 = utf8 or content.startswith(b"\xef\xbb\xbf") or not any(map(_CHARSET.match, lines[:1000]))
    numbers = [number for number, line in enumerate(lines, 1) if line.strip() and not _CHARSET.match(line)]
    try:
        codec = "utf-8" if utf8 else guess_codec(io.BytesIO(b"\n".join([*lines[:1000], b"0 TRLR"])), warn=False)[0]
        "".encode(codec)
    except (ParserError, LookupError, ValueError):
        message = "The family tree names a character set that is not known. Export it again as UTF-8, and import that."
        raise unreadable(message) from None
    if codec == "utf-8":  # no-break spaces come with text that was copied from a page
        lines = [line.replace("\u00a0".encode(), b" ") for line in lines]
    ids = {number: found[2] for number in numbers if (found := _UNDERSCORE_ID.match(lines[number - 1]))}
    for number, id in ids.items():
        lines[number - 1] = lines[number - 1].replace(id, b"", 1)
    reader = GedcomReader(io.BytesIO(b"\n".join([*(lines[n - 1] for n in numbers), b"0 _END"])), codec)
    tokens, path = reader.GedcomLines(0), [Node("", 0)]
    for number in numbers:
        try:
            token = next(tokens)
            node = Node(token.tag.upper(), number, (token.value or b"").decode(codec, "replace"), token.xref_id or "")
        except (ParserError, IntegrityError, ValueError):
            shown = tidy(lines[number - 1][:80].decode(codec, "replace"))
            raise unreadable(f"Line {number} is not GEDCOM, or is at the wrong level: {shown}") from None
        node.id = ids[number].decode(codec, "replace") if number in ids else node.id
        del path[token.level + 1 :]
        if node.tag not in ("CONC", "CONT"):
            path[-1].children.append(node)
        elif len(path[-1].text) < 1000:  # only notes are longer, and they are not read
            path[-1].text += f"\n{node.text}" if node.tag == "CONT" else node.text
        path.append(node)
    if not path[0].first("TRLR"):
        raise unreadable("The file has no closing line, 0 TRLR, so it may have been cut short. Export it again.")
    return path[0].children
