"""A ruling may play secret actions again. Neither its preview nor its result shows an outsider what they were."""

import shutil
from contextlib import ExitStack, closing
from itertools import islice
from random import Random

import pytest

from application.audits import log_of
from application.previews.actions import preview_action
from domain.core.refusals import Refused
from ledger.audit import verify
from projections.reading.listings import all_listings
from tests.secrets.test_leaks import by_export, by_list, leaks, past, twins  # noqa: F401
from tests.support.twins import CHILD, HUSH, JUDGE, SUSPECTS, WRONGED, Twin, court_in
from tests.support.village import CAMPAIGN

SICK, WELL = SUSPECTS[:2]
WORSE = {"dispute": 1, "reason": "It was plague", "modifier": {"name": "Plague", "value": 20, "reason": "As posted"}}


class Sickbed(Twin):
    """One suspect survives a sickness. Then a suspect plots against the wronged moderator's house: he, or another."""

    def __init__(self, common, home, assassin):
        self.home, self.sealed, self.whim = shutil.copytree(common, home), [], Random(0)
        self.application = court_in(home)
        self.application.act(CAMPAIGN, "check", {"character": SICK, "test": "sickness", "chance": 0})
        self.plot = self._act(
            "file_plot", assassin, assassin=assassin, target=CHILD, location="outdoors", reason="hush"
        )
        for _ in range(2):
            self._act("check", assassin, character=assassin, opponent=CHILD, test="spying", chance=10, blind=True)
        self.application.act(CAMPAIGN, "dispute_roll", {"roll": 1, "reason": "He was worse than that"})

    def preview(self, member, action="correct_roll", input=WORSE):
        return preview_action(
            self.application, CAMPAIGN, action, input, self.application.accounts.actor(CAMPAIGN, member)
        )


@pytest.fixture
def pair(past, tmp_path):  # noqa: F811
    with ExitStack() as stack:
        yield [stack.enter_context(closing(Sickbed(past[0], tmp_path / str(id), id))) for id in (SICK, WELL)]


def test_a_plot_that_falls_shows_only_to_those_who_knew_of_it(pair):
    assert pair[0].preview(WRONGED) == pair[1].preview(WRONGED)
    assert ["no longer stands" in str(twin.preview(JUDGE)) for twin in pair] == [True, False]

    for twin in pair:
        twin.application.act(CAMPAIGN, "correct_roll", WORSE, twin.application.accounts.actor(CAMPAIGN, WRONGED))

    assert [len(twin.application.listed(CAMPAIGN, "plots", {})) for twin in pair] == [0, 1]
    assert list(leaks(pair, lambda twin: by_list(twin, "Wronged"))) == list(leaks(pair, by_export)) == []
    told = pair[0].application.listed(
        CAMPAIGN, "chronicle", {"type": "action_dropped"}, pair[0].application.accounts.actor(CAMPAIGN, SICK)
    )
    assert [line.secret for line in told] == [True]


def test_a_preview_cannot_be_used_to_find_out_whose_death_would_undo_a_murder(pair):
    for twin in pair:
        certain = [{"name": "Asleep", "value": 20, "reason": "hush"}]
        twin._act("approve_plot", JUDGE, plot=twin.plot, reason="hush", modifiers=certain)

    one, other = (answer_to(twin, WRONGED, "correct_roll", **WORSE) for twin in pair)

    assert one == other and one.startswith("involved")
    assert pair[0].preview(JUDGE) != pair[1].preview(JUDGE)


def test_taking_back_a_year_tells_each_plotter_and_nobody_else(pair):
    back = {"year": 1201, "undo_later_actions": True, "reason": "Too soon"}
    for twin, assassin in zip(pair, (SICK, WELL), strict=True):
        twin.application.act(CAMPAIGN, "exempt", {"character": CHILD, "reason": "So that he lives"})
        twin.application.act(CAMPAIGN, "advance", {"from_year": 1200, "carry_over": True})
        twin._act("file_plot", assassin, assassin=assassin, target=CHILD, location="indoors", reason="hush")
    assert pair[0].preview(WRONGED, "take_back_year", back) == pair[1].preview(WRONGED, "take_back_year", back)

    for twin, assassin in zip(pair, (SICK, WELL), strict=True):
        twin.application.act(CAMPAIGN, "take_back_year", back)
        told = twin.application.listed(
            CAMPAIGN, "chronicle", {"type": "action_dropped"}, twin.application.accounts.actor(CAMPAIGN, assassin)
        )
        assert "(file a plot)" in told[0].text
    assert list(leaks(pair, lambda twin: by_list(twin, "Wronged"))) == []


def answer_to(twin, member, action, /, **input):
    """The preview, or the refusal."""
    try:
        return preview_action(
            twin.application, CAMPAIGN, action, input, twin.application.accounts.actor(CAMPAIGN, member)
        )
    except Refused as refusal:
        return f"{refusal.code}: {refusal}"


def test_trying_to_reverse_amend_or_dispute_each_action_tells_an_outsider_nothing(twins):  # noqa: F811
    pair = twins(30, 31)
    for twin in pair:
        twin.application.act(CAMPAIGN, "take_back_year", {"year": 1201, "reason": "Too soon"})
    # The wronged moderator may play nothing again that came before the attempts, but may pass a plot that only waits.
    for twin, assassin in zip(pair, (SICK, WELL), strict=True):
        for suspect in SUSPECTS * 2:
            twin.application.act(CAMPAIGN, "grant_money", {"character": suspect, "amount": 5, "reason": "A prize"})
        twin._act("file_plot", assassin, assassin=assassin, target=CHILD, location="indoors", reason=HUSH)
    tries = {"reverse_action": {}, "amend_action": {"changes": {"bonus": 3}}, "dispute_action": {}}
    previews = 0
    for taken in pair[0].application.listed(CAMPAIGN, "actions", {}):
        for action, input in tries.items():
            one, other = (answer_to(twin, WRONGED, action, action=taken.id, reason="Why", **input) for twin in pair)
            assert one == other and HUSH not in str(one), (action, taken.name)
            previews += action != "dispute_action" and not isinstance(one, str)
    assert previews > 5


@pytest.mark.parametrize("secret", [3, 5, 7], ids=["a filing", "a murder", "a blind roll"])
def test_a_reversed_secret_shows_an_outsider_only_that_it_was_reversed(twins, secret):  # noqa: F811
    pair = twins(32, 33)
    for twin in pair:
        twin.application.act(CAMPAIGN, "take_back_year", {"year": 1201, "reason": "Too soon"})
        judge, reversal = (
            twin.application.accounts.actor(CAMPAIGN, JUDGE),
            {"action": twin.sealed[secret], "reason": "Void"},
        )
        twin.application.act(CAMPAIGN, "reverse_action", reversal, judge)
        assert twin.application.listed(CAMPAIGN, "chronicle", {"type": "action_dropped"}, judge)
    assert verify(log_of(pair[0].application, CAMPAIGN, public=True)).ok
    assert list(leaks(pair, lambda twin: islice(by_list(twin, "Wronged"), len(all_listings())))) == []
    assert list(leaks(pair, by_export)) == []


def test_a_plot_that_falls_with_an_amendment_or_a_reversal_shows_only_to_those_who_knew_of_it(pair):
    for twin in pair:
        (sickness,) = twin.application.listed(CAMPAIGN, "actions", {"name": "check", "limit": 1})
        amendment = {"action": sickness.id, "changes": {"chance": 20}, "reason": "It was plague"}
        twin.application.act(CAMPAIGN, "amend_action", amendment, twin.application.accounts.actor(CAMPAIGN, WRONGED))
    assert [len(twin.application.listed(CAMPAIGN, "plots", {})) for twin in pair] == [0, 1]

    one, other = (answer_to(twin, WRONGED, "reverse_action", action=twin.plot, reason="Why") for twin in pair)
    assert one == other and one.startswith("involved")
    for twin in pair:
        twin.application.act(CAMPAIGN, "reverse_action", {"action": sickness.id, "reason": "He was never ill"})
    assert list(leaks(pair, lambda twin: by_list(twin, "Wronged"))) == list(leaks(pair, by_export)) == []
