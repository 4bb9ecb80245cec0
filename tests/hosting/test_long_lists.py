import re

from sqlalchemy import event

from api.pages import front
from application.accounts import NewMember
from tests.support.browser import cookie_for
from tests.support.plain_forms import form_in


def test_the_list_of_campaigns_takes_no_more_queries_for_more_of_them(application, client):
    queries = []
    for engine in (application.projector.engine, application.accounts.engine):
        event.listen(engine, "before_cursor_execute", lambda *_: queries.append(1))

    def asked_after(*campaigns):
        for campaign in campaigns:
            application.found(campaign, {"year": 1000})
        queries.clear()
        assert campaigns[-1] in client.get("/").text
        return len(queries)

    assert asked_after("first") == asked_after("second", "third", "fourth")


def test_the_inbox_is_paged(application, client):
    application.found("steppe", {"year": 1200})
    moderator, player = (
        application.accounts.add("steppe", NewMember(name=r, role=r)).id for r in ("moderator", "player")
    )
    for number in range(55):
        made = {"name": f"Aux{number}", "sex": "M", "age": 20, "role": "auxiliary"}
        application.act("steppe", "create_character", made, application.accounts.actor("steppe", player))
    cookie = cookie_for(application, "steppe", moderator)
    pages = [client.get(f"/c/steppe/moderate?page={page}", headers=cookie).text for page in (1, 2)]
    assert [sum(f"Aux{number}," in page for number in range(55)) for page in pages] == [50, 5]


def test_a_players_people_a_realms_vassals_and_one_houses_news_are_paged(application, client, monkeypatch):
    monkeypatch.setattr(front, "LINES_IN_A_REPORT", 70)
    application.found("steppe", {"year": 1200})
    player = application.accounts.add("steppe", NewMember(name="Ana")).id
    application.act("steppe", "declare_state", {"name": "The Khanate"})
    person = {"sex": "M", "born": 1170, "dynasty": "Kiyat", "player": player}
    application.act(
        "steppe", "import_roster", {"people": [{"ref": f"r{n}", "name": f"Aux{n}"} | person for n in range(201)]}
    )
    lands = [{"name": f"Shire{n}", "overlord": "r0"} for n in range(105)]
    grants = [{"territory": f"Shire{n}", "liege": "r0", "vassal": f"r{n + 1}", "share": 10} for n in range(105)]
    application.act("steppe", "import_position", {"territories": lands, "grants": grants})
    client.headers.update(cookie_for(application, "steppe", player))

    def counts(path, pattern, pages):
        return [len(re.findall(pattern, client.get(f"/c/steppe/{path}?page={n + 1}").text)) for n in range(pages)]

    assert counts("my-house", r"Aux\d+</a> <small>aged", 3) == [100, 100, 1]
    assert form_in(client.get("/c/steppe/my-house"), "/do/rename").controls["character"] == "pick"
    assert counts("territories", 'class="depth-1"', 2) == [100, 5]
    granted = counts("reports/1200", '<li class="land_granted"', 8)
    assert sum(granted) == 105 and max(granted) <= 70
