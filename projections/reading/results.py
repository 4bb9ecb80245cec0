"""Keeping the result of any work on a reader, such as a list or a page, for as long as it would come out the same.

While the work runs, the reader notes the topics that it read and the answer to each other question that it asked: a
query's rows, another kept result, the log's position. The result is used again, by any reader, if none of those
topics has changed and each question still has the same answer for that reader.

Whether a result still holds depends on what the work read:

- Records, through `get`, `many`, `owned`, `having` or `all`: none of their topics has changed. See `topics.py`.
- The rows of a query: the query's topics have not changed, or it gives the same rows when it is run again.
- Another kept result: that result holds, or comes out equal when it is made again. So a change stops spreading at the
  first step that it does not affect.
- The accounts or the time, through `application/outside.py`: the answer is the same when it is asked again.
- `reader.viewer`: the same viewer is asking.
- A question through `reader.ask_each_viewer`: the viewer who is asking gets the same answer.
- `reader.position` or `reader.checkpoint`: no action has been taken since.

Before a kept result is given to a reader with other audiences, each query that could return a secret is run again as
that reader. They get the kept result only if every row is the same.
"""

import threading
from collections.abc import Callable, Hashable, Sized
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from cachetools import LRUCache

from domain.core.actors import Actor
from domain.core.refusals import Refused
from projections.reading.memory import Memory
from projections.topics import Topics, no_topics

MAX_BYTES = 96_000_000
# Estimates of the memory that an item of a list, a topic and a question take.
ITEM_BYTES, TOPIC_BYTES, QUESTION_BYTES = 1_000, 60, 2_000

# What a result can depend on, besides the position in the log. These are flags.
# A result with EACH_VIEWER is offered to other viewers too, who must first get the same answers to its questions.
AUDIENCES, VIEWER, OUTSIDE, UNKNOWN, EACH_VIEWER = 1, 2, 4, 8, 16

# It is given a reader, for any year.
Question = Callable[[Any], object]


class Outside(NamedTuple):
    """Values that differ whenever something outside the log may have changed."""

    accounts: object
    read_marks: object
    time: object


class NotInMemory(Exception):
    """A reader that has no connection was asked for something that is not kept."""


@dataclass(slots=True)
class Reads:
    topics: Topics = field(default_factory=no_topics)
    # In the order of asking, since a later question may make sense only after the earlier answers.
    answers: dict[Hashable, tuple[Question, object]] = field(default_factory=dict)
    depends_on: int = 0

    def add(self, other: "Reads") -> None:
        for group, values in other.topics.items():
            self.topics[group] |= values
        for key, (question, answer) in other.answers.items():
            self.note(key, question, answer)
        self.depends_on |= other.depends_on

    def note(self, key: Hashable, question: Question, answer: object) -> None:
        if self.answers.setdefault(key, (question, answer))[1] != answer:
            self.depends_on |= UNKNOWN


@dataclass(slots=True, weakref_slot=True, eq=False)
class Result:
    value: Any
    # It stays the same when the work is done again with an equal value, so that what was built on it still holds.
    version: object
    reads: Reads
    size: int
    # Where its topics were last found to be unchanged.
    position: int
    # For a viewer, a set of audiences or everyone (None): what it depended on, and when it was last found to hold.
    held: dict[Hashable, tuple[int, object]] = field(default_factory=dict)
    # The key under which its memory is counted.
    key: Hashable = None


def size_of(value: object) -> int:
    if type(value) is tuple and all(isinstance(part, str) for part in value):
        return sum(map(len, value))
    items = value if isinstance(value, Sized) else getattr(value, "news", ())
    return len(items) if isinstance(items, bytes | str) else len(items) * ITEM_BYTES


def _equal(one: object, other: object) -> bool:
    """A page shows a dictionary in its order, which `==` ignores."""
    ordered = isinstance(one, dict) and isinstance(other, dict)
    return one == other and (not ordered or list(one) == list(other))  # type: ignore[call-overload]


class Results:
    """Those of all campaigns. The ones that were used least lately make room."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._results: LRUCache[Hashable, Result] = LRUCache(MAX_BYTES, getsizeof=lambda result: result.size)
        self._aliases: WeakValueDictionary[Hashable, Result] = WeakValueDictionary()

    def get(self, key: Hashable) -> Result | None:
        with self._lock:
            if (found := self._aliases.get(key)) is None:
                return self._results.get(key)
            return found if self._results.get(found.key) is found else None

    def put(self, key: Hashable, result: Result | None) -> None:
        with self._lock:
            self._aliases.pop(key, None)
            if result:
                self._results[key], result.key = result, key
            else:
                self._results.pop(key, None)

    def alias(self, key: Hashable, result: Result) -> None:
        """Give a result that has been put a second key. That takes no more room."""
        with self._lock:
            self._results.pop(key, None)
            self._aliases[key] = result

    def has_room_for(self, result: Result) -> bool:
        return result.size * 5 <= self._results.maxsize


class Tracker:
    """Notes what one viewer's reader reads, and finds the kept results that hold for them."""

    def __init__(
        self,
        results: Results,
        memory: Memory,
        position: int,
        viewer: Actor,
        audiences: frozenset[str],
        outside: Callable[[], Outside],
    ) -> None:
        self._results, self._memory, self._position = results, memory, position
        self._viewer, self._audiences, self._outside = viewer, audiences, outside
        # There is more than one if this viewer's own request has changed the accounts.
        self._moments_outside: set[object] = set()
        # Those of the work in hand, if there is any.
        self.reads: Reads | None = None

    def outside(self) -> Outside:
        self.depend_on(OUTSIDE)
        return self._moment_outside()

    def _moment_outside(self) -> Outside:
        self._moments_outside.add(moment := self._outside())
        return moment

    def depend_on(self, flags: int) -> None:
        if self.reads:
            self.reads.depends_on |= flags

    def answer(self, reader: Any, key: Hashable, question: Question, for_each_viewer: bool = False) -> Any:
        """Only the answer counts, and not what was read in order to find it."""
        outer, self.reads = self.reads, (inner := Reads())
        try:
            answer = question(reader)
        except BaseException:
            if outer:
                outer.add(inner)
            raise
        finally:
            self.reads = outer
        if outer:
            outer.depends_on |= ((inner.depends_on & ~VIEWER) | EACH_VIEWER) if for_each_viewer else inner.depends_on
            outer.note(key, question, answer)
        return answer

    def result(self, reader: Any, key: Hashable, work: Callable[[], Any], size: Callable[[Any], int]) -> Result:
        """A kept `Result` that holds, or else a new one. Its `version` is None if it could not be kept."""
        known: list[Result] = []
        for whom in (None, self._audiences, self._viewer):
            if (result := self._results.get((self._memory.key, key, whom))) and result not in known:
                if self._held(result):
                    return result
                known.insert(0, result)
        return next((each for each in known if self._holds(reader, each)), None) or self._made(key, work, size, known)

    def _whom(self, flags: int) -> Hashable:
        return self._viewer if flags & (VIEWER | EACH_VIEWER) else self._audiences if flags & AUDIENCES else None

    def _moment(self, flags: int) -> object:
        return (self._position, self._moment_outside()) if flags & OUTSIDE else self._position

    def _note_held(self, result: Result, flags: int) -> None:
        moment = self._moment(flags)
        if not flags & OUTSIDE or len(self._moments_outside) == 1:
            result.held[self._whom(flags)] = flags, moment
        self.depend_on(flags)

    def _held(self, result: Result) -> bool:
        """Whether it has already been found to hold at this moment."""
        for whom in (None, self._audiences, self._viewer):
            if (held := result.held.get(whom)) and held[1] == self._moment(held[0]):
                self.depend_on(held[0])
                return True
        return False

    def _holds(self, reader: Any, result: Result) -> bool:
        if not self._memory.same_at(result.reads.topics, result.position, self._position):
            return False
        result.position = max(result.position, self._position)
        outer, self.reads = self.reads, (inner := Reads())
        try:
            if not all(question(reader) == answer for question, answer in result.reads.answers.values()):
                return False
        except Refused:
            return False
        finally:
            self.reads = outer
        self._note_held(result, inner.depends_on | (result.reads.depends_on & VIEWER))
        return True

    def _made(self, key: Hashable, work: Callable[[], Any], size: Callable[[Any], int], known: list[Result]) -> Result:
        outer, self.reads = self.reads, (reads := Reads())
        kept = False
        try:
            value = work()
            noted = sum(map(len, reads.topics.values())) * TOPIC_BYTES + len(reads.answers) * QUESTION_BYTES
            result = Result(value, None, reads, size(value) + noted + QUESTION_BYTES, self._position)
            kept = not reads.depends_on & UNKNOWN and self._results.has_room_for(result)
        finally:
            self.reads = outer
            # The work around this must answer for what this read, if this failed or cannot be asked for again.
            if outer and not kept:
                outer.add(reads)
        if kept:
            result.version = next((each.version for each in known if _equal(each.value, value)), object())
            self._note_held(result, reads.depends_on)
            self._keep(key, result)
        return result

    def _keep(self, key: Hashable, result: Result) -> None:
        """What one set of audiences was shown is offered to all, since few secrets change any one result."""
        whom = self._whom(result.reads.depends_on)
        self._results.put((self._memory.key, key, self._viewer), result if whom is self._viewer else None)
        if whom is not self._viewer:
            self._results.put((self._memory.key, key, self._audiences), result if whom else None)
        if not whom:
            self._results.put((self._memory.key, key, None), result)
        elif not result.reads.depends_on & VIEWER:
            self._results.alias((self._memory.key, key, None), result)
