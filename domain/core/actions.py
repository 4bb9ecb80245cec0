"""An action is defined once. Its route, schema, command and form all follow from its class."""

import inspect
from collections.abc import Callable, Mapping
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, Self, TypeVar

from pydantic import PrivateAttr

from domain.core.actors import Actor, Audience, Role
from domain.core.editing import Edits
from domain.core.facts import Mention
from domain.core.fields import FOR_MODERATORS, Form, Line, Link, LuckWord, MemberId
from domain.core.limits import ALL_ACTIONS, Limit
from domain.core.lookups import Lookup, declared, subject_of
from domain.core.orders import Order
from domain.core.records import RECORDS, Records, SecretRecord
from domain.core.refusals import Forbidden, Missing, NotKnown, Refused
from domain.core.rules import YEARS, Rules
from domain.core.scene import Scene
from domain.core.state import ENGINE, Calendar, State

Way = Literal["offer", "right", "hostile", "gift"]
"""The only ways in which one player may change what is another's.

They are an offer that the other accepted, a right that the other gave earlier, a hostile act that the rules resolve,
and a gift that carries no duty.
"""


class NotGiven(NotKnown):
    """The rules read a field that `Action.partly` left open."""

    def __init__(self, field: str) -> None:
        self.field = field


class NeedsWholeInput(NotKnown):
    """The rules would have to try the action out, and it was made by `Action.partly`."""


class Action(Form):
    """A form shows the first paragraph of a subclass's docstring, and /help/actions shows all of it."""

    NAME: ClassVar[str]
    PERMISSION: ClassVar[Role]
    # What pages call it, if its name does not read well.
    LABEL: ClassVar[str] = ""
    # The same for its fields and their choices. The key "riders[]" stands for one row of the list `riders`.
    LABELS: ClassVar[dict[str, str]] = {}
    # How it reads with its input, as a sealed order: "Raise[ {size} of] the levy of {territory}". A part in square
    # brackets is left out if its field has its default. Write `{prize:money}` or `{until:year}` for the game's own
    # units. Fields that are not named here are listed afterwards.
    PHRASE: ClassVar[str] = ""
    # Its key in `ACTIONS` or in `RETIRED`. `@action` sets the one, and `@retired` the other.
    OFFERED_AS: ClassVar[str]
    RETIRED_AS: ClassVar[tuple[str, int]]
    # It rolls dice, so the ledger makes a draw for it.
    ROLLS: ClassVar[bool] = False
    # If no character makes its roll, the chronicle says that the member who took it rolled.
    NAMES_ITS_ROLLER: ClassVar[bool] = False
    # A worker decides it, after its request is appended.
    QUEUED: ClassVar[bool] = False
    # It may be taken while a draw is pending.
    INTERRUPTS: ClassVar[bool] = False
    # Each former name of a field, with today's. Only stored orders may still use the former.
    RENAMED: ClassVar[dict[str, str]] = {}
    # A page shows all that it would change, and asks again, before taking it.
    CONFIRMED: ClassVar[bool] = False
    # A page puts its `question` to the user before taking it.
    ASKS_FIRST: ClassVar[bool] = False
    # Fields that a page may check with their defaults before it offers the form. Name a field only if no other value
    # would pass when the default is refused: a house that cannot build one mill cannot build two.
    EASIEST_BY_DEFAULT: ClassVar[tuple[str, ...]] = ()
    # What a page says afterwards, if the chronicle has no line for it.
    DONE: ClassVar[str] = "That is done."
    # What it edits. Its form opens with the current values.
    EDITS: ClassVar[Edits | None] = None
    # It is taken by a page of its own, such as an upload, and has no form.
    FORMLESS: ClassVar[bool] = False
    # How a player's action may change another player's people, land, money, troops or obligations.
    AFFECTS: ClassVar[tuple[Way, ...]] = ()
    # The limits that it counts towards. Taking it adds one to each.
    LIMITS: ClassVar[tuple[Limit, ...]] = ()
    # The name of its command in Discord, if it has one. A subclass does not inherit the command.
    SLASH_COMMAND: ClassVar[str | None] = None
    # Set this if `sealed_for` or `blind_for` can name an audience. Discord then keeps the request out of the channel.
    MAY_BE_SECRET: ClassVar[bool] = False

    on_behalf_of: Annotated[MemberId | None, FOR_MODERATORS] = None
    """For moderators: the player who asked for this in a post or message."""
    post: Link | None = None
    """A link to the post that this comes from."""

    _is_partial: bool = PrivateAttr(False)

    @classmethod
    def summary(cls) -> str:
        return " ".join(inspect.cleandoc(cls.__doc__ or "").split("\n\n")[0].split())

    @classmethod
    def subject(cls) -> str:
        return subject_of(cls)

    @classmethod
    def offered(cls, rules: Rules) -> bool:
        """Whether its module is on."""
        return cls.subject() not in rules.subjects_off

    @classmethod
    def authorise(cls, actor: Actor) -> None:
        if not actor.ranks_as(cls.PERMISSION):
            raise Forbidden("role", f"Only a {cls.PERMISSION} may {cls.NAME.replace('_', ' ')}.")

    @classmethod
    def partly(cls, given: Mapping[str, Any], named: list[Mention]) -> Self:
        """For checking an action before its form is filled in. Reading a field that is left open raises `NotGiven`."""
        action = cls._left_open().model_copy(update=given)
        action._named = named
        return action

    @classmethod
    @cache
    def _left_open(cls) -> Self:
        action = cls.blank()
        for field in cls.model_fields.keys() - {*Action.model_fields, *cls.EASIEST_BY_DEFAULT}:
            action.__dict__.pop(field, None)
        action._is_partial = True
        return action

    def require_whole(self) -> None:
        """Call this before trying an action out as part of a check."""
        if self._is_partial:
            raise NeedsWholeInput

    if not TYPE_CHECKING:  # or else any misspelt attribute would pass the type check

        def __getattr__(self, name):
            if name in self.__pydantic_fields__:
                raise NotGiven(name)
            return super().__getattr__(name)

        def model_dump(self, **options):
            if left_open := self.__pydantic_fields__.keys() - self.__dict__.keys():
                raise NotGiven(min(left_open))
            if self._is_partial and self.EASIEST_BY_DEFAULT:  # the whole input could be allowed with another value
                raise NotGiven(self.EASIEST_BY_DEFAULT[0])
            if self._is_partial:
                hash(tuple(self.named))  # this tells whoever watches an id that the dump depends on it
            return super().model_dump(**options)

    def input(self) -> dict[str, Any]:
        return self.model_dump(mode="json")

    def acting(self, actor: Actor) -> Actor:
        """The actor whose rights apply: a moderator who enters a player's action has only that player's."""
        if self.on_behalf_of is None:
            return actor
        if not actor.moderates:
            raise Forbidden("role", "Only a moderator may act on a player's behalf.", "on_behalf_of")
        return actor if self.PERMISSION != "player" else Actor("player", self.on_behalf_of, actor.bench)

    def admit(self, state: State, actor: Actor) -> None:
        """Everything that can refuse this action, before any die exists."""
        self.require_allowed(state, actor)
        ALL_ACTIONS.require_room(state, actor)
        self.require_no_bar(state, actor)

    def require_no_bar(self, state: State, actor: Actor) -> None:
        """The bars that other subjects put on it. Pages also ask this of an action whose `check` they cannot finish."""
        for bar in () if state.replaying else declared("bars"):
            bar(state, self, actor)

    def require_allowed(self, state: State, actor: Actor) -> None:
        """The action's own rules, without the bars that other subjects put on it."""
        self.authorise(actor)
        if state[Calendar] and not self.offered(state.rules):
            off = (module.name for module in state.rules.MODULES if self.subject() in module.subjects)
            remedy = f"A moderator can switch on the rule {next(off, YEARS.name)}."
            if state.rules.years and self.subject() not in state.rules.subjects_off:
                remedy = "Its game has nothing for it yet, which a moderator can add."
            message = f"This campaign does not play with that. {remedy}"
            raise Refused("game_off", message)
        for named in self.named:
            kind = RECORDS.get(named.kind)
            if kind is None:
                continue
            found = state[kind].get(named.id)
            if found is None or (isinstance(found, SecretRecord) and not found.audience.admits(actor)):
                raise Missing("not_found", f"There is no {named.kind.replace('_', ' ')} {named.id}.")
        self.check(state, self.acting(actor))
        for limit in self.LIMITS:
            limit.require_room(state, self.acting(actor))

    def check(self, state: State, actor: Actor) -> None:
        """Refuse here, and nowhere else."""

    def question(self, state: State) -> str | None:
        """For an action that `ASKS_FIRST`: the warning to show, or None if this input needs none."""
        return None

    def decide(self, scene: Scene) -> None:
        """Record what happens. This runs again in every audit, and must come out the same."""
        raise NotImplementedError

    def pinned(self, state: State) -> dict[str, Any]:
        """Input to add when it is sealed, so that nobody else can change what it means before it is opened."""
        return {}

    def replayed(self) -> "Action | None":
        """What a correction of an earlier roll plays in its place. None if it did nothing to the game."""
        return None if self.INTERRUPTS else self

    @property
    def names_a_secret(self) -> bool:
        return any(issubclass(RECORDS.get(named.kind, object), SecretRecord) for named in self.named)

    def rolls(self, state: State) -> bool:
        return self.ROLLS

    @classmethod
    def may_be_secret(cls, input: Mapping[str, object]) -> bool:
        """Asked of the input as it was typed, before anything is checked or decided."""
        return cls.MAY_BE_SECRET

    @classmethod
    def withholds(cls, records: Records, input: Mapping[str, Any], actor: Actor) -> bool:
        """Whether a past secret action's input is now kept from someone who was in its audience."""
        return False

    def sealed_for(self, state: State, actor: Actor) -> Audience | None:
        """A secret action names who may know of it. Only a secret action's decision may read secrets."""
        return None

    def blind_for(self, state: State, actor: Actor) -> Audience | None:
        """A blind roll names who may see its draw's secret."""
        return None

    def done_as(self, state: State) -> int | None:
        """The earlier action that already did this, for actions that must happen only once."""
        return None

    def repeats(self, pending: "Action") -> bool:
        """Whether this only asks again for the action that is waiting on its dice."""
        return False


class Rolling(Action):
    """An action that rolls in the open, to which the requester may add a luck word."""

    ROLLS = True

    luck: LuckWord = ""
    """Any word you like. It is mixed into the dice, so they cannot have been chosen before you asked."""


class Ruling(Action):
    """A moderator's decision. It is public, has a reason, and never passes for dice."""

    reason: Line
    """Why. Everyone can read this."""


A = TypeVar("A", bound=Action)
ACTIONS: Lookup[str, type[Action]] = Lookup(lambda subject: subject.actions)


def action(name: str, permission: Role, label: str = "") -> Callable[[type[A]], type[A]]:
    def add(cls: type[A]) -> type[A]:
        cls.NAME, cls.PERMISSION, cls.OFFERED_AS, cls.LABEL = name, permission, name, label
        return cls

    return add


RETIRED: Lookup[tuple[str, int], type[Action]] = Lookup(lambda subject: subject.retired)


def retired(name: str, permission: Role, engine: int) -> Callable[[type[A]], type[A]]:
    """Mark an action as it was up to and including an engine, for the orders that were given then."""

    def add(cls: type[A]) -> type[A]:
        cls.NAME, cls.PERMISSION, cls.RETIRED_AS = name, permission, (name, engine)
        return cls

    return add


def action_of(order: Order, engine: int | None = None) -> Action:
    """Without an engine it is today's action, or the last form of one that has been withdrawn."""
    engines = range(engine, ENGINE) if engine else () if order.name in ACTIONS else reversed(range(ENGINE))
    then = (RETIRED[order.name, last] for last in engines if (order.name, last) in RETIRED)
    kind = next(then, None) or action_named(order.name)
    return kind.parse({kind.RENAMED.get(name, name): value for name, value in order.input.items()})


def action_named(name: str) -> type[Action]:
    if name not in ACTIONS and any(name == withdrawn for withdrawn, _ in RETIRED):
        raise Missing("unknown_action", f"The action {name} has been withdrawn. The changelog says what to use now.")
    if name not in ACTIONS:
        raise Missing("unknown_action", f"There is no action called {name!r}.")
    return ACTIONS[name]


def offered_actions() -> list[type[Action]]:
    """What members can ask for. The host's own actions have commands instead."""
    return [cls for _, cls in sorted(ACTIONS.items()) if cls.PERMISSION != "host"]
