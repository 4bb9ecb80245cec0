"""Each campaign's head, cached in the process and changed in place under a lock."""

import threading
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from domain.core.refusals import Busy, Missing, Refused
from domain.core.scene import Event
from ledger import snapshots
from ledger.head import Head, Savepoint, Step, in_steps
from ledger.lines import read_entry, read_line, write_entries
from ledger.snapshot_codec import encode_snapshot
from ledger.store import AppendConflict, Store

LOCK_WAIT = 60
RECENT_STEPS = 50
RECENT_EVENTS = 5_000
# Each turn also ends in a snapshot.
SNAPSHOT_EVERY = 5_000


def no_such_campaign(campaign: str) -> Missing:
    return Missing("no_campaign", f"There is no campaign called {campaign!r}.")


class Stream:
    def __init__(self, store: Store, campaign: str) -> None:
        self.store, self.campaign = store, campaign
        self._lock = threading.RLock()
        self._head: Head | None = None
        self._unsaved: list[Step] = []
        # Kept so that the read models need not replay what this process has just decided.
        self._recent: deque[Step] = deque(maxlen=RECENT_STEPS)

    @contextmanager
    def held(self) -> Iterator[Head]:
        """Lock the head, bring it up to date, and lend it for reading."""
        if not self._lock.acquire(timeout=LOCK_WAIT):
            raise Busy("pending", "The campaign is busy. Try again in a moment.")
        try:
            yield self._caught_up()
        except BaseException as error:
            touched = self._unsaved or (self._head and self._head.state.journal)
            if touched or not isinstance(error, Refused | AppendConflict):
                self._head = None
            raise
        finally:
            self._unsaved = []
            self._lock.release()

    @contextmanager
    def writing(self) -> Iterator[Head]:
        """Steps added inside are appended together on leaving, or not at all."""
        with self.held() as head:
            savepoint = head.savepoint()
            yield head
            if self._unsaved:
                self._append(head, savepoint)

    def _append(self, head: Head, savepoint: Savepoint) -> None:
        try:
            self.store.append(self.campaign, [entry for step in self._unsaved for entry in step.entries])
        except AppendConflict:
            # Undo the changes in place. Reloading the state is so slow that a writer who lost one race would lose the
            # next ones too.
            head.return_to(savepoint, self._unsaved)
            self._unsaved = []
            raise
        self._remember(self._unsaved)

    def keep_up(self) -> None:
        if self._head:
            with self.held():
                pass

    def add(self, head: Head, events: list[Event]) -> None:
        entries = write_entries(events, head.hash, self._line_at)
        self._unsaved.append(head.settle(entries))

    def _line_at(self, position: int) -> bytes:
        unsaved = (e.line for step in self._unsaved for e in step.entries if e.event.position == position)
        return next(unsaved, None) or self.store.line_at(self.campaign, position)

    def _caught_up(self) -> Head:
        head, self._head = self._head, None
        if head is None or not self._followed(head):
            self._recent.clear()
            head = snapshots.load(self.store, self.campaign)
            self._remember(self._replay_stored(head))
        self._head = head
        return head

    def _followed(self, head: Head) -> bool:
        """Take in what others have appended. False if the database has been put back to an older copy."""
        lines = self.store.lines(self.campaign, head.position - 1)
        last = next(lines, None)
        if last is None or read_line(last).hash != head.hash:
            return False
        self._remember(map(head.replay, in_steps(map(read_entry, lines))))
        return True

    def _remember(self, steps: Iterable[Step]) -> None:
        for step in steps:
            if self._recent and len(self._recent[-1].entries) > RECENT_EVENTS:
                self._recent.clear()  # a large turn's events take more memory than the whole state
            self._recent.append(step)

    def _replay_stored(self, head: Head, through: int | None = None) -> Iterator[Step]:
        """Replay stored events. Any turn on the way lacks a usable snapshot, so one is saved for it."""
        for entries in in_steps(map(read_entry, self.store.lines(self.campaign, head.position, through))):
            step = head.replay(entries)
            if step.is_turn:
                snapshots.save(self.store, self.campaign, head.position, encode_snapshot(head))
            yield step

    def steps(self, after: int) -> Iterator[Step]:
        """Every step after a position, with what it changed. From 0, it makes the snapshots again too."""
        if not after:
            return self._from_the_start()
        with self.held():
            recent = [step for step in self._recent if step.after >= after]
        if recent and recent[0].after == after:
            return iter(recent)
        head = snapshots.load(self.store, self.campaign, after)
        return (step for step in self._replay_stored(head) if step.after >= after)

    def _from_the_start(self) -> Iterator[Step]:
        """Replay the whole log and remake its snapshots. Other processes use the old ones until each is replaced."""
        stale = set(self.store.snapshot_positions(self.campaign))
        for step in self._replay_stored(Head()):
            if step.is_turn:
                stale.discard(step.entries[-1].event.position)
            yield step
        for position in stale:
            self.store.drop_snapshots(self.campaign, position)

    def head_before(self, position: int) -> Head:
        """A private copy of the head as it was just before an action."""
        head = snapshots.load(self.store, self.campaign, position - 1)
        deque(self._replay_stored(head, position - 1), maxlen=0)
        return head

    def needs_snapshot(self) -> bool:
        tip = self.store.tip(self.campaign)
        return tip is not None and tip.position - self.store.latest_snapshot(self.campaign) >= SNAPSHOT_EVERY

    def keep_snapshot(self) -> None:
        with self.held() as head:
            position, pages = head.position, encode_snapshot(head)
        snapshots.save(self.store, self.campaign, position, pages)
