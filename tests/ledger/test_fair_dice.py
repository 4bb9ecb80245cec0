"""The dice protocol, as an outside program would check it."""

import hmac
from contextlib import closing
from hashlib import sha256
from itertools import count

import pytest

from application.audits import audit_campaign, log_of
from application.campaign.forecasts import forecast_of
from application.previews.actions import preview_action
from cli.wiring import build_application
from domain.core.draws import draws_of
from ledger.fair_dice import commitment_to, faces_from, secret_for
from ledger.store import StoreTrouble
from tests.support.game import refused
from tests.support.sql import run_sql
from tests.support.village import CAMPAIGN, found_village

SECRET = bytes(range(32))


def face_by_the_protocol(secret, salt, label, sides):
    key = hmac.new(secret, salt.encode(), sha256).digest()
    tries = (hmac.new(key, f"{label}#{attempt}".encode(), sha256).hexdigest() for attempt in count())
    return next(x % sides + 1 for x in (int(hexed[:16], 16) for hexed in tries) if x < 2**64 - 2**64 % sides)


def next_secret(application):
    with application.ledger.state(CAMPAIGN) as state:
        return secret_for(application.ledger.key.read(), CAMPAIGN, draws_of(state).epoch, draws_of(state).next)


def test_the_commitment_vector():
    assert commitment_to(SECRET) == "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd"


@pytest.mark.parametrize(
    ("label", "sides", "plain", "salted"),
    [
        ("1861/old_age/17/0", 20, 3, 15),
        ("1861/birth/4/0", 20, 17, 3),
        ("1861/birth/4/1", 20, 5, 14),
        ("land/0", 100, 23, 88),
        ("free/0", 6, 6, 4),
    ],
)
def test_the_dice_vectors(label, sides, plain, salted):
    assert [faces_from(SECRET, salt)(label, sides) for salt in ("", "Tengri wills it ☀")] == [plain, salted]


def test_numbers_in_the_last_partial_lap_are_passed_over():
    # On a die this large, about half of all first tries fall there.
    labels, sides = [f"die/{n}" for n in range(40)], 2**63 + 1
    faces = faces_from(SECRET, "")
    assert [faces(label, sides) for label in labels] == [face_by_the_protocol(SECRET, "", la, sides) for la in labels]


def test_every_listed_die_follows_from_its_listed_draw(application):
    found_village(application, years=3).act(CAMPAIGN, "roll", {"expression": "4d6kh3", "luck": " Tengri  wills it ☀ "})
    draws = {draw.number: draw for draw in application.listed(CAMPAIGN, "draws", {})}
    assert list(draws) == [1, 2, 3, 4]
    assert draws[4].salt == " Tengri  wills it ☀ "
    assert all(sha256(bytes.fromhex(draw.secret)).hexdigest() == draw.commitment for draw in draws.values())
    dice = [die for roll in application.listed(CAMPAIGN, "rolls", {}) for die in roll.dice]
    assert len(dice) > 10
    for die in dice:
        draw = draws[die.draw]
        assert die.value == face_by_the_protocol(bytes.fromhex(draw.secret), draw.salt, die.label, die.sides)


def test_a_roll_that_was_lost_before_it_was_stored_comes_up_the_same_after_a_restart(application, settings):
    found_village(application)
    roll, foreseen = {"expression": "10d1000"}, faces_from(next_secret(application), "")
    run_sql(application, "CREATE TRIGGER full BEFORE INSERT ON events BEGIN SELECT no_room(); END")
    with pytest.raises(StoreTrouble):
        application.act(CAMPAIGN, "roll", roll)
    run_sql(application, "DROP TRIGGER full")
    with closing(build_application(settings)) as restarted:
        (rolled,) = restarted.outcome(CAMPAIGN, restarted.act(CAMPAIGN, "roll", roll)).rolls
    assert [(die.draw, die.value) for die in rolled.dice] == [(1, foreseen(f"free/{n}", 1000)) for n in range(10)]


def test_cancelling_a_turn_and_asking_again_is_no_reroll(application):
    secret, wake = next_secret(found_village(application)), application.wake
    application.wake = lambda campaign: None
    application.act(CAMPAIGN, "advance", {"from_year": 1200})
    application.act(CAMPAIGN, "cancel_request", {"reason": "It was stuck."})
    application.wake = wake
    application.act(CAMPAIGN, "advance", {"from_year": 1200})
    assert [(draw.number, draw.secret) for draw in application.listed(CAMPAIGN, "draws", {})] == [(1, secret.hex())]
    audit = audit_campaign(application, CAMPAIGN)
    assert (audit.ok, len(audit.cancellations)) == (True, 1)


def test_a_refusal_a_forecast_and_a_dry_run_spend_no_secret(application):
    found_village(application).act(CAMPAIGN, "roll", {"expression": "d20"})
    application.act(CAMPAIGN, "dispute_roll", {"roll": 1, "reason": "Cocked"})
    secret, before = next_secret(application), list(log_of(application, CAMPAIGN, public=False))
    with refused("bad_dice"):
        application.act(CAMPAIGN, "roll", {"expression": "d0"})
    assert forecast_of(application, CAMPAIGN).risks
    assert preview_action(application, CAMPAIGN, "void_roll", {"dispute": 1, "reason": "Cocked"}).sections
    assert (next_secret(application), list(log_of(application, CAMPAIGN, public=False))) == (secret, before)


def test_the_data_files_hold_neither_the_key_nor_an_unspent_secret(application, home):
    secrets = (next_secret(found_village(application, years=2)), application.ledger.key.read())
    stored = b"".join(file.read_bytes() for file in home.glob("*.sqlite3*"))
    assert commitment_to(secrets[0]).encode() in stored
    assert not any(secret in stored or secret.hex().encode() in stored for secret in secrets)


def test_two_campaigns_on_one_key_share_no_dice(application):
    found_village(found_village(application, years=1), "other", years=1)
    assert len({application.listed(campaign, "draws", {})[0].secret for campaign in (CAMPAIGN, "other")}) == 2


def test_a_new_epoch_abandons_the_committed_secret_in_public(application):
    abandoned = next_secret(found_village(application, years=1))
    application.ledger.begin_epoch(CAMPAIGN, "Restored from a backup.")
    application.act(CAMPAIGN, "roll", {"expression": "d20"})
    draws, audit = application.listed(CAMPAIGN, "draws", {}), audit_campaign(application, CAMPAIGN)
    assert [draw.number for draw in draws] == [1, 2]
    assert draws[1].secret != abandoned.hex()
    assert (audit.ok, [note.text for note in audit.epochs]) == (True, ["Restored from a backup."])
