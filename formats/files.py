"""Writing a file whole or not at all."""

import os
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from ledger.syncing import sync_folder

# A draft that has not grown for this many seconds was left by a process that was killed.
ABANDONED_AFTER = 600


def is_stream(path: Path) -> bool:
    """Such as /dev/stdout or a pipe, which is written to and never replaced."""
    return path.parent == Path("/dev") or (path.exists() and not path.is_file())


def _remove_abandoned_drafts(folder: Path) -> None:
    for draft in folder.glob(".regnal-*.part"):
        with suppress(OSError):  # it is another user's, or has just been finished
            if time.time() - draft.stat().st_mtime > ABANDONED_AFTER:
                draft.unlink()


@contextmanager
def replacing(path: Path, private: bool = False) -> Iterator[BinaryIO]:
    """Whatever was at `path` stays there until the new file is complete and on the disk."""
    if is_stream(path):
        with path.open("ab") as stream:
            yield stream
        return
    target = path.resolve()
    _remove_abandoned_drafts(target.parent)
    draft = target.with_name(f".regnal-{secrets.token_hex(6)}.part")
    mode = 0o600 if private else target.stat().st_mode & 0o777 if target.exists() else 0o666
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
        sync_folder(target.parent)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)
