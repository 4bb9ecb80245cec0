"""An update from an almanac in which hidden words have masked ids and names."""

import csv
import io

import pytest

from formats.drafts import Upload
from formats.updating import update_from_file

ROSTER = """id,name,sex,born,dynasty,father,spouse
Grubby,Batu,M,1160,Smelly,,Filthy
Filthy,Ora,F,1165,Smelly,,
jochi,Jochi,M,1182,Smelly,Grubby,
tuya,Tuya Grubby,F,1180,Stinky,,
"""
EVERYTHING = ("Grubby", "Filthy", "Smelly", "Stinky")


@pytest.fixture
def send(office, application):
    """Hide the words, export, and send that back with these cells changed. The rows are counted from 0."""

    def sent(hidden, edits):
        office.load(ROSTER)
        for text in hidden:
            application.act("steppe", "hide_text", {"text": text, "reason": "Rude"})
        exported = office.export("csv").decode("utf-8-sig")
        assert not any(text in exported for text in hidden)
        rows = list(csv.DictReader(io.StringIO(exported)))
        writer = csv.DictWriter(file := io.StringIO(), list(rows[0]))
        writer.writeheader()
        writer.writerows(row | edits.get(index, {}) for index, row in enumerate(rows))
        report = update_from_file(application, "steppe", Upload(file.getvalue().encode()))
        assert not any(text in str(report) for text in hidden)
        return report

    return sent


def stored(application, id):
    return application.ledger.copy_of_state("steppe").tables["character"][id]


def test_a_masked_id_that_means_one_person_edits_them_and_links_to_them(send, application):
    report = send(["Grubby"], {0: {"born": "1158"}, 3: {"father": "[hidden]"}})
    assert report.problems == [] and len(report.changes) == 2
    assert (stored(application, 1).born, stored(application, 4).father) == (1158, 1)
    assert (stored(application, 1).ref, stored(application, 4).name) == ("Grubby", "Tuya Grubby")


def test_ids_and_houses_that_are_masked_alike_are_no_edit_and_stop_no_other_row(send):
    report = send(EVERYTHING, {2: {"born": "1183"}})
    assert (report.problems, report.warnings) == ([], [])
    assert list(map(str, report.changes)) == ["Jochi, born: 1182 → 1183"]


def test_the_real_id_can_be_typed_in_place_of_the_mask(send, application):
    assert send(EVERYTHING, {1: {"id": "Filthy", "born": "1166"}}).problems == []
    assert stored(application, 2).born == 1166


@pytest.mark.parametrize(
    ("row", "cells", "column"),
    [
        (0, {"born": "1158"}, "id"),
        (3, {"father": "[hidden]"}, "father"),
        (3, {"name": "Tuya [hidden] the Bold"}, "name"),
    ],
)
def test_an_edit_that_the_mask_leaves_in_doubt_stops_the_update(send, row, cells, column):
    report = send(EVERYTHING, {row: cells})
    (problem,) = report.problems
    assert (problem.place.line, problem.place.column) == (row + 2, column)
    assert "in place of words that a moderator hid" in problem.message and not report.imported
