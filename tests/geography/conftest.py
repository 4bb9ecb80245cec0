import pytest

from formats.drafts import Upload
from formats.importing import import_file
from tests.support.battlefield import MARTIAL
from tests.support.maps import SHIRES

LORDS = {"Wulf": "Westing", "Edda": "Easting", "Finn": "Farling"}


class Realm:
    """Three lords, each the head of a house and too young to die. Their ids and their houses' are 1, 2 and 3."""

    def __init__(self, application, campaign="marches", **rules):
        self.application, self.campaign, self.root = application, campaign, f"/c/{campaign}"
        rules = MARTIAL | {"titles": True} | rules
        application.found(campaign, {"name": "The Marches", "year": 1200, "preset": "as_written", "rules": rules})
        people = [{"ref": name, "name": name, "dynasty": house, "born": 1178} for name, house in LORDS.items()]
        self.act("import_roster", people=[person | {"sex": "M", "skills": {"survival": 20}} for person in people])

    def act(self, action, /, **input):
        return self.application.act(self.campaign, action, input).action

    def take(self, content, dry_run=False, **options):
        upload = Upload(content.encode() if isinstance(content, str) else content, **options)
        return import_file(self.application, self.campaign, upload, dry_run=dry_run)

    def listed(self, name, **query):
        return self.application.listed(self.campaign, name, {"limit": 10_000} | query)

    def lands(self, **query):
        return {entry.name: entry for entry in self.listed("atlas", **query)}

    def routes(self):
        names = {entry.id: name for name, entry in self.lands().items()}
        return {"-".join(sorted(map(names.get, route.ends))): route.days for route in self.listed("routes")}

    def give(self, holder, *lands):
        return [self.act("assign_territory", territory=land, holder=holder, reason="By treaty") for land in lands]

    def advance(self):
        with self.application.read(self.campaign) as reader:
            year = reader.present
        self.act("advance", from_year=year)

    @property
    def tip(self):
        return self.application.ledger.store.tip(self.campaign).position


@pytest.fixture
def realm(application):
    return Realm(application)


@pytest.fixture
def shires(realm):
    """Wulf has West and Middle, Edda has East, Finn has North, and nobody has Isle."""
    assert realm.take(SHIRES).imported
    for holder, lands in (("Wulf", ("West", "Middle")), ("Edda", ("East",)), ("Finn", ("North",))):
        realm.give(holder, *lands)
    return realm
