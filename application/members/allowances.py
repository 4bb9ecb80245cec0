"""A log never shrinks, so each member may store only so much in it. Moderators have no limit, and can raise others'."""

from typing import Annotated

from msgspec import Struct
from pydantic import Field

from application.application import Application
from application.hidden_text import masked
from domain.core.actions import Action
from domain.core.actors import Actor
from domain.core.fields import Form
from domain.core.refusals import TooLarge
from ledger.head import key_of

MEGABYTE = 1_000_000
# An action stores one to three kilobytes, so this is about ten thousand of them.
DEFAULT_MEGABYTES = 25


class Allowance(Struct, frozen=True):
    member: int
    member_name: str
    # Rounded down, since a finer figure would show whose a sealed action was.
    used_megabytes: int
    megabytes: int


class NewAllowance(Form):
    megabytes: Annotated[int, Field(ge=DEFAULT_MEGABYTES, le=100_000)]
    """How much of the log the member's actions may take up."""


def megabytes_of(application: Application, campaign: str, member: int) -> int:
    return int(application.accounts.setting(campaign, f"allowance/{member}") or DEFAULT_MEGABYTES)


def allowances(application: Application, campaign: str) -> list[Allowance]:
    stored = application.projector.bytes_stored(campaign)
    return [
        Allowance(each.id, each.name, stored.get(each.id, 0) // MEGABYTE, megabytes_of(application, campaign, each.id))
        for each in masked(application, campaign, application.accounts.members(campaign))
        if each.role != "moderator"
    ]


def set_allowance(application: Application, campaign: str, member: int, new: NewAllowance) -> None:
    application.accounts.set(campaign, f"allowance/{application.accounts.member(campaign, member).id}", new.megabytes)


def require_room(application: Application, campaign: str, action: Action, actor: Actor, key: str | None) -> None:
    if actor.moderates or actor.person is None:
        return
    stored = application.projector.bytes_stored(campaign).get(actor.person, 0)
    if (
        stored < DEFAULT_MEGABYTES * MEGABYTE
        or stored < (allowed := megabytes_of(application, campaign, actor.person)) * MEGABYTE
    ):
        return
    with application.ledger.stream(campaign).held() as head:
        if key and key_of(actor.member, key) in head.keys:  # it was done, and is only being asked about again
            return
    message = f"Your actions have filled your {allowed} MB of the log. A moderator can raise your allowance."
    raise TooLarge("allowance", message)
