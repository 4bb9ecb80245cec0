"""A file's public part and its secret values are stored together, or not at all."""

import pytest

from application.audits import audit_campaign
from domain.core.refusals import Refused, require
from domain.custom_fields.values import SetFields
from formats import storing
from tests.formats.test_updates import edited, send, tip, values

ROSTER = "id,name,born,Plan\nbatu,Batu,1160,Raid\nora,Ora,1165,Flee\n"


@pytest.fixture(autouse=True)
def steppe(application, monkeypatch):
    application.found("steppe", {"year": 1200})
    application.act("steppe", "define_field", {"name": "Plan", "seen_by": "moderators"})
    monkeypatch.setattr(storing, "MAX_ENTRIES", 1)


def refuse_to_flee(patch):
    """The second of two sealed actions is refused."""
    patch.setattr(SetFields, "check", lambda self, *_: require(self.entries[0].value != "Flee", "no", "Not that."))


def test_an_import_whose_secret_is_refused_adds_no_one(application, office, monkeypatch):
    file, before = ROSTER.replace("Plan\n", "Plan,player\n").replace("Raid", "Raid,Wren"), tip(application)
    with monkeypatch.context() as patch, pytest.raises(Refused, match="Not that"):
        refuse_to_flee(patch)
        office.take(file)
    assert (tip(application), office.people(), application.accounts.names("steppe")) == (before, {}, {})
    assert office.load(file).imported and audit_campaign(application, "steppe").ok
    assert values(office) == {("Batu", "Plan"): "Raid", ("Ora", "Plan"): "Flee"}


@pytest.mark.parametrize("name", ["Batu", "Batu Khan"], ids=["only secrets", "with a ruling"])
def test_an_update_whose_secret_is_refused_changes_nothing(application, office, monkeypatch, name):
    office.load("id,name,born\nbatu,Batu,1160\nora,Ora,1165\n")
    file, before = (
        edited(office.export("csv"), batu={"name": name, "Plan": "Raid"}, ora={"Plan": "Flee"}),
        tip(application),
    )
    with monkeypatch.context() as patch, pytest.raises(Refused, match="Not that"):
        refuse_to_flee(patch)
        send(application, file)
    assert (tip(application), values(office), set(office.people())) == (before, {}, {"Batu", "Ora"})
    assert send(application, file).imported and audit_campaign(application, "steppe").ok
    assert values(office) == {(name, "Plan"): "Raid", ("Ora", "Plan"): "Flee"}
