"""The highest draw that each epoch has used, kept outside the data folder.

A database that was copied back is behind its mark, and would roll again with secrets that are already public.
"""

import logging
from pathlib import Path

log = logging.getLogger(__name__)


class DrawMarks:
    """A mark is an empty file named after its draw, so neither a crash nor a slower process can lower it."""

    def __init__(self, folder: Path) -> None:
        self.folder, self._warned = folder, False

    def _draws(self, series: str) -> list[int]:
        try:
            return [int(mark.name) for mark in (self.folder / series).iterdir() if mark.name.isdecimal()]
        except OSError:
            return []

    def highest(self, series: str) -> int:
        """0 if there is no mark, as on a new machine."""
        return max(self._draws(series), default=0)

    def raise_to(self, series: str, draw: int) -> None:
        """Mark a draw as used. A failure is not raised, because the draw is already in the log."""
        place = self.folder / series
        try:
            place.mkdir(mode=0o700, parents=True, exist_ok=True)
            (place / str(draw)).touch()
            for lower in self._draws(series):
                if lower < draw:
                    (place / str(lower)).unlink(missing_ok=True)
        except OSError as error:
            if not self._warned:
                log.warning(
                    "Regnal cannot write to %s (%s), so it will not notice a database that is copied back. "
                    "Set REGNAL_DRAW_MARKS to a folder outside the data folder.",
                    self.folder,
                    error.strerror,
                )
            self._warned = True
