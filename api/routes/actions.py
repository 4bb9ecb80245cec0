"""Every action, through one route."""

from typing import Annotated

from fastapi import Header, Request, Response
from fastapi.concurrency import run_in_threadpool

from api.access import Caller, TheApplication
from api.bodies import MAX_BODY, MAX_UPLOAD, read_json
from api.routing import CAMPAIGN, WAIT, Json, Router
from application.catalogue import Offer, catalogue
from domain.core.actions import action_named

router = Router("actions")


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
    input = await read_json(request, MAX_UPLOAD if caller.moderates else MAX_BODY)
    receipt = await run_in_threadpool(application.act, campaign, name, input, caller, idempotency_key)
    outcome = await run_in_threadpool(application.outcome, campaign, receipt, caller, WAIT)
    where = {"Location": f"{CAMPAIGN.format(campaign=campaign)}/actions/{outcome.action}"}
    return Json(outcome, 202, where) if outcome.status == "pending" else Json(outcome)
