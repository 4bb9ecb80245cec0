"""A campaign's own tables on a real ledger, by command line and API."""

import re

from formats.rule_files import example, read_tables
from tests.support.browser import cookie_for, press
from tests.support.plain_forms import form_in
from tests.support.village import CAMPAIGN, WIFE, enrol, found_village

API = f"/api/v1/campaigns/{CAMPAIGN}"
CHILL = {"name": "a chill", "sides": 6, "rows": [{"low": 1, "high": 6, "outcome": "Sneezes"}]}


def test_a_campaign_that_changes_its_birth_table_mid_game_audits_clean(each_database, application, regnal, tmp_path):
    found_village(application, years=2)
    (tmp_path / "ours.toml").write_text(example("gentler"), encoding="utf-8")
    before = regnal("tables", CAMPAIGN)
    shown = regnal("tables", CAMPAIGN, tmp_path / "ours.toml")
    assert re.search(r"kills the mother, from age 15\s+16.05%\s+0.75%", shown)
    assert regnal("tables", CAMPAIGN) == before
    assert "new birth table" in regnal("tables", CAMPAIGN, tmp_path / "ours.toml", "--adopt")
    regnal("advance", CAMPAIGN)
    regnal.act(CAMPAIGN, "roll_table", **CHILL)
    regnal.act(CAMPAIGN, "set_yearly_table", **CHILL, reason="Damp years.")
    regnal("advance", CAMPAIGN)

    births = regnal.json("list", CAMPAIGN, "rolls", "--character", WIFE, "--purpose", "birth")
    assert [roll["dice"][0]["sides"] for roll in births[:3]] == [20, 20, 1_000]
    assert regnal.json("audit", CAMPAIGN)["ok"]
    assert "On the birth table" in regnal("audit", CAMPAIGN, "--roll", births[0]["id"])
    regnal("export", CAMPAIGN, "--format", "log", "-o", tmp_path / "log.jsonl")
    assert "clean" in regnal("verify", tmp_path / "log.jsonl")


def test_a_file_with_a_gap_is_refused_by_its_row_and_changes_nothing(application, regnal, tmp_path):
    found_village(application)
    (tmp_path / "gap.toml").write_text(example("gentler").replace("low = 551", "low = 560"), encoding="utf-8")
    events = regnal.json("campaigns")[0]["events"]
    result = regnal.run("tables", CAMPAIGN, tmp_path / "gap.toml", "--adopt")
    assert result.status == 1
    assert "Row 3 of the young mother table (560–992) leaves a gap before it: nothing covers 551–559." in result.err
    assert regnal.run("tables", CAMPAIGN, tmp_path / "missing.toml").status == 1
    assert regnal.json("campaigns")[0]["events"] == events


def test_a_preview_is_for_moderators_and_neither_records_nor_draws(application, client, regnal):
    found_village(application)
    (_, player), (_, moderator) = enrol(application, "Anna", "player"), enrol(application, "Mod", "moderator")
    gentler, before = read_tables(example("gentler").encode()), client.get(API).json()
    assert client.post(f"{API}/previews/set_tables", json=gentler, headers=player).status_code == 403
    figures = client.post(f"{API}/previews/set_tables", json=gentler, headers=moderator).json()
    assert figures == regnal.json("tables", CAMPAIGN, "--example", "gentler")
    assert client.post(f"{API}/previews/roll_table", json=CHILL, headers=moderator).json()[0]["after"]["value"] == 4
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
    form = form_in(client.get(f"/c/{CAMPAIGN}/try/set_tables"), "/try/set_tables")
    shown = re.sub("<[^>]+>", " ", client.post(form.action, data=form | {"old_age.sides": "30"}).text)
    assert re.search(r"Old age begins at\s+55\s+40", shown)
    assert re.search(r"old_age_from\s+55\s+\d", regnal("tables", CAMPAIGN, "--example", "gentler"))


def test_a_harmless_birth_row_comes_through_the_form_and_one_that_says_nothing_does_not(application, client):
    found_village(application)
    client.headers.update(cookie_for(application, CAMPAIGN, enrol(application, "Mod", "moderator")[0]))
    page = f"/c/{CAMPAIGN}/try/set_tables"
    file = '[[birth]]\nname = "birth"\nsides = 2\nrows = [{ low = 1, high = 2, outcome = "a child", effects = [] }]'
    shown = client.post(page, files={"file": ("ours.toml", file)})
    confirm = re.search(r'name="_confirm" value="([^"]+)"', shown.text)[1]
    client.post(page, data=form_in(shown, "/try/set_tables") | {"_confirm": confirm})
    assert 'outcome = "a child"' in client.get(f"/c/{CAMPAIGN}/tables.toml").text

    form = form_in(client.get(page), "/try/set_tables")
    assert client.post(page, data=form | {"old_age.sides": "30"}).status_code == 200
    refused = client.post(page, data=form | {"birth.0.rows.0.outcome": "mother dies"})
    assert "does not say what it does" in refused.text
