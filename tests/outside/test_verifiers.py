"""Verifiers that know only docs/fairness.md, as it is today and as it was at 741f3d3.

CONSPIRACIES=300 pytest tests/outside -k secrets searches at length.
"""

import ast
import json
import os
import re
from collections import Counter
from datetime import timedelta
from pathlib import Path

import pytest

from application.audits import log_of
from ledger import beacon
from ledger.audit import verify
from ledger.lines import public_line
from tests.golden.corpus import LOGS, lines_of
from tests.outside import verifier, verifier_741f3d3
from tests.support.conspiracy import Conspiracy
from tests.support.forgery import first, opened, without, written
from tests.support.services import PUBLISHED

CONSPIRACIES = int(os.environ.get("CONSPIRACIES", "4"))


def passes_both(lines):
    public = list(map(public_line, lines))
    shown = sum(len(line["event"]["data"]["dice"]) for line in opened(public) if line["event"]["type"] == "rolled")
    assert verifier.verify(lines) >= verifier.verify(public) >= verifier_741f3d3.verify(public) == shown


@pytest.mark.parametrize("module", [verifier, verifier_741f3d3])
def test_neither_imports_anything_of_regnals(module):
    nodes = list(ast.walk(ast.parse(Path(module.__file__).read_text("utf-8"))))
    imported = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    imported |= {name.name for node in nodes if isinstance(node, ast.Import) for name in node.names}
    assert imported <= {"datetime", "hashlib", "hmac", "itertools", "json", "pathlib", "py_arkworks_bls12381", "re"}


def test_the_pages_code_gives_the_pages_vectors():
    vectors = re.findall(r"(?m)^\| `(\S+)` \| (\d+) \| (\d+) \| (\d+) \|$", verifier.PAGE)
    assert len(vectors) == 5
    for label, sides, *faces in vectors:
        salts = ("", "Tengri wills it ☀")
        assert [str(verifier.face(bytes(range(32)), salt, label, int(sides))) for salt in salts] == faces


@pytest.mark.parametrize("name", LOGS)
def test_every_golden_log_passes(name):
    passes_both(lines_of(name))


@pytest.mark.parametrize("seed", range(CONSPIRACIES))
def test_secrets_that_are_corrected_and_unsealed_pass_and_keep_within_their_bounds(seed):
    game = Conspiracy(seed)
    game.audit()
    passes_both(game.lines)
    types = Counter(json.loads(line)["event"]["type"] for line in game.lines)
    assert types["attempt_made"] and types["rewound"]


@pytest.fixture
def lines(application):
    """A server's full log, with a cancelled beacon request, a new epoch, and one of two blind rolls unsealed."""
    application.ledger.clock = lambda: beacon.due_at(42) - timedelta(seconds=8)
    application.found("steppe", {"year": 1200})
    application.act("steppe", "roll", {"expression": "3d6", "luck": "☀", "purpose": "an omen"})
    application.act("steppe", "roll", {"expression": "d20"})
    application.ledger.begin_epoch("steppe", "A new key.")
    shown, _ = (
        application.act("steppe", "roll_blind", {"expression": "d20", "purpose": "fate"}).action for _ in range(2)
    )
    application.act("steppe", "unseal_roll", {"blind_roll": shown, "reason": "It is over."})
    application.act("steppe", "set_rules", {"rules": {"beacon": True}})
    application.act("steppe", "roll", {"expression": "2d20", "luck": "wolf"})
    application.act("steppe", "cancel_request", {"reason": "It is stuck."})
    application.ledger.clock = lambda: beacon.due_at(100)
    application.act("steppe", "roll", {"expression": "2d20"})
    application.conclude("steppe", PUBLISHED)
    return list(log_of(application, "steppe", public=False))


def setting(type, field, to, nth=0):
    def forge(log):
        [line["event"] for line in log if line["event"]["type"] == type][nth]["data"][field] = to(log)
        return log

    return forge


def a_die(nth, **changes):
    return setting("rolled", "dice", lambda log: [first(log, "rolled", id=2)["data"]["dice"][0] | changes], nth)


def a_true_die_that_was_never_rolled(log):
    secret = bytes.fromhex(first(log, "draw_revealed", number=2)["data"]["secret"])
    return a_die(-1, label="free/9", value=verifier.face(secret, "", "free/9", 20))(log)


def opening_otherwise(log):
    next(line for line in log if "opens" in line["event"])["event"]["opens"]["salt"] = "00"
    return log


def one_part_withheld(log):
    del [line for line in log if "sealed" in line][-1]["sealed"]
    return log


FORGERIES = {
    "an event removed": (1, lambda log: log[:4] + log[5:]),
    "another part opened": (2, opening_otherwise),
    "one part withheld": (2, one_part_withheld),
    "another commitment abandoned": (3, setting("epoch_began", "abandoned", lambda _: "00" * 32, 1)),
    "an old commitment again": (
        3,
        setting("epoch_began", "commitment", lambda log: first(log, "epoch_began")["data"]["commitment"], 1),
    ),
    "a draw removed": (4, lambda log: without(log, lambda event: event["action"] == first(log, "rolled")["action"])),
    "a later round": (4, setting("draw_requested", "round", lambda _: 43, -2)),
    "a new round after a cancellation": (4, setting("draw_requested", "round", lambda _: 103, -1)),
    "a new luck word after a cancellation": (4, setting("draw_requested", "luck", lambda _: "crow", -1)),
    "another secret": (5, setting("draw_revealed", "secret", lambda _: "00" * 32)),
    "no secret": (5, setting("draw_revealed", "secret", lambda _: None)),
    "another round's signature": (5, setting("draw_revealed", "signature", lambda _: PUBLISHED[123], -1)),
    "a changed die": (6, a_die(1, value=21)),
    "a die of a draw to come": (6, a_die(1, draw=3)),
    "an endless die": (6, a_die(1, sides=2**64 + 1)),
    "a round that the log had passed": (7, setting("action_taken", "at", lambda _: "2026-01-01T00:00:00Z", -4)),
    "a new die from an old draw": (8, a_true_die_that_was_never_rolled),
}


def test_a_servers_log_passes_and_a_kept_checkpoint_must_be_in_it(lines):
    passes_both(lines)
    assert (verifier.verify(lines), verifier.verify(map(public_line, lines))) == (9, 7)
    checkpoint = json.loads(lines[-1])["hash"]
    verifier.verify(lines, checkpoint)
    for shorter in (lines[:-1], []):
        with pytest.raises(verifier.Broken):
            verifier.verify(shorter, checkpoint)


def test_each_check_finds_its_forgery_at_the_same_event_as_regnal(lines):
    """Check 9 is with the forgeries of sealed actions."""
    for name, (check, forge) in FORGERIES.items():
        forged = written(forge(opened(lines)))
        with pytest.raises(verifier.Broken) as broken:
            verifier.verify(forged)
        assert broken.value.args == (check, verify(forged, quick=check <= 7).failure.event), name
