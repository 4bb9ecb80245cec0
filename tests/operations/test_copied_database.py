import shutil
from contextlib import closing
from pathlib import Path

import pytest

from cli.settings import Settings
from cli.wiring import build_application
from domain.core.refusals import Refused
from ledger.ledger import COPIED
from ledger.store import Store, StoreTrouble


@pytest.fixture
def copy_back(regnal, home, tmp_path):
    """The copy is taken after one roll."""
    regnal("new", "steppe", "--year", 1200)
    regnal("roll", "steppe", "d20")
    shutil.copytree(home, tmp_path / "copy")

    def copy_back():
        shutil.rmtree(home)
        shutil.copytree(tmp_path / "copy", home)

    return copy_back


def rolled_secret(regnal):
    regnal("roll", "steppe", "d20")
    return regnal.json("list", "steppe", "draws")[-1]["secret"]


def epochs(regnal):
    return [epoch["text"] for epoch in regnal.json("audit", "steppe")["epochs"]]


def test_a_copy_that_is_put_back_begins_one_epoch_and_never_uses_a_published_secret(regnal, copy_back):
    secrets = [rolled_secret(regnal), rolled_secret(regnal)]
    for _ in range(2):
        copy_back()
        secrets += [rolled_secret(regnal), rolled_secret(regnal)]
        assert epochs(regnal) == [COPIED]
    assert len(set(secrets)) == 6
    assert any(COPIED in line["text"] for line in regnal.json("list", "steppe", "chronicle"))


def test_a_copy_of_the_draw_that_began_an_epoch_is_noticed_too(regnal, copy_back, home, tmp_path):
    rolled_secret(regnal)
    copy_back()
    rolled_secret(regnal)
    shutil.copytree(home, tmp_path / "copy", dirs_exist_ok=True)
    published = rolled_secret(regnal)
    copy_back()
    assert rolled_secret(regnal) != published and epochs(regnal) == [COPIED, COPIED]


def test_a_copy_that_missed_no_draw_or_has_no_mark_begins_no_epoch(regnal, copy_back, settings):
    copy_back()
    rolled_secret(regnal)
    assert epochs(regnal) == []
    copy_back()
    shutil.rmtree(settings.draw_marks)
    rolled_secret(regnal)
    assert epochs(regnal) == []


def test_a_turn_that_was_waiting_in_the_copy_is_cancelled(regnal, copy_back, settings, home, tmp_path):
    with closing(build_application(settings).waking(lambda *_: None)) as application:
        application.act("steppe", "advance", {"from_year": 1200})
    shutil.copytree(home, tmp_path / "copy", dirs_exist_ok=True)
    regnal("advance", "steppe", "--from-year", 1200)
    copy_back()
    with closing(build_application(settings)) as application:
        application.conclude("steppe")
    assert epochs(regnal) == [COPIED] and len(regnal.json("audit", "steppe")["cancellations"]) == 1


def test_a_refused_action_on_a_copy_stores_nothing(regnal, copy_back, settings):
    rolled_secret(regnal)
    copy_back()
    with closing(build_application(settings)) as application:
        tip = application.ledger.store.tip("steppe")
        with pytest.raises(Refused):
            application.act("steppe", "advance", {"from_year": 1300})
        assert application.ledger.store.tip("steppe") == tip


def test_a_roll_that_could_not_be_stored_is_no_copy(regnal, copy_back, application, monkeypatch):
    def full(*_):
        raise StoreTrouble

    with monkeypatch.context() as patch, pytest.raises(StoreTrouble):
        patch.setattr(Store, "append", full)
        application.act("steppe", "roll", {"expression": "d20"})
    rolled_secret(regnal)
    assert epochs(regnal) == []


def test_play_goes_on_with_a_warning_where_no_mark_can_be_written(settings, tmp_path, caplog):
    (tmp_path / "file").touch()
    with closing(build_application(settings.model_copy(update={"draw_marks": tmp_path / "file/draws"}))) as application:
        application.found("steppe", {"year": 1200})
        for _ in range(2):
            application.act("steppe", "roll", {"expression": "d20"})
    assert caplog.text.count("Set REGNAL_DRAW_MARKS") == 1


def test_the_marks_are_outside_the_data_folder_and_those_of_tests_are_not_the_users(settings, monkeypatch):
    for name in ("REGNAL_HOME", "REGNAL_DRAW_MARKS"):
        monkeypatch.delenv(name)
    defaults = Settings()
    assert not defaults.draw_marks.is_relative_to(defaults.home)
    assert not settings.draw_marks.is_relative_to(Path.home() / ".local") and settings.draw_marks != defaults.draw_marks
