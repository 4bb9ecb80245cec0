"""The list of the API's routes and limits, for people."""

from fastapi import Request, Response

from api.bodies import MAX_BODY, MAX_OBJECTS, MAX_UPLOAD, MAX_UPLOADED_VALUES, MAX_VALUES
from api.limits import MAX_TARGET, RATES
from api.routing import Router
from api.throttle import MAX_DOWNLOADS, MINUTES, PATIENCE, SECONDS
from api.web.templating import render
from application.application import MAX_KEY
from application.inputs import MAX_DEPTH
from ledger.head import MAX_KEYS

router = Router()

LIMITS = {
    "A request's body": f"{MAX_BODY / 1e6:g} MB, or {MAX_UPLOAD / 1e6:g} MB for a moderator's action or upload.",
    "A JSON body": (
        f"{MAX_DEPTH} levels, {MAX_OBJECTS:,} objects and {MAX_VALUES:,} values, or {MAX_UPLOADED_VALUES:,} values for "
        "a moderator. Every comma and opening bracket counts as a value, even inside text."
    ),
    "The path and query": f"{MAX_TARGET:,} characters.",
    "Requests from one address": (
        f"{RATES['reads'].amount:,} reads and {RATES['changes'].amount:,} other requests a minute, in each server "
        "process. An IPv6 /64 counts as one address."
    ),
    "An idempotency key": f"{MAX_KEY} printable ASCII characters. A campaign remembers its last {MAX_KEYS:,}.",
    "Downloads of logs": f"{MAX_DOWNLOADS} at once for strangers, and as many again for members and for moderators.",
    "Costly requests": (
        "They wait in a queue, and run one at a time. A short one, such as replaying a roll, gets the status 429 after "
        f"waiting {PATIENCE['brief']} seconds. A long one, such as an audit, export or import, gets it after "
        f"{PATIENCE['lengthy']} seconds. In each queue, an address or member may use {SECONDS} seconds of the server's "
        f"time in {MINUTES} minutes. Moderators' time is not counted."
    ),
}


@router.get("/api")
def api_reference(request: Request) -> Response:
    groups: dict[str, list[tuple[str, str, str]]] = {}
    for path, operations in request.app.openapi()["paths"].items():
        for method, operation in operations.items():
            generated = "operationId" not in operation
            about = operation["summary"] if generated else operation.get("description", "")
            groups.setdefault(operation.get("tags", ["other"])[0], []).append((method.upper(), path, about))
    return render("api.html", groups=groups, limits=LIMITS)
