"""A contest and a table with a target, by page, API and command line."""

import re
from html import unescape

import pytest

from tests.support.browser import cookie_for
from tests.support.plain_forms import form_in
from tests.support.village import enrol

ROOT, API = "/c/albion", "/api/v1/campaigns/albion"
PAIR = {"challenger": "Hugh", "opponent": "Piers"}


@pytest.fixture
def as_(application, client):
    application.found("albion", {"name": "Albion", "year": 262, "game": "crowns", "rules": {"matchmaking": "off"}})
    roles = {"Mod": "moderator", "Ann": "player", "Bo": "player"}
    members = {name: enrol(application, name, role, "albion")[0] for name, role in roles.items()}
    knight = {"sex": "M", "born": 240, "role": "main"}
    hugh = knight | {"ref": "h", "name": "Hugh", "dynasty": "Varley", "player": "Ann", "skills": {"prowess": 4}}
    piers = knight | {"ref": "p", "name": "Piers", "dynasty": "Holt", "player": "Bo"}
    application.act("albion", "import_roster", {"people": [hugh, piers]})

    def sign_in(name):
        client.headers.update(cookie_for(application, "albion", members[name]) | {"Sec-Fetch-Site": "same-origin"})
        return client

    return sign_in


def text(reply):
    return " ".join(unescape(re.sub("<[^>]*>", " ", reply.text)).split())


def confirmed(client, path, form):
    preview = client.post(path, data=form)
    client.post(path, data=form | {"_confirm": re.search(r'name="_confirm" value="([^"]+)"', preview.text)[1]})
    return text(preview)


def test_a_moderator_adds_a_contest_by_form_and_two_players_see_its_odds_and_fight_it(as_, application, regnal):
    page = f"{ROOT}/game/contest"
    form = form_in(as_("Mod").get(page), "/game/contest") | {"name": "Wrestle", "players": "1", "rows.1.margin": "1"}
    assert "At character 6: There is no name prowes" in text(as_("Mod").post(page, data=form | {"roll": "d6 + prowes"}))
    preview = confirmed(as_("Mod"), page, form | {"roll": "d6 + prowess"})
    assert "each wins 41.67% of the time, 16.67% are draws, and neither can die" in preview

    asked = {"contest": "Wrestle", **PAIR}
    assert "Hugh 91.67% 11/12 5.56% 1/18 0%" in text(as_("Ann").get(f"{ROOT}/contests", params=asked))
    assert "No character is called Nobody" in text(
        as_("Ann").get(f"{ROOT}/contests", params=asked | {"opponent": "Nobody"})
    )
    by_api = as_("Ann").get(f"{API}/contest_odds", params=asked).json()["items"]
    assert [each["wins"] for each in by_api] == ["11/12", "1/36"]
    assert by_api == regnal.json(
        "list", "albion", "contest_odds", *(f"--where={key}={value}" for key, value in asked.items())
    )

    odds = "The chances of winning are Hugh 91.67% and Piers 2.78%"
    assert odds in text(as_("Ann").post(f"{ROOT}/do/hold_contest", data=asked))
    as_("Ann").post(f"{ROOT}/do/hold_contest", data=asked | {"_sure": "true"})
    assert odds in text(as_("Bo").post(f"{ROOT}/do/accept_offer", data={"offer": 1}))
    assert application.listed("albion", "contests", {}) == []
    as_("Bo").post(f"{ROOT}/do/accept_offer", data={"offer": 1, "_sure": "true"})
    assert "Wrestle: Hugh against Piers" in text(as_("Bo").get(f"{ROOT}/contests/1"))
    assert "Wrestle" in text(as_("Bo").get(f"{ROOT}/rolls/1"))
    assert regnal.json("audit", "albion")["ok"]


def test_the_forms_of_the_joust_and_of_a_table_save_untouched_as_no_change(as_):
    for page in ("contest?name=Joust", "table?name=The+hunt", "life"):
        form = form_in(as_("Mod").get(f"{ROOT}/game/{page}"), f"/game/{page.partition('?')[0]}")
        assert "That is the game as it stands" in text(as_("Mod").post(f"{ROOT}/game/{page}", data=form))


def test_a_tourneys_page_links_to_the_rounds_of_each_bout(as_, regnal):
    regnal.act("albion", "announce_tourney", name="May", host="Hugh", contest="joust")
    regnal.act("albion", "enter_tourney", tourney=1, characters=["Hugh", "Piers"])
    assert "Each bout is a Joust" in text(as_("Ann").get(f"{ROOT}/tourneys/1"))
    regnal.act("albion", "run_tourney", tourney=1)
    assert f'href="{ROOT}/contests/1"' in as_("Ann").get(f"{ROOT}/tourneys/1").text


def test_a_moderator_adds_an_action_by_form_and_a_player_takes_it_from_the_targets_page(as_, application):
    page = f"{ROOT}/game/table"
    form = form_in(as_("Mod").get(page), "/game/table") | {"name": "Gift", "dice": "none", "players": "1", "delay": "1"}
    form |= {f"rows.{row}.{end}": "" for row in (0, 1) for end in ("low", "high")} | {"target": "character"}
    form |= {
        "cost.0.name": "money",
        "cost.0.value": "5",
        "rows.0.outcome": "A gift is sent",
        "rows.0.on_target": "true",
    }
    preview = confirmed(as_("Mod"), page, form | {"rows.0.gain.0.name": "money", "rows.0.gain.0.value": "d4 + 1"})
    assert "It costs 5 marks. It targets a character." in preview and "The target: gain (d4 + 1) money" in preview

    link = re.search(
        r'href="([^"]*roll_named_table\?[^"]*table=Gift[^"]*)"', as_("Ann").get(f"{ROOT}/characters/2").text
    )[1]
    form = form_in(as_("Ann").get(unescape(link)), "/do/roll_named_table")
    assert "Gift costs 5 marks, and Hugh has 0 marks." in text(as_("Ann").post(form.action, data=form))
    application.act("albion", "grant_money", {"character": 1, "amount": 5, "reason": "Alms"})
    form = form_in(as_("Ann").get(unescape(link)), "/do/roll_named_table")
    as_("Ann").post(form.action, data=form)
    as_("Bo").post(f"{ROOT}/do/accept_offer", data={"offer": 1})
    assert "Gift Next month" in text(as_("Ann").get(f"{ROOT}/characters/1"))
    application.act("albion", "next_month", {"from_year": 262, "from_month": 1})
    story = application.listed("albion", "chronicle", {"character": "Piers"})
    assert "Gift, for Hugh on Piers: A gift is sent." in [line.text for line in story]


def test_a_characters_page_counts_the_formulas_that_modify_a_yearly_table(as_, application):
    rows = [{"low": 1, "high": 5, "outcome": "Fever", "effect": "dies"}, {"low": 6, "high": 20, "outcome": "Well"}]
    means = {"name": "Means", "formula": "floor(money / 10) + territories"}
    fever = {"name": "Fever", "when": "yearly", "modifiers": [means], "rows": rows}
    application.act("albion", "change_game", {"parts": {"named_tables": [fever]}})
    application.act("albion", "grant_money", {"character": 1, "amount": 25, "reason": "Alms"})
    application.act("albion", "create_territory", {"name": "Fen", "holder": 1})
    assert "Fever: 10% chance of death (1/10) , with +3 for Means" in text(as_("Ann").get(f"{ROOT}/characters/1"))
