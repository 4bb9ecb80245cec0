"""Nothing that an outsider or a channel gets from Discord tells apart two campaigns that differ only in secrets."""

import json
import re
from contextlib import closing
from datetime import timedelta

import pytest
from fastapi.testclient import TestClient

from api.app import create_app
from api.discord.options import declarations, options_of
from application.accounts.link_store import Tie
from application.stored_webhook import WEBHOOK, Cursor, Webhook
from integrations.discord import calls
from integrations.discord.all_commands import COMMANDS
from projections.reading.reader import Reader
from tests.support import prying
from tests.support.discord_users import CHANNEL, MANAGER, User, pinged, text_of
from tests.support.services import Discord
from tests.support.twins import CHILD, HUSH, MEMBERS, SURVIVOR, SUSPECTS, VICTIM, Twin, found_common_past
from tests.support.village import CAMPAIGN
from workers.duties import attempt, duties_due

OUTSIDERS = ("Wronged", "Bystander")
QUESTIONS = [
    *((name, {"character": f"#{id}"}) for name in ("who", "history") for id in (VICTIM, CHILD, SUSPECTS[0])),
    *((name, {"house": "Kiyat"}) for name in ("house", "succession", "history")),
    *(("audit", {"roll": roll}) for roll in (1, 2, 3, 5)),
    ("history", {"year": 1200}),
    ("table", {"name": "old age"}),
    ("open-houses", {}),
    *(("related", {"character": f"#{CHILD}", "other": f"#{id}"}) for id in (SURVIVOR, *SUSPECTS)),
    ("claims", {"character": f"#{CHILD}"}),
    *((name, {"title": "Great Khan"}) for name in ("claims", "why-title")),
    *((name, {"house": "Kiyat"}) for name in ("why-head", "changes", "economy")),
    ("can-build", {"house": "Kiyat", "territory": "#1"}),
    ("contest-odds", {"contest": "Wrestling", "challenger": f"#{SUSPECTS[0]}", "opponent": f"#{SURVIVOR}"}),
    ("map", {}),
]
OWN_AFFAIRS = [(name, {}) for name in ("awaits", "orders", "forecast", "advance", "next-month", "notify", "help")]
OWN_AFFAIRS += [("requests", {}), ("spies", {})]
# By whom, and with words that show it was done. They change the accounts, so they come last.
COMINGS_AND_GOINGS = [
    ("join", "Newcomer", {"house": "Kiyat"}, "waits on the house's player"),
    ("join", "Bystander", {"house": "Jamukhaid"}, "waits on the house's player"),
    ("sign-in", "Wronged", {}, "works once"),
    ("use", "Wronged", {"campaign": CAMPAIGN}, "now mean Twins"),
    ("untie", "Wronged", {}, "no longer tied"),
    ("tie", "Wronged", {"campaign": CAMPAIGN}, "now mean Twins"),
]
LINK_SECRET = re.compile(r"(?<=/sign-in/)rg_[\w-]{43}")


class Listening:
    """A twin in which every member is linked, and has asked to be told of everything since it began."""

    def __init__(self, twin, api, channel):
        self.twin, self.api, self.channel, application = twin, api, channel, twin.application
        self.now, client = application.ledger.clock(), TestClient(create_app(application))
        application.ledger.clock, application.site.webhook_origins = lambda: self.now, (channel.origin,)
        self.users = {name: User(api, client, name, str(id), self.work, MANAGER) for id, name in enumerate(MEMBERS, 1)}
        for id, user in enumerate(self.users.values(), 1):
            application.accounts.link_discord(CAMPAIGN, id, user.id, id)
            application.accounts.prefer(CAMPAIGN, id, pings=True, direct_messages=True)
            application.accounts.mark_read(CAMPAIGN, id, 1)
        self.users["Newcomer"] = User(api, client, "Newcomer", "99", self.work)
        application.accounts.tie(Tie(CAMPAIGN, CHANNEL, "channel", ""))
        WEBHOOK.put(application, CAMPAIGN, Webhook(channel.address, None, Cursor(0), (), self.now))

    def work(self):
        self.now += timedelta(seconds=5)
        for name in list(duties_due(self.twin.application, CAMPAIGN)):
            assert attempt(self.twin.application, name, CAMPAIGN)

    def unasked(self):
        for _ in range(4):
            self.work()
        yield from ((f"to {name}", self.users[name].direct) for name in OUTSIDERS)
        assert any(map(pinged, self.channel.messages)) and self.users["Wronged"].direct
        yield "the webhook", self.channel.messages

    def asked(self):
        wronged, picks = self.users["Wronged"], {}
        for name, options in QUESTIONS:
            yield (name, options), wronged(name, **options, privately=True)
            # Whoever asks, the channel sees it.
            yield (name, options, "in the channel"), self.users["Judge"](name, **options)
        yield from (
            ((name, who), self.users[who](name, **options)) for name, options in OWN_AFFAIRS for who in OUTSIDERS
        )
        for name in COMMANDS:
            picks |= {field.picks: (name, option) for option, field in options_of(name).items() if field.picks}
        yield from (((kind, "suggested"), wronged.suggestions(*where, "")) for kind, where in picks.items())
        yield from ((("withdrawing", id), wronged("withdraw-plot", plot=f"#{id}")) for id in self.twin.telling)
        yield "a dispute", self.users["A"]("dispute", roll=3, reason="I doubt it")
        yield "a challenge", self.users["Judge"]("challenge", challenger=f"#{SUSPECTS[0]}", opponent=f"#{SURVIVOR}")
        for name, who, options, words in COMINGS_AND_GOINGS:
            reply = self.users[who](name, **options)
            assert reply["private"] and words in text_of(reply), reply
            yield (name, who), reply


def heard(twin, api, part):
    api.commands = {command["name"]: command for command in declarations()}
    api.direct.clear(), api.nonces.clear()
    with closing(twin), closing(Discord()) as channel:
        said = list(part(Listening(twin, api, channel)))
        digests = prying.digests_of(twin.application)

    def seen(message):
        """Without what differs between a reply at once and one that was deferred."""
        if isinstance(message, list):
            return list(map(seen, message))
        return {key: value for key, value in message.items() if key not in ("edited", "flags") and value}

    texts = ((asked, json.dumps(seen(got), default=bytes.hex, sort_keys=True)) for asked, got in said)
    return [(asked, prying.masked(LINK_SECRET.sub("", text).encode(), digests)) for asked, text in texts]


@pytest.fixture
def leaks(api, tmp_path):
    found_common_past(past := tmp_path / "past")

    def compare(part, *seeds):
        one, other = (heard(Twin(past, tmp_path / str(seed), seed), api, part) for seed in seeds)
        return [asked for (asked, a), (_, b) in zip(one, other, strict=True) if a != b or HUSH.encode() in a]

    return compare


def test_every_question_is_covered():
    assert {name for name, command in COMMANDS.items() if command.answer} == {
        name for name, *_ in QUESTIONS + OWN_AFFAIRS + COMINGS_AND_GOINGS
    }


def test_no_reply_notice_suggestion_or_ping_gives_a_secret_away(leaks):
    assert leaks(lambda twin: [*twin.unasked(), *twin.asked()], 4, 8) == []


def test_it_fails_when_an_answer_for_the_channel_is_read_as_its_asker(leaks, monkeypatch):
    monkeypatch.setattr(calls, "in_public", lambda application, campaign: application.read(campaign))
    assert leaks(lambda twin: [("history", twin.users["Judge"]("history", year=1200))], 4, 8)


def test_it_fails_when_notices_and_pings_bypass_the_gate(leaks, monkeypatch):
    sees = Reader.sees
    monkeypatch.setattr(Reader, "sees", lambda *given: [each for each in sees(*given) if "audience" not in str(each)])
    assert {"to Wronged", "the webhook"} <= set(leaks(Listening.unasked, 4, 8))
