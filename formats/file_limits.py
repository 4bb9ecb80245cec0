"""How much an imported file may hold. Importing takes about 12 KB of memory for each person in it."""

from typing import NamedTuple

from domain.core.refusals import TooLarge
from domain.dynasty.roster import MAX_PEOPLE


class FileLimits(NamedTuple):
    # Or values of the campaign's own fields, or any other one kind of thing.
    people: int
    # In all the sheets together.
    rows: int
    cells: int
    characters: int
    # In bytes, for a spreadsheet: what it unpacks to, and the memory of the process that reads it.
    unpacked: int
    memory: int
    # Of a family tree.
    lines: int
    advice: str = ""

    def passed(self, message: str) -> TooLarge:
        return TooLarge("too_large", f"{message} {self.advice}".strip(), "file")


# A server must stay within 1 GB while it does other work too.
ON_A_SERVER = FileLimits(
    people=20_000,
    rows=40_000,
    cells=1_000_000,
    characters=10_000_000,
    unpacked=50_000_000,
    memory=400 * 2**20,
    lines=300_000,
    advice="Import it in parts, or ask the host to use `regnal import`, which takes larger files.",
)
AT_THE_COMMAND_LINE = FileLimits(
    people=MAX_PEOPLE,
    rows=5 * MAX_PEOPLE,
    cells=12_000_000,
    characters=40_000_000,
    unpacked=200_000_000,
    memory=1024 * 2**20,
    lines=1_500_000,
)
