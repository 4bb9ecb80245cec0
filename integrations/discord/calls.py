"""A call from a Discord user, and the commands that can answer one."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Annotated, Any, get_type_hints

from msgspec import Struct
from pydantic import Field

from application.application import Application
from domain.core.actions import ACTIONS
from domain.core.actors import PUBLIC, Actor, Role
from domain.core.facts import Mention
from domain.core.fields import Form, Name
from domain.core.rules import Rules
from integrations.discord.messages import Button, Message, fitted
from integrations.posts.bulletins import Bulletin, in_public
from integrations.posts.copies import home_of
from projections.reading.reader import Reader


class Place(Struct, frozen=True):
    server: str | None = None
    channel: str | None = None
    name: str = ""
    # What Discord lets the user do there.
    permissions: int = 0


class Call(Struct, frozen=True, kw_only=True):
    """All that a worker needs to finish it. Its id is the interaction's, and is its idempotency key."""

    id: str
    token: str
    campaign: str
    user: str
    user_name: str
    place: Place
    reached_at: str
    # One or the other.
    command: str | None = None
    action: str | None = None
    input: dict[str, Any]
    private: bool
    # What the notice that it answers was about.
    about: Mention | None = None

    def __repr__(self) -> str:
        return f"Call({self.id})"


class NotYet(Exception):
    """The campaign is waiting on a turn or a roll."""


def viewer_for(application: Application, campaign: str, user: str) -> Actor:
    """A link to a member is all that counts. No role in Discord does."""
    link = application.accounts.discord_link(campaign, discord_user=user)
    return (link and application.accounts.actor(campaign, link.member)) or PUBLIC


@dataclass(frozen=True)
class CommandContext:
    application: Application
    call: Call
    viewer: Actor

    @property
    def home(self) -> str | None:
        return home_of(self.application, self.call.campaign, self.call.reached_at)

    @contextmanager
    def reading(self) -> Iterator[Reader]:
        """What a channel will see is read as a stranger, whoever asked."""
        campaign = self.call.campaign
        with (
            self.application.read(campaign, self.viewer)
            if self.call.private
            else in_public(self.application, campaign) as reader
        ):
            yield reader

    def telling(self, bulletin: Bulletin, rows: Sequence[Sequence[Button]] = ()) -> Message:
        return Message(fitted(bulletin, self.home), self.call.private, rows)


@dataclass(frozen=True)
class Command:
    name: str
    summary: str
    # Its options are this form's fields.
    form: type[Form]
    # None for an action's command.
    answer: Callable[[CommandContext, Any], Message] | None = None
    role: Role | None = None
    private: bool = False
    # It may take longer than Discord's three seconds, so it goes straight to a worker.
    slow: bool = False
    # The folder of the domain whose module it needs.
    subject: str | None = None
    # The action that it takes or leads to.
    needs: str | None = None
    # For options that name no record: the words to suggest, by the option's `x-ref`.
    suggestions: dict[str, Callable[[Reader], list[str]]] = field(default_factory=dict)

    @property
    def action(self) -> str | None:
        """The action that it takes with its options as the input, if it is an action's own command."""
        return None if self.answer else self.needs

    def offered(self, rules: Rules) -> bool:
        return ACTIONS[self.needs].offered(rules) if self.needs else self.subject not in rules.subjects_off


CampaignName = Annotated[Name, Field(json_schema_extra={"x-ref": "campaign"}, description="The campaign's address.")]


def command(name: str, **traits: Any) -> Callable[[Callable[[CommandContext, Any], Message]], Command]:
    """Turns `answer(context, asked)` into a command, with its docstring, and the fields of `asked` as options."""

    def make(answer: Callable[[CommandContext, Any], Message]) -> Command:
        summary = (answer.__doc__ or "").splitlines()[0]
        return Command(name, summary, get_type_hints(answer)["asked"], answer, **traits)

    return make
