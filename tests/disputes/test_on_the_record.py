"""Rulings through the real ledger: what readers see, and that it all still audits."""

import random
from contextlib import suppress

import pytest

from application.audits import audit_campaign, audit_one_roll
from domain.core.actors import PUBLIC
from domain.core.refusals import Refused
from projections.reading.listings import all_listings
from tests.support.disputes import FOG
from tests.support.group_rolls import fever
from tests.support.village import CAMPAIGN, HEIR, KHAN, PEOPLE, enrol, found_village

API = f"/api/v1/campaigns/{CAMPAIGN}"


def everything(application):
    plain = [
        name
        for name, listing in all_listings().items()
        if not any(f.is_required() for f in listing.query.model_fields.values())
    ]
    with application.read(CAMPAIGN) as reader:
        years = range(reader.opened, reader.present + 1)
    return {
        (name, year): application.listed(CAMPAIGN, name, {"year": year, "limit": 10**6})
        for name in plain
        for year in years
    }


def holds_together(application):
    assert [audit_campaign(application, CAMPAIGN).failure, audit_campaign(application, CAMPAIGN, PUBLIC).failure] == [
        None,
        None,
    ]
    live = everything(application)
    application.projector.rebuild(CAMPAIGN)
    assert everything(application) == live


def test_a_dispute_by_api_gets_true_findings_a_preview_and_a_public_ruling(each_database, application, client):
    found_village(application, years=1)
    (_, player), (_, moderator) = enrol(application, "Ana", "player"), enrol(application, "Mod", "moderator")
    roll = client.get(f"{API}/characters/{KHAN}").json()["death_roll"]
    forged = {"roll": roll, "reason": "He had a healer", "findings": {"verdict": "failed"}}
    assert client.post(f"{API}/actions/dispute_roll", json=forged, headers=player).status_code == 200
    assert client.get(f"{API}/disputes/1").json()["verdict"] == "verified"

    ruling = {"dispute": 1, "outcome": "He recovers", "reason": "The healer was posted in time"}
    trial = {"action": "overrule_roll", "input": ruling}
    assert client.post(f"{API}/rehearsal", json=trial, headers=player).status_code == 403
    preview = {
        s["heading"]: s["lines"]
        for s in client.post(f"{API}/rehearsal", json=trial, headers=moderator).json()["sections"]
    }
    assert preview["Purses"] == ["Temujin: 100 becomes 0.", "Yesugei: 0 becomes 100."]
    assert "Yesugei died of old age, aged 91." in preview["These lines would be struck"]
    assert not client.get(f"{API}/characters/{KHAN}").json()["alive"]

    client.post(f"{API}/actions/overrule_roll", json=ruling, headers=moderator).raise_for_status()
    assert client.get(f"{API}/characters/{KHAN}").json()["alive"]
    assert client.get(f"{API}/rolls/{roll}").json()["struck"] == ruling["reason"]
    death = client.get(f"{API}/chronicle", params={"character": KHAN, "type": "died"}).json()["items"]
    assert [line["struck"] for line in death] == [ruling["reason"]]
    assert [ruling["reason"] in note.text for note in audit_campaign(application, CAMPAIGN).rulings] == [True]
    holds_together(application)


def test_a_year_taken_back_by_command_reports_what_changed(each_database, application, regnal):
    found_village(application, years=1)
    first = regnal.json("list", CAMPAIGN, "rolls")
    regnal.act(CAMPAIGN, "take_back_year", year=1201, reason="Too soon")
    assert [p["alive"] for p in regnal.json("list", CAMPAIGN, "characters")] == [True] * 4
    assert "Nothing was changed" in regnal(
        "rehearse", CAMPAIGN, "kill_character", '{"character": "Hoelun", "reason": "x"}'
    )
    regnal.act(CAMPAIGN, "correct_character", character="Yesugei", born=1162, reason="A slip of the pen")
    report = regnal("advance", CAMPAIGN)
    assert (
        "Yesugei, old age: was “dies” and is now “no roll”, because of ruling" in report
        and "A slip of the pen" in report
    )
    rolls = regnal.json("list", CAMPAIGN, "rolls")
    # The khan lives, and so may look for a wife, which he had not rolled for.
    assert [roll["dice"] for roll in rolls if not roll["struck"] and roll["purpose"] not in ("match", "spouse")] == [
        r["dice"] for r in first if r["character"] != KHAN and r["purpose"] not in ("match", "spouse")
    ]
    assert all(audit_one_roll(application, CAMPAIGN, roll["id"]).verdict == "verified" for roll in rolls)
    holds_together(application)


@pytest.mark.parametrize("seed", range(3))
def test_any_run_of_rulings_keeps_money_whole_and_audits(application, seed):
    whim, done = random.Random(seed), set()
    application.ledger.key.path.write_text("ab" * 32)
    application.ledger.open(CAMPAIGN, {"name": "Seeded", "year": 1200}, epoch=f"{seed:032x}")
    application.act(CAMPAIGN, "import_roster", {"people": PEOPLE})
    application.act(CAMPAIGN, "create_territory", {"name": "Onon", "holder": KHAN, "yearly_yield": 100})
    application.act(CAMPAIGN, "declare_state", {"name": "The Khanate"})
    application.act(CAMPAIGN, "advance", {"from_year": 1200})
    application.act(CAMPAIGN, "grant_money", {"character": HEIR, "amount": 50, "reason": "x"})

    def attempt(action, **input):
        with suppress(Refused):
            receipt = application.act(CAMPAIGN, action, input)
            done.add(action)
            return receipt.action

    for _ in range(45):
        with application.read(CAMPAIGN) as reader:
            year = reader.present
        one, other = whim.sample([person.id for person in application.listed(CAMPAIGN, "characters", {})], 2)
        match whim.randrange(8):
            case 0:
                attempt("advance", from_year=year, carry_over=True)
            case 1:
                attempt("take_back_year", year=year, undo_later_actions=True, reason="x")
            case 2:
                attempt("spare_character", character=one, reason="x")
            case 3:
                attempt(
                    "approve_plot",
                    plot=attempt("file_plot", assassin=one, target=other, location="outdoors", reason="x"),
                    reason="x",
                )
            case _:
                roll = whim.choice(application.listed(CAMPAIGN, "rolls", {"descending": True, "limit": 3}))
                attempt("dispute_roll", roll=roll.id, reason="x")
                latest = {"dispute": len(application.listed(CAMPAIGN, "disputes", {})), "reason": "x"}
                shift = FOG | {"value": whim.choice([-30, 30, 90])}
                remedy, input = whim.choice(
                    [("correct_roll", {"modifier": shift}), ("void_roll", {}), ("overrule_roll", {"outcome": "x"})]
                )
                attempt(remedy, **latest, **input) or attempt("overrule_roll", **latest, outcome="x", from_now=True)
    assert {"dispute_roll", "overrule_roll"} <= done
    lines = application.listed(CAMPAIGN, "statement", {"limit": 1})
    assert sum(purse.balance for purse in application.listed(CAMPAIGN, "treasuries", {})) == lines[0].balance
    holds_together(application)


def test_a_voided_roll_on_an_own_table_audits(application):
    found_village(application, years=0)
    application.act(CAMPAIGN, "change_game", {"parts": {"named_tables": [fever()]}})
    application.act(CAMPAIGN, "roll_for_group", {"table": "a fever", "characters": [KHAN, HEIR]})
    first = application.listed(CAMPAIGN, "rolls", {"character": KHAN})[0]
    application.act(CAMPAIGN, "dispute_roll", {"roll": first.id, "reason": "He was away"})
    application.act(CAMPAIGN, "void_roll", {"dispute": 1, "reason": "Roll it again"})
    assert [bool(roll.struck) for roll in application.listed(CAMPAIGN, "rolls", {"character": KHAN})] == [True, False]
    holds_together(application)


def test_what_a_taken_back_year_made_keeps_its_name_and_the_ruling_shows(each_database, application):
    found_village(application, years=1)
    application.act(CAMPAIGN, "create_character", {"name": "Kasar", "sex": "M", "age": 5, "role": "auxiliary"})
    application.act(CAMPAIGN, "take_back_year", {"year": 1201, "reason": "Too soon", "undo_later_actions": True})
    told = [line.text for line in application.listed(CAMPAIGN, "chronicle", {"year": 1200})]
    assert "The year 1201 was taken back. Its dice will stand when it is played again." in told
    application.act(CAMPAIGN, "advance", {"from_year": 1200})
    (entry,) = application.listed(CAMPAIGN, "chronicle", {"type": "character_created"})
    assert (entry.text, entry.struck, entry.words[0].id) == ("Kasar entered the story.", "Too soon", None)
    holds_together(application)
