"""Choosing ids in a replay, so that an action's records and rolls get the same ids as they had before."""

from collections import defaultdict, deque
from collections.abc import Hashable

from domain.core.dice import Rolled
from domain.core.history import PastAction
from domain.core.records import Record


def _mark(record: Record) -> Hashable:
    return getattr(record, "name", None) if record.identity is None else record.identity


def record_ids(old: list[Record], new: list[Record | None], asked_for: int) -> list[int | None]:
    """For the records of one kind, in the order made. None stands for a new id.

    A record is known by the action that made it and its place among that action's records, whatever its fields now
    say. The action may make more or fewer than before, so those with the same identity or name are paired first.

    Only the first `asked_for` were made on request. The rest came about by themselves, and belong to whoever their
    identity names: one mother's child never takes the id of another's.
    """
    by_mark: defaultdict[Hashable, deque[int]] = defaultdict(deque)
    for was in old:
        by_mark[_mark(was)].append(was.id)
    ids = [by_mark[_mark(now)].popleft() if now and by_mark[_mark(now)] else None for now in new]
    spare = {id for left in by_mark.values() for id in left}
    # Records that the same action later removed are skipped when old and new records are matched by position.
    lasting = [(place, now) for place, now in enumerate(new) if now]
    for was, (place, now) in zip(old, lasting, strict=False):
        if ids[place] is None and was.id in spare and (place < asked_for or now.identity is None):
            ids[place] = was.id
    return ids


def roll_ids(past: PastAction, rolled: list[Rolled], exactly: bool, amended: bool = False) -> list[int | None]:
    """The old id of each roll that is unchanged, or None for a roll that needs a new id.

    A change in sealed details alone keeps the old id, because a new id would reveal that something had changed.
    """

    def gist(roll: Rolled) -> tuple[object, ...]:
        figures = (roll.total, roll.threshold, [(each.name, each.value) for each in roll.modifiers])
        return roll.dice, roll.outcome, exactly and figures, amended and (roll.character, roll.note)

    old = {roll.key: roll for roll in past.rolls}
    return [was.id if (was := old.pop(roll.key, None)) and gist(was) == gist(roll) else None for roll in rolled]
