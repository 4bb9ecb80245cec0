"""Saying that one is ready for the next month. It is sealed, or it would show who has just sealed an order."""

from domain.core.actions import Action, action
from domain.core.actors import Actor, Audience
from domain.core.facts import Fact, Mention, Telling, fact
from domain.core.records import SecretRecord, record
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.core.years import Date
from domain.orders.locking import next_date


@record("readiness", tally=True)
class Readiness(SecretRecord, frozen=True):
    """Its id is the member's."""

    # The month that they are ready for, if any.
    ready_for: Date | None


@fact("ready_marked")
class ReadyMarked(Fact, frozen=True):
    member: int
    ready_for: Date | None

    def apply(self, state: State) -> None:
        state[Readiness].put(Readiness(self.member, Audience.of(self.member), self.ready_for))

    def tell(self) -> Telling:
        return (Mention("member", self.member), " is ready." if self.ready_for else " is no longer ready.")


@action("mark_ready", "player", label="Say that you are ready")
class MarkReady(Action):
    """Tell the moderators that you have given all your orders. They are carried out whether or not you do.

    It lasts for one month, and only you and the moderators can see it. You count as ready already if you could give
    none of the actions that must be sealed. If the game has no such actions, that is only when you have no living
    character who is free.
    """

    MAY_BE_SECRET = True
    SLASH_COMMAND = "ready"

    ready: bool = True
    """Turn it off if you need more time after all."""

    def check(self, state: State, actor: Actor) -> None:
        require(actor.member, "no_player", "Say which player is ready.", "on_behalf_of")

    def sealed_for(self, state: State, actor: Actor) -> Audience:
        return Audience.of(self.acting(actor).member)

    def decide(self, scene: Scene) -> None:
        member = self.acting(scene.actor).member
        assert member
        scene.seal(Audience.of(member), ReadyMarked(member, next_date(scene.state) if self.ready else None))
