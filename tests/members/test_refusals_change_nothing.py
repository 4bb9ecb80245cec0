"""Whatever is refused leaves the log, the members and the settings as they were."""

from contextlib import contextmanager

import pytest
from sqlalchemy import select

from application.accounts import TABLES
from application.archiving import set_archived
from tests.support.houses import API, JADARAN, KIYAT, ROOT
from tests.support.village import CAMPAIGN

SCHEDULE = {"when": "daily at noon", "zone": "Europe/London"}


@contextmanager
def unchanged(houses):
    def everything():
        with houses.application.accounts.engine.connect() as connection:
            rows = {table.name: set(map(repr, connection.execute(select(table)))) for table in TABLES.sorted_tables}
        return rows, houses.application.ledger.store.tip(CAMPAIGN)

    for member in houses.ids:  # a first visit is noted, whatever comes of it
        houses.get(member, "members")
    before = everything()
    yield
    assert everything() == before


def join_request(houses, who, house=JADARAN):
    houses.enrol("Sam", "spectator")
    applied = houses.ask(who, "POST", f"{API}/applications", json={"dynasty": house, "name": "Cai"}).json()
    return f"{API}/applications/{applied['id']}/approve"


@pytest.mark.parametrize(("who", "house"), [(None, JADARAN), ("Sam", JADARAN), (None, KIYAT)])
def test_an_archived_campaign_admits_nobody(houses, application, who, house):
    approval = join_request(houses, who, house)
    set_archived(application, CAMPAIGN, True)
    with unchanged(houses):
        assert houses.ask("Mod", "POST", approval).json()["code"] == "archived"
        late = houses.ask(None, "POST", f"{API}/applications", json={"dynasty": JADARAN, "name": "Dev"})
        assert late.json()["code"] == "archived"


@pytest.mark.parametrize("who", [None, "Sam"])
def test_an_approval_that_meets_a_waiting_turn_can_be_given_again(houses, application, monkeypatch, who):
    approval = join_request(houses, who)
    monkeypatch.setattr("application.application.PATIENCE", 0)
    application.waking(lambda *_: None).act(CAMPAIGN, "advance", {"from_year": 1200})
    with unchanged(houses):
        assert houses.ask("Mod", "POST", approval).status_code == 409
    application.conclude(CAMPAIGN)
    houses.ask("Mod", "POST", approval).raise_for_status()
    assert houses.player_of(JADARAN) == (who or "Cai")
    assert application.accounts.named(CAMPAIGN, who or "Cai").role == "player"
    assert len(application.accounts.credentials(CAMPAIGN, "link")) == (who is None)


def test_an_archived_campaigns_clock_is_neither_resumed_nor_set(houses, application):
    houses.ask("Mod", "PUT", f"{API}/clock", json=SCHEDULE).raise_for_status()
    set_archived(application, CAMPAIGN, True)
    with unchanged(houses):
        assert houses.ask("Mod", "POST", f"{API}/clock/resume").json()["code"] == "archived"
        assert houses.ask("Mod", "PUT", f"{API}/clock", json=SCHEDULE).json()["code"] == "archived"


def test_a_member_is_not_renamed_by_a_form_whose_other_part_is_refused(houses):
    houses.enrol("Cai")
    form = {"name": "Kai", "revoked": "true", "confirmed": "true", "player": "Ana"}
    with unchanged(houses):
        assert houses.ask("Mod", "POST", f"{ROOT}/members/{houses.ids['Cai']}", data=form).status_code == 422


@pytest.mark.parametrize(
    "command",
    [
        ("applications", "--closed", "--approve", "unknown"),
        ("discord-tie", "--channel", "12", "--server", "not a number"),
        ("discord-tie", "--channel", "12", "--end", "13"),
    ],
)
def test_a_command_does_all_of_its_options_or_none(houses, regnal, command):
    with unchanged(houses):
        assert regnal.run(command[0], CAMPAIGN, *command[1:]).status != 0
