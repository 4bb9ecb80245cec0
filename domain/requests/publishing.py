"""Making a request public. Either side can ask. It takes the player's agreement and a moderator's ruling."""

from typing import Annotated

from domain.core.actions import action, action_of
from domain.core.actors import Actor
from domain.core.dice import Workings
from domain.core.fields import Ref
from domain.core.limits import yearly
from domain.core.opened import Opened
from domain.core.orders import ActionTaken, Order
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.sealed_stubs import bound
from domain.core.seals import seals_of
from domain.core.state import State
from domain.core.unsealing import Unsealing, require_judge
from domain.requests.asking import AnswerRequest, OnRequest
from domain.requests.records import (
    AttachedRoll,
    PrivateRequest,
    PublicationAsked,
    PublicRequest,
    RequestAnswered,
    RequestPublished,
    Side,
)
from domain.rolls.final import seal_for_good
from domain.rolls.sealed_stubs import require_free_roll


@action("ask_to_publish", "player", label="Ask to make a request public")
class AskToPublish(OnRequest):
    """Ask for a private request and its answers to be made public, or say whether you agree to that.

    Once you agree, a moderator can publish the request with its answers and rolls. A new answer cancels your agreement,
    so nothing is published that you have not read.
    """

    SLASH_COMMAND = "publish-request"
    LIMITS = (yearly(500, "wishes to make a request public", "ask_to_publish"),)
    LABELS = {"public": "Make it public"}

    public: bool = True
    """Turn it off to say no, or to take back your own wish."""

    def _side(self, state: State, actor: Actor) -> Side:
        return "player" if actor.member == self.find(state).owner else "moderators"

    def require_allowed(self, state: State, actor: Actor) -> None:
        super().require_allowed(state, actor)
        if self.on_behalf_of:
            require_judge(self.find(state).audience, actor)

    def check(self, state: State, actor: Actor) -> None:
        asked, side = self.find(state), self._side(state, actor)
        if side == "moderators":
            require_judge(asked.audience, actor)
        super().check(state, actor)
        if self.public:
            require(side not in asked.willing, "no_change", "That has been asked already, and waits for an answer.")
        else:
            require(asked.willing, "no_change", "Nobody is asking to make that request public.")

    def decide(self, scene: Scene) -> None:
        asked, side = self.find(scene.state), self._side(scene.state, self.acting(scene.actor))
        wish = PublicationAsked(asked.id, asked.owner, side, self.public, seals_of(scene))
        seal_for_good(scene, asked.audience, wish)


@action("unseal_request", "moderator", label="Make a request public")
class UnsealRequest(Unsealing):
    """Make a private request public, with its answers and their rolls. Its player must have agreed."""

    request: Annotated[int, Ref(PrivateRequest.KIND)]
    """The request's number."""

    def find(self, state: State) -> PrivateRequest:
        return state[PrivateRequest][self.request]

    def replayed(self) -> None:
        return None

    def check(self, state: State, actor: Actor) -> None:
        super().check(state, actor)
        message = "Its player has not agreed to make it public. Ask them first, on the page of private requests."
        require("player" in self.find(state).willing, "not_agreed", message, "request")

    def decide(self, scene: Scene) -> None:
        super().decide(scene)
        with scene.state.veiled(False):
            said = self.find(scene.state).exchange
        scene.record(RequestPublished(PublicRequest(self.request, said)))


def agrees_with_its_orders(state: State, request: PrivateRequest, opened: Opened) -> None:
    """For the public audit: its words are those that were sent, and each roll's dice give its outcome."""
    orders = {event.action: (event.fact, order) for event, order in opened.all(Order)}
    rolls = {event.action: workings.whole for event, workings in opened.all(Workings)}
    bound(orders[request.id][1].input["text"] == request.exchange.text, "It opens a request that was not sent.")
    for event, answered in opened.all(RequestAnswered):
        (taken, order), roll, attached = orders[event.action], rolls.get(event.action), None
        assert isinstance(taken, ActionTaken)
        answer = action_of(order, taken.engine)
        assert isinstance(answer, AnswerRequest)
        bound(bool(answer.roll) == bool(roll), "It leaves the workings of a roll sealed.")
        if answer.roll and roll:
            require_free_roll(roll, answer.roll, taken.engine, event.action, opened)
            attached = AttachedRoll(roll.id, answer.roll, roll.outcome)
        given = (answered.reply.text, answered.reply.roll) == (answer.text, attached)
        bound(given, "It opens an answer that was not given.")
