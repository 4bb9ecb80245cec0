"""Years before the era are written in the game's words."""

import re

from tests.support.browser import cookie_for
from tests.support.village import enrol


def test_the_almanac_and_a_reports_neighbours_have_the_era(application, client):
    words = {"era": "AD", "era_before": "BC", "year_zero": False}
    application.found("rome", {"name": "Rome", "year": -27, "game": {"words": words}})
    gaius = {"ref": "gaius", "name": "Gaius", "sex": "M", "born": -62, "dynasty": "Julii"}
    application.act("rome", "import_roster", {"people": [gaius]})
    application.act("rome", "advance", {"from_year": -27})
    client.headers.update(cookie_for(application, "rome", enrol(application, "Ana", "moderator", "rome")[0]))

    def text(page):
        return re.sub("<[^>]*>", " ", client.get(f"/c/rome{page}?year=-27").text)

    almanac = text("/almanac")
    assert "63 BC" in almanac and "-62" not in almanac
    assert "27 BC →" in text("/reports/-27")
    assert "← 28 BC" in text("/reports/-26")
