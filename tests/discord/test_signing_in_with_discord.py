from fastapi.testclient import TestClient

from tests.support.discord_api import buttons_of
from tests.support.houses import ROOT
from tests.support.services import HANG_UP
from tests.support.village import CAMPAIGN


def browser(chat, member=None):
    cookies = dict([chat.headers[member]["Cookie"].split("=")]) if member else None
    return TestClient(chat.client.app, cookies=cookies, follow_redirects=False)


def agreed(chat, browser, user, path="/discord/sign-in"):
    return chat.api.agree(browser.get(path).headers["location"], user)


def test_a_linked_member_signs_in_and_nobody_else_does(chat):
    ana, stranger = browser(chat), browser(chat)
    assert ana.get(agreed(chat, ana, chat.ana.id)).headers["location"] == f"{ROOT}/my-house"
    assert stranger.get(agreed(chat, stranger, chat.stranger.id)).status_code == 403
    assert [each.get(f"{ROOT}/my-house").status_code for each in (ana, stranger)] == [200, 401]


def test_an_answer_counts_only_in_the_browser_that_asked_and_only_once(chat):
    chat.enrol("Cai")
    cai, other = browser(chat, "Cai"), browser(chat)
    cai.get(f"{ROOT}/discord/link")
    assert cai.get(agreed(chat, other, "555")).status_code == 403
    callback = agreed(chat, cai, "556", f"{ROOT}/discord/link")
    assert [cai.get(callback).status_code for _ in range(2)] == [303, 403]
    assert chat.get("Cai", "discord/link")["discord_user"] == "556"


def test_one_discord_account_is_one_member_and_a_failure_changes_nothing(chat):
    ben = browser(chat, "Ben")
    assert "another member" in ben.get(agreed(chat, ben, chat.ana.id, f"{ROOT}/discord/link")).text
    chat.api.script.append(HANG_UP)
    assert "did not say who you are" in ben.get(agreed(chat, ben, "555", f"{ROOT}/discord/link")).text
    assert chat.get("Ben", "discord/link")["discord_user"] == chat.ben.id


def test_a_command_gives_a_link_to_the_site_and_revoking_ends_the_discord_link_for_good(chat):
    given = chat.ana("sign-in")
    assert given["private"] and "Welcome, Ana" in browser(chat).get(buttons_of(given)[0]["url"]).text
    for revoked in (True, False):
        chat.application.accounts.change(CAMPAIGN, chat.ids["Ana"], revoked=revoked)
    assert "no member's" in chat.ana("sign-in")["content"]
