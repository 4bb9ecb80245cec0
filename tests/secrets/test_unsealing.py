"""Who sees a secret before it is unsealed, and what everyone can check afterwards."""

from contextlib import closing

import pytest

from application.audits import audit_campaign, audit_one_roll, log_of
from domain.core.actors import PUBLIC
from domain.core.facts import Unsealed
from domain.core.rewinding import Replayed
from ledger.audit import verify
from ledger.lines import read_entry
from tests.support.game import refused
from tests.support.twins import CHILD, HUSH, JUDGE, SUSPECTS, WRONGED, Twin, found_common_past
from tests.support.village import CAMPAIGN, HEIR, KHAN, enrol, found_village

# With this seed the first suspect fails and spies, the second kills, and the third is the father and still plots.
SEED = 0
SPY, KILLER, FATHER = SUSPECTS
BLOW, BLIND = 3, 5


@pytest.fixture
def twin(tmp_path):
    found_common_past(tmp_path / "past")
    with closing(Twin(tmp_path / "past", tmp_path / "twin", SEED)) as twin:
        yield twin


def seen(twin, name, member=None, /, **query):
    return twin.application.listed(
        CAMPAIGN, name, query, twin.application.accounts.actor(CAMPAIGN, member) if member else PUBLIC
    )


def unseal(twin, action, member=JUDGE, **input):
    twin.application.act(
        CAMPAIGN, action, input | {"reason": "It came out"}, twin.application.accounts.actor(CAMPAIGN, member)
    )


def both_logs_audit(twin):
    return all(verify(log_of(twin.application, CAMPAIGN, public)).ok for public in (True, False))


def test_the_public_can_verify_the_dice_of_an_attempt_and_only_its_plotter_the_workings(twin):
    public = audit_one_roll(twin.application, CAMPAIGN, BLOW, PUBLIC)
    assert (public.verdict, len(public.roll.dice), public.roll.threshold) == ("sealed", 1, None)
    own = audit_one_roll(twin.application, CAMPAIGN, BLOW, twin.application.accounts.actor(CAMPAIGN, KILLER))
    assert (own.verdict, own.roll.dice) == ("verified", public.roll.dice) and own.roll.threshold
    audit = audit_campaign(twin.application, CAMPAIGN, PUBLIC)
    assert audit.ok and audit.verdicts["sealed"] == len(twin.sealed) and audit.dice >= 4
    assert "sealed" not in audit_campaign(twin.application, CAMPAIGN).verdicts


def test_unsealing_a_plot_opens_all_of_it_and_no_other(twin):
    (case,) = seen(twin, "plots", JUDGE, standing="killed")
    with refused("not_found"):
        unseal(twin, "unseal_plot", WRONGED, plot=case.id)
    with refused("plot_open"):
        unseal(twin, "unseal_plot", plot=seen(twin, "plots", JUDGE, standing="open")[0].id)
    unseal(twin, "unseal_plot", plot=case.name)
    with refused("no_change"):
        unseal(twin, "unseal_plot", plot=case.id)

    own_steps = twin.sealed[3:6]
    assert [taken.id for taken in seen(twin, "actions", name="sealed")] == sorted({*twin.sealed} - {*own_steps})
    own, opened, replaying = set(), set(), None
    for entry in map(read_entry, log_of(twin.application, CAMPAIGN, public=True)):
        event, fact = entry.event, entry.event.fact
        replaying = fact.action if isinstance(fact, Replayed) else replaying
        own |= {(event.position, part) for part in range(entry.parts) if (replaying or event.action) in own_steps}
        opened |= {(fact.event, fact.part)} if isinstance(fact, Unsealed) else set()
    assert opened == own
    assert [roll.sealed for roll in seen(twin, "rolls")[:BLIND]] == [True, True, False, False, True]
    assert "Toghrul was behind the attempt on Yesugei" in " ".join(line.text for line in seen(twin, "chronicle"))
    assert [attempt.plot for attempt in seen(twin, "attempts")] == [None, case.id]
    assert both_logs_audit(twin)

    before = seen(twin, "chronicle"), seen(twin, "rolls"), seen(twin, "actions")
    twin.application.projector.rebuild(CAMPAIGN)
    assert (seen(twin, "chronicle"), seen(twin, "rolls"), seen(twin, "actions")) == before


def test_unsealing_a_corrected_plot_opens_the_correction_and_the_roll_that_stands(twin):
    unseal(twin, "unseal_plot", plot=twin.sealed[0])
    assert HUSH in seen(twin, "actions", name="correct_roll")[0].input["modifier"]["name"]
    assert not any(roll.sealed for roll in seen(twin, "rolls", action=twin.sealed[-1]))
    assert both_logs_audit(twin)


def test_a_true_father_is_known_to_the_lovers_and_judges_until_unsealed(twin):
    knowing = [member for member in range(1, 7) if seen(twin, "paternities", member)]
    assert knowing == [JUDGE, SPY, FATHER]
    unseal(twin, "unseal_father", paternity="Chilger, father of Jochi")
    assert [(known.id, known.father) for known in seen(twin, "known_fathers")] == [(CHILD, FATHER)]
    assert seen(twin, "characters", id=CHILD)[0].father != FATHER
    assert both_logs_audit(twin)


def test_a_blind_roll_is_hidden_even_from_its_asker_until_unsealed(twin):
    def shown(member=None):
        return len(seen(twin, "rolls", member, id=BLIND)[0].dice), bool(seen(twin, "draws", member, number=3)[0].secret)

    assert [shown(member) for member in (None, SPY, WRONGED, JUDGE)] == [(0, False)] * 3 + [(1, True)]
    assert HUSH in seen(twin, "actions", SPY, name="check")[0].input["purpose"]
    unseal(twin, "unseal_roll", blind_roll=seen(twin, "blind_rolls", JUDGE)[0].id)
    assert shown() == (1, True)
    assert audit_one_roll(twin.application, CAMPAIGN, BLIND, PUBLIC).verdict == "verified"
    assert both_logs_audit(twin)


def test_secrets_hold_on_either_database(each_database, application, client):
    found_village(application)
    (_, judge), (member, asker) = enrol(application, "Judge", "moderator"), enrol(application, "Asker", "player")
    application.act(CAMPAIGN, "assign_character", {"character": HEIR, "player": member})
    root = f"/api/v1/campaigns/{CAMPAIGN}"
    rolled = client.post(f"{root}/actions/roll_blind", json={"expression": "3d6", "purpose": "An omen"}, headers=asker)
    assert [(roll["dice"], roll["outcome"]) for roll in rolled.json()["rolls"]] == [([], "sealed")]
    plot = {"assassin": HEIR, "target": KHAN, "location": "outdoors", "reason": "Impatience"}
    assert client.post(f"{root}/actions/file_plot", json=plot, headers=asker).status_code == 200
    queues = [client.get(f"{root}/plots", headers=headers).json()["items"] for headers in (None, asker, judge)]
    assert [[(case["kill"], case["may_rule"]) for case in queue] for queue in queues] == [
        [],
        [(13, False)],
        [(13, True)],
    ]
    assert len(client.get(f"{root}/rolls/1", headers=judge).json()["dice"]) == 3
