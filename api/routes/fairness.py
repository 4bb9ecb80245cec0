"""Audits, and the log for those who would rather check it themselves."""

from collections.abc import Iterator
from typing import Annotated

from fastapi import Query
from fastapi.responses import StreamingResponse
from pydantic import Field

from api.access import TheApplication, Viewer
from api.routing import CAMPAIGN, Number, Router
from api.throttle import Brief, Lengthy
from application.audits import RollAudit, audit_campaign, audit_one_roll, public_log_after
from application.members.log_access import require_log_access
from domain.core.fields import MAX_ID
from ledger.findings import Audit
from ledger.public_log import MAX_PAGE, public_log

router = Router("fairness")

After = Annotated[int, Query(ge=0, le=MAX_ID, description="Only the events that follow this position.")]
Start = Annotated[int, Query(ge=0, le=MAX_ID, description="The position of the first event.")]
Limit = Annotated[int, Query(ge=1, le=MAX_PAGE)]
Topics = Annotated[
    tuple[Annotated[str, Field(pattern=r"^[a-z0-9_]+$")], ...], Query(description="Only the events of these types.")
]


@router.json("GET", f"{CAMPAIGN}/rolls/{{id}}/audit")
def audit_roll(campaign: str, id: Number, application: TheApplication, viewer: Viewer, _: Brief) -> RollAudit:
    """Replay one roll, and explain it in plain words."""
    return audit_one_roll(application, campaign, id, viewer)


@router.json("GET", f"{CAMPAIGN}/audit")
def audit(campaign: str, application: TheApplication, viewer: Viewer, _: Lengthy) -> Audit:
    """Replay the whole public log."""
    return audit_campaign(application, campaign, viewer)


@router.get(f"{CAMPAIGN}/log", response_class=StreamingResponse)
def log(
    campaign: str, application: TheApplication, viewer: Viewer, quota: Lengthy, after: After = 0
) -> StreamingResponse:
    """The public log as JSON Lines, for `regnal verify` and `regnal witness`. Hiding words closes it."""
    require_log_access(application, campaign, viewer)

    def chunks() -> Iterator[bytes]:
        position, lines = after, MAX_PAGE
        while lines == MAX_PAGE:
            chunk, lines = public_log_after(application, campaign, position, MAX_PAGE)
            position += lines
            yield chunk

    name = {"Content-Disposition": f'attachment; filename="{campaign}.jsonl"'}
    return StreamingResponse(quota.paced(chunks()), headers=name, media_type="application/jsonl")


@router.get(f"{CAMPAIGN}/notifications")
def notifications(
    campaign: str,
    application: TheApplication,
    viewer: Viewer,
    quota: Lengthy,
    start: Start = 0,
    limit: Limit = MAX_PAGE,
    topics: Topics = (),
    inclusive_of_start: bool = True,
) -> StreamingResponse:
    """A page of the public log, in the JSON form of the `eventsourcing` library. Hiding words closes it."""
    require_log_access(application, campaign, viewer)
    log = public_log(application.ledger.store, campaign)
    page = log.get_notifications(start, limit, topics, inclusive_of_start=inclusive_of_start)
    # A page is held until it has been read, so it counts as a download.
    return StreamingResponse(quota.paced(iter([page.encode()])), media_type="application/json")
