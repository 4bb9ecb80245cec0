"""Every action, through one route."""

from contextlib import nullcontext
from typing import Annotated

from fastapi import Header, Request, Response
from fastapi.concurrency import run_in_threadpool

from api.access import Caller, TheApplication
from api.bodies import MAX_BODY, MAX_UPLOAD, json_in, read_body
from api.routing import CAMPAIGN, WAIT, Json, Router
from api.throttle import within_quota
from application.catalogue import Offer, catalogue
from domain.core.actions import action_named

router = Router("actions")

LARGE_ACTION = 100_000


@router.json("GET", "/api/v1/actions")
def actions() -> list[Offer]:
    """Every action, with the schema of its input."""
    return catalogue()


@router.post(f"{CAMPAIGN}/actions/{{name}}", include_in_schema=False)
async def act(
    campaign: str,
    name: str,
    request: Request,
    application: TheApplication,
    caller: Caller,
    idempotency_key: Annotated[str | None, Header()] = None,
) -> Response:
    action_named(name).authorise(caller)
    body = await read_body(request, limit := MAX_UPLOAD if caller.moderates else MAX_BODY)
    # A roster takes as much memory as an imported file does, so it waits in the same lane.
    async with within_quota(request, caller, "lengthy") if len(body) > LARGE_ACTION else nullcontext():
        input = await json_in(body, limit)
        receipt = await run_in_threadpool(application.act, campaign, name, input, caller, idempotency_key)
    outcome = await run_in_threadpool(application.outcome, campaign, receipt, caller, WAIT)
    where = {"Location": f"{CAMPAIGN.format(campaign=campaign)}/actions/{outcome.action}"}
    return Json(outcome, 202, where) if outcome.status == "pending" else Json(outcome)
