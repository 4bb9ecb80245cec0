"""Where a stored event differs from the one that deciding again gives."""

from collections.abc import Iterator
from functools import cache
from itertools import zip_longest
from typing import Any, get_args, get_type_hints

from msgspec import Struct, structs

from domain.core.facts import PROSE
from domain.core.scene import Event
from ledger.findings import Fault
from ledger.lines import Entry


def _marked(hint: Any) -> bool:
    return hint == PROSE or any(map(_marked, get_args(hint)))


@cache
def _prose_of(kind: type[Struct]) -> frozenset[str]:
    hints = get_type_hints(kind, include_extras=True)
    return frozenset(name for name in kind.__struct_fields__ if _marked(hints[name]))


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item)


def _equivalent(was: Any, due: Any, typed: set[str]) -> bool:
    """Whether two values are equal apart from the rules' own wording.

    Text that the actor `typed` must match exactly.
    """
    if was == due:
        return True
    if isinstance(due, Struct) and type(was) is type(due):
        return not _differing(was, due, typed)
    if isinstance(due, tuple) and isinstance(was, tuple) and len(was) == len(due):
        return all(_equivalent(*pair, typed) for pair in zip(was, due, strict=True))
    return False


def _differing(was: Struct, due: Struct, typed: set[str]) -> list[str]:
    prose, stored = _prose_of(type(due)), structs.asdict(was)
    return [
        name
        for name, value in structs.asdict(due).items()
        if not (name in prose and value not in typed) and not _equivalent(stored[name], value, typed)
    ]


def _difference(entry: Entry, event: Event | None, typed: set[str]) -> str | None:
    stored = entry.event
    if event is None:
        return f"The log has a {stored.fact.TYPE} event here, which the replay lacks."
    was, due = stored.fact, event.fact
    if type(was) is not type(due):
        return f"The log has a {was.TYPE} event here, where the replay has {due.TYPE}."
    if names := _differing(was, due, typed):
        told = (f"{name} is {getattr(was, name)!r}, not {getattr(due, name)!r}" for name in names)
        return f"This {was.TYPE} event differs from the replay: its {'; its '.join(told)}."[:1000]
    if (stored.action, stored.year, stored.cause) != (event.action, event.year, event.cause):
        return "Its action, year or cause differs from the replay."
    if entry.parts != len(event.sealed) or (stored.sealed and not _equivalent(stored.sealed, event.sealed, typed)):
        return "A sealed part differs from the replay."
    return None


def compare(step: list[Entry], decided: list[Event], input: object) -> list[Event]:
    """Raise at the first real difference. Return the decided events that differ from the log only in wording."""
    reworded, typed = [], None
    for entry, event in zip_longest(step, decided):
        if entry is None:
            raise Fault(event.position, f"The replay has a {event.fact.TYPE} event here, which the log lacks.")
        if entry.event == event and entry.parts == len(event.sealed):
            continue
        typed = set(_texts(input)) if typed is None else typed
        if difference := _difference(entry, event, typed):
            raise Fault(entry.event.position, difference)
        if entry.event.fact != event.fact or entry.event.sealed not in ((), event.sealed):
            reworded.append(event)
    return reworded
