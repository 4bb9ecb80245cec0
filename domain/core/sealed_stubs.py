"""What a sealed action may do in public.

A public log cannot decide a secret action again. A stub stands in its place: an action that takes from the log
only the choices that were sealed, and leaves the rest to the usual rules. Whatever else the log holds then differs.

By default a secret action may write only sealed records. If it shows anything in public, or its secret can be
unsealed, its subject declares that in `sealed_stubs` or `openings`. An action becomes secret through its method
`sealed_for`. For a secret that no moderator may read, use `Audience.only`. For one that must stand through
corrections, use `seal_for_good` in `domain/rolls/final.py`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from pydantic import PrivateAttr

from domain.core.actions import Action
from domain.core.actors import HOST, Actor, Audience
from domain.core.dice import Rolled
from domain.core.facts import F, Fact, SealedStep
from domain.core.history import PastAction
from domain.core.lookups import declared
from domain.core.refusals import require
from domain.core.rewinding import Blank
from domain.core.scene import Event, Scene
from domain.core.state import State

# Stands for the audience of any part that the log withholds.
UNKNOWN = Audience()


class OutOfBounds(Exception):
    """The public events are ones that no sealed action could have produced."""


def bound(condition: object, message: str) -> None:
    if not condition:
        raise OutOfBounds(message)


@dataclass(frozen=True)
class Claims:
    """One action's public events, as the log has them."""

    events: Sequence[Event]
    # By position: every event so far that has sealed parts, how many it has, and the part that an unsealing opens.
    sealed: Mapping[int, Event]
    parts: Mapping[int, int]
    opened: Mapping[int, Fact]
    # If a ruling is having the action decided again: how it went before.
    before: PastAction | None = None

    def all(self, kind: type[F]) -> dict[int, F]:
        return {event.position: event.fact for event in self.events if isinstance(event.fact, kind)}

    def first(self, kind: type[F]) -> F | None:
        return next(iter(self.all(kind).values()), None)

    def again(self, before: PastAction) -> "Claims":
        return replace(self, before=before)

    def require_as_before(self, roll: Rolled) -> None:
        """A ruling cannot turn one secret into another, such as a blind roll into a murder."""
        if self.before:
            was = [(earlier.purpose, earlier.character) for earlier in self.before.rolls[:1]]
            bound(was == [(roll.purpose, roll.character)], "It is not the action that it claims to play again.")


class SealedActionStub(Action):
    """Stands in for a secret action in a public audit. This default rolls no dice, and only records sealed steps."""

    NAME, PERMISSION = "sealed", "player"

    _claims: Claims = PrivateAttr()

    @classmethod
    def of(cls, claims: Claims) -> Self:
        stub = cls()
        stub._claims = claims
        return stub

    @property
    def actor(self) -> Actor:
        return HOST

    def sealed_for(self, state: State, actor: Actor) -> Audience | None:
        return UNKNOWN

    def admit(self, state: State, actor: Actor) -> None:
        """Skip the refusals that subjects put on every action, because those need the secret input."""
        require(self.offered(state.rules), "game_off", "This campaign does not play with that.")
        self.check(state, actor)

    def keeps_roll(self, id: int) -> bool:
        """Whether a replayed roll kept its id. That depends on its sealed details, so the log is believed."""
        return any(roll.id == id for roll in self._claims.all(Rolled).values())

    def decide(self, scene: Scene) -> None:
        for position in self._claims.all(SealedStep):
            scene.seal(UNKNOWN, *[Blank()] * self._claims.parts.get(position, 1))


def stub_for(state: State, claims: Claims) -> SealedActionStub:
    # A ruling's events include those of the actions that it plays again, so the subjects that rule are asked first.
    stubs = (recognise(state, claims) for recognise in reversed(declared("sealed_stubs")))
    stub: SealedActionStub | None = next(filter(None, stubs), None)
    return stub or SealedActionStub.of(claims)
