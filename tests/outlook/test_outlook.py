"""A house's outlook: right within its error bars, blind to secrets, and bounded."""

import random
from fractions import Fraction
from math import prod

import pytest

from application.outlook import outlooks
from domain.core.records import SecretRecord
from domain.dynasty.people import Character
from domain.outlook.chances import Estimate
from domain.outlook.futures import BEARING, YEARS, Futures
from tests.support.browser import cookie_for
from tests.support.group_rolls import add_table, fever
from tests.support.servers import eventually
from tests.support.village import CAMPAIGN, HEIR, enrol, found_village

API = f"/api/v1/campaigns/{CAMPAIGN}"


def lone_houses(application, count, born=1_178, campaign=CAMPAIGN):
    application.found(campaign, {"year": 1200, "rules": {"matchmaking": "off"}})
    people = [{"ref": str(n), "name": f"Lord {n}", "sex": "M", "born": born, "dynasty": f"H{n}"} for n in range(count)]
    application.act(campaign, "import_roster", {"people": people})


def worked_out(application, dynasty=1, campaign=CAMPAIGN):
    outlooks.ask(application, campaign, dynasty)
    outlooks.work_out(application, campaign, dynasty)
    return outlooks.outlook_of(application, campaign, dynasty).outlook


def test_the_exact_chance_lies_within_the_error_bars(application):
    lone_houses(application, 1)
    found = worked_out(application)
    exact = prod(1 - Fraction(1 + (age - 40) // 2, 20) for age in range(40, 48))
    assert found.survives.low < exact < found.survives.high < found.survives.low + 0.1
    assert [chance.share for chance in found.by_year[:17]] == [1] * 17
    assert {ruler.kind: ruler.chance.share for ruler in found.rulers} == pytest.approx(
        {"living": found.survives.share, "extinct": 1 - found.survives.share}
    )


def test_error_bars_are_wilsons():
    assert [Estimate.of(*count) for count in ((0, 10), (50, 100))] == [
        Estimate(0, 0, 0.2775),
        Estimate(0.5, 0.4038, 0.5962),
    ]


@pytest.mark.parametrize("seed", range(8))
def test_a_future_is_what_the_whole_campaign_would_do_with_the_same_dice(game, seed):
    game.act("set_rules", rules={"matchmaking": "off"})
    khan = game.person("Khan", age=38, dynasty="Kiyat")
    game.person("Wife", "F", 25, spouse=khan, dynasty="Olkhunut")
    sister = game.person("Sister", "F", 18, dynasty="Kiyat", player=1)
    game.act("request_birth", mother=sister, father=game.person("Lover", dynasty="Merkit"), standing=True)
    game.person("Stranger", age=41, dynasty="Merkit")
    rows = [{"low": 1, "high": 1, "outcome": "Dies", "effect": "dies"}, {"low": 2, "high": 40, "outcome": "Lives"}]
    game.act("set_yearly_table", engine=2, name="fever", sides=40, rows=rows, reason="Marshes.")
    add_table(game, fever(rows, "the pox", when="yearly"))

    dice, thrown = random.Random(seed), {}

    def faces(label, sides):
        return thrown.setdefault(label, dice.randint(1, sides))

    future = Futures([record for kind in BEARING for record in game.state[kind]], 1).play(faces)
    for year in future.years:
        game.advance(dict(sorted(thrown.items(), reverse=True)))  # so that person 12's label is tried before 1's
        assert (game.house("Kiyat").seat, game.house("Kiyat").head) == (year.seat, year.head)
    assert len(future.years) == YEARS or year.seat == "extinct"


def test_a_lone_lord_whom_nobody_plays_will_probably_found_a_line_and_a_played_one_will_not(game):
    game.person("Unplayed", age=25, dynasty="Kiyat")
    game.person("Played", age=25, dynasty="Merkit", player=1)
    dice = random.Random(1)

    def heirs(house):
        futures = Futures([record for kind in BEARING for record in game.state[kind]], house)
        ends = [futures.play(lambda _, sides: dice.randint(1, sides)).years[-1] for _ in range(20)]
        return sum((end.head or 0) >= futures.first_unborn for end in ends)

    assert (heirs(1) > 10, heirs(2)) == (True, 0)


def test_a_daughter_who_has_married_out_bears_children_to_her_husbands_house(game):
    game.person("Khan", age=20, dynasty="Kiyat")
    game.person("Sister", "F", 18, dynasty="Kiyat", spouse=game.person("Husband", age=20, dynasty="Merkit"))
    futures, dice = Futures([record for kind in BEARING for record in game.state[kind]], 1), random.Random(1)
    births = []

    def faces(label, sides):
        births.append("/birth/" in label)
        return dice.randint(1, sides)

    assert futures.play(faces).years[0].head == 1
    assert any(births)


def test_a_monthly_table_rolls_in_every_month_of_a_future(game):
    rows = [{"low": 1, "high": 1, "outcome": "Dies", "effect": "dies"}, {"low": 2, "high": 20, "outcome": "Lives"}]
    fever = {"name": "Fever", "when": "monthly", "rows": rows}
    game.act("change_game", parts={"months": ["Spring", "Autumn"], "named_tables": [fever]})
    game.person("Khan", age=20, dynasty="Kiyat", player=1)
    futures, year = Futures([record for kind in BEARING for record in game.state[kind]], 1), game.state.year
    for fatal, years in ((f"{year}/2/", 1), (f"{year + 1}/1/", 1), (f"{year + 1}/2/", 2)):
        future = futures.play(lambda label, sides: 1 if label.startswith(fatal) else sides)  # noqa: B023
        assert (len(future.years), future.years[-1].seat) == (years, "extinct")


def test_a_future_leaves_no_trace_in_the_next(game):
    game.person("Wife", "F", 20, spouse=game.person("Khan", age=45, dynasty="Kiyat"))
    futures = Futures([record for kind in BEARING for record in game.state[kind]], 1)

    def played():
        future = futures.play(lambda _, sides: min(sides, 10))
        return future.events, [house.seat for house in future.years], future.years[-1].head != 1

    assert played() == played()
    assert len(game.state[Character]) == 2


def test_an_outlook_writes_no_event_and_is_the_same_whatever_is_secret(application, monkeypatch):
    monkeypatch.setattr(outlooks, "RUNS", 20)
    assert not any(issubclass(kind, SecretRecord) for kind in BEARING)
    before = worked_out(found_village(application))
    application.act(CAMPAIGN, "define_field", {"name": "Poisoned", "holds": "yes_no", "seen_by": "moderators"})
    application.act(CAMPAIGN, "set_field", {"field": 1, "character": HEIR, "value": True})
    tip = application.ledger.store.tip(CAMPAIGN)
    assert not outlooks.outlook_of(application, CAMPAIGN, 1).current
    assert worked_out(application) == before
    assert application.ledger.store.tip(CAMPAIGN) == tip
    assert "unborn" in [ruler.kind for ruler in before.rulers]


def test_a_large_house_gets_fewer_runs_and_reports_its_progress(application, monkeypatch):
    monkeypatch.setattr(outlooks, "MAX_EVENTS", 2_000)
    outlooks.ask(found_village(application), CAMPAIGN, 1)
    seen = []
    outlooks.work_out(application, CAMPAIGN, 1, lambda _: seen.append(outlooks.outlook_of(application, CAMPAIGN, 1)))
    assert {job.status for job in seen} == {"running"}
    assert len(seen) > 1 and [job.percent for job in seen] == sorted({job.percent for job in seen})
    assert outlooks.outlook_of(application, CAMPAIGN, 1).outlook.runs < 20


def test_a_stranger_can_read_an_outlook_and_cannot_start_one(application, client):
    lone_houses(application, 1, born=1_100)
    lone_houses(application, 1, campaign="other")
    address, elsewhere = f"{API}/dynasties/1/outlook", enrol(application, "Visitor", "moderator", "other")[1]
    assert [client.post(address, headers=headers).status_code for headers in (None, elsewhere)] == [401, 403]
    assert client.post(f"/c/{CAMPAIGN}/dynasties/1/outlook").status_code == 403
    assert (client.get(address).status_code, outlooks.waiting(application, CAMPAIGN)) == (404, [])
    worked_out(application)
    assert client.get(address).json()["outlook"]["survives"]["share"] == 0
    assert "the house is extinct" in client.get(f"/c/{CAMPAIGN}/dynasties/1/outlook").text


def test_members_have_an_allowance_and_the_queue_a_length(each_database, application, client):
    lone_houses(application, 12, born=1_100)
    (anna, player), (_, moderator) = enrol(application, "Anna", "spectator"), enrol(application, "Mod", "moderator")

    def ask(house, headers):
        reply = client.post(f"{API}/dynasties/{house}/outlook", headers=headers).json()
        return reply.get("code") or reply["status"]

    assert [ask(house, player) for house in (1, 1, 2, 3, 4, 5)] == ["waiting"] * 5 + ["too_soon"]
    assert [ask(house, moderator) for house in range(5, 12)] == ["waiting"] * 6 + ["queue_full"]
    outlooks.work_out(application, CAMPAIGN, 1)
    assert ask(1, player) == "done"
    application.act(CAMPAIGN, "roll", {"expression": "d6"})
    page = client.post(f"/c/{CAMPAIGN}/dynasties/1/outlook", headers=cookie_for(application, CAMPAIGN, anna))
    assert (page.status_code, "for each house once" in page.text) == (409, True)


def test_a_job_whose_worker_died_is_taken_up_again(application, monkeypatch):
    lone_houses(application, 1, born=1_100)
    outlooks.ask(application, CAMPAIGN, 1)

    def killed(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        outlooks.work_out(application, CAMPAIGN, 1, killed)
    assert outlooks.waiting(application, CAMPAIGN) == []
    monkeypatch.setattr(outlooks, "SILENCE", -1)
    assert outlooks.waiting(application, CAMPAIGN) == [1]


def test_a_separate_worker_does_the_job_through_redis(redis, application, client, regnal):
    lone_houses(application, 1, born=1_150)
    address = f"{API}/dynasties/1/outlook"
    assert client.post(address, headers=enrol(application, "Anna", "player")[1]).status_code == 202
    regnal.start("worker")
    eventually(lambda: client.get(address).json()["status"] == "done", seconds=120)
    assert client.get(address).json()["outlook"]["runs"] == outlooks.RUNS


def test_the_command_line_works_it_out_by_itself(application, regnal):
    lone_houses(application, 1, born=1_150)
    assert "lives to 1225 in 0.0% (0–1%) of 400 futures" in regnal("outlook", CAMPAIGN, "H0")
    assert regnal.json("outlook", CAMPAIGN, "H0")["rulers"][0]["kind"] == "extinct"
