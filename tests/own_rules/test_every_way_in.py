"""A campaign's own tables on a real ledger, by command line and API."""

import re

from formats.game_files import example_tables
from formats.rule_files import read_toml
from tests.support.browser import cookie_for, press
from tests.support.plain_forms import form_in
from tests.support.village import AUNT, CAMPAIGN, WIFE, enrol, found_village

API = f"/api/v1/campaigns/{CAMPAIGN}"
CHILL = {"name": "a chill", "dice": "d6", "rows": [{"low": 1, "high": 6, "outcome": "Sneezes"}]}


def test_a_campaign_that_changes_its_birth_table_mid_game_audits_clean(each_database, application, regnal, tmp_path):
    found_village(application, years=2)
    (tmp_path / "ours.toml").write_text(example_tables("gentler"), encoding="utf-8")
    before = regnal("game", CAMPAIGN)
    shown = regnal("game", CAMPAIGN, tmp_path / "ours.toml", "--merge")
    assert re.search(r"kills the mother, from age 15: 16.05% becomes 0.75%", shown)
    assert regnal("game", CAMPAIGN) == before
    assert "The game is changed" in regnal("game", CAMPAIGN, tmp_path / "ours.toml", "--merge", "--confirm")
    regnal("advance", CAMPAIGN)
    regnal.act(CAMPAIGN, "change_game", parts={"named_tables": [CHILL | {"when": "yearly"}]})
    regnal.act(CAMPAIGN, "roll_for_group", table="a chill")
    regnal("advance", CAMPAIGN)

    births = regnal.json("list", CAMPAIGN, "rolls", "--character", WIFE, "--purpose", "birth")
    assert [roll["dice"][0]["sides"] for roll in births[:3]] == [20, 20, 1_000]
    assert regnal.json("audit", CAMPAIGN)["ok"]
    assert "On the birth table" in regnal("audit", CAMPAIGN, "--roll", births[0]["id"])
    regnal("export", CAMPAIGN, "--format", "log", "-o", tmp_path / "log.jsonl")
    assert "clean" in regnal("verify", tmp_path / "log.jsonl")


def test_a_file_with_a_gap_is_refused_by_its_row_and_changes_nothing(application, regnal, tmp_path):
    found_village(application)
    (tmp_path / "gap.toml").write_text(example_tables("gentler").replace("low = 551", "low = 560"), encoding="utf-8")
    events = regnal.json("campaigns")[0]["events"]
    result = regnal.run("game", CAMPAIGN, tmp_path / "gap.toml", "--merge", "--confirm")
    assert result.status == 1
    assert "Row 3 of the young mother table (560–992) leaves a gap before it: nothing covers 551–559." in result.err
    assert regnal.run("game", CAMPAIGN, tmp_path / "missing.toml").status == 1
    assert regnal.json("campaigns")[0]["events"] == events


def test_a_preview_is_for_moderators_and_neither_records_nor_draws(application, client, regnal):
    found_village(application)
    (_, player), (_, moderator) = enrol(application, "Anna", "player"), enrol(application, "Mod", "moderator")
    application.act(CAMPAIGN, "change_game", {"parts": {"named_tables": [CHILL]}})
    gentler, before = {"parts": read_toml(example_tables("gentler").encode())}, client.get(API).json()
    assert client.post(f"{API}/previews/change_game", json=gentler, headers=player).status_code == 403
    at_birth = client.post(f"{API}/previews/change_game", json=gentler, headers=moderator).json()["figures"][0]
    assert f"becomes {at_birth['after']['value']:.2f} years" in regnal("game", CAMPAIGN, "--example", "gentler")
    (group,) = client.post(f"{API}/previews/roll_for_group", json={"table": "a chill"}, headers=moderator).json()
    assert group["after"]["value"] == 4
    rules, older = f"{API}/previews/set_rules/rules", {"rules": {"majority": 18}}
    assert client.post(rules, json=older, headers=moderator).json() == [{"rule": "majority", "before": 15, "after": 18}]
    assert client.post(rules, json=older, headers=player).status_code == 403
    assert "48.59 years" in regnal("preview", CAMPAIGN, "set_rules", '{"rules": {"old_age_every": 2}}')
    assert client.get(API).json() == before


def test_a_preset_chosen_on_the_page_is_not_undone_by_the_rules_that_the_form_came_with(application, client, site):
    found_village(application)
    page = site.signed_in(CAMPAIGN, enrol(application, "Mod", "moderator")[0])
    page.goto(f"/c/{CAMPAIGN}/try/set_rules")
    page.get_by_label("Preset").select_option("as_written")
    page.get_by_label("Majority").fill("18")
    press(page, "See the effect")
    assert re.search(r"Births\s+Automatic\s+Requests", page.locator(".effect").inner_text())
    press(page, "Change the rules")
    rules = client.get(f"{API}/rules").json()
    assert (rules["births"], rules["last_birth_age"], rules["majority"]) == ("requests", 0, 18)


def test_the_preview_of_a_table_names_the_house_rule_that_it_changes(application, client, regnal):
    found_village(application)
    application.act(CAMPAIGN, "set_rules", {"rules": {"old_age_from": 55}})
    client.headers.update(cookie_for(application, CAMPAIGN, enrol(application, "Mod", "moderator")[0]))
    form = form_in(client.get(f"/c/{CAMPAIGN}/game/life"), "/game/life")
    assert "Old age from: 55 becomes 40." in client.post(form.action, data=form | {"tables.old_age.sides": "30"}).text
    assert "Old age from: 55 becomes 50." in regnal("game", CAMPAIGN, "--example", "gentler")


def test_a_harmless_birth_row_comes_through_the_form_and_one_that_says_nothing_does_not(application, client):
    found_village(application)
    client.headers.update(cookie_for(application, CAMPAIGN, enrol(application, "Mod", "moderator")[0]))
    page, birth = f"/c/{CAMPAIGN}/game/life", {"tables.birth.0.rows.0.outcome": "a child"}
    form = form_in(client.get(page), "/game/life") | birth | {"tables.birth.0.rows.0.then": ""}
    shown = client.post(page, data=form | {"tables.birth.0.rows.0.effects.0": "none"})
    assert "Nothing leads to the" in shown.text and "does not say what it does" not in shown.text

    rows = [{"low": 1, "high": 2, "outcome": "a child", "effects": []}]
    parts = {"tables": {"birth": [{"name": "birth", "sides": 2, "rows": rows}]}}
    application.act(CAMPAIGN, "change_game", {"parts": parts})
    form = form_in(client.get(page), "/game/life")
    assert client.post(page, data=form | {"tables.old_age.sides": "30"}).status_code == 200
    refused = client.post(page, data=form | {"tables.birth.0.rows.0.outcome": "mother dies"})
    assert "does not say what it does" in refused.text


def test_a_group_is_named_in_a_file_a_form_or_a_request_and_is_kept_by_its_ids(application, client, regnal, tmp_path):
    found_village(application)
    (file := tmp_path / "pox.toml").write_text(
        '[[named_tables]]\nname = "Pox"\nwhen = "yearly"\ndynasties = ["Olkhunut"]\n'
        'rows = [{ low = 1, high = 5, outcome = "Dies", effect = "dies" }, { low = 6, high = 20, outcome = "Well" }]'
    )
    shown = regnal("game", CAMPAIGN, file, "--merge", "--confirm")
    assert "Deaths to expect from Pox: 0 becomes 0.25." in shown and "Life expectancy at birth" in shown
    client.headers.update(cookie_for(application, CAMPAIGN, enrol(application, "Mod", "moderator")[0]))
    form = form_in(client.get(f"/c/{CAMPAIGN}/game/table?name=Pox"), "/game/table")
    assert "Olkhunut" in form["dynasties.0"]
    assert "Pox is changed" in client.post(form.action, data=form | {"dynasties.1": "Kiyat"}).text
    assert "No house is called Nobody" in client.post(form.action, data=form | {"dynasties.1": "Nobody"}).text
    regnal.act(CAMPAIGN, "change_game", parts={"named_tables": [CHILL | {"characters": ["Hoelun"]}]})
    assert read_toml(regnal("game", CAMPAIGN).encode())["named_tables"][0]["characters"] == [AUNT]


def test_a_withdrawn_action_says_so(application, regnal):
    found_village(application)
    for name in ("roll_table", "set_yearly_table", "set_tables"):
        assert "has been withdrawn" in regnal.run("act", CAMPAIGN, name, "{}").err


def test_a_printed_game_has_only_the_modules_that_are_on_and_reads_back_as_no_change(application, regnal, tmp_path):
    application.found("albion", {"name": "Albion", "year": 262, "game": "crowns"})
    regnal.act("albion", "change_game", parts={"war_tables": {"levies": {"per_hundred_yield": 70}}})
    on = read_toml(regnal("game", "albion").encode())
    regnal.act("albion", "set_rules", rules={"war": False, "duels": False})
    (file := tmp_path / "albion.toml").write_text(regnal("game", "albion"), "utf-8")
    off = read_toml(file.read_bytes())
    assert {"war_tables", "duel_defence"} <= on.keys() - off.keys() and not {"wares", "world_tables"} & on.keys()
    assert (off["war"], "duel" in on["roll_skills"], "duel" in off["roll_skills"]) == (False, True, False)
    assert "That is the game as it stands" in regnal.run("game", "albion", file).err
