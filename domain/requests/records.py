"""A private request and its answers. They have been read, so no correction undoes them."""

from typing import Literal

from msgspec import Struct

from domain.core.facts import Fact, Mention, Telling, fact
from domain.core.records import Record, SecretRecord, record
from domain.core.seals import Seals
from domain.core.state import State

Side = Literal["player", "moderators"]


class AttachedRoll(Struct, frozen=True):
    id: int
    expression: str
    outcome: str


class Reply(Struct, frozen=True):
    # None for the host.
    moderator: int | None
    text: str
    roll: AttachedRoll | None = None


class Exchange(Struct, frozen=True):
    """All that was said."""

    player: int
    year: int
    text: str
    replies: tuple[Reply, ...] = ()


@record("private_request", lasting=True)
class PrivateRequest(SecretRecord, frozen=True):
    """Its id is that of the action that asked."""

    exchange: Exchange
    seals: Seals
    withdrawn: bool = False
    # The sides that want it made public.
    willing: tuple[Side, ...] = ()

    @property
    def title(self) -> str:
        return f"request {self.id}"

    @property
    def owner(self) -> int:
        return self.exchange.player

    @property
    def waiting(self) -> bool:
        return not (self.withdrawn or self.exchange.replies)


@record("public_request", lasting=True)
class PublicRequest(Record, frozen=True):
    """A request that has been made public. It has that request's id."""

    exchange: Exchange

    @property
    def title(self) -> str:
        return f"request {self.id}"


def _change(state: State, id: int, seals: Seals, **changes: object) -> None:
    state[PrivateRequest].edit(id, seals=state[PrivateRequest][id].seals + seals, **changes)


@fact("request_sent")
class RequestSent(Fact, frozen=True):
    request: PrivateRequest

    def apply(self, state: State) -> None:
        state[PrivateRequest].put(self.request)

    def tell(self) -> Telling:
        said, player = self.request.exchange, Mention("member", self.request.owner)
        return (player, f" wrote to the moderators in private (request {self.request.id}): “{said.text}”")


@fact("request_answered")
class RequestAnswered(Fact, frozen=True):
    id: int
    player: int
    reply: Reply
    seals: Seals

    def apply(self, state: State) -> None:
        was = state[PrivateRequest][self.id].exchange
        now = Exchange(was.player, was.year, was.text, (*was.replies, self.reply))
        # Whoever agreed to make it public had not read this yet.
        _change(state, self.id, self.seals, exchange=now, willing=())

    def tell(self) -> Telling:
        rolled = self.reply.roll
        dice = f" They rolled {rolled.expression}: {rolled.outcome}." if rolled else ""
        whose = (f"The moderators answered request {self.id} from ", Mention("member", self.player))
        return (*whose, f": “{self.reply.text}”{dice}")

    @property
    def roll(self) -> int | None:
        return self.reply.roll.id if self.reply.roll else None


@fact("request_withdrawn")
class RequestWithdrawn(Fact, frozen=True):
    id: int
    player: int
    seals: Seals

    def apply(self, state: State) -> None:
        _change(state, self.id, self.seals, withdrawn=True)

    def tell(self) -> Telling:
        return (Mention("member", self.player), f" withdrew request {self.id}.")


@fact("publication_asked")
class PublicationAsked(Fact, frozen=True):
    id: int
    player: int
    side: Side
    # Otherwise that side wants it to stay private, which also ends the other side's wish.
    public: bool
    seals: Seals

    def apply(self, state: State) -> None:
        willing = (*state[PrivateRequest][self.id].willing, self.side) if self.public else ()
        _change(state, self.id, self.seals, willing=willing)

    def tell(self) -> Telling:
        player, wish = Mention("member", self.player), "be made public" if self.public else "stay private"
        if self.side == "player":
            return (player, f" would like request {self.id} to {wish}.")
        return (f"The moderators would like request {self.id} from ", player, f" to {wish}.")


@fact("request_published")
class RequestPublished(Fact, frozen=True):
    request: PublicRequest

    def apply(self, state: State) -> None:
        state[PublicRequest].put(self.request)

    def tell(self) -> Telling:
        player = Mention("member", self.request.exchange.player)
        return ("The private ", Mention(PublicRequest.KIND, self.request.id), " from ", player, " is now public.")
