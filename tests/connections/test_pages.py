from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from application.accounts import NewMember
from application.schedule.beacon import beacon_wait
from application.schedule.clock import clock_status
from application.stored_webhook import WEBHOOK
from application.webhook_status import webhook_status
from domain.core.actors import HOST
from tests.support.browser import cookie_for
from tests.support.plain_forms import form_in
from tests.support.servers import eventually
from tests.support.services import PUBLISHED
from workers.duties import attempt

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


@pytest.fixture
def moderator(site, application, steppe):
    return site.signed_in("steppe", application.accounts.add("steppe", NewMember(name="Mod", role="moderator")).id)


def pasted(page):
    return page.evaluate("navigator.clipboard.readText()")


def test_one_click_copies_a_short_post_and_a_long_one_gets_a_button_for_each_part(site, application, steppe):
    roll = application.act("steppe", "roll", {"expression": "d6", "purpose": "an omen"})
    application.act("steppe", "advance", {"from_year": 1200})
    page = site.visitor(**CLIPBOARD)
    for path, site_name, words in [
        ("rolls/1", "Discord", f"([roll 1](<{site.url}/c/steppe/rolls/1>))"),
        (f"actions/{roll.action}", "Reddit", f"([roll 1]({site.url}/c/steppe/rolls/1))"),
        ("reports/1201", "Discord", "**The Steppe: the year 1201**"),
    ]:
        page.goto(f"/c/steppe/{path}")
        page.get_by_role("link", name=f"Copy for {site_name}").click()
        expect(page.get_by_role("link", name="Copied")).to_be_visible()
        assert words in pasted(page)
    long = application.act("steppe", "roll", {"expression": "+".join(["d100"] * 40), "purpose": "<" * 500})
    page.goto(f"/c/steppe/actions/{long.action}")
    page.get_by_role("link", name="Copy for Discord").click()
    page.get_by_role("button", name="Copy post 2").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert pasted(page) == page.get_by_label("Post 2 of 2").input_value()


def test_a_moderator_sets_the_clock_players_see_it_count_down_and_a_late_turn_reaches_the_inbox(
    site, application, time, moderator
):
    time.set("2027-03-21T19:58:00Z")
    moderator.goto("/c/steppe/moderate")
    moderator.get_by_role("link", name="Turns on a schedule").click()
    moderator.get_by_label("Zone").fill("london")
    moderator.get_by_label("When").fill("Sundays at 8")
    moderator.get_by_role("button", name="Save").click()
    expect(moderator.get_by_text("is not a clear time")).to_be_visible()
    moderator.get_by_label("When").fill("Sundays at 8pm")
    moderator.get_by_role("button", name="Save").click()
    moderator.get_by_role("button", name="Pause").click()
    expect(moderator.get_by_text("The clock is paused")).to_be_visible()
    moderator.get_by_role("button", name="Resume").click()
    expect(moderator.get_by_role("button", name="Pause")).to_be_visible()

    player = site.visitor(timezone_id="America/New_York")
    player.clock.install()
    player.goto("/c/steppe")
    expect(player.get_by_text("Sunday 16:00 where you are")).to_be_visible()
    player.clock.fast_forward(120_000)
    expect(player.get_by_text("The next turn is due")).to_be_visible()

    time.passes(days=15)
    application.wake("steppe")
    eventually(lambda: clock_status(application, "steppe", HOST).notice)
    moderator.goto("/c/steppe/moderate")
    expect(moderator.get_by_text("2 later turns were skipped")).to_be_visible()
    moderator.get_by_role("link", name="See the clock").click()
    moderator.get_by_role("button", name="Dismiss").click()
    expect(moderator.get_by_text("were skipped")).to_have_count(0)


def test_a_failing_webhook_reaches_the_inbox_and_no_page_shows_its_address(application, moderator, discord):
    def give(address):
        moderator.get_by_label("Webhook address").fill(address)
        with moderator.expect_navigation():
            moderator.get_by_label("Webhook address").press("Enter")
        assert discord.TOKEN not in moderator.content()

    moderator.goto("/c/steppe/webhook")
    give(f"{discord.address} oops")
    expect(moderator.get_by_text("not a Discord webhook's address")).to_be_visible()
    known, discord.webhooks = discord.webhooks, {}
    give(discord.address)
    eventually(lambda: webhook_status(application, "steppe").state == "stopped")
    moderator.goto("/c/steppe/moderate")
    expect(moderator.get_by_text("Discord no longer knows this webhook")).to_be_visible()
    discord.webhooks = known
    moderator.get_by_role("link", name="See the webhook").click()
    moderator.get_by_role("button", name="Try again now").click()
    eventually(lambda: discord.contents)
    moderator.get_by_role("button", name="Disconnect").click()
    expect(moderator.get_by_role("heading", name="Connect a channel")).to_be_visible()


def test_everyone_sees_a_draw_wait_for_the_beacon_until_a_moderator_hands_the_round_in(
    site, application, time, moderator, drand
):
    drand.rounds.clear()
    time.set(datetime.fromtimestamp(1692803482, UTC))
    application.act("steppe", "set_rules", {"rules": {"beacon": True}})
    action = application.act("steppe", "roll", {"expression": "d6", "purpose": "an omen"}).action
    time.passes(seconds=10)
    application.wake("steppe")
    eventually(lambda: beacon_wait(application, "steppe").trouble)
    stranger = site.visitor()
    for path in ("", f"/actions/{action}"):
        stranger.goto(f"/c/steppe{path}")
        expect(stranger.get_by_text("waits for round 42")).to_contain_text("has not published it yet")
    moderator.goto("/c/steppe/moderate")
    moderator.get_by_role("link", name="What can be done").click()
    for round, shown in ((123, "not the beacon's signature"), (42, "Rolled for an omen")):
        moderator.get_by_label("Signature").fill(PUBLISHED[round])
        moderator.get_by_role("button", name="Roll the dice").click()
        expect(moderator.get_by_text(shown)).to_be_visible()


def test_the_webhooks_form_connects_once_and_an_old_one_replaces_no_address(application, client, steppe, discord):
    member = application.accounts.add("steppe", NewMember(name="Mod", role="moderator")).id
    client.headers.update(cookie_for(application, "steppe", member))
    form = form_in(client.get("/c/steppe/webhook"), "/webhook")
    for _ in range(2):
        assert client.post(form.action, data=form | {"address": discord.address}, follow_redirects=False).is_redirect
        attempt(application, "webhook", "steppe")
    assert len(discord.contents) == 1
    late = client.post(form.action, data=form | {"address": f"{discord.address}?thread_id=5"})
    again = form_in(late, "/webhook")
    assert "The webhook has changed" in late.text and list(again.invalid) == ["address"]
    assert WEBHOOK.get(application, "steppe").address == discord.address
    client.post(form.action, data=again | {"address": f"{discord.address}?thread_id=5"})
    assert WEBHOOK.get(application, "steppe").address.endswith("=5")
