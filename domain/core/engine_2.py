"""How a correction of engine 2 told an action's records apart. Its audit must give the same ids."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable
from operator import attrgetter

from domain.core.records import Record

# These identities included a field that a correction can change, so such records lost their ids.
_IDENTITIES: dict[str, Callable[[Record], Hashable]] = {
    "army": attrgetter("lord", "place"),
    "wardship": attrgetter("ward", "guardian"),
}


def ids_by_identity(kind: str, old: list[Record], new: list[Record | None]) -> list[int | None]:
    identity = _IDENTITIES.get(kind, attrgetter("identity"))
    ids: defaultdict[Hashable, deque[int]] = defaultdict(deque)
    for record in old:
        ids[identity(record)].append(record.id)
    return [ids[identity(record)].popleft() if record and ids[identity(record)] else None for record in new]
