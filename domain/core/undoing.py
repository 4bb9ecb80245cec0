"""Undoing an action of the current year. Its events stay in the log, and readers show them struck through."""

from domain.core.facts import Fact, fact
from domain.core.records import Record, record
from domain.core.state import State


@record("struck", lasting=True)
class Struck(Record, frozen=True):
    """Marks an action as undone. Its id is that action's."""

    HISTORY_OR_RULES = True

    ruling: int
    reason: str


@fact("undone")
class Undone(Fact, frozen=True):
    action: int
    ruling: int
    reason: str

    def apply(self, state: State) -> None:
        state.undo(state.past(self.action))
        if self.action not in state[Struck]:  # undoing a redone action undoes the first again
            state[Struck].put(Struck(self.action, self.ruling, self.reason))


@record("struck_roll", lasting=True)
class StruckRoll(Record, frozen=True):
    """One roll that no longer counts, in an action that otherwise stands. Its id is the roll's."""

    HISTORY_OR_RULES = True

    ruling: int
    reason: str
    # The roll that took its place.
    successor: int | None = None
    # Its action was played again, which put the chronicle right.
    replayed: bool = False

    @property
    def owner(self) -> int | None:
        return self.successor


@fact("roll_struck")
class RollStruck(Fact, frozen=True):
    id: int
    ruling: int
    reason: str
    successor: int | None = None
    replayed: bool = False

    def apply(self, state: State) -> None:
        state[StruckRoll].put(StruckRoll(self.id, self.ruling, self.reason, self.successor, self.replayed))
