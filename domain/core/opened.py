"""Auditing an unsealing in a public log. The parts that it reveals are enough to rebuild the secret and check it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from pydantic import PrivateAttr

from domain.core.actions import Action
from domain.core.actors import Actor, Audience
from domain.core.facts import F, Fact, Unsealed
from domain.core.lookups import Lookup
from domain.core.refusals import Refused
from domain.core.rewinding import ActionDropped
from domain.core.scene import Event, Scene
from domain.core.sealed_stubs import Claims, SealedActionStub, bound
from domain.core.state import State


@dataclass(frozen=True)
class Opened:
    """The parts that one unsealing opens, each with the event that had sealed it."""

    parts: list[tuple[Event, Fact]]
    claims: Claims

    def all(self, kind: type[F]) -> list[tuple[Event, F]]:
        return [(event, part) for event, part in self.parts if isinstance(part, kind)]


@dataclass(frozen=True)
class Opening:
    # The facts that write this kind of secret.
    written_by: tuple[type[Fact], ...]
    # Checks that the secret agrees with what was public while it was sealed.
    agrees: Callable[[State, Any, Opened], None] = lambda state, secret, opened: None


OPENINGS: Lookup[str, Opening] = Lookup(lambda subject: subject.openings)


@contextmanager
def secret_in_view(state: State, unsealing: Action, claims: Claims) -> Iterator[None]:
    """Put the unsealed secret into the state for the length of the block. Afterwards the state has no secrets again."""
    (named,) = (named for named in unsealing.named if named.kind in OPENINGS)
    table, opening, seals = state.tables[named.kind], OPENINGS[named.kind], claims.all(Unsealed)
    opened = Opened([(claims.sealed[seal.event], claims.opened[at]) for at, seal in seals.items()], claims)
    with state.veiled(False):
        for _, part in opened.parts:
            if isinstance(part, opening.written_by):
                part.apply(state)
    bound(list(table.rows) == [named.id], "The parts that it opens are not those of the secret that it names.")
    secret, listed = table[named.id], tuple((seal.event, seal.part) for seal in seals.values())
    bound(set(secret.seals) == set(listed), "It does not open exactly the parts of its secret.")
    if secret.seals != listed:  # the parts of an action's earlier runs have been counted twice
        table.edit(secret.id, seals=listed)
    opening.agrees(state, secret, opened)
    try:
        yield
    finally:
        table.remove(named.id)


class ReplayedUnsealing(SealedActionStub):
    _unsealing: Action = PrivateAttr()

    @classmethod
    def around(cls, unsealing: Action, claims: Claims) -> "ReplayedUnsealing":
        stub = cls.of(claims)
        stub._unsealing = unsealing
        return stub

    def sealed_for(self, state: State, actor: Actor) -> Audience | None:
        return None

    def admit(self, state: State, actor: Actor) -> None:
        # Only the sealed part says whether its secret still stands, so trust the log.
        if dropped := self._claims.first(ActionDropped):
            raise Refused("dropped", dropped.why)
        with secret_in_view(state, self._unsealing, self._claims), state.veiled(False):
            self._unsealing.admit(state, actor)

    def decide(self, scene: Scene) -> None:
        with secret_in_view(scene.state, self._unsealing, self._claims):
            self._unsealing.decide(scene)
