"""How sparing a character restores captivity."""

from typing import Any

from domain.core.bonds import Bond
from domain.core.state import State
from domain.dynasty.people import Character, all_alive, who
from domain.intrigue.captivity import Captive


def _chain(state: State, captive: Captive) -> None:
    state[Character].edit(captive.id, captor=captive.captor)


BONDS: dict[str, Bond[Any]] = {
    "captivity": Bond(
        Captive,
        (),
        lambda was, now: [was.id],
        lambda captive: ("their captivity under ", who(captive.captor)),
        lambda state, _, captive: all_alive(state, captive.captor),
        _chain,
        restored_first=True,
    ),
    "prisoner": Bond(
        Captive,
        ("captor", "ransom"),
        lambda was, now: [was.captor] if now and now.captor != was.captor else [],
        lambda captive: ("the prisoner ", who(captive.id)),
        tidy=_chain,
        restored_first=True,
    ),
}
