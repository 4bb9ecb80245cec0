"""Forms are not offered under a lock, past a yearly limit, or where none of very many records would do."""

import os
import re

import pytest

from application import obstacles, refusal_search
from domain.core import limits
from domain.core.actions import ACTIONS
from domain.core.actors import HOST
from domain.core.refusals import Refused
from projections.reading import used_limits
from tests.support.browser import cookie_for
from tests.support.expedition import SKILLS
from tests.support.plain_forms import form_in
from tests.support.village import AUNT, CAMPAIGN, HEIR, KHAN, WIFE, enrol, found_village

ROOT, WHY = f"/c/{CAMPAIGN}", {"reason": "A mistake."}


@pytest.fixture
def ana(application):
    """She plays Temujin and Börte."""
    return player_of(found_village(application), "Ana", HEIR, WIFE)


def player_of(application, name, *characters):
    member = enrol(application, name, "player")[0]
    for character in characters:
        application.act(CAMPAIGN, "assign_character", {"character": character, "player": member})
    return application.accounts.actor(CAMPAIGN, member)


@pytest.fixture
def told(application):
    """The reason that a page gives in place of a form, or None if it offers the form."""

    def ask(viewer, action, complete=False, **given):
        with application.read(CAMPAIGN, viewer) as reader:
            (obstacle,) = obstacles.obstacles_to(reader, action, [given], complete)
        return obstacle and obstacle.reason

    return ask


@pytest.fixture
def said(application):
    """The refusal that an action really meets."""

    def send(actor, action, **input):
        with pytest.raises(Refused) as refusal:
            application.act(CAMPAIGN, action, input, actor)
        return str(refusal.value)

    return send


def made(application, action, **input):
    (ids,) = application.outcome(CAMPAIGN, application.act(CAMPAIGN, action, input)).created.values()
    return ids[0]


def take_back_a_year(application):
    application.act(CAMPAIGN, "advance", {"from_year": 1200})
    application.act(CAMPAIGN, "take_back_year", {"year": 1201, **WHY})


def test_nothing_is_offered_for_someone_whose_death_was_taken_back(application, client, ana, told, said):
    bo = player_of(application, "Bo", KHAN)
    page, headers = f"{ROOT}/characters/{KHAN}", cookie_for(application, CAMPAIGN, bo.member)
    assert "/do/rename" in client.get(page, headers=headers).text
    application.act(CAMPAIGN, "grant_money", {"character": WIFE, "amount": 10, **WHY})
    take_back_a_year(application)

    lock = said(bo, "rename", character=KHAN, name="Bagatur")
    assert lock.startswith("Yesugei is locked until 1201")
    assert "/do/rename" not in client.get(page, headers=headers).text
    assert told(bo, "rename", character=KHAN) == told(bo, "rename") == told(ana, "transfer", payee=KHAN) == lock
    assert told(ana, "rename", character=WIFE) is None
    assert told(ana, "ask_moderators") is None


def test_a_form_that_would_change_what_a_year_changed_is_not_offered(application, ana, told, said):
    """The form names only the land. That a grant concerns its doomed holder is found by trying one out."""
    application.act(CAMPAIGN, "hand_over_house", {"dynasty": "Kiyat", "player": ana.member, **WHY})
    assert told(ana, "grant_land", territory=1) is None
    take_back_a_year(application)

    lock = said(ana, "grant_land", territory=1, vassal=HEIR, share=10)
    assert "is locked until 1201" in lock and told(ana, "grant_land", territory=1) == lock


def test_a_purse_that_paid_in_a_reversed_month_offers_no_payment_until_that_month(application, ana, told, said):
    application.act(CAMPAIGN, "change_game", {"parts": {"months": ["Thaw", "Grass", "Frost"]}, **WHY})
    application.act(CAMPAIGN, "set_rules", {"rules": {"war": True, "geography": True}, **WHY})
    for character in (HEIR, WIFE):
        application.act(CAMPAIGN, "grant_money", {"character": character, "amount": 5_000, **WHY})
    land = made(application, "create_territory", name="Far Pasture", holder=HEIR)
    application.act(CAMPAIGN, "raise_army", {"territory": land, "size": 100}, ana)
    month = application.act(CAMPAIGN, "next_month", {"from_year": 1200, "from_month": 1})
    assert told(ana, "transfer", payer=HEIR) is None
    application.act(CAMPAIGN, "reverse_action", {"action": month.action, **WHY})

    payment = {"payer": HEIR, "payee": AUNT, "amount": 7}
    lock = said(ana, "transfer", **payment)
    assert lock.startswith("The purse of Temujin is locked until Grass")
    assert told(ana, "transfer", payer=HEIR) == told(ana, "transfer", complete=True, **payment) == lock
    assert told(ana, "transfer", payer=WIFE) is told(ana, "transfer", payee=HEIR) is told(ana, "transfer") is None

    application.act(CAMPAIGN, "next_month", {"from_year": 1200, "from_month": 1})
    assert told(ana, "transfer", payer=HEIR) is None


@pytest.fixture
def three_rolls(monkeypatch):
    """In place of 2,000, which would take too long to use up."""
    monkeypatch.setattr(ACTIONS["roll"], "LIMITS", (limits.yearly(3, "free rolls", "roll"),))


def roll(application, actor, times=1, **input):
    for _ in range(times):
        application.act(CAMPAIGN, "roll", {"expression": "1d6", **input}, actor)


@pytest.mark.skipif(not os.environ.get("OFFERED"), reason="It takes 2,000 actions. OFFERED=all runs it.")
def test_the_real_limit_on_rolls_is_told_once_it_is_used_up(application, ana, told, said):
    roll(application, ana, times=1_999)
    assert told(ana, "roll") is None
    roll(application, ana)
    assert "at most 2,000 free rolls" in told(ana, "roll") == said(ana, "roll", expression="1d6")


def test_the_limit_on_all_actions_stops_every_form_and_button(application, ana, told, monkeypatch):
    monkeypatch.setattr(obstacles, "ALL_ACTIONS", limits.yearly(2, "actions"))
    roll(application, ana)
    assert told(ana, "rename") is None
    application.act(CAMPAIGN, "rename", {"character": HEIR, "name": "Chinggis"}, ana)
    assert "at most 2 actions in one year" in told(ana, "transfer")
    assert told(ana, "roll", complete=True, expression="1d6") == told(ana, "transfer")


def test_a_limit_counts_what_a_moderator_entered_and_stops_only_that_player(application, ana, told, said, three_rolls):
    bo = player_of(application, "Bo")
    judge = application.accounts.actor(CAMPAIGN, enrol(application, "Judge", "moderator")[0])
    roll(application, ana, times=2)
    assert told(ana, "roll") is None
    roll(application, judge, on_behalf_of=ana.member)
    assert told(ana, "roll") == said(ana, "roll", expression="1d6")
    assert told(bo, "roll") is told(ana, "rename") is None


def test_a_year_that_is_played_again_begins_with_no_limit_used(application, ana, told, three_rolls):
    application.act(CAMPAIGN, "advance", {"from_year": 1200})
    roll(application, ana, times=3)
    assert "at most 3 free rolls in one year" in told(ana, "roll")
    application.act(CAMPAIGN, "take_back_year", {"year": 1201, **WHY})
    assert told(ana, "roll") is None
    application.act(CAMPAIGN, "advance", {"from_year": 1200})
    assert told(ana, "roll") is None
    roll(application, ana, times=3)


def test_a_game_without_years_tells_of_its_monthly_limit(application, told, said, three_rolls):
    application.found(CAMPAIGN, {"year": 1, "game": "violet-flower"})
    ana = player_of(application, "Ana")
    roll(application, ana, times=2)
    assert told(ana, "roll") is None
    roll(application, ana)
    with application.ledger.state(CAMPAIGN) as state:
        room = ACTIONS["roll"].LIMITS[0].count(state, ana.member) < 3  # only if a real month has just ended
    assert told(ana, "roll") == (None if room else said(ana, "roll", expression="1d6"))


def test_one_players_actions_make_nobody_else_count_again(application, ana, told, monkeypatch):
    bo = player_of(application, "Bo")
    assert told(ana, "roll") is told(bo, "roll") is None
    counted, this_year = [], used_limits._this_year
    monkeypatch.setattr(used_limits, "_this_year", lambda reader: counted.append(1) or this_year(reader))
    roll(application, bo)
    assert told(ana, "roll") is None and not counted
    assert told(bo, "roll") is None and counted


def test_among_many_territories_a_players_only_one_is_found_and_so_is_having_none(application, ana, told):
    bo = player_of(application, "Bo", AUNT)
    made(application, "create_territory", name="Far Pasture", holder=AUNT)
    for number in range(40):
        application.act(CAMPAIGN, "create_territory", {"name": f"Valley {number}", "holder": KHAN})
    assert told(bo, "grant_land") is None
    assert told(ana, "grant_land") == "You have no territory that this can be done with now."


def test_a_refusal_that_does_not_depend_on_an_open_field_is_found_among_many_people(application, ana, told, said):
    people = [{"ref": f"p{n}", "name": f"Rider {n}", "sex": "MF"[n % 2], "born": 1100 + n} for n in range(80)]
    application.act(CAMPAIGN, "import_roster", {"people": people})
    application.act(CAMPAIGN, "kill_character", {"character": KHAN, **WHY})
    bo = player_of(application, "Bo", AUNT)

    married = said(ana, "propose_marriage", suitor=WIFE, to=AUNT)
    assert told(ana, "propose_marriage", suitor=WIFE) == married == "Börte is already married."
    assert told(bo, "propose_marriage", to=WIFE) == married
    assert told(bo, "propose_marriage", suitor=AUNT) is None


def test_the_one_captive_among_many_people_is_found(application, ana, told):
    people = [{"ref": f"p{n}", "name": f"Rider {n}", "sex": "M", "born": 1170} for n in range(80)]
    application.act(CAMPAIGN, "import_roster", {"people": people})
    assert told(ana, "release_captive")
    application.act(CAMPAIGN, "take_captive", {"captive": 60, "captor": HEIR, **WHY})
    assert told(ana, "release_captive") is None


@pytest.mark.parametrize(
    ("action", "given", "reason"),
    [
        ("transfer", {"payer": HEIR}, "Temujin has no money."),
        ("roll", {"character": KHAN}, "is not your character"),
        ("check", {"character": KHAN}, "is not your character"),
        ("create_character", {"father": KHAN}, "is not your character"),
        ("declare_war", {"character": WIFE}, "has neither land nor an army"),
        ("legitimise", {"parent": HEIR}, "You have no character that"),
    ],
)
def test_what_is_known_is_checked_before_what_must_be_typed(application, ana, told, action, given, reason):
    application.act(CAMPAIGN, "set_rules", {"rules": {"geography": True, "war": True}})
    assert reason in told(ana, action, **given)


def test_the_search_goes_through_every_sort_of_person_before_it_offers_a_form(application, told):
    people = [
        {"ref": f"{sex}{n}", "name": f"Person {sex}{n}", "sex": sex, "born": 1150 + n, "dynasty": f"House {n}"}
        | ({"spouses": [f"M{n}"]} if sex == "F" else {})
        for n in range(30)
        for sex in "MF"
    ]
    found_village(application).act(CAMPAIGN, "import_roster", {"people": people})
    assert told(player_of(application, "Bo"), "plan_family")
    assert told(player_of(application, "Cy", HEIR), "plan_family") is None


def choices_in(reply, field):
    return re.findall(r'<option value="([^"]+)', re.search(rf'name="{field}".*?</select>', reply.text, re.S)[0])


def test_a_picker_suggests_only_those_whom_the_action_could_take(application, client, ana):
    ages = {"Adult": 1175, "Child": 1195}
    people = [{"ref": name, "name": f"Zed {name}", "sex": "F", "born": born} for name, born in ages.items()]
    people += [{"ref": "d", "name": "Zed Dead", "sex": "F", "born": 1100, "died": 1150}]
    people += [{"ref": "s", "name": "Suitor", "sex": "M", "born": 1175, "player": ana.member}]
    application.act(CAMPAIGN, "import_roster", {"people": people})
    client.headers.update(cookie_for(application, CAMPAIGN, ana.member))

    def suggested(**query):
        found = client.get(f"{ROOT}/candidates", params={"kind": "character", "q": "zed"} | query).json()
        return sorted(name.split()[1] for name in found)

    assert suggested(action="propose_marriage", field="to") == ["Adult"]
    (offered,) = client.get(f"{ROOT}/candidates?kind=character&q=zed&action=propose_marriage&field=to").json()
    assert "b. 1175, female) #" in offered
    application.act(CAMPAIGN, "propose_marriage", {"suitor": "Suitor", "to": offered}, ana)
    for query in ({}, {"action": "propose_marriage", "field": "post"}, {"action": "nothing", "field": "to"}):
        assert suggested(**query) == ["Adult", "Child", "Dead"]


def test_a_list_leaves_out_what_would_be_refused_also_after_a_refusal(application, client, ana):
    suitor = {"ref": "s", "name": "Suitor", "sex": "M", "born": 1175, "player": ana.member, "role": "main"}
    application.act(CAMPAIGN, "import_roster", {"people": [suitor]})
    client.headers.update(cookie_for(application, CAMPAIGN, ana.member))
    page = client.get(f"{ROOT}/my-house")
    (only,) = choices_in(page, "suitor")
    form = form_in(page, "/do/propose_marriage")
    refusal = client.post(form.action, data=form | {"to": "Nobody of that name"})
    assert refusal.status_code >= 400 and choices_in(refusal, "suitor") == [only]
    for reply in (page, client.get(f"{ROOT}/do/create_character")):
        assert choices_in(reply, "role") == ["auxiliary"] and "cannot use now are left out" in reply.text


def test_a_character_is_filled_in_where_they_fit(application, client, ana):
    client.headers.update(cookie_for(application, CAMPAIGN, ana.member))
    own, others = (client.get(f"{ROOT}/do?about=character&id={id}").text for id in (WIFE, KHAN))
    assert f"/do/create_character?mother={WIFE}" in own
    assert "/do/create_character?" not in others and "/do/roll?" not in others


def test_a_year_cannot_be_taken_back_before_any_turn(application, ana, told):
    assert "No year's turn has been run yet" in told(HOST, "take_back_year")
    application.act(CAMPAIGN, "advance", {"from_year": 1200})
    assert told(HOST, "take_back_year") is None


def test_an_action_that_cannot_name_this_record_links_to_its_empty_form(application, client, ana):
    client.headers.update(cookie_for(application, CAMPAIGN, ana.member))
    impossible = client.get(f"{ROOT}/do?about=character&id={KHAN}").text.partition("Not possible now")[2]
    assert f'<a href="{ROOT}/do/rename">Open the form without Yesugei</a>' in impossible
    assert "/do/accept_duel" not in impossible


@pytest.mark.parametrize(("action", "field"), [("propose_marriage", "to"), ("file_plot", "target"), ("adopt", "child")])
def test_the_dead_are_not_offered_to_a_moderator_who_could_act_for_many_members(application, ana, told, action, field):
    for number in range(40):
        enrol(application, f"Member {number}", "player")
    application.act(CAMPAIGN, "kill_character", {"character": AUNT, **WHY})
    assert "is dead" in told(HOST, action, **{field: AUNT})


def test_among_very_many_people_the_search_gives_up_early(application, told, monkeypatch):
    people = [{"ref": f"{n}", "name": f"Lord {n}", "sex": "M", "born": 1150, "dynasty": f"Line {n}"} for n in range(60)]
    found_village(application).act(CAMPAIGN, "import_roster", {"people": people})
    monkeypatch.setattr(refusal_search, "MANY_LIVING", 50)
    tried, check = [], ACTIONS["appoint_head"].check
    monkeypatch.setattr(ACTIONS["appoint_head"], "check", lambda *given: tried.append(given) or check(*given))
    assert told(HOST, "appoint_head", dynasty=50) is None and len(tried) < 20


def test_a_field_that_only_moderators_have_does_not_keep_a_form_on_offer_to_a_player(application, told):
    application.found(CAMPAIGN, {"year": 1200, "rules": {"violet_flower": True}})
    ana = player_of(application, "Ana")
    application.act(CAMPAIGN, "roll_hero", {"name": "Itzel"})
    application.act(CAMPAIGN, "choose_hero_skills", {"hero": "Itzel", **SKILLS})
    application.act(CAMPAIGN, "buy_gear", {"hero": "Itzel", "wares": {"shield": 1}})
    application.act(CAMPAIGN, "set_out", {"hero": "Itzel"})
    for action, noun in (("roll_save", "fighter"), ("roll_morale", "band"), ("drop_gear", "fighter")):
        assert told(ana, action) == f"You have no {noun} that this can be done with now."
        assert told(HOST, action) is None


def first_names(client, kind, action, field, **chosen):
    """Of those whom a picker suggests."""
    asked = {"kind": kind, "action": action, "field": field} | {f"with.{name}": chosen[name] for name in chosen}
    found = client.get(f"{ROOT}/candidates", params=asked).json()
    return sorted(name.split()[0] for name in found)


def test_only_members_who_play_something_are_offered_for_release(application, client, told):
    player_of(found_village(application), "Bo")
    assert told(HOST, "release_player") == "Only a member who plays something can be released."

    player_of(application, "Ana", HEIR)
    judge = enrol(application, "Judge", "moderator")[0]
    client.headers.update(cookie_for(application, CAMPAIGN, judge))
    assert first_names(client, "member", "release_player", "player") == ["Ana"]
    assert first_names(client, "member", "release_player", "successor") == ["Bo", "Judge"]


def test_a_child_is_not_offered_for_a_contest_of_adults(application, client):
    application.found(CAMPAIGN, {"year": 1200, "game": "crowns"})
    ana = player_of(application, "Ana")
    people = [
        {"ref": name, "name": name, "sex": "M", "born": born, "player": player}
        for name, born, player in (
            ("Knight", 1175, ana.member),
            ("Baby", 1199, ana.member),
            ("Rival", 1180, None),
            ("Page", 1190, None),
        )
    ]
    application.act(CAMPAIGN, "import_roster", {"people": people})
    client.headers.update(cookie_for(application, CAMPAIGN, ana.member))
    assert first_names(client, "character", "hold_contest", "challenger") == ["Knight"]
    assert first_names(client, "character", "hold_contest", "opponent") == ["Rival"]


def test_a_picker_goes_by_what_is_chosen_in_the_rest_of_its_form(each_database, application, client, ana):
    application.act(CAMPAIGN, "grant_money", {"character": HEIR, "amount": 10, **WHY})
    application.act(CAMPAIGN, "grant_money", {"character": WIFE, "amount": 10, **WHY})
    client.headers.update(cookie_for(application, CAMPAIGN, ana.member))
    anyone = first_names(client, "character", "transfer", "payee")
    assert "Temujin" in anyone and len(anyone) > 2
    for payer in (HEIR, "Temujin", f"Temujin (Kiyat) #{HEIR}"):
        others = first_names(client, "character", "transfer", "payee", payer=payer)
        assert others == [name for name in anyone if name != "Temujin"]
    for useless in ("Tem", KHAN, 999, "\0", "9" * 5_000):
        assert first_names(client, "character", "transfer", "payee", payer=useless) == anyone
    assert client.get(f"{ROOT}/do/swear_fealty", params={"dynasty": "\0"}).status_code < 500
    assert first_names(client, "character", "divorce", "spouse", character=WIFE) == ["Temujin"]


def test_no_woman_is_suggested_as_a_true_father(application, client, ana, told):
    assert "cannot be a father" in told(ana, "name_true_father", father=AUNT)


def test_a_form_says_why_it_came_back_with_the_terms_of_an_oath_filled_in(application, client, ana):
    application.act(CAMPAIGN, "hand_over_house", {"dynasty": "Kiyat", "player": ana.member, **WHY})
    lords = [{"ref": name, "name": "Lord", "sex": "M", "born": 1170, "dynasty": name} for name in ("Old", "New")]
    application.act(CAMPAIGN, "import_roster", {"people": lords})
    application.act(CAMPAIGN, "swear_fealty", {"dynasty": "Kiyat", "liege": "Old", "share": 15})
    client.headers.update(cookie_for(application, CAMPAIGN, ana.member))
    form = form_in(client.get(f"{ROOT}/do/swear_fealty"), "/do/swear_fealty")
    again = client.post(form.action, data=form | {"dynasty": "Kiyat", "liege": "New"})
    assert "filled in now and were not shown when this form was opened" in again.text
    assert form_in(again, "/do/swear_fealty")["share"] == "15"
