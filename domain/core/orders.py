"""The event that opens every action: who asked for what, and when."""

from typing import Any, Protocol

from domain.core.action_labels import label_in_a_sentence
from domain.core.actors import Actor
from domain.core.facts import Fact, Mention, Telling, fact
from domain.core.records import R, Record, Table, record


class _State(Protocol):
    """What these facts need of the state. It keeps their orders, so this file cannot import it."""

    @property
    def year(self) -> int: ...

    def __getitem__(self, kind: type[R]) -> Table[R]: ...

    def open_action(self, id: int, order: "Order | None", engine: int, at: str) -> None: ...

    def note_order(self, order: "Order") -> None: ...


@fact("order")
class Order(Fact, frozen=True):
    """An action as it was asked for. It is a sealed part when the action is secret."""

    name: str
    input: dict[str, Any]
    actor: Actor
    key: str | None = None

    @property
    def author(self) -> int | None:
        """The member whose action it is, even if a moderator entered it for them."""
        return self.input.get("on_behalf_of") or self.actor.member

    def apply(self, state: _State) -> None:
        state.note_order(self)


@fact("action_taken")
class ActionTaken(Fact, frozen=True):
    """An action's id is the position of this event."""

    id: int
    at: str
    engine: int
    order: Order | None = None

    def apply(self, state: _State) -> None:
        state.open_action(self.id, self.order, self.engine, self.at)


@record("ruling", listed_as="rulings", lasting=True)
class RulingMade(Record, frozen=True):
    """A moderator's ruling, with its reason."""

    HISTORY_OR_RULES = True

    year: int
    action: str
    reason: str
    moderator: int | None
    own_interest: bool


@fact("ruled")
class Ruled(Fact, frozen=True):
    LASTING = True

    id: int
    action: str
    reason: str
    moderator: int | None = None
    own_interest: bool = False

    def apply(self, state: _State) -> None:
        made = RulingMade(self.id, state.year, self.action, self.reason, self.moderator, self.own_interest)
        state[RulingMade].put(made)

    def tell(self) -> Telling:
        judge = Mention("member", self.moderator) if self.moderator else "The host"
        flag = " This touches their own characters." if self.own_interest else ""
        return (judge, f" ruled ({label_in_a_sentence(self.action)}): “{self.reason}”{flag}")
