"""Notices by direct message, gathered, for those who ask for them."""

import logging
import secrets
from collections.abc import Callable
from datetime import datetime, timedelta
from hashlib import sha256
from http import HTTPStatus

from msgspec import Struct
from msgspec.structs import replace

from application.accounts.application_store import OPEN, JoinRequest
from application.accounts.link_store import DiscordLink
from application.application import Application
from application.direct_messages import MESSAGES_PAUSED
from application.followers import Follower, Reached
from application.members.joining import viewed
from application.notices import notices_of
from application.stored_settings import StoredSetting
from integrations.discord.buttons import listed
from integrations.discord.messages import Message, aside, fitted
from integrations.discord.rest import Identified, Rest, decoded
from integrations.posts.bulletins import Bulletin, dateline
from integrations.posts.copies import home_of
from integrations.posts.discord import SUPPRESS_EMBEDS, Delivery
from projections.reading.notice import Notice

log = logging.getLogger(__name__)

# How long news is left to gather, and the least time between two messages to one member.
GATHERING, GAP = timedelta(seconds=4), timedelta(minutes=1)
# Some notices, such as a deadline, come with time alone.
IDLE = timedelta(hours=1)
LEASE = timedelta(seconds=45)
# After Discord has failed, and after it has refused the app's token.
PAUSE, LONG_PAUSE = timedelta(seconds=30), timedelta(minutes=15)
# So that one campaign's messages do not keep a worker from the rest.
MESSAGES_PER_JOB = 10
TOO_FAST = 40003
IN_PLACE_OF_NOTICES = (
    "You have new notices, but Discord would not take their text. Read them with /awaits, or on the site."
)
UNDELIVERABLE = (
    "Discord would not take a direct message for you, so they are off. Allow direct messages from a server that has "
    "the app, and turn them on again."
)


class Told(Struct, frozen=True):
    """What one user has been sent."""

    channel: str | None = None
    # Digests of the notices that were waiting.
    waiting: frozenset[str] = frozenset()
    # How far news was told by a release that had no table of positions.
    position: int = 0
    sent: datetime | None = None
    refused: bool = False


class Digests(Struct, frozen=True):
    look_at: datetime
    # Nobody sends before this: a worker is at it, or Discord is down or has asked for a pause.
    not_before: datetime
    # How things stood when a look was last planned.
    stamp: str = ""
    holder: str | None = None
    users: dict[str, Told] = {}


DIGESTS = StoredSetting("discord_digests", Digests)


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:24]


def _untold(application: Application, campaign: str) -> list[JoinRequest]:
    settled = application.accounts.applications(campaign, "approved", "declined", told=False)
    return [join_request for join_request in settled if join_request.discord_user]


def _stamp(application: Application, campaign: str) -> str | None:
    """It changes with whatever may bring a notice. None if there is nobody to write to, or messages are paused."""
    links, untold = (
        application.accounts.discord_links(campaign=campaign, direct_messages=True),
        _untold(application, campaign),
    )
    if not (links or untold) or MESSAGES_PAUSED.get(application, campaign):
        return None
    tip, applications = (
        application.ledger.store.tip(campaign),
        [*application.accounts.applications(campaign, *OPEN), *untold],
    )
    return _digest(repr([tip and tip.position, links, [(each.id, each.status) for each in applications]]))


def has_digests(application: Application, campaign: str) -> bool:
    if not (
        application.site.discord and application.site.discord.bot_token and (stamp := _stamp(application, campaign))
    ):
        return False
    state, now = DIGESTS.get(application, campaign), application.ledger.clock()
    return state is None or (state.not_before <= now and (state.stamp != stamp or state.look_at <= now))


def digest_alarms(application: Application) -> list[str]:
    """One that is long overdue has nobody left to write to."""
    states, now = DIGESTS.everywhere(application) if application.site.discord else {}, application.ledger.clock()
    return [campaign for campaign, state in states.items() if now - IDLE < max(state.look_at, state.not_before) <= now]


def trouble_for(application: Application, link: DiscordLink) -> str | None:
    state = DIGESTS.get(application, link.campaign)
    told = state.users.get(link.discord_user) if state else None
    return UNDELIVERABLE if told and told.refused and not link.direct_messages else None


class _Interrupted(Exception):
    def __init__(self, wait: timedelta) -> None:
        self.wait = wait


class DigestSender:
    """Sends a campaign's direct messages. Only one sender works at a time, and it records each message as sent."""

    def __init__(self, application: Application, campaign: str) -> None:
        self._application, self._campaign, self._name = application, campaign, secrets.token_hex(8)
        self._now, self._sent = application.ledger.clock, 0
        # Discord says when a call has used up a rate limit, and how soon it is free again.
        self._resting_until = self._now()

    def deliver(self) -> None:
        application, campaign = self._application, self._campaign
        if (stamp := _stamp(application, campaign)) is None:
            return
        if DIGESTS.get(application, campaign) is None:
            DIGESTS.put(application, campaign, Digests(self._now() + GATHERING, self._now()))
        state = DIGESTS.amend(application, campaign, lambda state: self._take(state, stamp))
        if state is None or state.holder != self._name:
            return
        try:
            with Rest(application.site) as rest:
                for join_request in _untold(application, campaign):
                    self._tell_applicant(rest, join_request, state.users.get(join_request.discord_user or "", Told()))
                links = application.accounts.discord_links(campaign=campaign, direct_messages=True)
                looks = [self._tell_member(rest, link, state.users.get(link.discord_user, Told())) for link in links]
            again = min([self._now() + IDLE, *filter(None, looks)])
            self._keep(lambda state: replace(state, holder=None, not_before=self._resting_until, look_at=again))
        except _Interrupted as interrupted:
            until = self._now() + interrupted.wait
            self._keep(lambda state: replace(state, holder=None, not_before=until))

    def _take(self, state: Digests, stamp: str) -> Digests | None:
        now = self._now()
        if state.not_before > now:
            return None
        if state.look_at > now:
            return replace(state, stamp=stamp, look_at=min(state.look_at, now + GATHERING), holder=None)
        return replace(state, holder=self._name, not_before=now + LEASE)

    def _keep(self, change: Callable[[Digests], Digests], reached: Reached | None = None) -> bool:
        """Store the progress, unless this sender has lost its lease."""
        held = DIGESTS.amend(
            self._application, self._campaign, lambda s: change(s) if s.holder == self._name else None, reached
        )
        return held is not None

    def _post(self, rest: Rest, path: str, body: object) -> Delivery:
        """Trouble that concerns everyone stops the round. Any other refusal is of this one user or message."""
        if (wait := self._resting_until - self._now()) > timedelta():
            raise _Interrupted(wait)
        delivery = rest.as_bot("POST", path, body)
        if delivery.verdict == "slowed":
            raise _Interrupted(timedelta(seconds=delivery.wait))
        if delivery.verdict == "failed" or delivery.code == TOO_FAST or delivery.status == HTTPStatus.UNAUTHORIZED:
            log.warning("Direct messages in %s are held up. %s", self._campaign, delivery.trouble)
            raise _Interrupted(LONG_PAUSE if delivery.status == HTTPStatus.UNAUTHORIZED else PAUSE)
        self._resting_until = self._now() + timedelta(seconds=delivery.wait)
        return delivery

    def _send(self, rest: Rest, user: str, channel: str | None, message: Message, nonce: str) -> str | None:
        """The user's channel, or None if they cannot be written to."""
        self._sent += 1
        if self._sent > MESSAGES_PER_JOB or not self._keep(lambda s: replace(s, not_before=self._now() + LEASE)):
            raise _Interrupted(timedelta())
        if channel is None:
            if (opened := self._post(rest, "/users/@me/channels", {"recipient_id": user})).verdict != "posted":
                return None
            if (found := decoded(opened, Identified)) is None:
                raise _Interrupted(PAUSE)
            channel = found.id
            # Or a limit that this call has used up would be met again by the next try, before the message is sent.
            self._keep_channel(user, channel)
        # If the answer is lost, Discord knows the next try by this, and does not show it twice.
        once = {"nonce": _digest(f"{self._campaign} {user} {nonce}"), "enforce_nonce": True, "flags": SUPPRESS_EMBEDS}
        delivery = self._post(rest, f"/channels/{channel}/messages", message.payload | once)
        if delivery.refuses_the_content:
            delivery = self._post(rest, f"/channels/{channel}/messages", aside(IN_PLACE_OF_NOTICES).payload | once)
        return channel if delivery.verdict == "posted" or delivery.refuses_the_content else None

    def _keep_channel(self, user: str, channel: str) -> None:
        self._keep(lambda s: replace(s, users=s.users | {user: replace(s.users.get(user, Told()), channel=channel)}))

    def _tell_applicant(self, rest: Rest, join_request: JoinRequest, told: Told) -> None:
        with self._application.read(self._campaign) as reader:
            title, house = reader.name, viewed(reader, join_request).house
        text = f"{title}: your application for House {house} was {join_request.status}."
        sequel = ["Try /house and /awaits. To hear here when something waits, use /notify."]
        message = aside(text, *sequel * (join_request.status == "approved"))
        self._send(rest, join_request.discord_user or "", told.channel, message, join_request.id)
        self._application.accounts.amend_application(join_request, told=True)

    def _tell_member(self, rest: Rest, link: DiscordLink, told: Told) -> datetime | None:
        """When to look again, if something has been kept back."""
        application, campaign, viewer = (
            self._application,
            self._campaign,
            self._application.accounts.actor(self._campaign, link.member),
        )
        if viewer is None:
            return None
        with application.read(campaign, viewer) as reader:
            notices, title = notices_of(application, reader, unread_only=True), dateline(reader, reader.present)
        waiting = {_digest(notice.identity): notice for notice in (*notices.awaiting, *notices.inbox)}
        fresh: list[Notice] = [notice for key, notice in waiting.items() if key not in told.waiting]
        follower = Follower(f"direct_messages/{link.discord_user}")
        told_through = max(told.position, follower.position(application, campaign))
        fresh += [notice for notice in notices.unread if (notice.event or 0) > told_through]
        if fresh and told.sent and self._now() < told.sent + GAP:
            return told.sent + GAP
        now, reached = replace(told, waiting=frozenset(waiting)), None
        if fresh:
            home = home_of(application, campaign)
            items, rows = listed(fresh, campaign, home)
            message = Message(fitted(Bulletin(title, "notices", [], items), home), rows=rows)
            nonce = f"{told.sent} {[notice.identity for notice in fresh]}"
            channel = self._send(rest, link.discord_user, told.channel, message, nonce)
            if channel is None:
                application.accounts.prefer(campaign, link.member, direct_messages=False)
                self._keep(lambda state: replace(state, stamp=""))
                now = replace(told, channel=None, refused=True)
            else:
                now = replace(now, channel=channel, sent=self._now(), refused=False)
                reached = Reached(follower, notices.position)
        if now != told or reached:
            self._keep(lambda state: replace(state, users=state.users | {link.discord_user: now}), reached)
        return None
