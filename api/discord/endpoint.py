"""Where Discord calls. It wants a first reply within three seconds, whatever the campaign is doing."""

import asyncio
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from fastapi import FastAPI, Request, Response
from limits import RateLimitItemPerMinute
from msgspec import MsgspecError, json
from starlette.background import BackgroundTask

from api.access import TheApplication
from api.bodies import read_body
from api.discord import autocomplete
from api.discord.interactions import AUTOCOMPLETE, PING, Interaction, is_signed
from api.discord.options import declarations
from api.discord.planning import plan
from api.problems import Unrecognised
from api.routing import Json, Router
from api.web.sessions import site_url
from application.application import Application
from domain.core.actions import ACTIONS
from domain.core.refusals import Refused
from integrations.discord.all_commands import COMMANDS
from integrations.discord.answering import answer, refusing
from integrations.discord.calls import Call
from integrations.discord.deferred import defer, hand_over
from integrations.discord.messages import PRIVATE, Message, aside
from integrations.discord.rest import app_of

router = Router()

PATH = "/discord/interactions"
PONG, MESSAGE, DEFERRED, CHOICES, MODAL = 1, 4, 5, 8, 9
# Seconds from a call's arrival: until an answer is left to a worker, and until something must be said.
PATIENCE, DEADLINE = 1.0, 2.2
# For each Discord user. Autocomplete is not counted.
CALLS = RateLimitItemPerMinute(60)
BUSY = aside("The server is too busy to answer. Nothing was done, so try again.")

T = TypeVar("T")


class Threads:
    """Of their own, so that no call queues behind pages, nor a plan behind actions that wait for a turn."""

    def __init__(self) -> None:
        self.planning, self.answering, self.storing = (ThreadPoolExecutor(4, "discord") for _ in range(3))


def start_threads(app: FastAPI) -> None:
    app.state.discord = Threads()
    if app.state.application.site.discord:
        declarations()  # the first call must not wait for the forms' schemas


async def _by(deadline: float, work: Future[T]) -> bool:
    """Whether it is done in time. It goes on if not."""
    waiting = asyncio.wrap_future(work)
    waiting.add_done_callback(lambda done: done.cancelled() or done.exception())
    await asyncio.wait([waiting], timeout=max(0, deadline - asyncio.get_running_loop().time()))
    return work.done()


def _saying(message: Message) -> dict[str, Any]:
    return {"type": MESSAGE, "data": message.payload | {"flags": message.flags}}


def _is_slow(call: Call) -> bool:
    if call.command:
        return COMMANDS[call.command].slow
    return call.action is not None and call.action in ACTIONS and ACTIONS[call.action].QUEUED


async def _answer(application: Application, threads: Threads, call: Call, began: float) -> Response:
    attempt = None if _is_slow(call) else threads.answering.submit(answer, application, call)
    if attempt and await _by(began + PATIENCE, attempt) and (message := attempt.result()) and message.is_simple:
        return Json(_saying(message))
    in_hand = attempt if attempt and not attempt.cancel() else None

    def pass_on(done: Future[Message | None]) -> None:
        hand_over(application, call, done.result())
        application.wake(call.campaign)

    def after_replying() -> None:
        stored.result()
        in_hand.add_done_callback(pass_on) if in_hand else application.wake(call.campaign)

    stored = threads.storing.submit(defer, application, call, in_hand is not None)
    if await _by(began + DEADLINE, stored):
        stored.result()
    deferral = {"type": DEFERRED, "data": {"flags": PRIVATE * call.private}}
    return Json(deferral, background=BackgroundTask(after_replying))


@router.post(PATH)
async def interact(request: Request, application: TheApplication) -> Response:
    app, began, threads = app_of(application.site), asyncio.get_running_loop().time(), request.app.state.discord
    body = await read_body(request)
    if not is_signed(app, request.headers, body):
        raise Unrecognised("bad_signature", "That is not signed by Discord, or was signed too long ago.")
    try:
        interaction = json.decode(body, type=Interaction)
    except (MsgspecError, UnicodeError, RecursionError):
        raise Refused("unreadable", "That is not an interaction.") from None
    if interaction.type == PING:
        return Json({"type": PONG})
    if interaction.type == AUTOCOMPLETE:
        found = threads.planning.submit(autocomplete.choices, application, interaction)
        choices = found.result() if await _by(began + DEADLINE, found) else []
        found.cancel()
        return Json({"type": CHOICES, "data": {"choices": choices}})
    try:
        account = f"discord/{interaction.sender.id}"
        request.app.state.meter.require(CALLS, account, f"Each user may make {CALLS.amount} calls a minute.")
        request.app.state.meter.charge(CALLS, account)
        planning = threads.planning.submit(plan, application, interaction, site_url(request, application))
        planned = planning.result() if await _by(began + DEADLINE, planning) else BUSY
        planning.cancel()
    except Refused as refusal:
        planned = refusing(refusal)
    if isinstance(planned, Call):
        return await _answer(application, threads, planned, began)
    return Json(_saying(planned) if isinstance(planned, Message) else {"type": MODAL, "data": planned})
