import re
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from integrations.posts.bulletins import Bulletin, PostItem
from integrations.posts.markdown import DIALECTS, GAP, length, posts

API = "/api/v1/campaigns/steppe"
HOME = "https://regnal.example/c/steppe"
ATOM = {"": "http://www.w3.org/2005/Atom"}
PINGS = re.compile(r"@\w|<[@#:]|\b[ur]/\w|://|www\.")

markdown = MarkdownIt().enable(["strikethrough", "table"])
PIECES = [*"\\`*_~|[]()<>#^&;!-+.:=@/ 1", "@everyone", "<@12>", "u/spez", "&amp;", "https://", "www.", "🐎", "Temur"]
awkward = st.lists(st.sampled_from(PIECES), min_size=1, max_size=30).map("".join).filter(str.strip)


def bulletin(*items, title="News"):
    return Bulletin(title, "reports/1201", [], list(items), "c" * 64)


@given(awkward, st.sampled_from(list(DIALECTS)))
def test_a_players_text_reads_back_as_the_same_plain_text_and_pings_nobody(text, destination):
    bullet = next(
        line for line in posts(bulletin(PostItem(text)), destination, None)[0].split("\n") if line.startswith("- ")
    )
    tokens = markdown.parse(bullet)
    assert [token.type for token in tokens[:4]] == ["bullet_list_open", "list_item_open", "paragraph_open", "inline"]
    assert {child.type for child in tokens[3].children} == {"text"}
    shown = "".join(child.content for child in tokens[3].children)
    assert shown.replace(GAP, "") == " ".join(text.split())
    assert not PINGS.search(shown)


@pytest.mark.parametrize(("destination", "limit"), [("discord", 2_000), ("reddit", 10_000)])
def test_a_report_of_39000_characters_is_split_between_lines_into_posts_that_fit(destination, limit):
    items = [PostItem(f"Rider {n:03} 🐎 {'x' * 87}", n) for n in range(1, 391)]
    split = posts(bulletin(*items), destination, HOME)
    assert all(limit - 200 < length(post) <= limit for post in split[:-1])
    bullets = [line for post in split for line in post.split("\n") if line.startswith("- ")]
    assert len(bullets) == len(items)
    for item, line in zip(items, bullets, strict=True):
        assert f'{item.text} (<a href="{HOME}/rolls/{item.roll}">roll {item.roll}</a>)' in markdown.render(line)


@pytest.mark.parametrize("mark", ["*", "<", "🐎", "@", "word "])
def test_one_enormous_line_still_fits_and_loses_nothing(mark):
    split = posts(bulletin(PostItem(mark * 4_000, 7)), "discord", HOME)
    assert max(map(length, split)) <= 2_000
    assert sum(line.count(mark.strip()) for post in split for line in re.findall(r"(?m)^- [^(\n]*", post)) == 4_000


def test_a_year_report_links_each_line_to_its_roll_and_ends_with_the_checkpoint(application, steppe, client):
    application.act("steppe", "create_character", {"name": "@everyone", "sex": "F", "age": 150, "role": "auxiliary"})
    year = 1200
    while not any("@everyone" in line.text for line in application.listed("steppe", "chronicle", {"type": "died"})):
        application.act("steppe", "advance", {"from_year": year})
        year += 1
    report = client.get(f"{API}/reports/{year}").json()
    [discord] = client.get(f"{API}/reports/{year}/posts?full=true").json()
    [reddit] = client.get(f"{API}/reports/{year}/posts?to=reddit&full=true").json()
    roll = next(line["roll"] for line in report["news"] if "@everyone" in line["text"])
    assert discord.startswith(f"**The Steppe: the year {year}**\n0 births, ")
    assert f"([roll {roll}](<http://testserver/c/steppe/rolls/{roll}>))" in discord
    assert f"([roll {roll}](http://testserver/c/steppe/rolls/{roll}))" in reddit
    assert f"@{GAP}everyone" in discord
    assert reddit.endswith(f"Checkpoint `{report['checkpoint']}`")
    headlines = client.get(f"{API}/reports/{year}/posts").json()
    assert client.get(f"{API}/actions/{report['action']}/posts").json() == headlines


def test_the_command_prints_a_roll_or_an_action(steppe, regnal, monkeypatch):
    roll = regnal.json("roll", "steppe", "d6*10", "--purpose", "loot", "--character", "Temur")
    told = f"- Loot (Temur): d6 = {roll['dice'][0]['value']} → d6\\*10 = {roll['total']}"
    unlinked = regnal.run("post", "steppe", "--action", roll["action"])
    assert f"{told} (roll 1)\n" in unlinked.out
    assert "REGNAL_PUBLIC_URL" in unlinked.err
    monkeypatch.setenv("REGNAL_PUBLIC_URL", "https://regnal.example/")
    assert f"{told} ([roll 1]({HOME}/rolls/1))" in regnal("post", "steppe", "--roll", 1, "--for", "Reddit")
    assert regnal.run("post", "steppe").err == "No turn has led to 1200.\n"
    assert regnal.run("post", "steppe", "--roll", 1, "--year", 1201).status == 2


def test_a_private_campaigns_posts_and_feed_are_for_its_members(application, steppe, client, bearer):
    application.act("steppe", "roll", {"expression": "d6"})
    application.accounts.set("steppe", "private", True)
    for path in (f"{API}/rolls/1/posts", f"{API}/feed"):
        assert client.get(path).status_code == 404
        assert "No stated purpose" in client.get(path, headers=bearer("player")).text


def test_the_feed_has_an_entry_for_each_action_with_news_newest_first(application, steppe, client, regnal):
    application.act("steppe", "roll", {"expression": "d6", "purpose": "<script>]]> & so on"})
    application.act("steppe", "advance", {"from_year": 1200})
    reply = client.get(f"{API}/feed")
    assert reply.headers["content-type"] == "application/atom+xml"
    feed = ElementTree.fromstring(reply.content)
    entries = feed.findall("entry", ATOM)
    titles = [entry.findtext("title", None, ATOM) for entry in entries]
    assert titles[:2] == ["The Steppe: the year 1201", "The Steppe, 1200: roll"]
    assert all(part.findtext(tag, None, ATOM) for part in (feed, *entries) for tag in ("id", "title", "updated"))
    assert feed.findtext("author/name", None, ATOM) == "The Steppe"
    assert entries[0].find("link", ATOM).get("href") == "http://testserver/c/steppe/reports/1201"
    assert "&lt;script&gt;]]&gt; &amp; so on" in entries[1].findtext("content", None, ATOM)
    ids = [id.text for id in feed.iterfind(".//id", ATOM)]
    assert len(set(ids)) == len(entries) + 1
    assert [id.text for id in ElementTree.fromstring(regnal("feed", "steppe")).iterfind(".//id", ATOM)] == ids


def test_the_feed_keeps_only_the_latest_thirty(application, steppe, client):
    for n in range(32):
        application.act("steppe", "roll", {"expression": "d6", "purpose": f"omen {n}."})
    contents = [c.text for c in ElementTree.fromstring(client.get(f"{API}/feed").content).iterfind(".//content", ATOM)]
    assert [int(re.search(r"Omen (\d+)", content)[1]) for content in contents] == list(range(31, 1, -1))
