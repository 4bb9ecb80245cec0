"""Disputing, amending and reversing an action by page, API and command."""

from itertools import product

import pytest

from application.audits import audit_campaign
from tests.support.browser import cookie_for
from tests.support.murder import ASSASSIN, HEIR, ROOT, VICTIM, found_feud
from tests.support.plain_forms import form_in
from tests.support.sealed_war import SealedSite
from tests.support.village import CAMPAIGN

API = f"/api/v1/campaigns/{CAMPAIGN}"


@pytest.fixture
def table(application):
    return found_feud(application)


@pytest.fixture
def gift(application, table):
    input = {"payer": VICTIM, "payee": HEIR, "amount": 300, "reason": "For the <b>wedding</b>"}
    return application.act(CAMPAIGN, "transfer", input, application.accounts.actor(CAMPAIGN, table.wronged)).action


@pytest.fixture
def visit(application, client):
    def as_member(member):
        client.headers.update(cookie_for(application, CAMPAIGN, member))
        return client

    return as_member


def purses(application):
    return {purse.id: purse.balance for purse in application.listed(CAMPAIGN, "treasuries", {}) if purse.balance}


def confirmed(client, form):
    preview = client.post(form.action, data=form)
    return form | {"_confirm": preview.text.partition('name="_confirm" value="')[2].partition('"')[0]}


def test_a_player_disputes_an_action_and_is_told_how_it_was_amended(application, visit, table, gift):
    page = visit(table.wronged).get(f"{ROOT}/actions/{gift}")
    assert "Amend it" not in page.text and visit(table.wronged).get(f"{ROOT}/actions/{gift}/amend").status_code == 403
    form = form_in(page, "/do/dispute_action")
    assert "has yet to rule" in visit(table.wronged).post(form.action, data=form | {"reason": "I meant 30"}).text

    moderator = visit(table.moderator)
    assert f"Action {gift} is disputed" in moderator.get(f"{ROOT}/moderate").text
    assert f"/actions/{gift}/amend" in moderator.get(f"{ROOT}/disputes/1").text
    form = form_in(moderator.get(f"{ROOT}/actions/{gift}/amend"), "/amend")
    form.update(amount="30", reason="", _reason="As she says")
    sent = confirmed(moderator, form)
    assert purses(application) == {VICTIM: 200, HEIR: 300}
    for _ in range(2):
        assert moderator.post(form.action, data=sent).status_code == 200

    assert purses(application) == {VICTIM: 470, HEIR: 30} and len(application.listed(CAMPAIGN, "amendments", {})) == 1
    assert "The action was amended." in moderator.get(f"{ROOT}/disputes/1").text
    notices = visit(table.wronged).get(f"{ROOT}/notices").text
    assert "amount changed from 300 to 30" in notices and "to “A gift”" in notices and "<b>wedding" not in notices


def test_a_refused_amendment_comes_back_filled_in_and_an_edit_after_the_preview_is_previewed_again(
    application, visit, table, gift
):
    moderator = visit(table.moderator)
    form = form_in(moderator.get(f"{ROOT}/actions/{gift}/amend"), "/amend")
    form.update(amount="900", _reason="It was more")
    again = form_in(moderator.post(form.action, data=form), "/amend")
    assert (again["amount"], again["_reason"], list(again.invalid)) == ("900", "It was more", ["amount"])

    form.update(amount="400")
    assert "Read it again" in moderator.post(form.action, data=confirmed(moderator, form) | {"amount": "4"}).text
    assert purses(application) == {VICTIM: 200, HEIR: 300}


def test_a_reversal_from_the_actions_page_strikes_it_and_tells_its_player(application, visit, table, gift):
    moderator = visit(table.moderator)
    assert f"/do/reverse_action?action={gift}" in moderator.get(f"{ROOT}/actions/{gift}").text
    form = form_in(moderator.get(f"{ROOT}/do/reverse_action?action={gift}"), "/do/reverse_action")
    form.update(reason="Sent twice")
    ruling = moderator.post(form.action, data=confirmed(moderator, form))

    assert purses(application) == {VICTIM: 500} and "Reverse it" not in ruling.text
    page = moderator.get(f"{ROOT}/actions/{gift}").text
    assert "A ruling struck this action: Sent twice" in page and "Reverse it" not in page
    assert "(send money) by Wronged was reversed" in visit(table.wronged).get(f"{ROOT}/notices").text.replace(
        "</a>", ""
    )


def test_an_amendment_by_api_takes_names_and_is_not_made_twice(application, client, table, gift):
    headers = {"Authorization": f"Bearer {application.accounts.issue(CAMPAIGN, table.moderator, 'token')}"}
    input = {"action": gift, "changes": {"payee": "Megujin"}, "reason": "The wrong name"}
    replies = [
        client.post(f"{API}/actions/amend_action", json=input, headers=headers | {"Idempotency-Key": "once"}).json()
        for _ in range(2)
    ]
    assert [reply["repeated"] for reply in replies] == [False, True] and purses(application) == {VICTIM: 200, 1: 300}
    assert "payee changed from Temujin to Megujin" in str(replies[0]["news"])


def test_the_audit_lists_a_reversed_roll_as_a_void_by_command(application, regnal, table):
    rolled = regnal.act(CAMPAIGN, "roll", expression="d20")["action"]
    regnal.act(CAMPAIGN, "reverse_action", action=rolled, reason="The wrong die")
    assert "Void, so dice were thrown away in 1200" in regnal("audit", CAMPAIGN)
    assert len(audit_campaign(application, CAMPAIGN).voids) == 1


def test_every_player_is_told_when_a_month_or_the_turn_is_reversed(application, visit, table):
    application.act(CAMPAIGN, "change_game", {"parts": {"months": ["Thaw", "Grass"]}})
    for action, input in (("next_month", {"from_month": 1}), ("advance", {})):
        early = application.act(CAMPAIGN, action, {"from_year": 1200, **input}).action
        application.act(CAMPAIGN, "reverse_action", {"action": early, "reason": "Orders had not closed"})
    notices = visit(table.plotter).get(f"{ROOT}/notices").text
    assert "Grass was taken back" in notices and "The year 1201 was taken back" in notices


def amend_on_the_page(moderator, address, **edits):
    form = form_in(moderator.get(address), "/amend")
    form.update(edits, _reason="A slip")
    sent = confirmed(moderator, form)
    for _ in range(2):
        page = moderator.post(form.action, data=sent)
        assert page.status_code == 200, page.text
    return page.text


def test_a_row_of_an_import_is_found_and_amended_or_left_out(application, visit, table):
    people = [{"ref": f"n{n}", "name": f"Newcomer {n}", "sex": "M", "born": 1150 + n % 40} for n in range(60)]
    imported = application.act(CAMPAIGN, "import_roster", {"people": people}).action
    moderator, address = visit(table.moderator), f"{ROOT}/actions/{imported}/amend"
    assert "Amend it" in moderator.get(f"{ROOT}/actions/{imported}").text
    assert "row=people.57" not in moderator.get(address).text
    assert "row=people.57" in moderator.get(address, params={"find": "newcomer 57"}).text
    assert moderator.get(address, params={"row": "people.60"}).status_code == 404

    page = amend_on_the_page(moderator, f"{address}?row=people.57", name="Batu", born="1160")
    assert "in row 58 of the people, the name changed from “Newcomer 57” to “Batu”" in page
    amend_on_the_page(moderator, f"{address}?row=people.59", _leave_out="on")

    born = {each.name: each.born for each in application.listed(CAMPAIGN, "characters", {"limit": 200})}
    assert (born["Batu"], born["Newcomer 58"]) == (1160, 1168) and not {"Newcomer 57", "Newcomer 59"} & born.keys()
    assert audit_campaign(application, CAMPAIGN).ok


def test_an_action_with_no_form_is_amended_as_text(application, visit, table):
    changed = application.act(CAMPAIGN, "change_game", {"parts": {"oldest_new": 50}, "reason": "Ours"}).action
    moderator, address = visit(table.moderator), f"{ROOT}/actions/{changed}/amend"
    form = form_in(moderator.get(address), "/amend")
    assert (
        "input"
        in form_in(moderator.post(form.action, data=form | {"input": "{", "_reason": "A slip"}), "/amend").invalid
    )
    amend_on_the_page(moderator, address, input=form["input"].replace("50", "40"))
    with application.read(CAMPAIGN) as reader:
        assert reader.rules.oldest_new == 40


def test_a_plot_is_amended_on_its_page_and_only_those_who_knew_of_it_see_how(application, visit, table):
    filing = {"assassin": ASSASSIN, "target": VICTIM, "location": "outdoors", "place": "The mill", "reason": "A feud"}
    plot = application.act(CAMPAIGN, "file_plot", filing).action
    address = f"{ROOT}/actions/{plot}"
    amend_on_the_page(visit(table.moderator), f"{address}/amend", place="The ford")
    assert "“The mill” to “The ford”" in visit(table.moderator).get(address).text
    outsiders = visit(table.wronged).get(address).text
    assert "(sealed) was amended by a moderator." in outsiders and "The ford" not in outsiders


def test_no_dispute_or_reversal_is_offered_for_a_secret_action_that_is_final(application, client):
    war = SealedSite(application)
    order = war.act("Ann", "seal_order", action="march_army", input={"army": 1, "to": 2})
    request = war.act("Ann", "ask_moderators", text="Can I ford the river by night?")
    for who, action in product(("Ann", "Bo", "Judge"), (order, request)):
        page = client.get(f"{ROOT}/actions/{action}", headers=war.headers[who])
        assert page.status_code == 200 and "Dispute this action" not in page.text and "Reverse it" not in page.text


def test_a_secret_action_that_can_be_put_right_can_be_disputed_by_anyone(application, visit, table):
    filing = {"assassin": ASSASSIN, "target": VICTIM, "location": "outdoors", "place": "The mill", "reason": "A feud"}
    address = f"{ROOT}/actions/{application.act(CAMPAIGN, 'file_plot', filing).action}"
    assert "Dispute this action" in visit(table.wronged).get(address).text
    assert "Reverse it" in visit(table.moderator).get(address).text


def test_a_games_own_skills_are_shown_and_amended(application, client):
    war = SealedSite(application)
    client.headers.update(war.headers["Judge"])
    person = {"name": "Arya", "sex": "F", "role": "main", "skills": {"Guile": 3}}
    imported = war.act("Judge", "import_roster", people=[person | {"ref": "a", "born": 1170}])
    address = f"{ROOT}/actions/{imported}/amend?row=people.0"
    form = form_in(client.get(address), "/amend")
    assert form["skills.guile"] == "3" and "skills.archery" not in form
    assert "skills" not in amend_on_the_page(client, address, name="Aria").partition("in row 1")[2].partition(".")[0]
    amend_on_the_page(client, address, **{"skills.guile": "2", "skills.prowess": "1"})
    (aria,) = war.listed("Judge", "characters", name="Aria")
    assert {skill: level for skill, level in aria.skills.items() if level} == {"guile": 2, "prowess": 1}
