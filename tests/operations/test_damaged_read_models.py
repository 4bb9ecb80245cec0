from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import delete, insert, select, text, update

from cli.wiring import build_court
from domain.core.refusals import Busy
from projections import tables
from projections.projector import Projector
from workers.duties import attempt, duties_due
from workers.upkeep import PROOFREAD_EVERY

LISTS = ("characters", "dynasties", "treasuries", "rolls", "chronicle")


def everything(court):
    return {name: court.listed("steppe", name, {"limit": 10_000}) for name in LISTS}


def tamper(court, *statements):
    with court.projector.engine.begin() as connection:
        for statement in statements:
            connection.execute(statement)
    court.projector.memos.clear()


def sweep(court):
    for name in duties_due(court, "steppe"):
        assert attempt(court, name, "steppe")


def scribble(file, start):
    with file.open("r+b") as damaged:
        damaged.seek(start)
        damaged.write(b"\xa5" * (file.stat().st_size - start))


def test_builds_kept_up_action_by_action_equal_a_rebuild(each_database, court, steppe):
    assert court.projector.proofread("steppe") == []


def test_a_row_that_no_longer_reads_is_found_by_its_reader_and_rebuilt(each_database, court, steppe):
    before = everything(court)
    tamper(court, update(tables.characters).values(body='{"id":'))
    with pytest.raises(Busy, match="being made again"):
        everything(court)
    sweep(court)
    assert everything(court) == before


def test_rows_that_are_wrong_or_missing_are_found_by_the_weekly_proofreading(each_database, court, steppe, caplog):
    before = everything(court)
    tamper(court, delete(tables.rolls).where(tables.rolls.c.id == 2), update(tables.characters).values(born=1))
    sweep(court)
    assert everything(court) != before
    tamper(court, update(tables.builds).values(made=tables.builds.c.made - PROOFREAD_EVERY - 1))
    sweep(court)
    assert "differed from its log in: characters, rolls" in caplog.text
    assert everything(court) == before
    assert not list(duties_due(court, "steppe"))


def test_the_host_can_proofread_at_once(regnal, court, steppe):
    tamper(court, delete(tables.payments))
    assert "payments" in regnal("proofread")
    assert "agree" in regnal("proofread")


def test_a_stray_row_in_the_way_of_a_new_event_is_rebuilt_away(each_database, court, steppe):
    with court.projector.engine.connect() as connection:
        build = connection.scalar(select(tables.builds.c.id))
    tamper(court, insert(tables.actions).values(build=build, id=steppe.events + 1, part=0))
    action = steppe.act("roll", expression="d20")
    assert [roll.purpose for roll in court.listed("steppe", "rolls", {"action": action})] == ["free"]


def test_rows_made_under_other_rules_are_made_again_before_anyone_reads_them(court, steppe):
    before = everything(court)
    tamper(court, update(tables.builds).values(shape="older"), update(tables.characters).values(born=1, body="{}"))
    assert everything(court) == before


def test_a_dropped_table_is_made_again(each_database, court, steppe):
    before = everything(court)
    tamper(court, text(f"DROP TABLE {tables.rolls.name}"))
    with pytest.raises(Busy):
        everything(court)
    assert everything(court) == before


@pytest.mark.parametrize("start", [0, 8_192], ids=["header", "pages"])
def test_a_damaged_file_is_replaced(settings, court, steppe, start):
    before = everything(court)
    court.projector.engine.dispose()
    scribble(settings.read_models, start)
    with closing(build_court(settings)) as restarted:
        restarted.projector.catch_up("steppe")
        assert everything(restarted) == before


@pytest.fixture
def like_windows(monkeypatch):
    """A file that is open cannot be deleted."""
    unlink, open_files = Path.unlink, Path("/proc/self/fd")
    if not open_files.exists():
        pytest.skip("This system does not list its open files.")

    def unlink_unless_open(path, missing_ok=False):
        if path.resolve() in {link.resolve() for link in open_files.iterdir()}:
            raise PermissionError(path)
        unlink(path, missing_ok)

    monkeypatch.setattr(Path, "unlink", unlink_unless_open)


def test_a_damaged_file_is_replaced_where_open_files_cannot_be_deleted(settings, court, steppe, like_windows):
    before = everything(court)
    court.projector.engine.dispose()
    scribble(settings.read_models, 8_192)
    with settings.read_models.open("rb"), pytest.raises(Busy, match="while it is in use"):
        court.projector.catch_up("steppe")
    court.projector.catch_up("steppe")
    assert everything(court) == before


def test_a_running_process_follows_another_to_the_new_file(settings, court, steppe):
    for suffix in ("", "-wal", "-shm"):
        settings.read_models.with_name(settings.read_models.name + suffix).unlink()
    with closing(build_court(settings)) as other:
        other.act("steppe", "roll", {"expression": "d6"})
        assert court.projector.is_current("steppe")
        assert everything(court) == everything(other)


def test_readers_keep_the_old_build_and_actions_go_on_while_a_rebuild_runs(each_database, court, steppe):
    seen = []

    class Interrupted(Projector):
        def _commit(self, *batch):
            if not seen:
                seen.append(steppe.act("roll", expression="d20"))
                assert court.listed("steppe", "rolls", {"action": seen[0]})
            return super()._commit(*batch)

    Interrupted(court.projector.engine, court.ledger).rebuild("steppe")
    assert court.listed("steppe", "rolls", {"action": seen[0]})
    with court.projector.engine.connect() as connection:
        assert connection.scalars(select(tables.builds.c.id)).all() == [2]
        assert connection.scalars(select(tables.rolls.c.build).distinct()).all() == [2]
