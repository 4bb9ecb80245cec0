"""Writing to the moderators in private, and answering."""

from typing import Annotated

from pydantic import Field

from domain.core.actions import Action, action
from domain.core.actors import Actor, Audience
from domain.core.fields import CharacterId, DynastyId, Ref, Text
from domain.core.limits import Limit, yearly
from domain.core.refusals import Forbidden, Refused, require
from domain.core.scene import Scene
from domain.core.seals import seals_of
from domain.core.state import State
from domain.core.unsealing import require_judge
from domain.dynasty.control import player_of_house, players_behind
from domain.dynasty.people import Character, Dynasty
from domain.dynasty.skillset import key_of
from domain.requests.records import (
    AttachedRoll,
    Exchange,
    PrivateRequest,
    PublicRequest,
    Reply,
    RequestAnswered,
    RequestSent,
    RequestWithdrawn,
)
from domain.rolls.blind import record_unseen
from domain.rolls.final import seal_for_good
from domain.rolls.free_rolls import throw_freely
from domain.rolls.lines import Expression
from domain.rolls.requests import parse

MAX_NAMED = 20
MAX_REPLIES = 20


def _waiting(state: State, member: int) -> int:
    own = state[PrivateRequest].where("owner", member)
    return sum(each.waiting and each.id not in state[PublicRequest] for each in own)


WAITING_REQUESTS = Limit(20, "private requests waiting for an answer", _waiting, "Wait for one, or withdraw one.")


@action("ask_moderators", "player", label="Write to the moderators")
class AskModerators(Action):
    """Write to the moderators in private. A moderator whose own house it concerns cannot read it.

    It concerns a moderator who sent it, who plays the house of one of your characters, or who plays a house or
    character that you list or name in full. Its readers are fixed when you send it.

    If it concerns every moderator, they can all read it. The answer may have a roll, which only you and the moderators
    see. Requests and answers cannot be corrected, so a moderator puts a mistake right with another answer.
    """

    MAY_BE_SECRET = True
    SLASH_COMMAND = "ask"
    LIMITS = (yearly(500, "private requests", "ask_moderators"),)
    LABELS = {
        "text": "Your request",
        "dynasties": "Houses that it concerns",
        "dynasties[]": "House",
        "characters": "Characters whom it concerns",
        "characters[]": "Character",
    }

    text: Text
    dynasties: Annotated[list[DynastyId], Field(max_length=MAX_NAMED)] = []
    """A moderator who plays one of these cannot read it. One that your text names counts too."""
    characters: Annotated[list[CharacterId], Field(max_length=MAX_NAMED)] = []
    """A moderator who plays one of these, or their house, cannot read it. One that your text names counts too."""

    def _concerned(self, state: State, player: int) -> tuple[int | None, ...]:
        """A player who forgets to list a house that they write about must not be read by its moderator."""
        words = f"_{key_of(self.text)}_"
        houses = (each for each in state[Dynasty] if each.id in self.dynasties or f"_{key_of(each.name)}_" in words)
        own = (person.id for person in state[Character].where("player", player) if person.alive)
        stakes = (member for id in (*self.characters, *own) for member in players_behind(state, id))
        return (player, *stakes, *(player_of_house(state, each) for each in houses))

    def _perhaps_concerned(self, state: State, moderators: tuple[int, ...]) -> set[int]:
        """Those with a stake in a living character whose name stands in the text. It may mean a namesake."""
        words, people = f"_{key_of(self.text)}_", state[Character]
        # The host's action does not say who the moderators are.
        played = [each for id in moderators for each in people.where("player", id)] if moderators else people
        named = (each.id for each in played if each.alive and f"_{key_of(each.name)}_" in words)
        return {member for id in named for member in players_behind(state, id)}

    def require_no_bar(self, state: State, actor: Actor) -> None:
        """A request changes nothing in the game, so no other subject bars it, even for a character who is locked."""

    def admit(self, state: State, actor: Actor) -> None:
        super().admit(state, actor)
        # Not for a moderator who enters it. They may be kept from the player's other requests, and from their number.
        WAITING_REQUESTS.require_room(state, actor)

    def check(self, state: State, actor: Actor) -> None:
        require(actor.member, "no_player", "Say which player is asking.", "on_behalf_of")

    def sealed_for(self, state: State, actor: Actor) -> Audience:
        player = self.acting(actor).member or 0
        surely = self._concerned(state, player)
        involved = (*surely, *self._perhaps_concerned(state, actor.bench))
        # If a guess shut out every moderator, they could all read it, even one who is surely concerned.
        shuts_out_all = actor.bench and set(actor.bench) <= set(involved)
        return Audience.of(player, involved=surely if shuts_out_all else involved)

    def decide(self, scene: Scene) -> None:
        audience = self.sealed_for(scene.state, scene.actor)
        said = Exchange(self.acting(scene.actor).member or 0, scene.state.year, self.text)
        seal_for_good(scene, audience, RequestSent(PrivateRequest(scene.action, audience, said, seals_of(scene))))


class OnRequest(Action):
    """Whoever may not read the request is told that there is none."""

    MAY_BE_SECRET = True

    request: Annotated[int, Ref(PrivateRequest.KIND)]
    """The request's number."""

    def find(self, state: State) -> PrivateRequest:
        return state[PrivateRequest][self.request]

    def check(self, state: State, actor: Actor) -> None:
        message = f"Request {self.request} has been made public, so nothing more can be added to it."
        require(self.request not in state[PublicRequest], "public", message, "request")

    def sealed_for(self, state: State, actor: Actor) -> Audience:
        return self.find(state).audience


@action("answer_request", "moderator", label="Answer a private request")
class AnswerRequest(OnRequest):
    """Answer a player's private request. You can attach a roll, which no other player sees.

    The dice are rolled as you send the answer, so say in it what the result will mean. A request takes up to 20
    answers, and none once it is public.
    """

    SLASH_COMMAND = "answer-request"
    LABELS = {"text": "Your answer", "roll": "Dice to roll with it"}

    text: Text
    roll: Expression | None = None
    """Such as d20+3. They are rolled when you send the answer, so say in it what the result will mean."""

    def rolls(self, state: State) -> bool:
        return self.roll is not None

    def blind_for(self, state: State, actor: Actor) -> Audience | None:
        return self.find(state).audience if self.roll else None

    def check(self, state: State, actor: Actor) -> None:
        asked = self.find(state)
        require_judge(asked.audience, actor)
        super().check(state, actor)
        require(not asked.withdrawn, "withdrawn", "Its player has withdrawn that request.", "request")
        message = f"A request takes at most {MAX_REPLIES} answers. Ask its player to send a new one."
        require(len(asked.exchange.replies) < MAX_REPLIES, "limit", message, "request")
        if self.roll:
            try:
                parse(self.roll, state.engine)
            except Refused as refusal:
                raise Refused(refusal.code, str(refusal), "roll") from None

    def decide(self, scene: Scene) -> None:
        asked, attached = self.find(scene.state), None
        if self.roll:
            rolled = throw_freely(scene, self.roll, f"request {asked.id}", None)
            record_unseen(scene, rolled, asked.audience)
            attached = AttachedRoll(rolled.id, self.roll, rolled.outcome)
        reply = Reply(scene.actor.member, self.text, attached)
        seal_for_good(scene, asked.audience, RequestAnswered(asked.id, asked.owner, reply, seals_of(scene)))


@action("withdraw_request", "player", label="Withdraw a private request")
class WithdrawRequest(OnRequest):
    """Withdraw a private request that has not been answered. The moderators can still read it."""

    def check(self, state: State, actor: Actor) -> None:
        asked = self.find(state)
        if actor.member != asked.owner:
            raise Forbidden("not_yours", "Only the player who sent a request can withdraw it. Answer it instead.")
        super().check(state, actor)
        require(asked.waiting, "not_waiting", "That request has been answered or withdrawn already.", "request")

    def decide(self, scene: Scene) -> None:
        asked = self.find(scene.state)
        seal_for_good(scene, asked.audience, RequestWithdrawn(asked.id, asked.owner, seals_of(scene)))
