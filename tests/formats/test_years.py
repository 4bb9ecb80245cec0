"""Years as people write them, in any campaign's calendar."""

import pytest

from domain.core.rules import Rules
from domain.core.words import Words
from formats.reports import ImportReport, Place
from formats.spreadsheets.years import Years

WESTEROS = Rules(words=Words(era="AC", era_before="BC", year_zero=False), months=("Thaw", "High Summer"))


def read(typed, rules=None):
    years, report = Years(rules or Rules()), ImportReport()
    year = years.read(typed, Place())
    years.note_doubts(report)
    return year, [warning.message.split()[0] for warning in report.warnings]


@pytest.mark.parametrize(
    "typed",
    [
        *("1204 AD", "A.D. 1204", "1204CE", "12/1204", "１２０４", "1.204E+03", "1 204", "01/02/1204", "1204-02-01"),
        *("1 Feb 1204", "February 1, 1204", "1st of February, 1204", "Feb 1204", "1-Feb-1204", "Spring 1204"),
    ],
)
def test_a_year_is_read_in_any_plain_spelling(typed):
    assert read(typed) == (1204, [])


@pytest.mark.parametrize(
    "typed",
    [
        *("262", "262 AC", "262AC", "262 a.c.", "AC 262", "4th Month 262", "Month 4, 262 AC", "4th moon of 262 AC"),
        *("12th day of the Fourth Month, 262", "262 AC, 4th Month", "262 (Month 4)", "4/262", "Year 262"),
        *("Thaw 262", "3 High Summer, 262 AC", "late 262"),
    ],
)
def test_the_campaigns_own_era_and_months_are_read_silently(typed):
    assert read(typed, WESTEROS) == (262, [])


@pytest.mark.parametrize(("typed", "year"), [("44 BC", -44), ("−44", -44), ("15 March 44 B.C.E.", -44), ("0", 0)])
def test_a_year_before_the_era_skips_the_year_0_only_where_there_is_none(typed, year):
    assert read(typed) == (year, [])
    if year:
        assert read(typed, WESTEROS) == (year + 1, [])
    else:
        with pytest.raises(ValueError, match="no year 0"):
            read(typed, WESTEROS)


@pytest.mark.parametrize("typed", ["c. 1930", "c.1930", "ca 1930", "Circa 1930", "about 1930", "~1930", "1930?"])
def test_an_approximate_year_is_taken_with_a_warning(typed):
    assert read(typed) == (1930, ["Approximate"])


@pytest.mark.parametrize(
    ("typed", "year"), [("262 AC", 262), ("TA 3019", 3019), ("20 Third Age", 20), ("9 Before the Doom", -9)]
)
def test_another_era_is_taken_with_a_warning(typed, year):
    assert read(typed) == (year, ["Years"])


@pytest.mark.parametrize(
    "typed",
    [
        *("1.204", "before 1204", "BEF 1204", "1204-1210", "01/02/04", "NaN", "1e999", "1204.5", "1200s"),
        *("45 years", "45 yrs", "1204 or later", "Feb 12", "4th Month", "12th century", "-5 BC"),
        *("In or before 281 AC", "281 at the latest", "In 281, at the ford or in 282", "12-02-21"),
    ],
)
def test_a_doubtful_year_is_refused(typed):
    with pytest.raises(ValueError, match="not a year"):
        read(typed)


@pytest.mark.parametrize(
    ("typed", "year", "day"),
    [
        ("1456-Eleint-30", 1456, (2, 30)),
        ("30-Eleint-1456", 1456, (2, 30)),
        ("12400-02-21", 12400, (2, 21)),
        ("21.02.12400", 12400, (2, 21)),
        ("1204-02-01 00:00:00", 1204, (2, 1)),
        ("01.02.1204", 1204, (2, 1)),
        ("25/03/1204", 1204, (3, 25)),
        ("03/25/1204", 1204, (3, 25)),
        ("February 3rd, 1204", 1204, (2, 3)),
        ("On the 3rd of Hammer, 262", 262, (1, 3)),
        ("12th day of the Fourth Month, 262", 262, (4, 12)),
        ("Eleint 26 AC", 26, (2, 0)),
        ("4/262", 262, (4, 0)),
        ("In 281 AC, at the ford", 281, None),
        ("In 281 AC, at Marston", 281, None),
        ("Spring 1204", 1204, None),
        ("1 204", 1204, None),
        ("1,204", 1204, None),
    ],
)
def test_a_date_gives_its_year_and_any_month_and_day(typed, year, day):
    years = Years(Rules(words=WESTEROS.words, months=("Hammer", "Eleint")))
    assert (years.read(typed, Place()), years.days.of([typed])) == (year, [day])


@pytest.mark.parametrize(("other", "days"), [("25/03/1190", [(2, 1), (1, 3)]), ("03/25/1190", [(1, 2), (3, 1)])])
def test_the_file_shows_whether_its_days_or_its_months_come_first(other, days):
    years, dates = Years(Rules()), ["01/02/1204", "03/01/1204"]
    with pytest.raises(ValueError, match="whether the day or the month comes first"):
        years.days.of(dates)
    assert years.days.of(["01/02/1204", "03/04/1204"]) == [(2, 1), (4, 3)]
    years.read(other, Place())
    assert years.days.of(dates) == days


@pytest.mark.parametrize(
    ("typed", "rules", "cause"),
    [
        (["SA 3441", "TA 2"], Rules(), "more than one era: SA (1), TA (1)"),
        (["20 First Age", "20 Fourth Age"], Rules(), "more than one era"),
        (["1204 AD", "600 AH"], Rules(), "AH (1) and AD"),
        (["262", "1456 DR"], WESTEROS, "DR (1) and AC"),
        (["19 BBY"], Rules(), "BBY may count backwards"),
        (["TA 2", "3 T.A.", "4 Third Age", "5"], Rules(), None),
        (["27 BC", "262 AC", "9 Before the Conquest"], Rules(), None),
        (["1456 DR", "1457 DR"], WESTEROS, None),
    ],
)
def test_years_of_different_eras_are_a_problem(typed, rules, cause):
    years, report = Years(rules), ImportReport()
    for cell in typed:
        years.read(cell, Place())
    years.note_doubts(report)
    assert [cause in problem.message for problem in report.problems] == [True] * bool(cause)


def test_a_file_gets_one_warning_for_its_eras_and_one_for_its_approximate_years(office):
    rows = "".join(f"P{n},{1160 + n} AC,c. {1190 + n}\n" for n in range(9))
    eras, rough = office.load(f"Name,Born,Died\n{rows}").warnings
    assert eras.message.endswith("AC (9).") and "(9), such as c. 1190, c. 1191, c. 1192" in rough.message
    assert (office.people()["P8"].born, office.people()["P8"].died) == (1168, 1198)


@pytest.mark.parametrize("format", ["csv", "workbook", "gedcom", "gedcom7"])
def test_someone_born_in_1_bc_is_1_in_ad_1_without_a_year_0_and_comes_back_so_from_an_export(
    office, application, format
):
    for campaign in ("rome", "copy"):
        application.found(campaign, {"year": 1, "game": {"words": {"era": "AD", "year_zero": False}}})
    office.load("Name,Sex,Born\nJulia,F,1 BC\nGaius,M,20 BC\n", "rome")
    office.load(office.export(format, "rome"), "copy")
    assert [[person.age for person in office.people(at).values()] for at in ("rome", "copy")] == [[1, 20]] * 2


def test_later_births_and_deaths_are_problems_unless_they_are_said_to_be_yet_to_happen(office):
    sheet = "Name,Born,Died,Cause of death,Spouse,Heir\nOra,1170,1230,fever,Batu,Kid\nBatu,1168,1199\nKid,1205\n"
    sheet += "Tot,1198,,,Tuya\nTuya,1199\n"
    assert ["--not-yet" in problem.message for problem in office.take(sheet).problems] == [True, True]
    office.load(sheet, not_yet=True)
    assert {name: person.alive for name, person in office.people().items()} == {
        **dict.fromkeys(("Ora", "Tot", "Tuya"), True),
        "Batu": False,
    }
    assert [marriage.partners for marriage in office.listed("marriages")] == [(1, 2)]
