"""Unsealing: a moderator opens every part of one secret, and anyone can match them to the digests in the log."""

from typing import ClassVar, Protocol

from domain.core.actions import Action, Ruling
from domain.core.actors import Actor, Audience
from domain.core.facts import Fact, Unsealed, fact
from domain.core.records import Record, record
from domain.core.refusals import Forbidden, require
from domain.core.scene import Scene
from domain.core.seals import Seals
from domain.core.state import State


def require_judge(audience: Audience, actor: Actor) -> None:
    if not audience.judged_by(actor):
        raise Forbidden("involved", "Your own house is involved, so another moderator must rule on this.")


@record("disclosure", listed_as="disclosures", lasting=True)
class Disclosure(Record, frozen=True):
    """A secret that has been unsealed. It has that secret's id.

    No ruling undoes it, because people have read it.
    """

    HISTORY_OR_RULES = True

    kind: str
    year: int


@fact("disclosed")
class Disclosed(Fact, frozen=True):
    id: int
    kind: str

    def apply(self, state: State) -> None:
        state[Disclosure].put(Disclosure(self.id, self.kind, state.year))


class Secret(Protocol):
    KIND: ClassVar[str]

    @property
    def id(self) -> int: ...

    @property
    def audience(self) -> Audience: ...

    @property
    def seals(self) -> Seals: ...


class Unsealing(Ruling):
    def find(self, state: State) -> Secret:
        raise NotImplementedError

    def secret(self, state: State) -> Secret:
        """The secret to unseal. This is the only place where a public decision may read a sealed record."""
        with state.veiled(False):
            return self.find(state)

    def check(self, state: State, actor: Actor) -> None:
        secret = self.secret(state)
        require_judge(secret.audience, actor)
        require(state.replaying or secret.id not in state[Disclosure], "no_change", "That is already unsealed.")

    def decide(self, scene: Scene) -> None:
        secret = self.secret(scene.state)
        disclosed = scene.record(Disclosed(secret.id, secret.KIND))
        for event, part in secret.seals:
            scene.record(Unsealed(event, part), disclosed)


def unseals_own_secret(state: State, action: Action, member: int) -> bool:
    return isinstance(action, Unsealing) and member in action.secret(state).audience.involved
