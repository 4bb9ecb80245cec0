"""What is not undone in an assassination attempt when one of its rolls is overruled from now on."""

from collections.abc import Iterator

from domain.core.facts import Telling
from domain.core.state import State
from domain.dynasty.people import who
from domain.intrigue.attempt import Attempt
from domain.intrigue.captivity import Captive


def what_stays(state: State, roll: int) -> Iterator[Telling]:
    for attempt in (attempt for attempt in state[Attempt] if attempt.roll <= roll <= attempt.roll + 2):
        yield ("The attempt on ", who(attempt.target), " stays on record as it went, and so does what was confessed.")
        yield from still_captive(state, attempt.attackers)


def still_captive(state: State, ids: tuple[int, ...]) -> Iterator[Telling]:
    for id in (id for id in ids if id in state[Captive]):
        yield (who(id), " stays a captive. You can release them by a ruling of its own.")
