"""Audits, and the log for those who would rather check it themselves."""

from collections.abc import Iterator
from itertools import islice
from typing import Annotated

from fastapi import Query
from fastapi.responses import StreamingResponse

from api.access import TheApplication, Viewer
from api.routing import CAMPAIGN, Number, route, router
from api.throttle import Brief, Lengthy
from application.audits import Inquest, audit_campaign, inquest
from application.members.log_access import require_log_access
from domain.core.fields import MAX_ID
from ledger.findings import Audit
from ledger.lines import public_line

After = Annotated[int, Query(ge=0, le=MAX_ID, description="Only the events that follow this position.")]


@route("GET", f"{CAMPAIGN}/rolls/{{id}}/audit")
def audit_roll(campaign: str, id: Number, application: TheApplication, viewer: Viewer, _: Brief) -> Inquest:
    """Replay one roll, and explain it in plain words."""
    return inquest(application, campaign, id, viewer)


@route("GET", f"{CAMPAIGN}/audit")
def audit(campaign: str, application: TheApplication, viewer: Viewer, _: Lengthy) -> Audit:
    """Replay the whole public log."""
    return audit_campaign(application, campaign, viewer)


@router.get(f"{CAMPAIGN}/log", tags=["fairness"], response_class=StreamingResponse)
def log(
    campaign: str, application: TheApplication, viewer: Viewer, ration: Lengthy, after: After = 0
) -> StreamingResponse:
    """The public log as JSON Lines, for `regnal verify` and `regnal witness`. Hiding words closes it."""
    require_log_access(application, campaign, viewer)
    lines = map(public_line, application.ledger.store.lines(campaign, after))

    def chunks() -> Iterator[bytes]:
        while chunk := list(islice(lines, 2_000)):
            yield b"\n".join(chunk) + b"\n"

    name = {"Content-Disposition": f'attachment; filename="{campaign}.jsonl"'}
    return StreamingResponse(ration.paced(chunks()), headers=name, media_type="application/jsonl")
