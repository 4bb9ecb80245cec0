"""What a witness keeps, in a folder of plain files. Nothing in it is ever deleted."""

import os
import shutil
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import IO

from msgspec import MsgspecError, Struct, json

from domain.core.refusals import Refused
from integrations.witness.remote import lines_in
from ledger.lines import digest


class Sighting(Struct, frozen=True):
    """When the witness first saw a request for a beacon round, by its own clock."""

    checkpoint: str
    draw: int
    round: int
    due: datetime
    seen: datetime
    in_time: bool


class Copy:
    def __init__(self, folder: Path) -> None:
        self.folder, self.log, self._sightings = folder, folder / "log.jsonl", folder / "sightings.jsonl"
        self.events, self.last, self._size = 0, b"", 0
        self._count(self._read(self.log))

    @staticmethod
    def _read(path: Path) -> Iterator[bytes]:
        if path.exists():
            with path.open("rb") as file:
                yield from lines_in(file)

    def _count(self, lines: Iterable[bytes]) -> None:
        for line in lines:
            self.events, self.last, self._size = self.events + 1, line, self._size + len(line)

    def lines(self) -> Iterator[bytes]:
        return islice(self._read(self.log), self.events)

    def extend(self, lines: Iterable[bytes]) -> None:
        """Written in place, so that it mends a line left by a crash, and two witnesses at once write the same bytes."""
        self.folder.mkdir(parents=True, exist_ok=True)
        self.log.touch()
        with self.log.open("r+b") as file:
            file.seek(self._size)
            for line in lines:
                file.write(line)
                self._count([line])
            file.flush()
            os.fsync(file.fileno())

    def set_aside(self) -> Path:
        """Keep this history under a name of its own, and start again with none."""
        kept = self.log.replace(self.folder / f"witnessed-{self.events}-{digest(self.last)[:12]}.jsonl")
        self.events, self.last, self._size = 0, b"", 0
        return kept

    def keep_served(self, served: IO[bytes], position: int, line: bytes) -> Path:
        """Named for where it goes wrong, so that asking every minute makes one file and not thousands."""
        self.folder.mkdir(parents=True, exist_ok=True)
        path = self.folder / f"served-{position}-{digest(line)[:12]}.jsonl"
        if not path.exists() or path.stat().st_size < served.seek(0, os.SEEK_END):
            served.seek(0)
            with path.open("wb") as file:
                shutil.copyfileobj(served, file)
        return path

    def sightings(self) -> dict[str, Sighting]:
        """The first of each request, by its checkpoint."""
        try:
            noted = [json.decode(line, type=Sighting) for line in self._read(self._sightings)]
        except MsgspecError as error:
            raise Refused("damaged_copy", f"{self._sightings} is damaged: {error}") from None
        return {sighting.checkpoint: sighting for sighting in reversed(noted)}

    def note(self, sightings: list[Sighting]) -> None:
        if sightings:
            self.folder.mkdir(parents=True, exist_ok=True)
            with self._sightings.open("ab") as file:
                file.write(json.Encoder().encode_lines(sightings))
