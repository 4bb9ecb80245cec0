"""`test_removing.py` runs this inside a copy of the project from which tourneys have been deleted."""

from importlib.util import find_spec

from domain.core.actions import ACTIONS
from tests.support.browser import cookie_for
from tests.support.village import enrol
from tests.web.test_modules import every_page


def test_a_campaign_opens_advances_serves_every_page_and_exports(regnal, application, client, tmp_path):
    assert find_spec("domain.tourneys") is None and "announce_tourney" not in ACTIONS

    regnal("new", "realm", "--year", 1200, "--game", "crowns", "--houses", 2)
    regnal("advance", "realm", "--years", 2)
    with application.read("realm") as reader:
        assert reader.year == 1202
    regnal("audit", "realm")

    moderator, _ = enrol(application, "Ana", "moderator", "realm")
    pages = dict(every_page(client, "/c/realm", cookie_for(application, "realm", moderator)))
    assert len(pages) > 150
    assert [address for address, text in pages.items() if "tourney" in text.lower()] == []
    assert client.get("/openapi.json").is_success

    for format in ("log", "csv", "xlsx", "workbook", "template", "gedcom", "gedcom7"):
        regnal("export", "realm", "--format", format, "--output", tmp_path / format)
        assert (tmp_path / format).stat().st_size > 0
