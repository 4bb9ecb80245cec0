import re

from integrations.posts.bulletins import Bulletin, PostItem
from integrations.posts.markdown import posts
from tests.support.houses import BORTE, JAMUKHA, TEMUJIN
from tests.support.village import CAMPAIGN


def test_a_year_opens_with_its_rulers_and_then_goes_by_house(houses):
    houses.act("Mod", "advance", from_year=1200)
    houses.act("Ana", "add_history", character=TEMUJIN, text="He hunted.")
    houses.act("Ana", "propose_marriage", suitor=TEMUJIN, to=BORTE)
    houses.act("Ben", "accept_marriage", suitor=TEMUJIN, to=BORTE)
    houses.act("Mod", "kill_character", character=JAMUKHA, how="of a fall", reason="Agreed")
    news = [(item["section"], item["type"]) for item in houses.get(None, "news")["items"]]
    assert news[:2] == [("Headlines", "died"), ("Headlines", "house_extinct")]
    assert news.index(("Headlines", "married")) < news.index(("House Kiyat", "history_added"))
    assert len(news) == len(houses.get(None, "chronicle?year=1201")["items"])
    assert "Temujin (Kiyat) married Börte (Onggirat)." in [item["text"] for item in houses.get(None, "news")["items"]]
    page = houses.page(None, "/reports/1201")
    assert page.index("<h2>Headlines") < page.index("House by house") < page.index("He hunted.")


def test_namesakes_are_told_apart_and_found_again_even_when_dead(houses, application):
    rows = [("Kiyat", 1170), ("Kiyat", 1172), ("Bormut", 1171)]
    people = [{"ref": f"b{born}", "name": "Batu", "sex": "M", "born": born, "dynasty": house} for house, born in rows]
    application.act(CAMPAIGN, "import_roster", {"people": people})
    printed = ["Batu (Kiyat, b. 1170)", "Batu (Kiyat, b. 1172)", "Batu (Bormut)"]
    assert houses.ask(None, "GET", f"/c/{CAMPAIGN}/candidates?kind=character&q=Batu (Borm").json() == [
        "Batu (Bormut, b. 1171) #8"
    ]
    houses.act("Mod", "kill_character", character=printed[0], how="of a fall", reason="Agreed")
    for name in printed:
        assert houses.act("Mod", "add_history", character=name, text="x")["news"][0]["words"][1]["text"] == name


def test_what_a_moderator_enters_for_a_player_names_both(houses):
    houses.act("Ana", "propose_marriage", suitor=TEMUJIN, to=BORTE)
    houses.act("Mod", "accept_marriage", suitor=TEMUJIN, to=BORTE, on_behalf_of="Ben")
    houses.act("Mod", "request_birth", mother=BORTE, on_behalf_of="Ben")
    assert houses.page(None, f"/characters/{BORTE}").count("Entered by Mod for Ben") == 2
    assert houses.page(None, "/actions?member=Ben&for_others=true").count("Entered by Mod for Ben") == 2
    houses.act("Mod", "advance", from_year=1200)
    roll = houses.get(None, f"rolls?purpose=birth&character={BORTE}")["items"][0]
    assert "Entered by Mod for Ben" in houses.page(None, f"/rolls/{roll['id']}")


def test_an_announcement_heads_the_front_page_and_reaches_every_member(houses):
    houses.act("Mod", "announce", text="The turn is on **Sunday**.")
    assert "<strong>Sunday</strong>" in houses.page(None, "")
    assert houses.texts("Ben", "news")[-1] == "Mod announced: “The turn is on Sunday.”"


def test_my_house_opens_with_what_was_missed_and_only_once(houses):
    houses.page("Ben", "/my-house")
    houses.act("Mod", "add_history", character=BORTE, text="She hunted.")
    assert ["She hunted." in houses.page("Ben", "/my-house") for _ in range(2)] == [True, False]


def test_a_post_puts_each_line_under_its_heading():
    items = [PostItem("A died.", section="Headlines"), *(PostItem(n, section="House *B") for n in ("C wed.", "D wed."))]
    assert posts(Bulletin("1201", "reports/1201", [], items), "discord", None) == [
        "**1201**\n**Headlines**\n- A died.\n**House \\*B**\n- C wed.\n- D wed."
    ]


def test_the_book_tells_of_a_wife_who_married_in_and_died_and_tells_namesakes_apart(houses, application):
    wives = [{"ref": f"w{born}", "name": "Ora", "sex": "F", "born": born} for born in (1180, 1181)]
    sons = [{"ref": f"s{born}", "name": "Jochi", "born": born, "father": "temujin"} for born in (1196, 1198)]
    houses.act("Mod", "import_roster", people=wives + sons)
    houses.act("Mod", "marry", character=TEMUJIN, spouse=6, reason="A match")
    houses.act("Mod", "kill_character", character=6, reason="A fever", how="of a fever")
    houses.act("Mod", "marry", character=TEMUJIN, spouse=7, reason="A match")
    book = " ".join(re.sub("<[^>]*>", "", houses.page(None, "/dynasties/1/book")).split())
    assert re.search(r"Ora \(b. 1180\) died of a fever, aged 20. Temujin married Ora \(b. 1181\)", book)
    assert "Father of Jochi (b. 1196) and Jochi (b. 1198)." in book
