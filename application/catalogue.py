"""What the server has to offer: its campaigns and its actions."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from msgspec import Struct

from application.application import Application
from application.archived import ARCHIVED
from application.stored_settings import StoredSetting
from domain.core.actions import offered_actions
from domain.core.actors import Actor
from domain.core.draws import Draws
from domain.core.state import ONLY
from ledger.database import for_reading
from projections.reading.masking import masks_in


class Offer(Struct, frozen=True):
    name: str
    summary: str
    subject: str
    permission: str
    schema: dict[str, Any]


class Summary(Struct, frozen=True):
    id: str
    name: str
    opened: int
    year: int
    private: bool
    events: int
    checkpoint: str
    next_draw: int
    commitment: str
    # The action that is waiting for its dice, if any.
    pending: int | None


class Card(Struct, frozen=True):
    id: str
    name: str
    opened: int
    year: int
    private: bool
    archived: bool


@cache
def catalogue() -> list[Offer]:
    return [Offer(a.NAME, a.summary(), a.subject(), a.PERMISSION, a.model_json_schema()) for a in offered_actions()]


def summary_of(application: Application, campaign: str, viewer: Actor) -> Summary:
    with application.read(campaign, viewer) as r:
        draws = r.one(Draws, ONLY)
    dice = (draws.next, draws.commitment, draws.pending.action if draws.pending else None)
    return Summary(
        campaign, r.name, r.opened, r.present, application.is_private(campaign), r.position, r.checkpoint, *dice
    )


def cards(application: Application, members: Mapping[str, Actor], otherwise: Actor) -> list[Card]:
    """Those that someone may read, in a few queries however many there are. `members` is who they are in each."""
    campaigns = application.campaigns()
    private, archived = StoredSetting("private", bool).everywhere(application), ARCHIVED.everywhere(application)
    builds = {campaign: build for campaign, build in application.projector.builds().items() if build.position}
    with for_reading(application.projector.engine) as connection:
        masks = masks_in(connection, [build.id for build in builds.values()])
    found = []
    for campaign in campaigns:
        viewer, marks = members.get(campaign, otherwise), (private.get(campaign, False), campaign in archived)
        if private.get(campaign) and viewer.member is None and not viewer.moderates:
            continue
        if build := builds.get(campaign):
            found.append(Card(campaign, masks[build.id](build.name), build.opened, build.year, *marks))
        else:
            whole = summary_of(application, campaign, viewer)
            found.append(Card(campaign, whole.name, whole.opened, whole.year, *marks))
    return found


def summaries(application: Application, viewer: Actor) -> list[Summary]:
    readable = (
        campaign for campaign in application.campaigns() if viewer.moderates or not application.is_private(campaign)
    )
    return [summary_of(application, campaign, viewer) for campaign in readable]
