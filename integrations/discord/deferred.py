"""Calls that a worker finishes. Each is a row until it is answered, so neither a restart nor losing Redis loses one."""

import logging
from contextlib import suppress
from typing import Any

from msgspec import Struct, json
from msgspec.structs import replace
from sqlalchemy import delete, insert, select, update
from sqlalchemy.exc import IntegrityError

from application.accounts.tables import discord_calls
from application.application import Application
from integrations.discord.answering import answer
from integrations.discord.calls import Call
from integrations.discord.messages import Message
from integrations.discord.rest import Rest
from integrations.posts.markdown import mentions
from ledger.database import for_reading

log = logging.getLogger(__name__)
calls = discord_calls.c

# In seconds. Discord takes a reply for 15 minutes.
LIFETIME, LAST_WORD = 900, 840
# If whoever is answering a call dies, another takes over after this.
LEASE = 15
LONGEST_PAUSE = 30
# Discord may not have had the deferral yet, and until then knows no such reply.
TRIES_WHEN_UNKNOWN = 3
CALLS_PER_JOB = 50
STILL_WAITING = "The campaign is still waiting on a turn or a roll. Look at /history before you ask again."
REFUSED = (
    "Discord would not show the answer, so look at /history or the site to see what happened before you ask again."
)


class Sending(Struct, frozen=True):
    message: Message
    # It takes the deferred reply's place, and is no message of its own.
    original: bool = False


def _now(application: Application, later: float = 0) -> int:
    return int((application.ledger.clock().timestamp() + later) * 1_000)


def _write(application: Application, statement: Any) -> int:
    with application.accounts.engine.begin() as connection:
        return connection.execute(statement).rowcount


def _amend(application: Application, id: str, wait: float = 0, **values: object) -> None:
    _write(application, update(discord_calls).filter_by(id=id).values(not_before=_now(application, wait), **values))


def _outbox(call: Call, message: Message) -> list[Sending]:
    if message.private and not call.private:
        return [Sending(Message("That was not done.", private=False), original=True), Sending(message)]
    pings = (Sending(Message(line, private=False)) for line in mentions(message.pings))
    return [Sending(replace(message, pings=()), original=True), *pings]


def defer(application: Application, call: Call, in_hand: bool) -> None:
    """A call that is `in_hand` is still being answered, and a worker takes it only if that comes to nothing."""
    times = {"made": _now(application), "not_before": _now(application, LEASE if in_hand else 0)}
    row = {"id": call.id, "campaign": call.campaign, "call": json.encode(call).decode(), **times}
    with suppress(IntegrityError):  # Discord has sent it twice
        _write(application, insert(discord_calls).values(row))


def hand_over(application: Application, call: Call, message: Message | None) -> None:
    """What came of a call that was in hand."""
    outbox = message and json.encode(_outbox(call, message)).decode()
    unanswered = update(discord_calls).filter_by(id=call.id, outbox=None)
    _write(application, unanswered.values(outbox=outbox, not_before=_now(application)))


def _due(application: Application, campaign: str) -> Any:
    due = select(discord_calls).filter_by(campaign=campaign).where(calls.not_before <= _now(application))
    with for_reading(application.accounts.engine) as connection:
        return connection.execute(due.order_by(calls.made).limit(1)).first()


def has_calls(application: Application, campaign: str) -> bool:
    return application.site.discord is not None and _due(application, campaign) is not None


def call_alarms(application: Application) -> list[str]:
    if application.site.discord is None:
        return []
    with for_reading(application.accounts.engine) as connection:
        return list(connection.scalars(select(calls.campaign).where(calls.not_before <= _now(application)).distinct()))


def finish_calls(application: Application, campaign: str) -> None:
    with Rest(application.site) as rest:
        for _ in range(CALLS_PER_JOB):
            if (row := _due(application, campaign)) is None:
                return
            untaken = update(discord_calls).filter_by(id=row.id, not_before=row.not_before)
            if _write(application, untaken.values(not_before=_now(application, LEASE))) and not _finish(
                application, rest, row
            ):
                return


def _finish(application: Application, rest: Rest, row: Any) -> bool:
    """False if Discord is down, and the worker's time is better spent on something else."""
    call, age = json.decode(row.call, type=Call), (_now(application) - row.made) / 1_000
    if age >= LIFETIME:
        outbox = []
    elif row.outbox:
        outbox = json.decode(row.outbox, type=list[Sending])
    elif message := answer(application, call) or (Message(STILL_WAITING, call.private) if age >= LAST_WORD else None):
        outbox = _outbox(call, message)
    else:
        _amend(application, call.id, 0.5)
        return True
    while outbox:
        _amend(application, call.id, LEASE, outbox=json.encode(outbox).decode())
        delivery = (rest.complete if outbox[0].original else rest.follow_up)(call.token, outbox[0].message)
        if delivery.verdict == "slowed":
            _amend(application, call.id, delivery.wait)
            return True
        if delivery.verdict == "failed" or (delivery.verdict == "gone" and row.failures < TRIES_WHEN_UNKNOWN):
            _amend(application, call.id, min(2**row.failures, LONGEST_PAUSE), failures=row.failures + 1)
            return delivery.verdict == "gone"
        if delivery.refuses_the_content and outbox[0].original and outbox[0].message.content != REFUSED:
            # Otherwise the deferred reply would say "thinking" for good.
            outbox = [Sending(Message(REFUSED, call.private), original=True), *outbox[1:]]
        elif delivery.verdict == "posted":
            outbox = outbox[1:]
        else:
            log.warning("A reply in %s was lost. %s", call.campaign, delivery.trouble)
            # Until the deferred reply is filled, a follow-up would take its place, and be seen by all who see that.
            break
        if outbox and delivery.wait:  # the limit is this call's own, since each has a token of its own
            _amend(application, call.id, delivery.wait, outbox=json.encode(outbox).decode())
            return True
    _write(application, delete(discord_calls).filter_by(id=call.id))
    return True
