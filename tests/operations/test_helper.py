"""A server does its long work in a second process, on a copy of the state, and so holds up no action."""

import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import pytest

from application.aside import aside, use_helper
from application.campaign import forecasts
from application.campaign.forecasts import forecast_of
from cli.settings import Settings
from cli.wiring import application_for_a_helper
from domain.core.refusals import Busy, Missing
from domain.dynasty.people import Character
from tests.support.village import CAMPAIGN, found_village
from workers.helper import HelperProcess

MEETING = threading.Barrier(2)


@aside
def process_id(application):
    return os.getpid()


@aside
def meet(application):
    return MEETING.wait(timeout=60)


@aside
def run_out_of_memory(application):
    os.kill(os.getpid(), signal.SIGKILL)


def test_the_helper_gives_the_same_answers_side_by_side_and_is_replaced_if_it_dies(application):
    found_village(application)
    here = forecast_of(application, CAMPAIGN)
    assert here.risks and process_id(application) == os.getpid()
    with closing(HelperProcess(partial(application_for_a_helper, Settings.from_environment()))) as helper:
        use_helper(application, helper)
        assert forecast_of(application, CAMPAIGN) == here
        with pytest.raises(Missing, match="no campaign called 'elsewhere'"):
            forecast_of(application, "elsewhere")
        with ThreadPoolExecutor(2) as pool:
            assert sorted(pool.map(meet, [application] * 2)) == [0, 1]
        first = process_id(application)
        with pytest.raises(Busy, match="Nothing was changed"):
            run_out_of_memory(application)
        last = process_id(application)
    assert len({os.getpid(), first, last}) == 3
    with pytest.raises(ProcessLookupError):
        os.kill(last, 0)


def test_an_action_lands_in_the_middle_of_a_forecast_which_does_not_see_it(application, monkeypatch):
    found_village(application)
    names = []

    def forecast_while_someone_acts(state):
        with ThreadPoolExecutor(1) as pool:
            pool.submit(application.act, CAMPAIGN, "rename", {"character": 1, "name": "Renamed"}).result(timeout=30)
        names.append(state[Character][1].name)
        return []

    monkeypatch.setattr(forecasts, "forecast", forecast_while_someone_acts)
    forecast_of(application, CAMPAIGN)
    assert names != ["Renamed"] == [application.ledger.copy_of_state(CAMPAIGN)[Character][1].name]
