import pytest

from application.accounts import NewMember
from application.members import allowances
from domain.core.refusals import TooLarge
from tests.support.browser import cookie_for

API = "/api/v1/campaigns/steppe"


@pytest.fixture
def members(application, monkeypatch):
    """A megabyte is 200 bytes here, so a few rolls fill an allowance."""
    monkeypatch.setattr(allowances, "MEGABYTE", 200)
    application.found("steppe", {"year": 1200})
    roles = {"Mod": "moderator", "Ana": "player", "Bo": "player"}
    ids = [application.accounts.add("steppe", NewMember(name=name, role=role)).id for name, role in roles.items()]
    return [application.accounts.actor("steppe", id) for id in ids]


def roll(application, actor, key=None):
    return application.act("steppe", "roll", {"expression": "3d6", "purpose": "x" * 100}, actor, key)


def fill(application, actor):
    with pytest.raises(TooLarge, match=r"filled your 25 MB.*A moderator can raise"):
        for number in range(10):
            roll(application, actor, f"key-{number}")
    return number - 1


def test_a_member_is_charged_exactly_what_their_actions_stored(each_database, application, members):
    def size():
        return sum(map(len, application.ledger.store.lines("steppe")))

    before = size()
    roll(application, members[1])
    between = size()
    application.waking(lambda *_: None).act("steppe", "advance", {"from_year": 1200}, members[0])
    application.conclude("steppe")
    charged = {members[1].member: between - before, members[0].member: size() - between}
    assert application.projector.bytes_stored("steppe") == charged
    assert application.projector.proofread("steppe") == []


def test_a_full_allowance_stops_only_its_member_and_a_retry_still_gets_its_answer(application, members):
    moderator, ana, bo = members
    last = fill(application, ana)
    assert roll(application, ana, f"key-{last}").repeated
    assert not roll(application, bo).repeated
    for _ in range(10):
        roll(application, moderator)


def test_only_a_moderator_raises_it_by_api_page_or_command(application, client, regnal, members):
    moderator, ana, _ = members
    tokens = [{"Authorization": f"Bearer {application.accounts.issue('steppe', a.member, 'token')}"} for a in members]
    fill(application, ana)
    refused = client.post(f"{API}/actions/roll", json={"expression": "d6"}, headers=tokens[1])
    assert (refused.status_code, refused.json()["code"]) == (413, "allowance")
    address = f"{API}/allowances/{ana.member}"
    assert client.put(address, json={"megabytes": 500}, headers=tokens[1]).status_code == 403
    assert client.put(address, json={"megabytes": 500}, headers=tokens[0]).json()[0]["megabytes"] == 500
    roll(application, ana)

    page, cookie = f"/c/steppe/allowances/{ana.member}", cookie_for(application, "steppe", moderator.member)
    wrong = client.post(page, data={"megabytes": "3"}, headers=cookie)
    assert wrong.status_code == 422 and 'value="3"' in wrong.text and 'class="error"' in wrong.text
    client.post(page, data={"megabytes": "600"}, headers=cookie)
    assert 'value="600"' in client.get("/c/steppe/allowances", headers=cookie).text
    assert [each["megabytes"] for each in regnal.json("allowance", "steppe", "bo", 700)] == [600, 700]
