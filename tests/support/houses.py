"""Three houses and a moderator. Nobody in them is old or young enough for a turn to kill, but for the khan."""

from tests.support.browser import cookie_for
from tests.support.village import CAMPAIGN, enrol

ROOT, API = f"/c/{CAMPAIGN}", f"/api/v1/campaigns/{CAMPAIGN}"
PEOPLE = [
    {"ref": "temujin", "name": "Temujin", "sex": "M", "born": 1175, "dynasty": "Kiyat", "father": "khan"},
    {"ref": "khan", "name": "Yesugei", "sex": "M", "born": 1110, "dynasty": "Kiyat"},
    {"ref": "borte", "name": "Börte", "sex": "F", "born": 1180, "dynasty": "Onggirat"},
    {"ref": "alchi", "name": "Alchi", "sex": "M", "born": 1176, "dynasty": "Onggirat"},
    {"ref": "jamukha", "name": "Jamukha", "sex": "M", "born": 1174, "dynasty": "Jadaran"},
]
TEMUJIN, KHAN, BORTE, ALCHI, JAMUKHA = range(1, 6)
KIYAT, ONGGIRAT, JADARAN = 1, 2, 3
SURE_BIRTH = {
    "birth": [{"name": "birth", "sides": 20, "from_age": 0, "rows": [{"low": 1, "high": 20, "outcome": "healthy"}]}],
    "childhood": {"sides": 20, "bands": [{"from_age": 0, "chance": 0}]},
}


def found_houses(application, campaign=CAMPAIGN):
    application.found(campaign, {"name": "The Steppe", "year": 1200, "rules": {"matchmaking": "off"}})
    application.act(campaign, "import_roster", {"people": PEOPLE})


class Houses:
    """Ana plays Kiyat, and Ben Onggirat. Jadaran is open."""

    def __init__(self, application, client):
        self.application, self.client, self.ids, self.headers = application, client, {}, {None: {}}
        found_houses(application)
        for name, role in {"Mod": "moderator", "Ana": "player", "Ben": "player"}.items():
            self.enrol(name, role)
        for name, house in (("Ana", KIYAT), ("Ben", ONGGIRAT)):
            self.act("Mod", "hand_over_house", dynasty=house, player=name, reason="At the start")

    def enrol(self, name, role="player"):
        self.ids[name], token = enrol(self.application, name, role)
        self.headers[name] = token | cookie_for(self.application, CAMPAIGN, self.ids[name])

    def ask(self, who, method, path, **sent):
        return self.client.request(method, path, headers=self.headers[who], **sent)

    def get(self, who, path):
        return self.ask(who, "GET", f"{API}/{path}").raise_for_status().json()

    def page(self, who, path):
        return self.ask(who, "GET", f"{ROOT}{path}").raise_for_status().text

    def act(self, who, action, /, **input):
        reply = self.ask(who, "POST", f"{API}/actions/{action}", json=input)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def texts(self, who, part):
        return [notice["text"] for notice in self.get(who, "notices")[part]]

    def player_of(self, house):
        return self.get(None, f"dynasties/{house}")["player_name"]
