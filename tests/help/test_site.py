"""The manual at /help, for a visitor who is not signed in."""

import re

import pytest
from markupsafe import Markup

from api.help import manual as manuals
from api.help.manual import Manual
from api.help.rendering import render_page
from api.help.search import MAX_QUERY
from tests.support.host import ROOT

FEASTS = """# Feasts

See [the menu](menus.md#soup), ![a table](table.png), [the news](../CHANGELOG.md), [the code](../api/app.py),
[a roster](../examples/roster.csv), [a site](https://example.org/a.md) and `/help/actions#advance`. <b>Bold</b>

## Inviting a neighbour

You invite a neighbour with a <letter>.

## Paying

| Dish | Price |
|---|--:|
| Soup for a neighbour | 3 |
"""


@pytest.fixture
def small(tmp_path):
    files = {"docs/feasts.md": FEASTS, "docs/menus.md": "# Menus\n\n## Soup\n\nWarm, for a marriage."}
    for name, text in (files | {"docs/table.png": "", "examples/roster.csv": "", "CHANGELOG.md": "# News"}).items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    return Manual((), tmp_path)


def test_headings_get_the_anchors_that_github_gives_them():
    titles = ["Your house's *outlook*", "`regnal act`, A & B?", "Börte — x_y", "Again", "Again", "1. [Go](a.md)-on"]
    page = render_page("\n\n".join(f"## {title}" for title in titles), str)
    anchors = ["your-houses-outlook", "regnal-act-a--b", "börte--x_y", "again", "again-1", "1-go-on"]
    assert [section.anchor for section in page.sections] == anchors


def test_links_lead_to_the_sites_own_addresses_and_a_file_that_it_lacks_is_only_named(small):
    html = small.page("feasts").introduction
    assert re.findall(r'(?:href|src)="([^"]*)"', html) == [
        "/help/menus#soup",
        "/help/table.png",
        "/help/changelog",
        "/help/examples/roster.csv",
        "https://example.org/a.md",
        "/help/actions#advance",
    ]
    assert "</a>, the code," in html and "&lt;b&gt;Bold" in html
    assert "style=" not in small.page("feasts").body


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("neighbours", ["feasts#inviting-a-neighbour", "feasts#paying"]),
        ("How do I invite my NEIGHBOUR?", ["feasts#inviting-a-neighbour"]),
        ("marry", ["menus#soup"]),
        ("marry a dragon", ["menus#soup"]),
        ("war", []),
        ('" * ( NEAR -- \x00 _ text:', []),
    ],
)
def test_a_search_leads_to_the_best_sections(small, query, found):
    assert [hit.address.removeprefix("/help/") for hit in small.search(query)] == found


def test_an_excerpt_marks_the_match_and_stays_text(small):
    assert small.search("letter")[0].excerpt == "You invite a neighbour with a &lt;<mark>letter</mark>&gt;."


def test_a_page_is_rendered_once(small, monkeypatch):
    small.search("soup")
    monkeypatch.setattr(manuals, "render_page", None)
    assert small.page("menus").title == "Menus" and small.search("warm")


def test_every_page_is_served_under_the_content_policy_with_its_contents(client):
    for name in [*(path.stem for path in ROOT.glob("docs/*.md") if path.stem != "index"), "changelog", "actions"]:
        reply = client.get(f"/help/{name}")
        assert reply.status_code == 200 and "default-src 'none'" in reply.headers["content-security-policy"]
        assert not re.search("<[^>]* style=", reply.text)
        for anchor in re.findall(r'<h2 id="([^"]+)"', reply.text):
            assert f'<li class="level-2"><a href="#{anchor}">' in reply.text


def test_pictures_and_examples_are_served_and_no_other_file(client):
    picture = next(ROOT.glob("docs/*.png"))
    reply = client.get(f"/help/{picture.name}")
    assert (reply.headers["content-type"], reply.content) == ("image/png", picture.read_bytes())
    assert client.get("/help/examples/roster.csv").headers["content-disposition"].startswith("attachment")
    for name in ("nothing", "index.md", "examples", "..%2Fpyproject.toml", "examples/..%2F..%2Fpyproject.toml"):
        reply = client.get(f"/help/{name}")
        assert reply.status_code == 404 and "Search the manual" in reply.text


@pytest.mark.parametrize(
    ("query", "address"),
    [
        ("propose_marriage", "/help/actions#propose_marriage"),
        ("REGNAL_REDIS_URL", "/help/settings#regnal_redis_url"),
        ("womens_spouses", "/help/game-file#top.family"),
    ],
)
def test_the_references_are_searched_too(client, query, address):
    assert address in re.findall(r'<li><a href="([^"]+)"', client.get("/help/search", params={"q": query}).text)[:3]


@pytest.mark.parametrize("query", ["fix a name", "wrong name", "typo", "delete a character", "remove a person"])
def test_everyday_words_find_how_to_mend_a_character(client, query):
    found = re.findall(r'<li><a href="([^"]+)"', client.get("/help/search", params={"q": query}).text)
    assert "/help/moderating#fixing-a-name-or-removing-a-character" in found[:2]


@pytest.mark.parametrize(
    ("question", "section"),
    [
        ("What happens to my land if I die?", "land-and-war#when-a-lord-dies"),
        ("How do I take back a month?", "moderating#taking-back-a-month"),
        ("How do I use Discord as a player?", "playing#play-from-discord"),
        ("I lost my sign-in link", "playing#stay-signed-in"),
        ("I forgot my password", "playing#stay-signed-in"),
        ("Can I play two houses?", "playing#stay-signed-in"),
        ("How do I delete my account?", "playing#stay-signed-in"),
        ("When does an offer expire?", "playing#answer-notices-and-offers"),
        ("How do I add a second moderator?", "moderating#joining"),
        ("How do I get more skill points?", "families#create-a-character"),
    ],
)
def test_a_whole_question_finds_its_answer(client, question, section):
    found = re.findall(r'<li><a href="([^"]+)"', client.get("/help/search", params={"q": question}).text)
    assert f"/help/{section}" in found[:3]


def test_what_is_typed_stays_text_and_has_a_limit(client):
    typed = '"><img src=x> heir'
    page = client.get("/help/search", params={"q": typed}).text
    assert "<img src=x" not in page and typed in Markup(page).unescape()
    assert client.get("/help/search", params={"q": "a" * MAX_QUERY}).status_code == 200
    refused = client.get("/help/search", params={"q": "a" * (MAX_QUERY + 1)})
    assert refused.status_code == 422 and f"at most {MAX_QUERY} characters" in refused.text
    assert "Type a few words" in client.get("/help/search").text


def test_the_page_of_the_api_gives_its_limits(client):
    page = client.get("/api").text
    assert "1 MB, or 20 MB" in page and "20,000 reads and 1,200 other requests a minute" in page
