"""A private request from its form to the inbox, the answer and everyone's eyes."""

import pytest

from tests.support.plain_forms import form_in
from tests.support.sealed_war import MEMBERS, SealedSite
from tests.support.village import CAMPAIGN

ROOT, API = f"/c/{CAMPAIGN}", f"/api/v1/campaigns/{CAMPAIGN}"


@pytest.fixture
def war(application):
    return SealedSite(application)


def test_a_request_is_answered_with_a_roll_and_made_public_by_page(war, client):
    def visit(who, path, action=None, **typed):
        client.cookies = dict([war.headers[who]["Cookie"].split("=", 1)])
        page = client.get(f"{ROOT}{path}")
        return client.post((form := form_in(page, action)).action, data=form | typed) if action else page

    visit("Bo", "/requests", "/ask_moderators", text="May I <b>dig</b>?")
    (request,) = war.listed("Bo", "requests")
    page = f"/requests/{request.id}"
    assert "Bo asks in private" in visit("Judge", "/notices").text and visit("Cy", page).status_code == 404
    visit("Judge", page, "/answer_request", text="On 2 or more.", roll="d6+1")
    assert war.notices("Judge").inbox == [] and any("On 2 or more.” They rolled" in text for text in war.told("Bo"))
    assert all(words in visit("Bo", page).text for words in ("May I &lt;b&gt;dig", "Rolled d6+1"))
    assert [[roll.purpose for roll in war.listed(who, "rolls")] for who in ("Bo", "Cy")] == [["free"], ["blind"]]

    visit("Judge", page, "/ask_to_publish")
    (wish,) = (each for each in war.notices("Bo").awaiting if each.secret and "made public" in each.text)
    war.act("Bo", wish.answers[0].action, **wish.answers[0].input)
    assert "Bo agrees to make" in war.notices("Judge").inbox[0].text
    visit("Judge", f"/do/unseal_request?request={request.id}", "/unseal_request", reason="The story is over.")
    assert "Rolled d6+1" in visit("Cy", page).text and war.notices("Judge").inbox == []
    assert [roll.purpose for roll in war.listed("Cy", "rolls")] == ["free"]


def test_by_api_and_command(war, client, regnal):
    def bearer(who):
        return {"Authorization": war.headers[who]["Authorization"]}

    sent = client.post(f"{API}/actions/ask_moderators", json={"text": "May I?"}, headers=bearer("Bo")).json()
    regnal("act", CAMPAIGN, "answer_request", f'{{"request": {sent["action"]}, "text": "You may."}}')
    own, other = (client.get(f"{API}/requests", headers=bearer(who)).json()["items"] for who in ("Bo", "Cy"))
    assert [(each["id"], each["text"], each["answer"]) for each in own] == [(sent["action"], "May I?", "You may.")]
    assert other == [] and "You may." in regnal("list", CAMPAIGN, "requests")


def test_a_character_named_in_the_text_keeps_it_from_their_moderator(application):
    war = SealedSite(application, roles=MEMBERS | {"Ann": "moderator"})

    def readers(text):
        id = war.act("Bo", "ask_moderators", text=text)
        return [who for who in ("Ann", "Judge") if id in [each.id for each in war.listed(who, "requests")]]

    assert [readers("Is wulf's steward honest?"), readers("Is Wulfric honest?")] == [["Judge"], ["Ann", "Judge"]]
    war.act("Judge", "hand_over_house", dynasty=3, player=4, reason="It was open")
    assert readers("Can Finn help me to rob House Westing?") == ["Judge"]
