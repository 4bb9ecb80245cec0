"""Following a campaign from outside, with the `eventsourcing` library's own client."""

import json
import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from eventsourcing.interface import NotificationLogJSONClient
from eventsourcing.system import NotificationLogReader

from application.accounts import NewMember
from examples import count_events
from ledger.public_log import MAX_PAGE
from tests.support.browser import serving
from tests.support.village import CAMPAIGN, KHAN, WIFE, found_village

API = f"/api/v1/campaigns/{CAMPAIGN}"


def remote(client, address=API):
    return NotificationLogJSONClient(count_events.Campaign(client, address))


def test_the_librarys_client_reads_the_public_log_and_no_sealed_part(each_database, application, client):
    found_village(application).act(CAMPAIGN, "name_true_father", {"child": WIFE, "father": KHAN})
    public = client.get(f"{API}/log").content.splitlines()
    assert public != list(application.ledger.store.lines(CAMPAIGN))
    read = [each for page in NotificationLogReader(remote(client), 7).select(start=None) for each in page]
    assert [each.state for each in read] == public
    events = [json.loads(line)["event"] for line in public]
    assert [(each.id, each.originator_version, each.topic) for each in read] == [
        (event["position"], event["position"], event["type"]) for event in events
    ]


def test_a_page_is_chosen_as_in_the_library(application, client):
    found_village(application)
    log = remote(client)
    assert [each.id for each in log.select(3, 2)] == [3, 4]
    assert [each.id for each in log.select(3, 2, inclusive_of_start=False)] == [4, 5]
    assert log.select(10**6, 5) == []
    everything = log.select(1, MAX_PAGE)
    assert (
        log.select(1, 2, topics=["action_taken"]) == [each for each in everything if each.topic == "action_taken"][:2]
    )
    assert len(client.get(f"{API}/notifications").json()) == len(everything)


def test_each_campaign_has_one_originator_of_its_own(application, client):
    for name in ("steppe", "isles"):
        application.found(name, {"name": name, "year": 1200})
    steppe, isles = (
        {str(each.originator_id) for each in remote(client, f"/api/v1/campaigns/{name}").select(1, 100)}
        for name in ("steppe", "isles")
    )
    assert steppe == {"6a986720-b671-5618-866d-a390cf2179eb"} and len(isles - steppe) == 1


@pytest.mark.parametrize("query", [f"limit={MAX_PAGE + 1}", "limit=0", "start=-1", f"start={2**64}", "topics=%00"])
def test_a_page_that_cannot_be_given_is_refused(application, client, query):
    found_village(application)
    assert client.get(f"{API}/notifications?{query}").status_code == 422


def test_the_example_follows_a_private_campaign_and_counts_each_event_once(application, client, tmp_path):
    found_village(application).accounts.set(CAMPAIGN, "private", True)
    assert client.get(f"{API}/notifications").status_code == 404
    watcher = application.accounts.add(CAMPAIGN, NewMember(name="Watcher", role="spectator"))
    environment = os.environ | {
        "REGNAL_TOKEN": application.accounts.issue(CAMPAIGN, watcher.id, "token"),
        "NO_PROXY": "*",
    }
    with serving(application) as url:
        command = [sys.executable, Path(count_events.__file__), f"{url}{API}", tmp_path / "counts.sqlite3"]
        before = subprocess.check_output(command, env=environment, text=True)
        application.act(CAMPAIGN, "advance", {"from_year": 1200})
        after = subprocess.check_output(command, env=environment, text=True)
    events = [json.loads(line)["event"] for line in application.ledger.store.lines(CAMPAIGN)]
    counts = Counter((event["year"], event["type"]) for event in events if event["year"] is not None)
    assert before != after
    assert after.splitlines() == [f"{year} {type} {count}" for (year, type), count in sorted(counts.items())]
