import logging
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest

from application.stored_webhook import WEBHOOK
from application.webhook_status import is_behind, webhook_status
from domain.core.refusals import Refused
from integrations.posts.discord import checked_address, versioned
from integrations.posts.sender import WebhookSender, has_post
from integrations.posts.webhook import Connection, Retry, connect, disconnect, retry
from tests.support.servers import eventually
from tests.support.services import HANG_UP, Reply, slow_down

API = "/api/v1/campaigns/steppe"


def deliver(application):
    while has_post(application, "steppe"):
        WebhookSender(application, "steppe").deliver()


def omens(application, *numbers):
    for n in numbers:
        application.act("steppe", "roll", {"expression": "d6", "purpose": f"omen {n}"})


def posted(discord):
    return [int(n) for content in discord.contents for n in re.findall(r"Omen (\d+)", content)]


def status(application):
    return webhook_status(application, "steppe")


@pytest.fixture
def connected(application, steppe, time, discord):
    omens(application, 0)
    connect(application, "steppe", Connection(address=discord.address))
    deliver(application)


def test_a_webhook_goes_on_from_the_position_that_the_last_release_stored(
    each_database, application, steppe, time, discord
):
    omens(application, 1, 2)
    action = application.act("steppe", "roll", {"expression": "d6", "purpose": "omen 3"}).action
    cursor = {"action": action, "position": application.ledger.store.tip("steppe").position}
    stored = {"address": discord.address, "reached_at": None, "cursor": cursor, "outbox": ["Omen 3"], "posted": 2}
    application.accounts.set("steppe", "webhook", stored | {"not_before": time.now.isoformat()})
    for omen in (4, 5):
        omens(application, omen)
        deliver(application)
    assert posted(discord) == [3, 4, 5]


def test_a_webhook_that_is_connected_again_starts_from_then(application, connected, discord):
    omens(application, 1)
    deliver(application)
    disconnect(application, "steppe")
    omens(application, 2)
    connect(application, "steppe", Connection(address=discord.address))
    omens(application, 3)
    deliver(application)
    assert posted(discord) == [1, 3]


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        (" https://discord.com/api/webhooks/12/a-B_c\n", "https://discord.com/api/webhooks/12/a-B_c"),
        ("<HTTPS://Canary.Discord.com/api/v10/webhooks/12/a/>", "https://canary.discord.com/api/v10/webhooks/12/a"),
        (
            "https://discordapp.com/api/webhooks/1/a?wait=true&thread_id=7",
            "https://discordapp.com/api/webhooks/1/a?thread_id=7",
        ),
        ("https://chat.example/hooks/a", "https://chat.example/hooks/a"),
    ],
)
def test_an_address_is_accepted_by_its_spelling_alone(typed, kept):
    assert checked_address(typed, ("https://chat.example",)) == kept


@pytest.mark.parametrize(
    "typed",
    [
        "http://discord.com/api/webhooks/1/a",
        "https://discord.com.other.example/api/webhooks/1/a",
        "https://discord.com@other.example/api/webhooks/1/a",
        "https://discord.com:8443/api/webhooks/1/a",
        "https://discord.com/api/webhooks/1/a/../../../users",
        "https://discord.com/channels/1/2",
        "https://discord.com/api/webhooks/1/a?thread_id=x",
        "https://chat.example.other.example/hooks/a",
        "https://chat.example:8443/hooks/a",
        "",
    ],
)
def test_any_other_spelling_is_refused(typed):
    with pytest.raises(Refused, match="not a Discord webhook's address"):
        checked_address(typed, ("https://chat.example",))


def test_news_from_the_moment_of_connecting_is_posted_in_order_with_each_checkpoint(application, connected, discord):
    omens(application, *range(1, 13))
    turn = application.outcome("steppe", application.act("steppe", "advance", {"from_year": 1200}))
    deliver(application)
    assert "will be posted here" in discord.contents[0]
    assert posted(discord) == list(range(1, 13))
    assert "the year 1201" in discord.contents[-1]
    assert turn.checkpoint in discord.contents[-1]
    assert all(m["allowed_mentions"] == {"parse": []} and m["query"] == {"wait": ["true"]} for m in discord.messages)
    assert (status(application).posted, status(application).behind) == (14, False)


def test_a_turn_that_was_pending_is_posted_once_it_is_decided(application, steppe, discord):
    application.wake = lambda campaign: None
    application.act("steppe", "advance", {"from_year": 1200})
    connect(application, "steppe", Connection(address=discord.address))
    deliver(application)
    application.conclude("steppe")
    deliver(application)
    assert ["the year 1201" in content for content in discord.contents] == [False, True]


def test_a_year_taken_back_before_it_was_posted_is_posted_as_struck(application, connected, discord):
    application.act("steppe", "advance", {"from_year": 1200})
    application.act("steppe", "take_back_year", {"year": 1201, "reason": "Too soon."})
    deliver(application)
    application.act("steppe", "advance", {"from_year": 1200})
    deliver(application)
    _, struck, ruling, report = discord.contents
    assert "A ruling has since struck this: Too soon." in struck
    assert "take back year" in ruling
    assert "the year 1201" in report


def test_a_beacon_requests_checkpoint_is_posted_before_its_round_is_due(application, time, discord):
    time.set(datetime.fromtimestamp(1692803482, UTC))
    application.found("steppe", {"name": "The Steppe", "year": 1200})
    application.act("steppe", "set_rules", {"rules": {"beacon": True}})
    connect(application, "steppe", Connection(address=discord.address))
    request = application.outcome(
        "steppe", application.act("steppe", "roll", {"expression": "d6", "purpose": "omen 1"})
    )
    deliver(application)
    assert "waits for round 42" in discord.contents[-1]
    assert request.checkpoint in discord.contents[-1]
    time.passes(seconds=12)
    application.wake("steppe")
    deliver(application)
    assert (posted(discord), len(discord.contents)) == ([1], 3)


def test_racing_senders_post_everything_once(each_database, application, connected, discord):
    omens(application, *range(1, 9))
    with ThreadPoolExecutor(4) as workers:
        list(workers.map(lambda _: WebhookSender(application, "steppe").deliver(), range(12)))
    deliver(application)
    assert posted(discord) == list(range(1, 9))


def test_a_sender_that_outlasts_its_lease_is_replaced_and_loses_no_later_post(application, connected, time, discord):
    omens(application, 1, 2)
    discord.answering.clear()
    with ThreadPoolExecutor(2) as workers:
        stalled = workers.submit(WebhookSender(application, "steppe").deliver)
        eventually(lambda: len(discord.calls) == 2)
        assert not has_post(application, "steppe")
        time.passes(minutes=1)
        relief = workers.submit(WebhookSender(application, "steppe").deliver)
        eventually(lambda: len(discord.calls) == 3)
        discord.answering.set()
        stalled.result(), relief.result()
    deliver(application)
    assert (sorted(posted(discord)), status(application).posted) == ([1, 1, 2], 3)


@pytest.mark.parametrize("limit", ["429", "headers"])
def test_discords_rate_limits_are_waited_out(application, connected, time, discord, limit):
    if limit == "429":
        discord.script.extend([None, slow_down(64.5)])
    else:
        discord.limits = {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset-After": 64.5}
    omens(application, 1, 2)
    deliver(application)
    time.passes(seconds=64)
    deliver(application)
    assert (posted(discord), status(application).state) == ([1], "working")
    time.passes(seconds=1)
    deliver(application)
    assert posted(discord) == [1, 2]


@pytest.mark.parametrize("remedy", ["retry", "new address"])
def test_a_long_pause_is_shown_and_a_moderator_can_end_it(application, connected, discord, remedy):
    discord.script.append(slow_down(64_570))
    omens(application, 1)
    deliver(application)
    assert (status(application).state, "has asked for a pause until" in str(status(application))) == ("failing", True)
    retry(application, "steppe", Retry()) if remedy == "retry" else connect(
        application, "steppe", Connection(address=discord.address)
    )
    deliver(application)
    assert (posted(discord), status(application).state) == ([1], "working")


@pytest.mark.parametrize("host", ["discord.com/api", "discordapp.com/api", "canary.discord.com/api/v6"])
def test_any_copied_address_is_called_in_version_10(host):
    assert (
        versioned(f"https://{host}/webhooks/1/a?thread_id=7") == "https://discord.com/api/v10/webhooks/1/a?thread_id=7"
    )


def test_a_post_names_its_version_and_its_sender_as_discord_asks(connected, discord):
    ((path, agent),) = discord.requests
    assert path.startswith("/api/v10/webhooks/") and re.fullmatch(r"DiscordBot \(http\S+, [\d.]+\)", agent)


def test_a_forum_channel_is_given_its_remedy_and_loses_no_post(application, connected, discord):
    discord.script.append(Reply(400, {"message": "Webhooks posted to forum channels need a thread", "code": 220001}))
    omens(application, 1)
    deliver(application)
    assert "?thread_id=ID" in str(status(application)) and not status(application).may_skip
    connect(application, "steppe", Connection(address=f"{discord.address}?thread_id=7"))
    deliver(application)
    assert posted(discord) == [1]


def test_an_outage_is_retried_ever_more_slowly_and_loses_nothing(application, connected, time, discord):
    discord.script.extend([Reply(502, b"<html>"), HANG_UP, Reply(500, {"message": "Oops", "code": 0})])
    omens(application, 1, 2)
    for pause in (2, 4, 8):
        deliver(application)
        assert (status(application).state, (status(application).next_attempt - time.now).seconds) == ("failing", pause)
        time.passes(seconds=pause)
    deliver(application)
    assert (posted(discord), status(application).state) == ([1, 2], "working")


def test_a_deleted_webhook_is_not_tried_again_and_its_successor_goes_on_from_there(
    application, connected, time, discord
):
    discord.webhooks = {"2": "new"}
    omens(application, 1)
    deliver(application)
    time.passes(days=1)
    omens(application, 2)
    deliver(application)
    assert (status(application).state, status(application).may_skip, len(discord.calls)) == ("stopped", False, 2)
    connect(application, "steppe", Connection(address=f"{discord.origin}/api/webhooks/2/new?thread_id=7"))
    deliver(application)
    assert posted(discord) == [1, 2]
    assert discord.messages[-1]["query"] == {"thread_id": ["7"], "wait": ["true"]}


def test_a_refused_post_stops_the_webhook_until_a_moderator_skips_it(application, connected, discord, regnal):
    assert "No post has been refused" in regnal.run("webhook", "steppe", "--skip").err
    discord.script.append(Reply(400, {"message": "Message was blocked by automatic moderation", "code": 200000}))
    omens(application, 1, 2)
    deliver(application)
    assert "status 400, error 200000" in regnal("webhook", "steppe")
    regnal("webhook", "steppe", "--skip")
    application.ledger.clock = lambda: datetime.now(UTC)
    deliver(application)
    assert posted(discord) == [2]


def test_a_redirect_is_not_followed(application, connected, discord):
    discord.script.append(Reply(307, b"", {"Location": discord.address}))
    omens(application, 1)
    deliver(application)
    assert (posted(discord), status(application).state) == ([], "stopped")


def test_a_site_that_the_host_no_longer_allows_gets_no_request(application, connected, discord):
    application.site.webhook_origins = ()
    omens(application, 1)
    deliver(application)
    assert (len(discord.calls), status(application).state) == (1, "stopped")


def test_the_address_is_for_moderators_to_give_and_for_nobody_to_see(
    application, steppe, client, bearer, discord, regnal, caplog
):
    caplog.set_level(logging.DEBUG)
    moderator, given = bearer("moderator"), {"address": discord.address}
    assert client.put(f"{API}/webhook", json=given, headers=bearer("player")).status_code == 403
    assert client.get(f"{API}/webhook", headers=bearer("player")).status_code == 403
    replies = [client.put(f"{API}/webhook", json={"address": f"{discord.address} oops"}, headers=moderator)]
    replies.append(client.put(f"{API}/webhook", json=given, headers=moderator))
    discord.script.extend([None, Reply(400, {"message": discord.address})])
    omens(application, 1)
    deliver(application)
    replies += [client.get(f"{API}/{path}", headers=moderator) for path in ("webhook", "log")]
    assert [reply.status_code for reply in replies] == [422, 200, 200, 200]
    assert "http://testserver/c/steppe" in discord.contents[0]
    seen = [*(reply.text for reply in replies), regnal("webhook", "steppe", "--json"), caplog.text]
    assert not any(discord.TOKEN in text for text in seen)
    client.delete(f"{API}/webhook", headers=moderator)
    assert regnal("webhook", "steppe") == "steppe has no webhook.\n"


def test_news_that_a_sender_has_just_gathered_still_counts_as_waiting(application, connected, discord):
    deliver(application)
    omens(application, 1)
    read_earlier = WEBHOOK.get(application, "steppe")
    discord.script.append(Reply(503, b"<html>"))
    deliver(application)
    assert posted(discord) == [] and is_behind(application, "steppe", read_earlier)
