"""A royal family in a game with months, on a real ledger. Nobody dies or is born unless a test has it so."""

import html
import re

from tests.support.browser import cookie_for
from tests.support.village import CAMPAIGN, enrol

ROOT, API = f"/c/{CAMPAIGN}", f"/api/v1/campaigns/{CAMPAIGN}"
MONTHS = ["Frost", "Thaw", "Seed", "Harvest"]
VANE, HOLT, CROWN = 1, 2, 1
FAMILY = {
    "Aldric": {"sex": "M", "born": 1150, "spouses": ["Isolde"]},
    "Isolde": {"sex": "F", "born": 1152, "dynasty": None},
    "Wat": {"sex": "M", "born": 1169, "father": "Aldric", "legitimate": False},
    "Maud": {"sex": "F", "born": 1170, "father": "Aldric", "mother": "Isolde"},
    "Edgar": {"sex": "M", "born": 1171, "died": 1190, "father": "Aldric", "mother": "Isolde"},
    "Osric": {"sex": "M", "born": 1172, "father": "Aldric", "mother": "Isolde", "vow": "the Grey Friars"},
    "Hugh": {"sex": "M", "born": 1174, "father": "Aldric", "mother": "Isolde"},
    "Alys": {"sex": "F", "born": 1176, "father": "Aldric", "mother": "Isolde"},
    "Robin": {"sex": "M", "born": 1195, "father": "Hugh"},
    "Bram": {"sex": "M", "born": 1150, "dynasty": "Holt"},
    "Piers": {"sex": "M", "born": 1183, "father": "Bram", "mother": "Maud", "dynasty": "Holt", "role": "main"},
}
IDS = {name: id for id, name in enumerate(FAMILY, 1)}


class Court:
    """Ana plays House Vane, whose head is king, and Ben plays House Holt."""

    def __init__(self, application, client):
        self.application, self.client, self.headers = application, client, {None: {}}
        application.found(CAMPAIGN, {"year": 1200, "rules": {"matchmaking": "off"}})
        self.rule("change_game", parts={"months": MONTHS})
        people = [{"ref": name, "name": name, "dynasty": "Vane", "exempt": True} | row for name, row in FAMILY.items()]
        self.act("import_roster", people=people)
        for name, role, house in (("Mod", "moderator", None), ("Ana", "player", VANE), ("Ben", "player", HOLT)):
            id, token = enrol(application, name, role)
            self.headers[name] = token | cookie_for(application, CAMPAIGN, id)
            if house:
                self.rule("hand_over_house", dynasty=house, player=id)
        self.act("declare_state", name="The Isles")
        self.act("create_territory", name="Crownland", holder="Aldric", yearly_yield=1_000)

    def act(self, action, /, **input):
        return self.application.act(CAMPAIGN, action, input).action

    def rule(self, action, /, **input):
        return self.act(action, reason="As agreed", **input)

    def crown(self, **terms):
        self.act("create_title", name="King of the Isles", rank="king", holder="Aldric", **terms)

    def next_month(self):
        with self.application.read(CAMPAIGN) as reader:
            date = {"from_year": reader.year, "from_month": len(reader.months)}
        return self.act("next_month", **date)

    def advance(self):
        with self.application.read(CAMPAIGN) as reader:
            year = reader.year
        return self.act("advance", from_year=year)

    def listed(self, name, /, **query):
        return self.application.listed(CAMPAIGN, name, {"limit": 10**6} | query)

    def page(self, path, who=None, status=200, **query):
        """Its words, without the markup."""
        reply = self.client.get(ROOT + path, params=query, headers=self.headers[who] | {"Accept": "text/html"})
        assert reply.status_code == status, reply.text
        return " ".join(html.unescape(re.sub(r"<[^>]*>", "", reply.text)).split())
