"""Spying on a house, and rolling a secret table on it, from the pages."""

import re
from html import unescape

import pytest

from tests.support.plain_forms import form_in
from tests.support.sealed_war import SealedSite
from tests.support.spying import BRIBE, THEFT
from tests.support.village import CAMPAIGN

ROOT = f"/c/{CAMPAIGN}"


@pytest.fixture
def war(application, client):
    war = SealedSite(application)
    client.cookies = dict([war.headers["Bo"]["Cookie"].split("=", 1)])
    return war


def follow(client, path, link, action):
    """Follow a link to a form that it fills in, and send that."""
    address = re.search(f'href="([^"]+)">{link}<', client.get(f"{ROOT}{path}").text)[1]
    form = form_in(client.get(unescape(address)), action)
    return client.post(form.action, data=form)


def test_a_spy_is_sent_from_a_houses_page_and_an_exposure_is_news_to_its_player(war, client):
    war.act("Judge", "change_game", parts={"scouting_table": {"rows": [{"margin": 0, "outcome": "exposed"}]}})
    assert "Send a spy…" not in client.get(f"{ROOT}/dynasties/2").text
    follow(client, "/dynasties/1", "Send a spy…", "/scout")
    recall = form_in(client.get(f"{ROOT}/scouting"), "/recall_spy")
    assert "was called off" in client.post(recall.action, data=recall).text
    follow(client, "/dynasties/1", "Send a spy…", "/scout")
    war.next_month()
    assert "Everyone now knows of it" in client.get(f"{ROOT}/scouting").text
    assert "Edda was seen spying on House Westing." in war.told("Ann")


def test_a_secret_table_is_paid_for_and_rolled_from_the_houses_pages(war, client):
    talks = BRIBE | {"rows": [{"low": 1, "high": 6, "outcome": "He talks", "reveals": "Hoard"}]}
    war.act("Judge", "change_game", parts={"named_tables": [talks, THEFT]})
    war.act("Judge", "set_field", field="Hoard", dynasty=1, value="1250")
    assert "Pay it first" in follow(client, "/dynasties/1", "Bribe a steward on this…", "/roll_secret_table").text
    follow(client, "/dynasties/2", "Pay for it…", "/pay_for_secret_table")
    follow(client, "/dynasties/1", "Bribe a steward on this…", "/roll_secret_table")
    answer = client.get(f"{ROOT}/tables").text.partition(">Secret</span>")[2].partition("</p>")[0]
    assert "He talks. Hoard: 1250." in answer and "Westing" in answer
