"""The actions of the year, each with what a ruling needs in order to undo it or play it again."""

from msgspec import Struct

from domain.core.actors import Audience
from domain.core.dice import Die, Modifier, Rolled
from domain.core.orders import Order
from domain.core.records import Journal, Key

# A campaign that never advances must not keep all of its past in memory.
MAX_PAST_ACTIONS = 20_000

Seals = tuple[tuple[int, int], ...]
"""Each is an event's position and the number of one of its sealed parts."""


class PastAction(Struct, frozen=True):
    id: int
    # None for a secret action, in a replay of the public log.
    order: Order | None
    engine: int = 1
    # When it was asked for, as recorded: UTC, in ISO 8601.
    at: str = ""
    secret: bool = False
    blind: bool = False
    # It was a correction that replayed other actions.
    rewound: bool = False
    # It changed only lasting records, so no replay plays it again and no ruling undoes it.
    lasting: bool = False
    # It was cancelled, or dropped from a replay, and is not played again.
    fell: bool = False
    # The records that it replaced, and the rolls that it made.
    before: Journal = {}
    rolls: list[Rolled] = []
    # The purses that paid anything, even if they ended with more than they began with.
    taken_from: tuple[Key, ...] = ()
    # The most that it has cost in prices and fines, over all the times that it was played. Money and each good are
    # counted apart, by their keys.
    cost: dict[str, int] = {}
    # If it is secret: who knows of it, every part that it has sealed, and how many parts each sealed step had.
    audience: Audience | None = None
    seals: Seals = ()
    steps: tuple[int, ...] = ()
    # The dice of its earlier runs, the modifiers that rulings added, and the rolls that they overruled. All use dice's
    # keys.
    dice: dict[str, Die] = {}
    added: dict[str, tuple[Modifier, ...]] = {}
    overruled: tuple[str, ...] = ()
    voided: tuple[str, ...] = ()

    @property
    def is_left_as_it_was(self) -> bool:
        """For a secret action: no replay plays it again. Everything that decides this is public."""
        return self.blind or self.rewound or self.lasting

    @property
    def made(self) -> list[Key]:
        return [key for key, old in self.before.items() if old is None]

    @property
    def every_die(self) -> dict[str, Die]:
        rolled = self.dice | {die.key: die for roll in self.rolls for die in roll.dice}
        return {key: die for key, die in rolled.items() if key not in self.voided}
