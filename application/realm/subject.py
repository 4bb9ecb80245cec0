"""The purses that a ruling would change, for its preview."""

from collections.abc import Iterator

from application.subjects import PurseChange, Subject
from domain.core.state import State
from domain.realm.treasury import Treasury, purse_of


def purse_changes(state: State) -> Iterator[PurseChange]:
    for change in (change for change in state.changes() if change.kind == Treasury.KIND):
        was, now = (getattr(purse, "balance", 0) for purse in (change.before, change.after))
        if was != now:
            yield PurseChange(purse_of(change.id), was, now)


SUBJECT = Subject(purse_changes=(purse_changes,))
