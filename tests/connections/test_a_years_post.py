"""A year's post is its headlines and a link. All of its news is there for whoever asks."""

import pytest

from integrations.posts.sender import WebhookSender, has_post
from integrations.posts.webhook import Connection, connect
from tests.support.houses import API, ROOT, Houses
from tests.support.village import CAMPAIGN

ROWS = [{"low": 1, "high": 20, "outcome": "A fine year for barley", "pay": 1}]
LINK = "(<http://testserver/c/steppe/reports/{}>)"


@pytest.fixture
def crowded(application, client):
    """Sixty people roll on a yearly table in each turn, and the old khan dies in the first."""
    houses = Houses(application, client)
    folk = [{"ref": f"f{n}", "name": f"Farmer {n}", "sex": "M", "born": 1175, "dynasty": "Kiyat"} for n in range(60)]
    houses.act("Mod", "import_roster", people=folk)
    houses.act("Mod", "change_game", parts={"named_tables": [{"name": "Harvest", "when": "yearly", "rows": ROWS}]})
    return houses


def test_a_copied_year_is_one_post_of_headlines_unless_all_of_it_is_asked_for(crowded, regnal):
    crowded.act("Mod", "advance", from_year=1200)
    news = crowded.get(None, "reports/1201")["news"]
    rest = [line for line in news if line["section"] != "Headlines"]
    (short,) = crowded.get(None, "reports/1201/posts")
    assert "Yesugei died of old age" in short and "barley" not in short
    assert f"[And {len(rest)} more]{LINK.format(1201)}" in short
    full = crowded.get(None, "reports/1201/posts?full=true")
    assert len(full) > 2 and "".join(full).count("\n- ") + sum(post.startswith("- ") for post in full) == len(news)

    assert "posts?full=true" in crowded.page(None, "/reports/1201")
    for asked, option in (("", []), ("?full=true", ["--full"])):
        for text in (crowded.page(None, f"/reports/1201/posts{asked}"), regnal("post", CAMPAIGN, *option)):
            assert ("barley" in text) == bool(asked)


def test_the_webhook_posts_headlines_until_a_moderator_asks_for_all_the_news(crowded, application, discord, regnal):
    def posts_of_the_turn_from(year):
        crowded.act("Mod", "advance", from_year=year)
        while has_post(application, CAMPAIGN):
            WebhookSender(application, CAMPAIGN).deliver()
        first = next(n for n, post in enumerate(discord.contents) if f"the year {year + 1}" in post)
        return discord.contents[first:]

    connect(application, CAMPAIGN, Connection(address=discord.address), "http://testserver")
    (short,) = posts_of_the_turn_from(1200)
    assert "Yesugei died of old age" in short and "barley" not in short

    assert crowded.ask("Ana", "PUT", f"{API}/webhook/reports", json={"full": True}).status_code == 403
    crowded.ask("Mod", "POST", f"{ROOT}/webhook/reports", data={"full": "true"})
    assert "Post only the headlines" in crowded.page("Mod", "/webhook")
    assert "".join(posts_of_the_turn_from(1201)).count("barley") >= 60

    assert not regnal.json("webhook", CAMPAIGN, "--headlines")["full_reports"]
    (quiet,) = posts_of_the_turn_from(1202)
    assert "barley" not in quiet and "[Read the news (" in quiet and f" lines)]{LINK.format(1203)}" in quiet
    assert crowded.ask("Mod", "PUT", f"{API}/webhook/reports", json={"full": True}).json()["full_reports"]
