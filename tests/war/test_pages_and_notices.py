"""Who is told of a war or a tourney, and forms that are opened again or left open."""

import re

import pytest

from projections.reading.reports import report
from tests.support.battlefield import MARTIAL, WHY
from tests.support.houses import ALCHI, BORTE, JAMUKHA, KHAN, ROOT, TEMUJIN, Houses
from tests.support.plain_forms import form_in
from tests.support.village import CAMPAIGN

ONON, BUIR, TULA = 1, 2, 3


@pytest.fixture
def houses(application, client):
    """Ana's Yesugei is at war with Cai's Jamukha. Ben has no part in it yet."""
    houses = Houses(application, client)
    houses.enrol("Cai")
    houses.act("Mod", "hand_over_house", dynasty="Jadaran", player="Cai", **WHY)
    houses.act("Mod", "set_rules", rules=MARTIAL | {"lifecycle": False})
    for name, holder in (("Onon", KHAN), ("Buir", ALCHI), ("Tula", JAMUKHA)):
        houses.act("Mod", "create_territory", name=name, holder=holder, yearly_yield=1_000)
    houses.act("Mod", "set_route", territory=ONON, to=TULA, days=45)
    houses.act("Ana", "declare_war", character=KHAN, on=JAMUKHA)
    houses.act("Ana", "raise_army", territory=ONON, commander=TEMUJIN)
    return houses


def meet(houses):
    houses.act("Cai", "raise_army", territory=TULA)
    houses.act("Mod", "amend_army", army=1, place=TULA, **WHY)


def opened(houses, who, path, action):
    return form_in(houses.ask(who, "GET", ROOT + path), f"/do/{action}")


def taken(houses, who, form):
    reply = houses.ask(who, "POST", form.action, data=form, follow_redirects=False)
    return reply.status_code == 303 and "note=" not in reply.headers["location"]


def told(houses, who, words, part="news"):
    return any(words in text for text in houses.texts(who, part))


def test_a_holder_hears_of_an_army_that_sets_out_for_their_land_and_of_a_siege_that_is_lifted(houses):
    houses.act("Ana", "march_army", army=1, to=TULA)
    assert told(houses, "Cai", "set out from Onon for Tula") and not told(houses, "Ben", "set out")
    houses.act("Mod", "amend_army", army=1, place=TULA, **WHY)
    houses.act("Ana", "dismiss_army", army=1)
    assert told(houses, "Cai", "The siege of Tula was lifted")


def test_an_ally_who_does_not_lead_hears_of_the_battle_and_how_it_ended(houses):
    houses.act("Ben", "join_war", war=1, character=ALCHI, beside=KHAN)
    assert told(houses, "Ana", "Alchi offers to take the side of Yesugei", "awaiting")
    assert taken(houses, "Ana", opened(houses, "Ana", "/wars/1", "accept_offer"))
    houses.act("Ben", "raise_army", territory=BUIR, size=100)
    houses.act("Mod", "amend_army", army=2, place=TULA, **WHY)
    meet(houses)
    houses.act("Mod", "fight_battle", battle=1)
    assert told(houses, "Ben", "won the Battle of Tula")


def test_a_captive_can_make_peace_but_only_a_moderator_can_raise_their_levies(houses):
    meet(houses)
    houses.act("Mod", "swear_fealty", dynasty="Jadaran", liege="Onggirat")
    houses.act("Ben", "declare_war", character=ALCHI, on=KHAN)
    houses.act("Ben", "call_vassals", war=2, liege=ALCHI)
    houses.act("Ana", "make_peace", war=1, character=KHAN)
    assert len(houses.texts("Cai", "awaiting")) == 3
    houses.act("Mod", "take_captive", captive=JAMUKHA, captor=KHAN, **WHY)
    assert told(houses, "Cai", "Yesugei offers Jamukha peace in Yesugei's War on Jamukha.", "awaiting")
    assert not told(houses, "Cai", "The Battle of Tula waits", "awaiting")
    assert "Accept peace" in houses.page("Cai", "/wars/1") and "Give battle" not in houses.page("Cai", "/battles/1")
    assert told(houses, "Mod", "Alchi calls Jamukha", "inbox")
    houses.act("Mod", "answer_call", call=1)


def test_a_tourney_is_offered_to_whoever_can_run_it_once_two_can_appear(houses):
    houses.act("Ana", "announce_tourney", name="Naadam", host=KHAN)
    houses.act("Ben", "enter_tourney", tourney=1, characters=[ALCHI, BORTE])
    houses.act("Mod", "end_war", war=1, **WHY)
    houses.act("Mod", "nominate_regent", dynasty="Kiyat", regent=JAMUKHA)
    houses.act("Mod", "take_captive", captive=KHAN, captor=ALCHI, **WHY)
    assert [told(houses, who, "has 2 entrants", "awaiting") for who in ("Ana", "Cai")] == [False, True]
    assert ["Run it all" in houses.page(who, "/tourneys/1") for who in ("Ana", "Cai")] == [False, True]
    houses.act("Mod", "kill_character", character=BORTE, **WHY)
    assert not told(houses, "Cai", "entrants", "awaiting")
    houses.act("Cai", "announce_tourney", name="The Last Lists", host=JAMUKHA)
    houses.act("Mod", "kill_character", character=JAMUKHA, **WHY)
    assert told(houses, "Mod", "The host of The Last Lists is dead", "inbox")


def test_players_who_enter_a_tourney_from_pages_opened_together_both_get_in(houses):
    houses.act("Ana", "announce_tourney", name="Naadam", host=KHAN)
    forms = {who: opened(houses, who, "/tourneys/1", "enter_tourney") for who in ("Ben", "Cai")}
    assert all(taken(houses, *each) for each in forms.items())


def test_allies_who_take_a_side_from_pages_opened_together_both_do(houses):
    path = "/do/join_war?war=1&beside={}&character={}"
    forms = [opened(houses, "Ben", path.format(KHAN, id), "join_war") for id in (ALCHI, BORTE)]
    assert all(taken(houses, "Ben", form) for form in forms)


def test_an_open_page_gives_battle_after_the_enemy_has_agreed_but_not_after_the_odds_have_changed(houses):
    meet(houses)
    old = opened(houses, "Ana", "/battles/1", "fight_battle")
    houses.act("Mod", "set_battle_terms", battle=1, ambush="nobody", **WHY)
    assert not taken(houses, "Ana", old)
    forms = {who: opened(houses, who, "/battles/1", "fight_battle") for who in ("Ana", "Cai")}
    assert all(taken(houses, *each) for each in forms.items())
    assert houses.get(None, "battles/1")["status"] == "fought"


def test_only_a_moderator_is_offered_to_leave_the_side_of_a_battle_empty(houses):
    meet(houses)
    sides = {
        who: opened(houses, who, "/do/fight_battle?battle=1", "fight_battle")["side"] for who in ("Ana", "Cai", "Mod")
    }
    assert sides["Mod"] == "" and {sides["Ana"], sides["Cai"]} == {"attackers", "defenders"}


def test_a_second_modifier_is_added_without_losing_the_first(houses):
    meet(houses)
    rain = {"name": "Rain", "value": -3, "reason": "Wet (and slack) bowstrings"}
    houses.act("Mod", "set_battle_terms", battle=1, attackers_modifiers=[rain], ambush="nobody", **WHY)
    before = houses.get(None, "battles/1")["terms"]
    form = opened(houses, "Mod", "/do/set_battle_terms?battle=1", "set_battle_terms")
    form.update({f"defenders_modifiers.0.{part}": text for part, text in rain.items()} | WHY)
    assert taken(houses, "Mod", form)
    assert houses.get(None, "battles/1")["terms"] == before | {"ruled": [before["ruled"][0]] * 2}


def test_a_battle_is_on_its_armies_pages_and_the_lists_give_names(houses, regnal):
    meet(houses)
    houses.act("Mod", "fight_battle", battle=1)
    houses.act("Ana", "announce_tourney", name="Naadam", host=KHAN)
    assert "Won by" in houses.page(None, "/armies/1")
    rows = [regnal("list", CAMPAIGN, name).splitlines()[1] for name in ("wars", "battles", "tourneys")]
    assert [re.split(r"\s{2,}", row)[2:6] for row in rows] == [
        ["Yesugei", "Jamukha", "1200"],
        ["1200", "Temujin", "Jamukha", "500, 500"],
        ["1200", "Yesugei", "melee", "0"],
    ]


def test_a_muster_that_raises_nobody_is_not_offered_beside_a_levy(houses):
    assert "/do/muster" not in houses.page("Ana", "/territories/1")
    houses.act("Mod", "set_rules", rules={"war": False})
    assert "/do/muster" in houses.page("Ana", "/territories/1")


def test_a_turns_report_counts_the_lines_of_the_months_that_passed_in_it(houses, application):
    houses.act("Mod", "change_game", parts={"months": ["Thaw", "Grass", "Frost"]})
    houses.act("Ana", "march_army", army=1, to=TULA)
    houses.act("Mod", "advance", from_year=1200)
    with application.read(CAMPAIGN) as reader:
        whole, cut = report(reader, 1201), report(reader, 1201, 1)
    assert any("reached Tula" in line.text for line in whole.news)
    assert (whole.more, cut.more) == (0, len(whole.news) - 1)


def test_a_neutral_vassal_is_told_that_a_lieges_war_puts_their_land_at_stake(houses):
    houses.act("Mod", "declare_state", name="The Steppe")
    houses.act("Mod", "grant_land", territory=TULA, vassal=ALCHI)
    assert told(houses, "Ben", "puts at stake land that Alchi holds of a liege: Tula.", "awaiting")
    houses.act("Mod", "join_war", war=1, character=ALCHI, beside=JAMUKHA)
    assert not told(houses, "Ben", "at stake", "awaiting")


def test_the_pages_show_each_siege_of_a_place(houses):
    houses.act("Ben", "declare_war", character=ALCHI, on=JAMUKHA)
    houses.act("Ben", "raise_army", territory=BUIR)
    for army in (1, 2):
        houses.act("Mod", "amend_army", army=army, place=TULA, **WHY)
    shown = [houses.ask("Cai", "GET", ROOT + path).text.count("has besieged") for path in ("/wars", "/wars/2")]
    assert shown == [2, 1]
