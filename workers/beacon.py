"""Fetching the beacon round that a request named."""

from http import HTTPStatus

import httpx
from msgspec import MsgspecError, Struct, json

from application.application import Application
from application.schedule.beacon import beacon_wait, note_failure
from ledger import beacon
from workers.duty import Duty

# Short, because other campaigns' turns share this queue.
TIMEOUT = 3.0


class BeaconRound(Struct):
    signature: str


class NoRound(Exception):
    """Its message is public, so it never repeats the relay's address or words."""


def fetch(relay: str, round: int) -> str:
    """The round's true signature. The relay is not trusted."""
    try:
        reply = httpx.get(f"{relay}/{beacon.CHAIN}/public/{round}", timeout=TIMEOUT)
    except (httpx.HTTPError, httpx.InvalidURL):
        raise NoRound("The beacon cannot be reached.") from None
    if reply.status_code in (HTTPStatus.NOT_FOUND, HTTPStatus.TOO_EARLY):
        raise NoRound("The beacon has not published it yet.")
    if not reply.is_success:
        raise NoRound(f"The beacon answered with status {reply.status_code}.")
    try:
        signature = json.decode(reply.content, type=BeaconRound).signature
    except (MsgspecError, UnicodeError, RecursionError):
        raise NoRound("The beacon's answer cannot be read.") from None
    if not beacon.signs(round, signature):
        raise NoRound("The beacon's answer has a false signature.")
    return signature


def _round_is_out(application: Application, campaign: str) -> bool:
    wait = beacon_wait(application, campaign)
    return wait is not None and wait.next_attempt <= application.ledger.clock()


def fetch_beacon_round(application: Application, campaign: str) -> None:
    if wait := beacon_wait(application, campaign):
        try:
            application.conclude(campaign, {wait.round: fetch(application.site.beacon_url, wait.round)})
        except NoRound as trouble:
            note_failure(application, campaign, wait, str(trouble))


DUTIES = (Duty("beacon", _round_is_out, fetch_beacon_round, prompt=True),)
