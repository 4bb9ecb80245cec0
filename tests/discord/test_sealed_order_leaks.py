"""Nothing that an outsider or a channel gets from Discord tells apart two campaigns that differ in sealed orders."""

import shutil
from contextlib import closing
from datetime import timedelta

from fastapi.testclient import TestClient

from api.app import create_app
from api.discord.options import declarations
from application.accounts.link_store import Tie
from application.stored_webhook import WEBHOOK, Cursor, Webhook
from tests.orders.test_leaks import leaks, play
from tests.support.discord_users import CHANNEL, User, pinged, text_of
from tests.support.sealed_war import SealedSite
from tests.support.services import Discord
from tests.support.twins import court_in
from tests.support.village import CAMPAIGN
from workers.duties import attempt, duties_due


def heard(war, api, who):
    """The replies to one member's commands, their direct messages, and the channel's posts."""
    application, now = war.application, [war.application.ledger.clock()]

    def work():
        now[0] += timedelta(seconds=5)
        for name in list(duties_due(application, CAMPAIGN)):
            assert attempt(application, name, CAMPAIGN)

    api.direct.clear(), api.nonces.clear()
    with closing(Discord()) as channel:
        application.ledger.clock, application.site.webhook_origins = lambda: now[0], (channel.origin,)
        WEBHOOK.put(application, CAMPAIGN, Webhook(channel.address, None, Cursor(0), (), now[0]))
        users = [User(api, TestClient(create_app(application)), name, str(war.ids[name]), work) for name in who]
        for user in users:
            application.accounts.link_discord(CAMPAIGN, int(user.id), user.id, int(user.id))
            application.accounts.prefer(CAMPAIGN, int(user.id), pings=True, direct_messages=True)
        for _ in range(4):
            work()
        assert any("Sealed order" in text_of(message) for message in channel.messages)
        yield "the webhook", repr([(text_of(message), pinged(message)) for message in channel.messages]).encode()
        for user in users:
            yield f"to {user.name}", repr(list(map(text_of, user.direct))).encode()
            replies = [user(name) for name in ("orders", "awaits", "history")]
            replies += [user("withdraw-order", order=str(id)) for id in (1, 4, 5)]
            yield f"for {user.name}", repr(list(map(text_of, replies))).encode()
            yield f"suggested to {user.name}", repr(user.suggestions("withdraw-order", "order", "")).encode()


def test_no_reply_message_suggestion_or_post_gives_an_order_away(api, tmp_path):
    api.commands = {command["name"]: command for command in declarations()}
    with closing(court_in(tmp_path / "past")) as application:
        SealedSite(application)
        application.accounts.tie(Tie(CAMPAIGN, CHANNEL, "channel", ""))
    homes = [shutil.copytree(tmp_path / "past", tmp_path / name) for name in "ab"]
    with closing(court_in(homes[0])) as one, closing(court_in(homes[1])) as other:
        pair = [SealedSite(one, found=False), SealedSite(other, found=False)]
        for twin, war in enumerate(pair):
            play(war, twin)
        found = leaks(pair, lambda war: heard(war, api, ("Cy", "Judge", "Ann")))
    # Ann's own orders do differ, which shows that the comparison can fail.
    assert "for Ann" in found and all(each.endswith("Ann") for each in found)
