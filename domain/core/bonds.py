"""What a death cuts a character off from, beyond their estate, and when each thing can be given back.

A subject declares its kinds of bond in `bonds`. `character_rulings/lost_bonds.py` notes and restores them all.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic

from domain.core.facts import PlainTelling
from domain.core.records import R
from domain.core.state import State


@dataclass(frozen=True)
class Bond(Generic[R]):
    kind: type[R]
    # The fields that a death changes. With none, a death removes the whole record.
    fields: tuple[str, ...]
    # Given the record before and after an action: those whose death would explain the change.
    people: Callable[[R, R | None], Iterable[int | None]]
    # Names it in a sentence, as in "the command of Host of West".
    called: Callable[[R], PlainTelling]
    # Given the record as it is now and as it would be restored: whether later play still allows restoring it.
    fits: Callable[[State, R, R], bool] = lambda *_: True
    # Keeps other records in step with the one that was put back.
    tidy: Callable[[State, R], None] = lambda *_: None
    # Restore it before the rest, which depend on it. For example, a prisoner cannot ride with an army. The rest go in
    # declared order.
    restored_first: bool = False
