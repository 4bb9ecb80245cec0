"""Posting news to a webhook, in order. Only one sender works at a time, and it records each post as sent."""

import secrets
from collections.abc import Callable
from datetime import datetime, timedelta
from itertools import groupby, islice

import httpx
from msgspec.structs import replace

from application.application import Application
from application.followers import Reached
from application.schedule.beacon import beacon_wait
from application.stored_webhook import POSTS, WEBHOOK, Webhook, posted_through
from application.subjects import subjects
from application.webhook_status import is_behind
from domain.core.refusals import Refused
from domain.moderation.hiding import HideText
from integrations.posts import discord
from integrations.posts.bulletins import Bulletin, dateline, in_public, of_action
from integrations.posts.copies import home_of
from integrations.posts.markdown import posts
from integrations.posts.pings import pings_for
from ledger.lines import read_envelope, read_line
from projections import tables
from projections.reading.reader import Reader
from projections.reading.rolls import ActionView, action_numbered

# Longer than a post can take. If the sender dies, another takes over after this.
LEASE = timedelta(seconds=45)
LONGEST_PAUSE = 900
# So that one campaign's backlog, or one crowded year, does not crowd out the rest.
POSTS_PER_ERRAND = 10
ACTIONS_PER_LOOK = 50
ITEMS_PER_ACTION = 200


def has_post(application: Application, campaign: str) -> bool:
    hook = WEBHOOK.get(application, campaign)
    return hook is not None and _is_free(hook, application.ledger.clock()) and is_behind(application, campaign, hook)


def _is_free(hook: Webhook, now: datetime) -> bool:
    return not hook.stopped and hook.not_before <= now


def _action_of(line: bytes) -> int:
    return read_envelope(read_line(line).event).action


class WebhookSender:
    def __init__(self, application: Application, campaign: str) -> None:
        self._application, self._campaign, self._name = application, campaign, secrets.token_hex(8)

    def deliver(self) -> None:
        with discord.client_for(self._application.site) as client:
            for _ in range(POSTS_PER_ERRAND):
                hook = WEBHOOK.amend(self._application, self._campaign, self._take)
                if hook and not hook.outbox:
                    hook = self._gather(hook)
                if hook is None:
                    return
                self._post(client, hook)

    def _take(self, hook: Webhook) -> Webhook | None:
        now = self._application.ledger.clock()
        return replace(hook, sender=self._name, not_before=now + LEASE) if _is_free(hook, now) else None

    def _amend(self, change: Callable[[Webhook], Webhook], reached: Reached | None = None) -> Webhook | None:
        """Change the stored webhook, unless this sender has lost its lease."""
        return WEBHOOK.amend(
            self._application,
            self._campaign,
            lambda hook: change(hook) if hook.sender == self._name else None,
            reached,
        )

    def _gather(self, hook: Webhook) -> Webhook | None:
        """Fill the outbox from the next action that has public news, or give up the lease if there is none."""
        application, campaign, outbox = self._application, self._campaign, list[str]()
        home, position = home_of(application, campaign, hook.reached_at), posted_through(application, campaign, hook)
        year = None
        with in_public(application, campaign) as reader:
            # The log says which actions are new. What is said of them comes from the reader, which hides secrets.
            unposted = groupby(application.ledger.store.lines(campaign, position, reader.position), _action_of)
            for id, lines in islice(unposted, ACTIONS_PER_LOOK):
                position += sum(1 for _ in lines)
                if bulletin := self._bulletin(reader, taken := action_numbered(reader, id), hook.full_reports):
                    outbox = posts(bulletin, "discord", home, pings_for(application, reader, taken))
                    year = taken.year if bulletin.page.startswith("reports/") else None
                    break
        now, reached = application.ledger.clock(), Reached(POSTS, position)
        if outbox:
            return self._amend(
                lambda h: replace(h, outbox=(*h.outbox, *outbox), report_of=year, not_before=now + LEASE), reached
            )
        self._amend(lambda h: replace(h, sender=None, not_before=now), reached)
        return None

    def _bulletin(self, reader: Reader, taken: ActionView, full: bool) -> Bulletin | None:
        if taken.status == "done":
            bulletin = of_action(reader, taken, ITEMS_PER_ACTION, full)
            return bulletin if bulletin.has_news else None
        # A checkpoint that Discord dates before the round is the proof that nobody knew the round.
        wait = beacon_wait(self._application, self._campaign)
        if wait and wait.action == taken.id and self._application.ledger.clock() < wait.due:
            return Bulletin(dateline(reader, taken.year), f"actions/{taken.id}", [str(wait)], [], taken.checkpoint)
        return None

    def _as_of_now(self, hook: Webhook) -> str:
        """The next post. It may have waited for days, while a moderator hid some of its words."""
        written_at = posted_through(self._application, self._campaign, hook)
        with in_public(self._application, self._campaign) as reader:
            c = tables.actions.c
            since = reader.select(tables.actions, c.id).where(c.id > written_at, c.name == HideText.NAME)
            return reader.mask(hook.outbox[0]) if reader.mask and reader.rows(since.limit(1)) else hook.outbox[0]

    def _picture(self, hook: Webhook) -> bytes | None:
        """It is drawn only now, so it too hides what has been hidden since. A year that was taken back has none."""
        if hook.report_of is None or len(hook.outbox) > 1:
            return None
        with in_public(self._application, self._campaign) as reader:
            if hook.report_of > reader.present:
                return None
            drawn = (subject.report_picture(self._application, reader.as_of(hook.report_of)) for subject in subjects())
            return next(filter(None, drawn), None)

    def _post(self, client: httpx.Client, hook: Webhook) -> None:
        try:
            address = discord.checked_address(hook.address, self._application.site.webhook_origins)
        except Refused:
            answer = discord.Delivery("gone", trouble="The host no longer allows this webhook's site.")
        else:
            answer = discord.send(client, address, self._as_of_now(hook), self._picture(hook))
        now = self._application.ledger.clock()

        def answered(current: Webhook) -> Webhook:
            free = replace(current, sender=None, not_before=now + timedelta(seconds=answer.wait))
            if answer.verdict == "posted":
                rest = replace(free, outbox=free.outbox[1:], posted=free.posted + 1, failures=0, trouble=None)
                return rest if rest.outbox else replace(rest, report_of=None)
            if answer.verdict == "slowed" or current.address != hook.address:
                return free
            again = now + timedelta(seconds=min(2 ** (free.failures + 1), LONGEST_PAUSE))
            failed = replace(free, not_before=again, failures=free.failures + 1, trouble=answer.trouble)
            return replace(failed, stopped=answer.verdict != "failed", refused=answer.verdict == "refused")

        self._amend(answered)
