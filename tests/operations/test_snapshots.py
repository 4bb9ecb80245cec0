import zlib
from contextlib import closing

import pytest

from application.audits import audit_campaign, audit_one_roll
from cli.wiring import build_application
from ledger import snapshots
from ledger.snapshot_codec import ROWS_TO_A_PAGE, encode_snapshot
from tests.support.sql import run_sql


def frozen(application):
    with application.ledger.stream("steppe").held() as head:
        return encode_snapshot(head)


def kept(application):
    return application.ledger.store.snapshot_positions("steppe")


def rename_someone(application):
    """The page still unpacks and still reads, so only its digest can give it away."""
    for row in run_sql(application, "SELECT digest, page FROM snapshot_pages"):
        forged = zlib.compress(zlib.decompress(row.page).replace(b"Altan", b"Anton"))
        run_sql(
            application, "UPDATE snapshot_pages SET page = :page WHERE digest = :digest", page=forged, digest=row.digest
        )


DAMAGE = {
    "garbled pages": lambda application: run_sql(
        application, "UPDATE snapshot_pages SET page = :page", page=b"not a page"
    ),
    "a changed name": rename_someone,
    "lost pages": lambda application: run_sql(application, "DELETE FROM snapshot_pages"),
    "a garbled list of pages": lambda application: run_sql(
        application, "UPDATE snapshots SET state = :state", state=b"\x00["
    ),
    "an empty list of pages": lambda application: run_sql(
        application, "UPDATE snapshots SET state = :state", state=b"[]"
    ),
    "the wrong position": lambda application: run_sql(
        application, "UPDATE snapshots SET originator_version = originator_version - 1"
    ),
    "another release": lambda application: run_sql(application, "UPDATE snapshots SET topic = 'other'"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_snapshot_changes_nothing_and_is_made_again(settings, application, steppe, damage):
    state, positions = frozen(application), kept(application)
    DAMAGE[damage](application)
    with closing(build_application(settings)) as restarted:
        assert frozen(restarted) == state
        assert audit_one_roll(restarted, "steppe", 1).verdict == "verified"
        assert kept(restarted) == positions
        assert encode_snapshot(snapshots.load(restarted.ledger.store, "steppe")) == state


def test_a_rebuild_makes_every_years_snapshot_again_from_the_events(each_database, application, steppe):
    state, positions = frozen(application), kept(application)
    assert len(positions) == 3
    steppe.act("roll", expression="d6")
    application.ledger.stream("steppe").keep_snapshot()
    run_sql(application, "UPDATE snapshots SET state = :state", state=b"[]")
    application.projector.rebuild("steppe")
    assert kept(application) == positions
    assert encode_snapshot(snapshots.load(application.ledger.store, "steppe")) == state


def test_the_long_dead_are_stored_once_however_many_years_pass(application):
    dead = [{"ref": str(n), "name": "Forebear", "born": 900, "died": 950} for n in range(ROWS_TO_A_PAGE)]
    application.found("steppe", {"year": 1000})
    application.act("steppe", "import_roster", {"people": [*dead, {"ref": "heir", "name": "Heir", "born": 980}]})
    for year in (1000, 1001, 1002):
        application.act("steppe", "advance", {"from_year": year})
    pages = [zlib.decompress(row.page) for row in run_sql(application, "SELECT page FROM snapshot_pages")]
    assert len(kept(application)) == 3
    # The first snapshot also has the order that brought them in, in case its turn is taken back.
    assert sorted(b'"import_roster"' in page for page in pages if b"Forebear" in page) == [False, True]


def test_a_running_process_notices_when_the_log_is_put_back_to_an_older_copy(application, steppe):
    end = steppe.events
    steppe.act("roll", expression="d6")
    run_sql(application, "DROP TRIGGER events_no_delete")
    run_sql(application, "DELETE FROM events WHERE originator_version > :end", end=end)
    roll, audit = steppe.act("roll", expression="d20"), audit_campaign(application, "steppe")
    # It follows the two events of a new epoch, since the secret that came next has been revealed.
    assert (roll, audit.ok, len(audit.epochs)) == (end + 3, True, 1)
    assert application.listed("steppe", "rolls", {"action": roll})[0].dice[0].sides == 20
