"""What is not undone in a duel when one of its rolls is overruled from now on."""

from collections.abc import Iterator

from domain.core.facts import Mention, Telling
from domain.core.state import State
from domain.duel.duels import Duel
from domain.intrigue.overruling import still_captive


def what_stays(state: State, roll: int) -> Iterator[Telling]:
    for duel in (duel for duel in state[Duel] if any(round.roll == roll for round in duel.rounds)):
        yield ("The rounds, wounds and result of ", Mention(Duel.KIND, duel.id), " stay on its page as they were.")
        yield from still_captive(state, duel.pair)
