"""The time of entry never matters, and the public audit finds an order that was altered or dropped."""

import json
import os
from random import Random

import pytest

from domain.core.dice import Rolled
from domain.core.records import RECORDS
from domain.orders.records import OrderRun
from ledger.audit import verify
from tests.outside import verifier, verifier_741f3d3
from tests.support import forgery
from tests.support.game import facts
from tests.support.sealed_war import ANN, BO, CY, EAST, EDDA, FAR, FINN, MIDDLE, WEST, WHY, WULF, SealedWar

SHUFFLES = int(os.environ.get("SHUFFLES", "6"))
LORDS = {ANN: (WULF, (WEST, MIDDLE)), BO: (EDDA, (EAST,)), CY: (FINN, (FAR,))}
# These hold the orders' numbers, which do follow the sequence of entry.
NUMBERED = ("envelope", "sealed_order", "standing_order", "order_result")


def rival_orders(random):
    """They compete for money, warriors and ground, so the sequence in which they run matters."""
    orders = [(ANN, "march_army", {"army": 1, "to": random.choice((EAST, FAR))})]
    orders += [(BO, "march_army", {"army": 2, "to": random.choice((WEST, MIDDLE))})]
    for by, (lord, lands) in LORDS.items():
        others = [each for each, _ in LORDS.values() if each != lord]
        for _ in range(2):
            payment = {"payer": lord, "payee": random.choice(others), "amount": random.randint(4_000, 9_000)}
            orders.append((by, "transfer", payment | WHY))
            orders.append((by, "raise_army", {"territory": random.choice(lands), "size": random.randint(200, 500)}))
            orders.append((by, "roll", {"expression": random.choice(("d100", "3d6"))}))
        orders.append((by, "declare_war", {"character": lord, "on": random.choice(others)}))
    return orders


def month_after(seed, orders):
    game = SealedWar(seed).with_armies()
    for by, name, input in orders:
        game.seal(by, name, **input)
    events = game.next_month()
    kinds = [kind for kind in RECORDS if kind not in NUMBERED]
    runs = [(run.name, run.author, run.outcome, run.why) for run in facts(events, OrderRun)]
    return runs, facts(events, Rolled), {kind: list(game.state.tables[kind]) for kind in kinds}


@pytest.mark.parametrize("seed", range(SHUFFLES))
def test_the_same_orders_in_any_sequence_give_the_same_month(seed):
    random = Random(seed)
    orders = rival_orders(random)
    first = month_after(seed, orders)
    assert {outcome for _, _, outcome, _ in first[0]} >= {"carried_out", "failed"}
    for _ in range(2):
        assert month_after(seed, random.sample(orders, len(orders))) == first


def test_phases_come_in_the_published_order_and_dice_say_who_is_first_in_each():
    firsts = set()
    for seed in range(4):
        runs, rolls, _ = month_after(seed, rival_orders(Random(0)))
        assert list(dict.fromkeys(name for name, *_ in runs)) == [
            "declare_war",
            "transfer",
            "roll",
            "raise_army",
            "march_army",
        ]
        highest = max(rolls[0].dice, key=lambda die: die.value)
        assert highest.label == f"1200/2/precedence/{runs[0][1]}"
        firsts.add(runs[0][1])
    assert len(firsts) > 1


@pytest.fixture(scope="module")
def game():
    game = SealedWar().with_armies()
    game.seal(ANN, "roll", expression="d100", repeat=True)
    game.act("withdraw_order", BO, order=game.seal(BO, "march_army", army=2, to=WEST))
    game.seal(ANN, "transfer", payer=WULF, payee=EDDA, amount=123, **WHY)
    game.next_month()
    return game


def failure(log):
    audit = verify(forgery.written(log))
    assert not audit.ok
    return audit.failure.text


def test_an_honest_log_passes_and_its_month_is_verified_without_trust(game):
    assert game.audits() and verify(forgery.written(forgery.opened(game.public_lines))).ok
    assert verify(game.public_lines).verdicts["sealed"] == 5  # three sealings, a withdrawal and the renewal


def test_verifiers_that_know_nothing_of_orders_still_work(game):
    dice = verify(game.lines).dice
    assert verifier.verify(game.lines) == verifier.verify(game.public_lines) == dice > 0
    assert verifier_741f3d3.verify(game.public_lines) == dice


def test_an_order_that_is_altered_as_it_is_opened_fails(game):
    text = json.dumps(forgery.opened(game.public_lines))
    assert "is not what event" in failure(json.loads(text.replace('"amount": 123', '"amount": 124')))


def test_an_order_that_is_carried_out_otherwise_than_it_was_sealed_fails(game):
    log = forgery.opened(game.public_lines)
    forgery.first(log, "order_opened", id=3)["data"]["terms"]["input"]["amount"] = 124
    assert "order_opened event differs" in failure(log)


def test_an_order_that_is_left_unopened_fails(game):
    log = forgery.opened(game.public_lines)
    opened = forgery.first(log, "order_opened", id=3)
    traces = (opened["cause"], opened["position"], forgery.first(log, "order_run", id=3)["position"])
    dropped = forgery.without(log, lambda event: event["position"] in traces or event["cause"] == traces[-1])
    assert "order 3 was not withdrawn, and this month does not open it" in failure(dropped)


def test_an_order_that_is_opened_and_not_run_fails(game):
    log = forgery.opened(game.public_lines)
    run = forgery.first(log, "order_run", id=3)["position"]
    assert "differs from the replay" in failure(
        forgery.without(log, lambda event: run in (event["position"], event["cause"]))
    )


def test_a_sealing_cannot_put_an_order_off_or_withdraw_one_that_is_not_waiting(game):
    log = forgery.opened(game.public_lines)
    forgery.first(log, "order_sealed", id=3)["data"]["due"] = [1200, 9]
    assert "a month that is not the next" in failure(log)
    log = forgery.opened(game.public_lines)
    forgery.first(log, "order_withdrawn")["data"]["id"] = 3
    assert "which is not waiting" in failure(log)
