"""Reading a request's body, once its sender is known to have the right, and no more of it than the limit."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from fastapi import Request
from fastapi.concurrency import run_in_threadpool
from starlette.types import Message, Receive

from application.inputs import decoded
from domain.core.fields import Form
from domain.core.refusals import TooLarge

MAX_BODY = 1_000_000
MAX_UPLOAD = 20_000_000
# In a body of JSON.
MAX_OBJECTS, MAX_VALUES, MAX_UPLOADED_VALUES = 20_000, 50_000, 300_000

F = TypeVar("F", bound=Form)


def capped(request: Request, limit: int) -> Receive:
    """The request's body, refused as soon as it is known to be over the limit."""
    too_large = TooLarge("too_large", f"The request is over the limit of {limit // 10**6} MB.")
    declared, received = request.headers.get("content-length", ""), 0
    if declared.isdecimal() and int(declared[:20]) > limit:
        raise too_large

    async def receive() -> Message:
        nonlocal received
        message = await request.receive()
        received += len(message.get("body", b""))
        if received > limit:
            raise too_large
        return message

    return receive


async def read_body(request: Request, limit: int = MAX_BODY) -> bytes:
    return await Request(request.scope, capped(request, limit)).body()


async def read_json(request: Request, limit: int = MAX_BODY) -> object:
    return await json_in(await read_body(request, limit), limit)


async def json_in(body: bytes, limit: int) -> object:
    """The parts are counted roughly and first, since each takes far more memory decoded than it did as text."""
    objects, most = body.count(b"{"), MAX_VALUES if limit <= MAX_BODY else MAX_UPLOADED_VALUES
    if objects > MAX_OBJECTS or objects + body.count(b"[") + body.count(b",") > most:
        message = f"The request is over the limit of {MAX_OBJECTS:,} JSON objects or {most:,} values. Send it in parts."
        raise TooLarge("too_large", message)
    return await run_in_threadpool(decoded, body or b"{}")


async def json_body(request: Request) -> object:
    """A dependency, for input whose names the route looks up."""
    return await read_json(request)


def body_as(form: type[F]) -> Callable[[Request], Awaitable[F]]:
    """A dependency. List it after the one that checks permission."""

    async def parsed(request: Request) -> F:
        return form.parse(await read_json(request))

    return parsed
