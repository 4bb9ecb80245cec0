"""The server's key, from which every draw's secret is derived. It never enters the log."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from domain.core.refusals import Refused
from ledger.syncing import sync_folder

KEY_BYTES = 32


class KeyTrouble(Refused):
    def __init__(self, trouble: str, campaign: str = "CAMPAIGN") -> None:
        super().__init__(
            "dice_key",
            f"The dice key {trouble}. The host can put back dice.key from a backup. If it is lost, "
            f"`regnal epoch {campaign}` starts the dice afresh, and the audit will show that.",
        )


class DiceKey:
    def __init__(self, path: Path) -> None:
        self.path = path

    def read(self, campaign: str = "CAMPAIGN") -> bytes:
        try:
            key = bytes.fromhex(self.path.read_text())
        except FileNotFoundError:
            raise KeyTrouble("is missing", campaign) from None
        except ValueError:
            key = b""
        if len(key) != KEY_BYTES:
            raise KeyTrouble("is damaged, and must be restored or deleted", campaign)
        return key

    def create(self) -> None:
        """Make a key if there is none. The finished file is linked into place, so a race never overwrites a key."""
        if not self.path.exists():  # a draft that is not needed would be left behind if the process were killed
            with tempfile.NamedTemporaryFile("w", dir=self.path.parent) as draft, suppress(FileExistsError):
                draft.write(secrets.token_hex(KEY_BYTES) + "\n")
                draft.flush()
                os.fsync(draft.fileno())
                os.link(draft.name, self.path)
        for folder in (self.path.parent, self.path.parent.parent):  # the home may be new too
            with suppress(PermissionError):
                sync_folder(folder)
