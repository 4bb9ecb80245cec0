"""What the pages of a game with months and named tables tell a moderator and a player."""

import re
from html import unescape

import pytest

from application.game_file.game_changes import effect_of_change
from tests.support.browser import cookie_for
from tests.support.plain_forms import form_in
from tests.support.village import enrol

ROOT = "/c/albion"


@pytest.fixture
def ana(application, client):
    application.found("albion", {"name": "Albion", "year": 262, "game": "crowns", "rules": {"matchmaking": "off"}})
    hugh = {"ref": "hugh", "name": "Hugh", "sex": "M", "born": 240, "dynasty": "Varley"}
    application.act("albion", "import_roster", {"people": [hugh]})
    client.headers.update(cookie_for(application, "albion", enrol(application, "Ana", "moderator", "albion")[0]))
    client.headers["Sec-Fetch-Site"] = "same-origin"
    return client


def text(reply):
    return " ".join(unescape(re.sub("<[^>]*>", " ", reply.text)).split())


def test_a_roll_that_could_kill_is_asked_about_first_and_every_roll_is_called_after_its_table(ana, application):
    def roll(table, **more):
        return ana.post(f"{ROOT}/do/roll_named_table", data={"table": table, "character": 1, **more})

    # The boar turns on 2 faces of 20, and then gores on 1 of 10.
    assert "Hugh has a 1% chance (1/100) of dying by this roll." in text(roll("The hunt"))
    assert application.listed("albion", "rolls", {}) == []
    roll("Coming of age")
    assert "Hugh rolls for Coming of age" in text(ana.get(f"{ROOT}/rolls/1"))
    told = [line.type for line in application.listed("albion", "chronicle", {}) if line.roll]
    # Hugh is an auxiliary, and four of the six rows would change a skill.
    assert told in (["fortune_told"], ["fortune_told", "fortune_without_effect"])
    roll("The hunt", _sure="true")
    assert application.listed("albion", "rolls", {})[1].note == "The hunt"


def test_a_preview_says_what_changes_in_words_and_not_in_keys(ana, application):
    parts = {"oldest_new": 61, "war_tables": {"levies": {"per_hundred_yield": 70}}}
    assert sorted(effect_of_change(application, "albion", {"parts": parts}).changes) == [
        "Oldest new: 70 becomes 61.",
        "War tables (levies (per hundred yield)): 50 becomes 70.",
    ]


def test_a_characters_page_counts_the_fields_that_modify_a_yearly_table(ana, application):
    rows = [{"low": 1, "high": 5, "outcome": "Fever", "effect": "dies"}, {"low": 6, "high": 20, "outcome": "Well"}]
    fever = {"name": "Fever", "when": "yearly", "modifiers": [{"field": "Renown"}], "rows": rows}
    application.act("albion", "change_game", {"parts": {"named_tables": [fever]}})
    application.act("albion", "set_field", {"field": "Renown", "character": 1, "value": "3"})
    assert "Fever: 10% chance of death (1/10) , with +3 for Renown" in text(ana.get(f"{ROOT}/characters/1"))


def test_months_date_the_news_and_are_no_news_themselves_even_when_the_turn_comes_early(ana, application):
    assert "Begin Thaw" in text(ana.get(f"{ROOT}/moderate")).partition("Inbox")[0]
    application.act("albion", "next_month", {"from_year": 262, "from_month": 1})
    application.act("albion", "grant_money", {"character": 1, "amount": 5, "reason": "Alms"})
    for page in ("", "/reports/262"):
        told = text(ana.get(ROOT + page))
        assert "Thaw: Hugh received 5 marks" in told and "Thaw began" not in told
    assert "with no orders: Seedtime, Rainmonth," in text(ana.get(f"{ROOT}/advance"))

    application.act("albion", "advance", {"from_year": 262})
    begun = application.listed("albion", "chronicle", {"type": "month_began"})
    assert len(begun) == 11 and [f"{line.month} began." for line in begun] == [line.text for line in begun]


@pytest.mark.parametrize("typed", ["Frost\r\n\r\n High sun \r\n", "Frost, High sun,"])
def test_a_list_of_names_is_pasted_into_one_box(ana, typed):
    assert "becomes Frost, High sun." in text(ana.post(f"{ROOT}/game/parts/months", data={"months": typed}))


def test_a_skill_that_a_table_uses_is_kept_and_the_table_is_named(ana):
    kept = ("Prowess", "Command", "Stewardship", "Guile", "Vigour")
    reply = ana.post(f"{ROOT}/game/parts/skills", data={f"skills.{n}.name": name for n, name in enumerate(kept)})
    assert "Change row 5 of the table Coming of age first" in text(reply)


def test_a_chance_of_old_age_that_is_still_rising_is_not_said_to_hold_from_there_on(ana):
    assert "118 68% 67% 66% 65% 119 69%" in text(ana.get(f"{ROOT}/rules"))


def test_the_latest_rolls_of_a_past_year_are_those_up_to_it(ana, application):
    application.act("albion", "roll", {"expression": "d6", "purpose": "the old wager", "character": 1})
    application.act("albion", "advance", {"from_year": 262})
    for _ in range(6):
        application.act("albion", "roll", {"expression": "d6", "purpose": "a new wager", "character": 1})
    then = text(ana.get(f"{ROOT}/characters/1?year=262")).partition("Latest rolls")[2]
    assert "the old wager" in then and "a new wager" not in then


def test_a_table_that_cannot_kill_gives_its_odds_and_says_nothing_of_death(ana):
    shown = text(ana.get(f"{ROOT}/characters/1"))
    assert re.search(r"Harvest: Famine [\d.]+%, A lean year", shown) and "no chance of death" not in shown


def test_the_words_form_renames_the_currency_in_both_numbers(ana, application):
    form = form_in(ana.get(f"{ROOT}/game/parts/words"), "/game/parts/words") | {"currency": "florins"}
    confirm = re.search(r'name="_confirm" value="([^"]+)"', ana.post(f"{ROOT}/game/parts/words", data=form).text)[1]
    ana.post(f"{ROOT}/game/parts/words", data=form | {"_confirm": confirm})
    with application.read("albion") as reader:
        assert [reader.rules.words.money(amount) for amount in (1, 50)] == ["1 florins", "50 florins"]


def test_a_game_whose_skills_help_no_roll_says_so_to_its_moderators(ana, application):
    assert "No skill helps these rolls: old age" not in text(ana.get(f"{ROOT}/moderate"))
    application.act("albion", "change_game", {"parts": {"skills": [{"name": "Wit", "cap": 50}], "named_tables": []}})
    for page in ("moderate", "game"):
        assert "No skill helps these rolls: old age, birth," in text(ana.get(f"{ROOT}/{page}"))


def test_three_rolls_in_one_text_give_three_results_by_page_and_by_command(ana, application, regnal):
    ana.post(f"{ROOT}/do/roll", data={"expression": "1d1+3 Alys 1d1+1 Bran 1d1 Cregan"})
    regnal("roll", "albion", "1d1+3 Alys\n1d1+1 Bran\n1d1 Cregan")
    assert [roll.outcome for roll in application.listed("albion", "rolls", {})] == ["4, 2, 1"] * 2
