import re
import time
from xml.etree import ElementTree

import pytest

from api.web.markdown import as_html, as_plain_text
from application.markdown import MAX_HTML
from domain.core.actors import HOST
from tests.support.houses import API, TEMUJIN
from tests.support.village import CAMPAIGN

WIDE_TABLE = "|a" * 255 + "|\n" + "|-" * 255 + "|\n" + "a\n" * 256
TOO_MUCH = {
    "tables": "\n".join([WIDE_TABLE] * 6),
    "a quoted table": "".join(f"> {line}\n" for line in WIDE_TABLE.splitlines()),
    "a repeated link": f"[a]: https://far.example/{'x' * 4_900}\n\n" + "[a] " * 1_260,
    "a repeated picture": f"[a]: https://far.example/{'x' * 4_000}\n\n" + "![a] " * 1_100,
    "nested quotes": (">" * 18 + "a\n\n") * 470,
}


def uncovered(html):
    """What a reader sees before tapping anything. The HTML must be well formed."""
    page = ElementTree.fromstring(f"<div>{str(html).replace('<br>', '')}</div>")
    for cover in page.findall(".//*[@class='spoiler']"):
        cover[:], cover.text = [], ""
    return "".join(page.itertext())


@pytest.mark.parametrize(
    "spoiler",
    [
        "||secret||",
        ">!secret!<",
        "He is >! a secret !< king",
        "||**secret** and [secret](https://a.example) ![secret](https://a.example/b.png)||",
        "||secret\n\n- secret\n\n```\nsecret\n```\n\nsecret||",
        "*a ||secret* secret **secret|| b**",
        "|a|b|\n|-|-|\n| c | ||secret|| |",
        "    ||secret||",
        "![a ||secret|| b](https://a.example/b.png)",
        "||secret | `secret`||",
    ],
)
def test_a_spoiler_is_covered_and_left_out_of_plain_text(spoiler):
    text = f"Before\n\n{spoiler}\n\nAfter"
    assert "secret" in as_html(text)
    for shown in (uncovered(as_html(text)), as_plain_text(text)):
        assert "secret" not in shown and "Before" in shown and "After" in shown


@pytest.mark.parametrize("text", ["`||a||`", r"\||a||", "a || b", "> a!", "|a||c|\n|-|-|-|\n|d||f|"])
def test_other_bars_and_quotes_are_no_spoilers(text):
    assert "spoiler" not in as_html(text)


def test_no_link_preview_or_line_of_the_chronicle_gives_a_spoiler_away(houses):
    houses.act("Ana", "write_biography", character=TEMUJIN, text="He is ||a bastard||.")
    announced = houses.act("Mod", "announce", text="Beware: >!a bastard!< rules.")
    previews = [
        re.search('og:description" content="([^"]*)', houses.page(None, path))[1]
        for path in (f"/characters/{TEMUJIN}", f"/actions/{announced['action']}")
    ]
    assert all("[spoiler]" in text and "bastard" not in text for text in (*previews, announced["news"][0]["text"]))


def test_an_entry_in_the_history_gives_no_spoiler_away(houses):
    houses.act("Ana", "add_history", character=TEMUJIN, text="Met. ||SECRETA|| and >!SECRETB!<")
    for path in ("/chronicle", f"/characters/{TEMUJIN}"):
        page = houses.page(None, path)
        assert "Met. [spoiler] and [spoiler]" in page and "SECRET" not in page


def test_a_linked_picture_is_one_link():
    html = as_html("[![The map](https://a.example/map.png)](https://a.example/) ![](https://a.example/b.png)")
    assert [(link.get("href"), link.text, len(link)) for link in ElementTree.fromstring(str(html))] == [
        ("https://a.example/", "The map", 0),
        ("https://a.example/b.png", "a picture", 0),
    ]


@pytest.mark.parametrize("kind", TOO_MUCH)
def test_a_text_that_renders_to_too_much_is_refused_and_one_already_stored_is_cheap_to_show(houses, application, kind):
    sent = {"character": TEMUJIN, "text": "||secret||\n\n" + TOO_MUCH[kind]}
    assert houses.ask("Ana", "POST", f"{API}/actions/write_biography", json=sent).json()["code"] == "too_much_markdown"
    began = time.process_time()
    html = as_html(sent["text"])
    assert time.process_time() - began < 1 and len(html) < MAX_HTML and "secret" not in uncovered(html)
    application.ledger.act(CAMPAIGN, application.prepare(CAMPAIGN, "write_biography", sent, HOST), HOST)
    application.publish(CAMPAIGN)
    assert len(houses.page(None, f"/characters/{TEMUJIN}")) < MAX_HTML


def test_a_long_table_with_dashes_for_its_empty_cells_is_within_the_limit():
    assert as_html("|a|b|c|d|e|\n" + "| - | - | - | - | - |\n" * 101).count("<td>") == 500


def test_an_announcement_has_the_same_limit(houses):
    refused = houses.ask("Mod", "POST", f"{API}/actions/announce", json={"text": WIDE_TABLE})
    assert "2,000 cells" in refused.json()["detail"]
