"""Hidden words are looked for on every route."""

import re
import time
import timeit
from contextlib import closing

import pytest

from domain.moderation.hiding import MAX_HIDINGS
from formats.drafts import Upload
from formats.importing import import_file
from integrations.posts.sender import WebhookSender
from integrations.posts.webhook import Connection, connect
from projections.reading.listings import all_listings
from projections.reading.masking import Mask
from tests.support import prying
from tests.support.houses import API, BORTE, KIYAT, ROOT, TEMUJIN
from tests.support.services import Discord
from tests.support.village import CAMPAIGN

ADDRESS = "12 Élm Street"
MEMBER = f"Dev of {ADDRESS}"
LINKS = [f"https://maps.example/{path}" for path in ("12+%C3%89lm+Street", "12%20Elm%20Street", "12-elm-street")]
LOGS = (f"{API}/log", f"{API}/notifications", f"{ROOT}/downloads/log")
SHOWN = re.compile(r"(?i)lm(\W|%20)+street")


def write_it_everywhere(houses):
    houses.act("Ana", "rename", character=TEMUJIN, name=f"Bob of {ADDRESS}")
    houses.act("Ana", "rename_dynasty", dynasty=KIYAT, name=ADDRESS.upper())
    houses.act("Ana", "roll", expression="d20", purpose=f"going to {ADDRESS}", character=TEMUJIN, luck=ADDRESS)
    houses.act("Ana", "write_biography", character=TEMUJIN, text="At 12 **Élm**\nStreet")
    houses.act(
        "Ben", "write_biography", character=BORTE, text=f"[Here]({LINKS[0]}), <{LINKS[1]}>, 12 &Eacute;lm Street"
    )
    houses.act("Ana", "add_history", dynasty=KIYAT, text="It moved.", thread=LINKS[2])
    houses.enrol(f"Cai of {ADDRESS}", "moderator")
    houses.enrol(MEMBER)
    houses.ask(
        "Mod", "PUT", f"{API}/members/{houses.ids[MEMBER]}/co-playing", json={"player": "Ben"}
    ).raise_for_status()
    applying = {"dynasty": KIYAT, "name": f"Eve at {ADDRESS}", "note": f"I live at {ADDRESS}"}
    houses.ask(None, "POST", f"{API}/applications", json=applying).raise_for_status()
    houses.act("Mod", "advance", from_year=1200)
    houses.act("Mod", "hide_text", text=ADDRESS, reason=f"{ADDRESS} is someone's home")


@pytest.mark.parametrize(("who", "log"), [(None, 403), ("Mod", 200)])
def test_hidden_words_are_on_no_page_list_feed_post_or_export(houses, who, log):
    write_it_everywhere(houses)
    asked = [path for route in prying.routes() for path in prying._addresses(route, [1]) if CAMPAIGN in path]
    asked += [f"{API}/{name}?year=1200" for name in all_listings()] + [f"{ROOT}/characters/1?year=1200"]
    replies = {path: houses.ask(who, "GET", path) for path in [*asked, f"{ROOT}/characters/{BORTE}"]}
    assert [replies.pop(path).status_code for path in LOGS] == [log] * 3
    assert [path for path, reply in replies.items() if reply.status_code >= 500] == []
    bodies = {path: prying.masked(reply.content, set()).decode(errors="ignore") for path, reply in replies.items()}
    assert [path for path, body in bodies.items() if SHOWN.search(body)] == []
    assert houses.get(None, "rolls/1/audit")["failure"] is None
    assert "Bob of [hidden]" in bodies[f"{ROOT}/characters/1?year=1200"]


def test_hidden_words_are_in_no_notice_refusal_sign_in_page_or_command(houses, application, regnal):
    write_it_everywhere(houses)
    assert "Eve at [hidden] asks to co-play" in houses.texts("Ana", "awaiting")[0]
    link = application.accounts.issue(CAMPAIGN, houses.ids[MEMBER], "link")
    (waiting,) = houses.get("Mod", "applications")
    sharing = {"player": houses.ids[MEMBER]}
    said = [
        houses.page(MEMBER, "/account"),
        houses.ask(MEMBER, "POST", f"{ROOT}/tokens").text,
        houses.ask(None, "GET", f"/sign-in/{link}").text,
        houses.ask("Mod", "PUT", f"{API}/members/{houses.ids['Ana']}/co-playing", json=sharing).text,
        houses.ask("Ben", "POST", f"{ROOT}/characters/{TEMUJIN}/lore", files={"file": ("a.png", b"x")}).text,
        houses.ask("Ana", "POST", f"{API}/applications/{waiting['id']}/approve").text,
        *(regnal(command, CAMPAIGN) for command in ("members", "access", "attendance", "applications", "notices")),
    ]
    assert [text for text in said if SHOWN.search(text) or "[hidden]" not in text] == []


def test_a_spectator_cannot_download_the_log_while_words_are_hidden(houses):
    houses.enrol("Sam", "spectator")
    assert houses.ask("Sam", "GET", f"{API}/log").status_code == 200
    write_it_everywhere(houses)
    assert [houses.ask("Sam", "GET", path).status_code for path in LOGS] == [403] * 3


def test_hidden_words_are_not_in_the_diff_of_an_update(houses, regnal, tmp_path):
    write_it_everywhere(houses)
    regnal("export", CAMPAIGN, "-o", almanac := tmp_path / "almanac.csv")
    almanac.write_text(almanac.read_text("utf-8").replace(",Bob of [hidden],", ",Robert,", 1), "utf-8")
    (change,) = regnal.json("import", CAMPAIGN, almanac, "--update", "--dry-run")["changes"]
    assert (change["name"], change["was"], change["to"]) == ("Bob of [hidden]", "Bob of [hidden]", "Robert")


def test_hidden_words_are_not_in_the_report_of_an_import(houses, regnal, tmp_path):
    write_it_everywhere(houses)
    (roster := tmp_path / "roster.csv").write_text("id,name,born\ntemujin,Temujin,1170\n")
    said = regnal("import", CAMPAIGN, roster, "--dry-run")
    assert "Bob of [hidden]" in said and not SHOWN.search(said)


def test_hidden_words_leave_the_list_of_campaigns_and_a_post_that_was_waiting(houses, application):
    with closing(Discord()) as channel:
        application.site.webhook_origins = (channel.origin,)
        connect(application, CAMPAIGN, Connection(address=channel.address))
        houses.act("Mod", "hide_text", text="The Steppe", reason="A real place")
        WebhookSender(application, CAMPAIGN).deliver()
    assert channel.contents[0].startswith("**[hidden]**")
    assert "The Steppe" not in houses.ask(None, "GET", "/").text


@pytest.mark.parametrize(
    ("hidden", "text", "shown"),
    [
        ("12 Elm St., Leeds", "at 12+elm+st+leeds!", "at [hidden]!"),
        ("12 Elm Street", "112 Elm Street, 12 Elm Streets", "112 Elm Street, 12 Elm Streets"),
        ("Elm Street", "E**l**m Str\u200beet &amp; more", "[hidden] &amp; more"),
        ("ana@mail.example", "?to=ana%40mail.example&x=1", "?to=[hidden]&x=1"),
        ("José Núñez", "To Jose\u0301 Nu\u0301n\u0303ez, e\u0301", "To [hidden], e\u0301"),
        ("José Núñez", "José **Nu\u0301ñez**, Jose%CC%81+N%C3%BA%C3%B1ez", "[hidden]**, [hidden]"),
        ("Nu\u0301n\u0303ez Jose\u0301", "Núñez José!", "[hidden]!"),
        ("한국", "\u1112\u1161\u11ab국 x", "[hidden] x"),
        ("Kadıköy", "KADIKÖY", "[hidden]"),
        ("東京", "彼は東京に住む", "彼は[hidden]に住む"),
        ("東京 12", "彼は東京 12", "彼は[hidden]"),
    ],
)
def test_words_are_found_however_they_are_spelt(hidden, text, shown):
    assert Mask([hidden])(text) == shown


def test_texts_that_overlap_are_both_hidden():
    assert Mask(["12 Elm", "Elm Street"])("At 12 Elm Street.") == "At [hidden]."


def test_the_most_hidden_texts_cost_about_as_much_as_one():
    lines = [f"Temur {n} rode down the street to the market, and paid {n} for a horse." for n in range(2_000)]

    def seconds(count):
        mask = Mask(f"{n} Elm{n} Street" for n in range(count))
        return min(timeit.repeat(lambda: mask(lines), timer=time.process_time, repeat=3, number=1))

    assert seconds(MAX_HIDINGS) < 3 * seconds(1)


def test_a_hidden_name_cannot_be_searched_out_and_can_be_shown_again(each_database, houses):
    write_it_everywhere(houses)
    refused = houses.ask("Ben", "POST", f"{API}/actions/rename", json={"character": TEMUJIN, "name": "Bob"})
    assert refused.json()["detail"] == "Bob of [hidden] is not your character."
    assert houses.get(None, "characters?name=12 el")["items"] == []
    assert [found["name"] for found in houses.get(None, "characters?name=bob")["items"]] == ["Bob of [hidden]"]
    assert ADDRESS in houses.page("Ben", "/downloads/log") and "only players and moderators" in houses.page(
        None, "/downloads"
    )
    houses.act("Mod", "show_text", hiding=1, reason="It is made up")
    assert len(houses.get(None, "characters?name=12 el")["items"]) == 1


def test_hiding_one_of_the_rules_own_words_breaks_nothing(houses):
    for word in ("character", "auxiliary", "held", "name"):
        houses.act("Mod", "hide_text", text=word, reason="A slip")
    assert "Börte" in houses.page(None, f"/characters/{BORTE}")


def test_only_the_rules_own_names_escape_the_mask():
    mask = Mask(["age", "battlefield"])
    assert mask.text("old_age") == "old_age"
    assert mask.text("a great age") == "a great [hidden]"
    assert mask.text("battlefield") == "[hidden]"  # the rules have this word only in a comment


def test_a_name_with_combining_accents_is_hidden_in_a_biography(houses):
    houses.act("Ana", "write_biography", character=TEMUJIN, text="He met Jose\u0301 Nu\u0301n\u0303ez there.")
    houses.act("Mod", "hide_text", text="José Núñez", reason="A real name")
    assert "He met [hidden] there." in houses.page(None, f"/characters/{TEMUJIN}")
    assert "He met [hidden] there." in str(houses.get(None, "character_profiles"))


def import_and_hide(houses, regnal, tmp_path, rows, *hidden):
    (roster := tmp_path / "roster.csv").write_text(f"name,sex,born,house,father\n{rows}")
    regnal("import", CAMPAIGN, roster)
    for text in hidden:
        houses.act("Mod", "hide_text", text=text, reason="A real name")


@pytest.mark.parametrize("format", ["csv", "workbook", "gedcom"])
def test_an_export_with_hidden_names_imports_again_and_adds_nothing(houses, application, regnal, tmp_path, format):
    rows = "Zorbanek,M,1170,Solo,\nQuillon,M,1195,Solo,Zorbanek\n"
    import_and_hide(houses, regnal, tmp_path, rows, "Zorbanek", "Quillon", "Solo")
    regnal("export", CAMPAIGN, "--format", format, "-o", export := tmp_path / "export")
    report = import_file(application, CAMPAIGN, Upload(export.read_bytes()))
    assert (report.problems, report.additions, report.imported) == ([], [], False)


@pytest.mark.parametrize("row", ["[hidden],F,1150,Solo", "Ora,F,1150,Old [hidden]"])
def test_a_row_with_the_mask_that_matches_nothing_stops_the_import(houses, application, regnal, tmp_path, row):
    import_and_hide(houses, regnal, tmp_path, "Zorbanek,M,1170,Solo,\n", "Zorbanek")
    report = import_file(application, CAMPAIGN, Upload(f"name,sex,born,house\nBo,M,1180,Solo\n{row}\n".encode()))
    (problem,) = report.problems
    assert (problem.place.line, report.imported) == (3, False)
    assert "words that a moderator hid" in problem.message
