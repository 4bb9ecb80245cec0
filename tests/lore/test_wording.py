"""Pages, notices and posts say who is meant, and their sentences hold whatever was typed into them."""

import re

import pytest

from domain.dynasty.people import after_died
from tests.support.houses import ALCHI, API, BORTE, JAMUKHA, TEMUJIN

WHY = {"reason": "Agreed"}
ELDER, YOUNGER = 6, 7


def text_of(page):
    return " ".join(re.sub("<[^>]*>", "", page).split())


def told(houses):
    return [line["text"] for line in houses.get(None, "chronicle")["items"]]


def test_a_reports_figures_are_of_one_moment(houses):
    def counted():
        report = houses.get(None, "reports/1201")
        return report["births"], report["deaths"], report["living"]

    houses.act("Mod", "advance", from_year=1200)
    assert counted() == (0, 1, 4)
    for character in (ALCHI, JAMUKHA):
        houses.act("Mod", "kill_character", character=character, **WHY)
    assert "Births0 Deaths3 Living2" in text_of(houses.page(None, "/reports/1201"))
    assert counted() == (0, 1, 4) and "0 births, 1 death, 4 living." in houses.get(None, "reports/1201/posts")[0]


def test_a_turns_count_of_the_living_has_its_newborns_and_the_spouses_who_came_from_elsewhere(houses):
    houses.act("Mod", "set_rules", rules={"matchmaking": "on"})
    folk = [{"ref": f"f{n}", "name": f"F{n}", "sex": "FM"[n % 2], "born": 1178, "dynasty": "Tatar"} for n in range(60)]
    houses.act("Mod", "import_roster", people=folk)
    for year in range(1201, 1205):
        houses.act("Mod", "advance", from_year=year - 1)
        living = houses.get(None, "characters?alive=true&limit=500")["items"]
        assert houses.get(None, f"reports/{year}")["living"] == len(living)
    assert {"wed", "born"} <= {person["origin"] for person in living}


def test_namesakes_are_told_apart_in_purses_statements_the_book_the_inbox_and_headlines(houses):
    batu = {"name": "Batu", "sex": "M", "dynasty": "Bormut"}
    people = [batu | {"ref": "a", "born": 1160}, batu | {"ref": "b", "born": 1182, "father": "a"}]
    houses.act("Mod", "import_roster", people=people)
    elder, younger = "Batu (Bormut, b. 1160)", "Batu (Bormut, b. 1182)"
    houses.act("Mod", "grant_money", character=ELDER, amount=50, **WHY)
    houses.act("Mod", "transfer", payer=ELDER, payee=YOUNGER, amount=20)
    for path in ("/treasuries", "/statement", f"/statement?character={ELDER}"):
        shown = text_of(houses.page(None, path))
        assert elder in shown and younger in shown, path
    houses.act("Ana", "file_plot", assassin=TEMUJIN, target=YOUNGER, location="outdoors", reason="A feud")
    assert houses.texts("Mod", "inbox")[0].startswith(f"A plot of Temujin against {younger}")
    houses.act("Mod", "kill_character", character=ELDER, **WHY)
    chapters = re.findall(r'href="#chapter-\d+">([^<]*)', houses.page(None, "/dynasties/4/book"))
    assert chapters[-2:] == ["Batu (b. 1160)", "Batu (b. 1182)"]

    # At 90 each is certain to die in the turn.
    old = [{"ref": f"o{born}", "name": "Ora", "sex": "F", "born": born, "role": "main"} for born in (1105, 1106)]
    houses.act("Mod", "import_roster", people=old)
    houses.act("Mod", "advance", from_year=1200)
    (post,) = houses.get(None, "reports/1201/posts")
    assert "Ora (no house, b. 1105) died" in post and "Ora (no house, b. 1106) died" in post


def test_a_free_roll_says_who_rolled_and_what_for(houses):
    houses.act("Ana", "roll", expression="1d1", purpose="to seduce Offa")
    houses.act("Mod", "roll", expression="1d1", purpose="For luck", on_behalf_of="Ben")
    houses.act("Ana", "roll", expression="1d1", purpose="To hunt", character=TEMUJIN)
    houses.act("Ana", "roll", expression="1d1", purpose="tolls")
    assert told(houses)[-4:] == [
        "Ana rolled to seduce Offa: 1.",
        "Ben rolled for luck: 1.",
        "Temujin rolled to hunt: 1.",
        "Ana rolled for tolls: 1.",
    ]
    page = houses.page(None, "/rolls/3")
    assert "Temujin rolls to hunt" in text_of(page) and "for to" not in page.lower()


@pytest.mark.parametrize("cause", ["of a fever", "in the ford", "peacefully", "defending the ford", "far from home"])
def test_a_cause_of_death_that_completes_the_sentence_is_left_alone(cause):
    assert after_died(cause) == cause


def test_a_bare_cause_of_death_is_put_in_brackets(houses):
    houses.act("Mod", "kill_character", character=ALCHI, how="a fall from a horse", **WHY)
    assert "Alchi died (a fall from a horse), aged 24." in told(houses)
    for path in (f"/characters/{ALCHI}", "/dynasties/2", "/dynasties/2/book"):
        assert "died a fall" not in houses.page(None, path).lower(), path
    assert [after_died(cause) for cause in ("Plague", "drowning", "influenza")] == [
        "(Plague)",
        "(drowning)",
        "(influenza)",
    ]


def test_a_moderator_who_acts_for_the_wrong_player_is_told_whose_rights_were_checked(houses):
    def refusal(who, **more):
        asked = {"suitor": TEMUJIN, "to": BORTE} | more
        return houses.ask(who, "POST", f"{API}/actions/propose_marriage", json=asked).json()

    assert refusal("Ben")["detail"] == "Temujin is not your character."
    entered = refusal("Mod", on_behalf_of="Ben")
    assert entered["detail"].startswith("You entered this for Ben, so it has only their rights. Ben would be told: ")
    assert entered["errors"] == [{"field": "suitor", "detail": entered["detail"]}]


def test_the_chronicle_says_who_entered_an_action_for_a_player(houses):
    houses.act("Ana", "add_history", character=TEMUJIN, text="He hunted.")
    houses.act("Mod", "add_history", character=BORTE, text="She hunted.", on_behalf_of="Ben")
    assert re.findall(r"(\w+) hunted.” Entered by Mod for Ben", text_of(houses.page(None, "/chronicle"))) == ["She"]
