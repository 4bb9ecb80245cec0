import pytest

from tests.support.browser import cookie_for
from tests.support.village import enrol

CAMPAIGN = "steppe"
MONTHS = ["Spring", "Summer", "Autumn", "Winter"]
WHY = {"reason": "As the game began"}


class Valley:
    """Two houses with a territory each, on a real ledger. Ana plays Varley, Ben plays Holt, and Mod moderates."""

    def __init__(self, application, client):
        self.application, self.client = application, client
        application.found(CAMPAIGN, {"name": "The Valley", "year": 262, "rules": {"matchmaking": "off"}})
        roles = {"Mod": "moderator", "Ana": "player", "Ben": "player"}
        self.ids = {name: enrol(application, name, role)[0] for name, role in roles.items()}
        self.act("change_game", parts={"months": MONTHS, "words": {"currency": "marks"}})
        for house, member, land in (("Varley", "Ana", "Ashcombe"), ("Holt", "Ben", "Holtwood")):
            lord = {"ref": house, "name": f"Lord {house}", "sex": "M", "born": 240, "dynasty": house}
            self.act("import_roster", people=[lord | {"player": self.ids[member]}])
            self.act("create_territory", name=land, holder=f"Lord {house}", yearly_yield=0)

    def act(self, action, by="Mod", /, **input):
        actor = self.application.accounts.actor(CAMPAIGN, self.ids[by])
        return self.application.act(CAMPAIGN, action, input, actor).action

    def listed(self, name, **query):
        return self.application.listed(CAMPAIGN, name, query)

    def months_pass(self, *months):
        for month in months:
            self.act("next_month", from_year=262, from_month=month)

    def visit(self, path, by=None, data=None):
        headers = cookie_for(self.application, CAMPAIGN, self.ids[by]) if by else {}
        headers["Sec-Fetch-Site"] = "same-origin"
        return self.client.request("POST" if data else "GET", f"/c/{CAMPAIGN}{path}", headers=headers, data=data)


@pytest.fixture
def valley(application, client):
    return Valley(application, client)
