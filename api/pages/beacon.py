"""A draw that waits for the beacon, in plain view."""

from fastapi import Response

from api.web.page_context import PageContext
from api.web.routes import PageRouter
from application.schedule.beacon import BeaconWait, Signature, beacon_wait, hand_in
from application.site import Site
from domain.core.refusals import Refused
from ledger.beacon import CHAIN
from projections.reading.rolls import ActionView

router = PageRouter()


def awaited(context: PageContext, _: None) -> BeaconWait | None:
    return None if context.in_the_past else context.outside(beacon_wait)


def awaited_by(context: PageContext, taken: ActionView) -> BeaconWait | None:
    wait = context.outside(beacon_wait)
    return wait if wait and wait.action == taken.id else None


def _beacon(context: PageContext, status: int = 200, refusal: str = "") -> Response:
    # The public relay, because the host's own may be private.
    relay = f"{Site.beacon_url}/{CHAIN}/public"
    return context.render(
        "beacon.html", status, wait=beacon_wait(context.application, context.campaign), relay=relay, refusal=refusal
    )


@router.page("/beacon", role="moderator")
def beacon(context: PageContext) -> Response:
    return _beacon(context)


@router.page("/beacon", "POST", role="moderator")
def hand_in_signature(context: PageContext) -> Response:
    try:
        action = hand_in(
            context.application, context.campaign, Signature.parse({"signature": context.form.get("signature")})
        )
    except Refused as refusal:
        return _beacon(context, 422, str(refusal))
    return context.redirect(f"/actions/{action}")
