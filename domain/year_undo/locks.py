"""What a month or a year changed before it was taken back. It stays locked until that time is played again."""

from domain.core.facts import Fact, fact
from domain.core.history import PastAction
from domain.core.records import Key, Record, record
from domain.core.state import Calendar, State
from domain.core.undoing import Struck
from domain.core.years import Month, Turn, month_of
from domain.dynasty.people import Character
from domain.realm.dues import Due
from domain.realm.treasury import Treasury

# Every turn changes these kinds of record, so such changes reveal nothing and are not locked.
ROUTINE = (Calendar, Treasury, Due)


def touched_by(past: PastAction) -> tuple[Key, ...]:
    return tuple(sorted(key for key, was in past.before.items() if was and not isinstance(was, ROUTINE)))


def harmed(past: PastAction, person: Character | None) -> bool:
    was = past.before.get((Character.KIND, person.id)) if person else None
    return (
        isinstance(was, Character) and person is not None and (was.alive, was.barren) != (person.alive, person.barren)
    )


@record("lock", lasting=True)
class Lock(Record, frozen=True):
    """What must not change until undone time is played again. Its id is the id of the action whose result was seen.

    It applies only while that action is undone.
    """

    HISTORY_OR_RULES = True

    # It holds until this month of this year has begun.
    year: int
    month: int
    # Those who died or were left barren, the other records that were changed, and the purses that paid.
    marked: tuple[int, ...]
    touched: tuple[Key, ...]
    taken_from: tuple[Key, ...]


@fact("result_locked")
class ResultLocked(Fact, frozen=True):
    """Locks what an action changed.

    It must be recorded before the action is undone, while those changes can still be read.
    """

    action: int
    year: int
    month: int

    def apply(self, state: State) -> None:
        past = state.past(self.action)
        people = (id for kind, id in past.before if kind == Character.KIND)
        marked = tuple(sorted(id for id in people if harmed(past, state[Character].get(id))))
        state[Lock].put(Lock(past.id, self.year, self.month, marked, touched_by(past), past.taken_from))


def lock(state: State, past: PastAction, until: PastAction) -> ResultLocked:
    """The fact that locks what `past` changed, until the turn or the month `until` has been played again."""
    months = (state[Month][id].number for kind, id in until.made if kind == Month.KIND)
    return ResultLocked(past.id, state.year, 1 if until.id in state[Turn] else max(months))


def locks_in_force(state: State) -> list[Lock]:
    now = (state.year, month_of(state))
    return [each for each in state[Lock] if now < (each.year, each.month) and each.id in state[Struck]]
