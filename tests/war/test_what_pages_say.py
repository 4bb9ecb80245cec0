"""Costs that are shown first, and the pages of armies, battles and tourneys that have come and gone."""

import pytest

from tests.support.battlefield import MARTIAL, WHY
from tests.support.houses import ALCHI, BORTE, JAMUKHA, KHAN, TEMUJIN, Houses
from tests.support.village import CAMPAIGN

ONON, BUIR, TULA = 1, 2, 3


@pytest.fixture
def houses(application, client):
    """Ana's Yesugei has an army, and is at war with Jamukha. Ben's Buir has no route."""
    houses = Houses(application, client)
    houses.act("Mod", "set_rules", rules=MARTIAL | {"lifecycle": False})
    for name, holder in (("Onon", KHAN), ("Buir", ALCHI), ("Tula", JAMUKHA)):
        houses.act("Mod", "create_territory", name=name, holder=holder, yearly_yield=1_000)
    houses.act("Mod", "set_route", territory=ONON, to=TULA, days=45)
    houses.act("Ana", "declare_war", character=KHAN, on=JAMUKHA, name="The Feud")
    houses.act("Ana", "raise_army", territory=ONON, commander=TEMUJIN)
    return houses


def test_a_call_shows_who_can_come_what_it_costs_and_who_has_no_route(houses):
    form = f"/do/call_vassals?war=1&liege={KHAN}"
    assert "Nobody is left to call" in houses.page("Ana", form) and "military command" in houses.page("Ana", form)
    houses.act("Mod", "swear_fealty", dynasty="Onggirat", liege="Kiyat")
    assert "500 ready" in houses.page("Ana", form)
    houses.act("Ana", "call_vassals", war=1, liege=KHAN, rally=ONON)
    (notice,) = houses.texts("Ben", "awaiting")
    for shown in (notice, houses.page("Ben", "/do/answer_call?call=1")):
        assert "Raising all 500 warriors would cost" in shown and "500 a year in upkeep" in shown
        assert "No route leads to Onon from Buir" in shown
    houses.act("Ben", "answer_call", call=1)
    assert "because no route leads from there" in houses.page("Ben", "/armies/2")


def test_raising_a_levy_shows_its_upkeep_and_peace_prompts_sending_it_home(houses):
    assert "Buir has 500 warriors ready, who would cost 500" in houses.page("Ben", "/do/raise_army?territory=2")
    assert not houses.texts("Ana", "awaiting")
    houses.act("Mod", "end_war", war=1, **WHY)
    assert houses.texts("Ana", "awaiting") == ["The Feud is over, and Host of Onon still costs 500 a year in upkeep."]
    houses.act("Ana", "dismiss_army", army=1)
    assert not houses.texts("Ana", "awaiting")


def test_an_army_that_is_merged_or_dismissed_in_its_first_year_keeps_its_page(houses):
    houses.act("Ana", "split_army", army=1, size=1, name="The Scout")
    houses.act("Ana", "join_armies", army=2, into=1)
    assert "The Scout" in houses.page("Ana", "/armies/2")
    assert "1 warrior of" in houses.page("Ana", "/armies/1")
    houses.act("Ana", "dismiss_army", army=1)
    assert "Host of Onon" in houses.page("Ana", "/armies/1")
    assert houses.ask("Ana", "GET", f"/c/{CAMPAIGN}/armies/3").status_code == 404


def test_a_marching_armys_list_has_the_place_to_halt(houses):
    houses.act("Ana", "march_army", army=1, to=TULA)
    assert "Onon (halt there)" in houses.page("Ana", "/armies/1")


def test_a_battle_that_the_turn_fought_is_told_without_the_rest_of_the_turn(houses, regnal):
    houses.act("Mod", "raise_army", territory=TULA)
    houses.act("Mod", "amend_army", army=1, place=TULA, **WHY)
    assert "when time moves on" in houses.texts("Ana", "awaiting")[0]
    houses.act("Ben", "raise_army", territory=BUIR)
    houses.act("Mod", "advance", from_year=1200)
    post = "".join(houses.get(None, "battles/1/posts"))
    assert "Round 1" in post and "won the Battle of Tula" in post and "Round 1" in houses.page(None, "/battles/1")
    assert "Host of Buir" in "".join(houses.get(None, "reports/1201/posts?full=true")) and "Host of Buir" not in post
    assert "won the Battle of Tula" in regnal("post", CAMPAIGN, "--battle", "1")


def test_a_tourney_is_copied_whole(houses, regnal):
    houses.act("Ana", "announce_tourney", name="Naadam", host=KHAN)
    houses.act("Mod", "enter_tourney", tourney=1, characters=[TEMUJIN, ALCHI, BORTE, JAMUKHA])
    for _ in range(2):
        houses.act("Ana", "run_tourney", tourney=1, through="one_round")
    assert "/tourneys/1/posts" in houses.page(None, "/tourneys/1")
    for post in (houses.page(None, "/tourneys/1/posts"), regnal("post", CAMPAIGN, "--tourney", "1")):
        assert (post.count("in a semi-final"), post.count("in the final"), post.count("won Naadam")) == (2, 1, 1)


def test_an_offer_of_besieged_land_says_that_the_siege_goes_on(houses):
    houses.act("Mod", "declare_war", character=KHAN, on=ALCHI)
    houses.act("Mod", "amend_army", army=1, place=BUIR, **WHY)
    houses.act("Ben", "cede", territory=BUIR, character=ALCHI, to=JAMUKHA)
    assert any("Buir is under siege, and the siege goes on" in text for text in houses.texts("Mod", "inbox"))


def test_one_warrior_is_never_warriors(houses):
    houses.act("Ana", "split_army", army=1, size=1, name="The Scout")
    houses.act("Mod", "raise_army", territory=TULA, size=1)
    houses.act("Ana", "march_army", army=2, to=TULA)
    houses.act("Mod", "change_game", parts={"months": ["Thaw", "Grass", "Harvest", "Frost"]})
    houses.act("Mod", "next_month", from_year=1200, from_month=1)
    (waiting,) = houses.texts("Ana", "awaiting")
    houses.act("Mod", "fight_battle", battle=1)
    told = " ".join(line["text"] for line in houses.get(None, "chronicle")["items"])
    assert waiting.count("(1 warrior,") == 2
    assert not any(" 1 warriors" in text for text in (told, houses.page(None, "/battles/1")))
