"""The same game by command line, API and plain page requests."""

import pytest

from application.accounts import NewMember
from application.audits import audit_campaign
from cli.demo.playing import stage_expedition
from cli.demo.staging import EXPEDITION
from tests.support.browser import cookie_for
from tests.support.expedition import SKILLS

HOSTILE = "<b>Itzel</b> [red]"


def test_a_fight_by_command_line_with_everyone_named(regnal, each_database):
    regnal("new", "quest", "--year", 1200, "--set", "violet_flower=true")
    regnal.act("quest", "roll_hero", name="Itzel")
    regnal.act("quest", "choose_hero_skills", hero="Itzel", **SKILLS)
    regnal.act("quest", "buy_gear", hero="itzel", wares={"machuatl": 1})
    regnal.act("quest", "set_out", hero="Itzel")
    assert "Machuatl: +" in regnal("hero", "quest", "Itzel")
    assert "no encounter yet" in regnal.run("encounter", "quest").err
    for name in ("The ford", "The pass"):  # the second time, no name is ambiguous
        regnal.act("quest", "begin_encounter", name=name, heroes=["Itzel"])
        regnal.act("quest", "add_foes", encounter=name, name="Raiders", count=2, hit_dice=30)
        regnal.act("quest", "begin_round", encounter=name, modifiers=[{"name": "Sun", "value": 9, "reason": "Glare"}])
        assert "Waiting for orders for Itzel's entourage." in regnal("encounter", "quest")
        regnal.act("quest", "order_attack", band="Itzel", target="Raiders 2", hold_back=["Itzel's warrior 3"])
        assert len(regnal.json("encounter", "quest", name)["last_strikes"]) == 14
        regnal.act("quest", "end_encounter", encounter=name)
    assert "The pass ended in round 1." in regnal("encounter", "quest")
    assert "Raiders took the field, 2 strong." in regnal("list", "quest", "chronicle")
    assert "The audit is clean" in regnal("audit", "quest")


@pytest.fixture
def members(application):
    application.found("quest", {"year": 1200, "rules": {"violet_flower": True}})
    roles = {"Ann": "player", "Bo": "player", "Mo": "moderator"}
    return {
        name: application.accounts.add("quest", NewMember.parse({"name": name, "role": roles[name]})).id
        for name in roles
    }


def test_a_player_makes_a_hero_by_api_and_nobody_else_can_touch_them(application, client, members):
    def post(member, action, **input):
        token = application.accounts.issue("quest", members[member], "token")
        address = f"/api/v1/campaigns/quest/actions/{action}"
        return client.post(address, json=input, headers={"Authorization": f"Bearer {token}"})

    assert post("Ann", "roll_hero", name="Itzel").is_success
    assert post("Bo", "choose_hero_skills", hero="Itzel", **SKILLS).status_code == 403
    assert post("Ann", "choose_hero_skills", hero="Itzel", **SKILLS).is_success
    assert post("Ann", "buy_gear", hero="Itzel", wares={"rifle": 1}).json()["code"] == "invalid_input"
    assert post("Ann", "buy_gear", hero="Itzel", wares={"padded_cloth": 1}).is_success
    sheet = client.get("/api/v1/campaigns/quest/heroes/1").json()
    assert (sheet["player_name"], sheet["armour_class"], sheet["stage"]) == ("Ann", 7, "outfitting")


def test_every_page_shows_names_as_text_and_controls_only_to_those_who_may_use_them(application, client, members):
    def act(action, **input):
        application.act("quest", action, input)

    def inbox():
        return client.get("/c/quest/moderate", headers=cookie_for(application, "quest", members["Mo"])).text

    def offers(path, action, prefix="/do/"):
        """Who is offered the action on this page."""
        cookies = {name: cookie_for(application, "quest", id) for name, id in members.items()} | {"Visitor": {}}
        pages = {name: client.get(f"/c/quest{path}", headers=cookie) for name, cookie in cookies.items()}
        for page in pages.values():
            assert page.status_code == 200 and "<b>" not in page.text and "&lt;b&gt;" in page.text
        return [name for name, page in pages.items() if prefix + action in page.text]

    act("roll_hero", name=HOSTILE, player="Ann")
    assert offers("/expedition", "roll_hero") == ["Bo", "Mo"]
    assert offers("/heroes/1", "choose_hero_skills") == ["Ann", "Mo"]
    act("choose_hero_skills", hero=1, **SKILLS)
    act("buy_gear", hero=1, wares={"shield": 1})
    act("set_out", hero=1)
    act("raise_guidestone", name=HOSTILE, region=HOSTILE, sign="void", deed=HOSTILE, status=HOSTILE)
    assert offers("/guidestones/1", "visit_guidestone") == ["Mo"]
    for path, action in (("/heroes/1", "rest_company"), ("/fighters/2", "give_gear")):
        assert offers(path, action) == ["Ann", "Mo"]
    assert offers("/heroes/1/shop", 'id="shop"', prefix="") == ["Ann", "Mo"]
    act("begin_encounter", name=HOSTILE, heroes=[1])
    act("add_foes", encounter=1, name="<b>Foe", surprise="they_ambush")
    assert offers("/encounters/1", "roll_morale") == ["Ann", "Mo"]
    act("roll_morale", band=1, modifiers=[{"name": "Oath", "value": 3, "reason": "Sworn."}])
    act("mark_fighters", fighter=1, prone=True)
    act("begin_round", encounter=1, modifiers=[{"name": "Mud", "value": -20, "reason": "Deep."}])
    assert offers("/encounters/1", "order_attack") == ["Mo"]
    act("order_attack", band=2, target=1)
    assert offers("/encounters/1", "answer_blows") == ["Ann", "Mo"]
    assert "take a blow or give up a shield" in client.get("/c/quest/expedition").text
    assert "take a blow or give up a shield" not in inbox()
    act("answer_blows", band=1, sacrifice=True)
    act("order_hold", band=1)
    assert "is waiting for round 2 to begin" in inbox()
    assert "Save needs 8 on 2d6" in client.get("/c/quest/rules").text


def test_a_fights_pages_lead_from_a_hit_to_its_damage_and_ask_before_a_hero_dies(application, client, members):
    def act(action, **input):
        return application.act("quest", action, input)

    def page(path):
        return client.get(f"/c/quest{path}", headers=cookie_for(application, "quest", members["Mo"])).text

    for name in ("Itzel", "Yaotl"):
        act("roll_hero", name=name)
        act("choose_hero_skills", hero=name, **SKILLS)
        act("set_out", hero=name)
    act("award_loot", fighter="Yaotl", jade=40, reason="Found")
    act("give_gear", fighter="Yaotl", to="Itzel", jade=40)
    assert "gave 40 jade to" in page("/heroes/1") and page("/heroes/1").count("load&nbsp;") == 20
    act("begin_encounter", name="The ford", heroes=[1])
    act("add_foes", encounter=1, name="Bears", type="monster", hit_dice=30, count=30, armour_class=20)
    act("adjust_hit_points", fighter=1, change=-100, reason="A rockfall")
    slow, sure = ([{"name": "Mud", "value": value, "reason": "Deep."}] for value in (-20, 20))
    act("begin_round", encounter=1, modifiers=slow)
    act("order_attack", band="Bears", target=2, modifiers=sure)
    hit, damage = (
        application.listed("quest", "rolls", {"purpose": f"expedition_{each}"}) for each in ("attack", "damage")
    )
    assert f'/rolls/{damage[0].id}">{damage[0].outcome}<' in page(f"/rolls/{hit[0].id}")
    assert f'/rolls/{damage[-1].id}"' in page("/fighters/2")
    act("begin_round", encounter=1, modifiers=slow)
    act("order_hold", band="Bears")
    assert "Nobody helped Itzel" not in page("/encounters/1")
    act("order_hold", band="Itzel")
    moderator = cookie_for(application, "quest", members["Mo"])
    for action in ("end_encounter", "begin_round"):
        assert "Let Itzel die?" in client.post(f"/c/quest/do/{action}", data={"encounter": 1}, headers=moderator).text
    assert "Nobody helped Itzel" in page("/encounters/1")
    client.post("/c/quest/do/begin_round", data={"encounter": 1, "_sure": "true"}, headers=moderator)
    assert "Fell at" in page("/heroes/1") and "Nobody helped Itzel" not in page("/encounters/1")


def test_the_demos_expedition_reaches_the_chronicle_and_audits_clean(application):
    stage_expedition(application)
    played = application.ledger.store.tip(EXPEDITION)
    stage_expedition(application)
    assert application.ledger.store.tip(EXPEDITION) == played
    told = {line.type for line in application.listed(EXPEDITION, "chronicle", {"limit": 1000})}
    assert {"hero_rolled", "hero_set_out", "attacks_tallied", "guidestone_raised"} <= told
    assert audit_campaign(application, EXPEDITION).ok
