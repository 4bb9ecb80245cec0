import tracemalloc

import pytest

from domain.core.refusals import Refused, TooLarge
from formats.spreadsheets.sheets import MAX_FILE
from tests.support.spreadsheets import altered, ods, xlsx

SMALL = {"People": [["Name", "Age"], ["Batu", 38]]}
SHEET = "xl/worksheets/sheet1.xml"


def padded():
    return altered(xlsx(SMALL), SHEET, lambda xml: [xml, *[b" " * 10**6] * 201])


def far_corner():
    cell = b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>'
    return altered(xlsx(SMALL), SHEET, lambda xml: [xml.replace(b"</sheetData>", cell)])


def repeated_rows():
    row, cell = (
        b'<table:table-row table:number-rows-repeated="1000000"',
        b'<table:table-cell table:number-columns-repeated="40" ',
    )
    return altered(
        ods(SMALL),
        "content.xml",
        lambda xml: [xml.replace(b"<table:table-row", row).replace(b"<table:table-cell ", cell)],
    )


def one_long_text_in_many_cells():
    cell = b'<table:table-cell table:number-columns-repeated="200" '
    book = ods({"People": [["x" * 30_000]] * 10})
    return altered(book, "content.xml", lambda xml: [xml.replace(b"<table:table-cell ", cell)])


@pytest.mark.parametrize("make", [padded, far_corner, repeated_rows, one_long_text_in_many_cells])
def test_a_small_spreadsheet_that_unpacks_to_something_huge_is_refused_in_little_memory(office, make):
    content = make()
    tracemalloc.start()
    try:
        with pytest.raises(TooLarge, match="unpacks to more than the limit"):
            office.take(content)
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"x" * (MAX_FILE + 1), "20 MB"),
        (lambda: b"name\n" + b"a\n" * 21_000, "20,000 rows. Import it in parts, or ask the host"),
        (lambda: b"name" + b"\n" * 2_000_000 + b"a", "20,000 rows"),
        (lambda: b"name,age\n" + b"a," * 1_000_001, "1,000,000 cells"),
        (lambda: b"|name" * 200 + b"|\n" + b"|-" * 200 + b"|\n" + b"|a\n" * 600, "100,000 cells"),
        (lambda: b"".join(b"|name|h%d|\n|-|-|\n|a|b|\n\n" % n for n in range(1_001)), "different headings"),
        (lambda: b"0 HEAD\n" + b"1 A\n" * 300_000 + b"0 TRLR", "300,000 lines"),
        (lambda: b"a," * 300, "256 columns"),
        (lambda: b"name\n" + b"a" * 200_000, "Line 2"),
        (lambda: b" \n", "empty"),
        (lambda: xlsx(SMALL)[:-50], "damaged"),
        (lambda: altered(xlsx(SMALL), SHEET, lambda xml: [xml[:-90] + b"<<"]), "damaged"),
    ],
)
def test_a_file_that_is_too_large_or_damaged_is_refused_with_the_cause(office, content, cause):
    with pytest.raises(Refused, match=cause):
        office.take(content())


def test_the_command_line_takes_a_file_that_is_too_large_for_a_server(office, regnal, tmp_path):
    content = b"name,age" + b"," * 200 + b"\n" + (b"," * 201 + b"\n") * 5_000 + b"Batu,38\n"
    with pytest.raises(TooLarge, match="regnal import"):
        office.take(content)
    (file := tmp_path / "wide.csv").write_bytes(content)
    regnal("new", "wide", "--year", 1200)
    assert "1 character" in regnal("import", "wide", file)
