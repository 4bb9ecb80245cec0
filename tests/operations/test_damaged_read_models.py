from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import delete, insert, select, text, update

from cli.wiring import build_application
from domain.core.refusals import Busy
from projections import tables
from projections.writing.projector import Projector
from workers.duties import attempt, duties_due
from workers.upkeep import PROOFREAD_EVERY

LISTS = ("characters", "dynasties", "treasuries", "rolls", "chronicle")


def everything(application):
    return {name: application.listed("steppe", name, {"limit": 10_000}) for name in LISTS}


def tamper(application, *statements):
    with application.projector.engine.begin() as connection:
        for statement in statements:
            connection.execute(statement)
    application.readers.memories.clear()


def sweep(application):
    for name in duties_due(application, "steppe"):
        assert attempt(application, name, "steppe")


def scribble(file, start):
    with file.open("r+b") as damaged:
        damaged.seek(start)
        damaged.write(b"\xa5" * (file.stat().st_size - start))


def test_builds_kept_up_action_by_action_equal_a_rebuild(each_database, application, steppe):
    assert application.projector.proofread("steppe") == []


def test_a_row_that_no_longer_reads_is_found_by_its_reader_and_rebuilt(each_database, application, steppe):
    before = everything(application)
    tamper(application, update(tables.characters).values(body='{"id":'))
    with pytest.raises(Busy, match="being made again"):
        everything(application)
    sweep(application)
    assert everything(application) == before


def test_rows_that_are_wrong_or_missing_are_found_by_the_weekly_proofreading(
    each_database, application, steppe, caplog
):
    before = everything(application)
    tamper(application, delete(tables.rolls).where(tables.rolls.c.id == 2), update(tables.characters).values(born=1))
    sweep(application)
    assert everything(application) != before
    tamper(application, update(tables.builds).values(made=tables.builds.c.made - PROOFREAD_EVERY - 1))
    sweep(application)
    assert "differed from its log in: characters, rolls" in caplog.text
    assert everything(application) == before
    assert not list(duties_due(application, "steppe"))


def test_the_host_can_proofread_at_once(regnal, application, steppe):
    tamper(application, delete(tables.payments))
    assert "payments" in regnal("proofread")
    assert "agree" in regnal("proofread")


def test_a_stray_row_in_the_way_of_a_new_event_is_rebuilt_away(each_database, application, steppe):
    with application.projector.engine.connect() as connection:
        build = connection.scalar(select(tables.builds.c.id))
    tamper(application, insert(tables.actions).values(build=build, id=steppe.events + 1, part=0))
    action = steppe.act("roll", expression="d20")
    assert [roll.purpose for roll in application.listed("steppe", "rolls", {"action": action})] == ["free"]


def test_rows_made_under_other_rules_are_made_again_before_anyone_reads_them(application, steppe):
    before = everything(application)
    tamper(
        application, update(tables.builds).values(shape="older"), update(tables.characters).values(born=1, body="{}")
    )
    assert everything(application) == before


def test_a_dropped_table_is_made_again(each_database, application, steppe):
    before = everything(application)
    tamper(application, text(f"DROP TABLE {tables.rolls.name}"))
    with pytest.raises(Busy):
        everything(application)
    assert everything(application) == before


@pytest.mark.parametrize("start", [0, 8_192], ids=["header", "pages"])
def test_a_damaged_file_is_replaced(settings, application, steppe, start):
    before = everything(application)
    application.projector.engine.dispose()
    scribble(settings.read_models, start)
    with closing(build_application(settings)) as restarted:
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


def test_a_damaged_file_is_replaced_where_open_files_cannot_be_deleted(settings, application, steppe, like_windows):
    before = everything(application)
    application.projector.engine.dispose()
    scribble(settings.read_models, 8_192)
    with settings.read_models.open("rb"), pytest.raises(Busy, match="while it is in use"):
        application.projector.catch_up("steppe")
    application.projector.catch_up("steppe")
    assert everything(application) == before


def test_a_running_process_follows_another_to_the_new_file(settings, application, steppe):
    for suffix in ("", "-wal", "-shm"):
        settings.read_models.with_name(settings.read_models.name + suffix).unlink()
    with closing(build_application(settings)) as other:
        other.act("steppe", "roll", {"expression": "d6"})
        assert application.projector.is_current("steppe")
        assert everything(application) == everything(other)


def test_readers_keep_the_old_build_and_actions_go_on_while_a_rebuild_runs(each_database, application, steppe):
    seen = []

    class Interrupted(Projector):
        def _commit(self, *batch):
            if not seen:
                seen.append(steppe.act("roll", expression="d20"))
                assert application.listed("steppe", "rolls", {"action": seen[0]})
            return super()._commit(*batch)

    Interrupted(application.projector.engine, application.ledger).rebuild("steppe")
    assert application.listed("steppe", "rolls", {"action": seen[0]})
    with application.projector.engine.connect() as connection:
        assert connection.scalars(select(tables.builds.c.id)).all() == [2]
        assert connection.scalars(select(tables.rolls.c.build).distinct()).all() == [2]
