"""Where an action is decided: each fact is applied as it is recorded, so later ones can build on it."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import Any

from msgspec import Struct

from domain.core.actors import Actor, Audience
from domain.core.dice import Dice, Die, Modifier, Rolled, Workings, family_of
from domain.core.facts import F, Fact, Sealed, SealedStep
from domain.core.numbering import ROLL
from domain.core.state import ONLY, Calendar, State


class Event(Struct, frozen=True, gc=False):
    """A fact in its place in a campaign's history."""

    position: int
    action: int
    year: int | None
    cause: int | None
    fact: Fact
    sealed: tuple[Sealed, ...] = ()

    def apply(self, state: State) -> None:
        self.fact.apply(state)
        if self.sealed:
            _apply_sealed(state, self.position, self.fact, self.sealed)


def _apply_sealed(state: State, position: int, fact: Fact, parts: tuple[Sealed, ...]) -> None:
    with state.veiled(False):
        for part in parts:
            part.fact.apply(state)
    past = state.current
    if past.secret:
        seals = (*past.seals, *((position, number) for number in range(len(parts))))
        steps = (*past.steps, len(parts)) if type(fact) is SealedStep else past.steps
        state.amend(past.id, audience=past.audience or parts[0].audience, seals=seals, steps=steps)


class Scene:
    def __init__(self, state: State, actor: Actor, action: int, position: int, ruling: int | None = None) -> None:
        self.state = state
        self.actor = actor
        self.action = action
        # A replayed action's events are logged under the ruling, and their cause is the event that began this action's
        # replay.
        self._logged_as, self._opened = (ruling, position - 1) if ruling else (action, action)
        # Where the next event will stand.
        self.position = position
        self.events: list[Event] = []
        self._by_type: defaultdict[type[Fact], dict[int, Any]] = defaultdict(dict)
        self.dice: Dice | None = None
        # What rulings have done to single rolls of the action being replayed, by the key of the roll's first die.
        self.corrections: dict[str, tuple[Modifier, ...]] = {}
        self.overrulings: Collection[str] = ()
        self._calendar = state[Calendar].rows

    def record(self, fact: Fact, cause: int | None = None, sealed: tuple[Sealed, ...] = ()) -> int:
        """Record a fact, and return its position for use as the cause of others."""
        position = self.position
        if type(fact) is Rolled and self.dice and self.dice.rescaled:
            fact = self.dice.as_thrown(fact)
        fact.apply(self.state)
        if sealed:
            _apply_sealed(self.state, position, fact, sealed)
        calendar = self._calendar.get(ONLY)
        cause = cause or (self._opened if position != self._opened else None)
        year = calendar.year if calendar else None
        self.events.append(Event(position, self._logged_as, year, cause, fact, sealed))
        self._by_type[type(fact)][position] = fact
        self.position += 1
        return position

    def recorded(self, kind: type[F]) -> dict[int, F]:
        """The public facts of a kind that this scene has recorded so far, by position."""
        return dict(self._by_type[kind])

    @contextmanager
    def inside(self, actor: Actor, cause: int) -> Iterator["Scene"]:
        """A scene for another actor's part in this action. Its events follow from `cause`, and then join these."""
        inner = Scene(self.state, actor, self.action, self.position)
        inner._logged_as, inner._opened = self._logged_as, cause
        inner.dice, inner.corrections, inner.overrulings = self.dice, self.corrections, self.overrulings
        yield inner
        self.events += inner.events
        self.position = inner.position
        for kind, facts in inner._by_type.items():
            self._by_type[kind].update(facts)

    def seal(self, audience: Audience, *facts: Fact, cause: int | None = None) -> int:
        """Record a sealed step.

        Anyone can count the steps and their parts, so the numbers must not depend on a secret.
        """
        return self.record(SealedStep(), cause, tuple(Sealed(audience, fact) for fact in facts))

    def record_veiled(self, roll: Rolled, shown: Rolled, audience: Audience, cause: int | None = None) -> int:
        """Record a roll of which outsiders see only `shown`."""
        return self.record(shown, cause, (Sealed(audience, Workings(roll)),))

    def roll(self, label: str, sides: int) -> Die:
        assert self.dice, "only a draw may roll"
        return self.dice.roll(label, sides)

    def require_every_die_recorded(self) -> None:
        if self.dice and self.dice.rolled:
            lost = self.dice.rolled.keys() - {die.key for roll in self.state.rolled for die in roll.dice}
            assert not lost, f"dice were rolled and not recorded: {sorted(lost)}"

    def added(self, first: Die) -> tuple[Modifier, ...]:
        """What rulings have added to the roll that begins with this die."""
        if not self.corrections:
            return ()
        return self.corrections.get(first.key, ()) + self.corrections.get(family_of(first.key), ())

    def overruled(self, first: Die) -> bool:
        return bool(self.overrulings) and first.key in self.overrulings

    @property
    def next_roll(self) -> int:
        return self.state.numbering.next(ROLL)


Phase = Callable[[Scene], None]
"""A part of the turn, or of what follows any action."""
