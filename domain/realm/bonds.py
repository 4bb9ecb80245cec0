"""How sparing a character restores a due."""

from typing import Any

from domain.core.bonds import Bond
from domain.dynasty.people import Character
from domain.realm.dues import Due

BONDS: dict[str, Bond[Any]] = {
    "due": Bond(
        Due,
        (),
        lambda was, now: [was.party.id] if was.party.kind == Character.KIND else [],
        lambda due: (f"the due “{due.reason}”",),
    ),
}
