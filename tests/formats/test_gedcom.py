import io

import gedcom7
import pytest
from ged4py import GedcomReader

from application.audits import audit_campaign
from domain.core.refusals import Refused
from formats.gedcom.dates import when
from tests.support.host import ROOT
from tests.support.servers import shared


def tree(*records, head="1 CHAR UTF-8"):
    return "\n".join(["0 HEAD", head, *records, "0 TRLR"]).replace("|", "\n")


def person(id, sex="M", born=None, died=None, more=""):
    dates = "".join(f"|1 {tag}|2 DATE {date}" for tag, date in (("BIRT", born), ("DEAT", died)) if date)
    return f"0 @{id}@ INDI|1 NAME {id} //|1 SEX {sex}{dates}{more}"


def family(id, husband, wife, *children, more=""):
    return f"0 @{id}@ FAM|1 HUSB @{husband}@|1 WIFE @{wife}@" + "".join(f"|1 CHIL @{c}@" for c in children) + more


def links_read_by_ged4py(content):
    reader = GedcomReader(io.BytesIO(content))
    return {
        record.xref_id.strip("@"): tuple(
            parent and parent.xref_id.strip("@") for parent in (record.father, record.mother)
        )
        for record in reader.records0("INDI")
    }


def test_royal92_imports_whole_advances_audits_and_is_read_back_by_other_readers(office, application):
    office.year, source = 1992, shared("data/royal92.ged").read_bytes()
    report = office.load(source)
    people = office.kinship()[1]
    presumed = {warning.place.record for warning in report.warnings if "cannot still be alive" in warning.message}
    assert len(people) == 3010
    assert people["I1"] == ("Victoria", "F", 1819, 1901, False, "Hanover", "I133", "I138", None)
    assert people["I52"][4] and len(presumed) > 500
    assert {people[ref][3:5] for ref in presumed} == {(None, False)}
    assert all(born is None or born >= 1882 for _, _, born, _, alive, *_ in people.values() if alive)

    exported = office.export("gedcom")
    assert links_read_by_ged4py(exported) == links_read_by_ged4py(source)
    assert gedcom7.validate(gedcom7.loads(office.export("gedcom7").decode())) == []
    office.load(exported, "again")
    assert office.kinship("again") == office.kinship()
    application.act("steppe", "advance", {"from_year": 1992})
    assert audit_campaign(application, "steppe").ok


def test_royal92_at_1860_is_the_world_as_it_stood_then(office):
    office.year = 1860
    office.load(shared("data/royal92.ged").read_bytes())
    marriages, people = office.kinship()
    assert people["I2"][:5] == ("Albert Augustus Charles", "M", 1819, None, True)
    assert "I4" in people and "I14" not in people
    assert (["I1", "I2"], "") in marriages
    assert not any("I4" in couple for couple, _ in marriages)


def test_an_untidy_tree_gives_what_is_sound_and_a_warning_for_each_thing_that_is_not(office):
    report = office.load(
        tree(
            person("About", born="ABT 1150"),
            person("Vague", "F", born="BET 1150 AND 1160"),
            person("Backwards", born="1170", died="1160"),
            person("Sexless", "U", born="1180"),
            person("Ancient", born="100 B.C.", died="15 MAR 44 B.C."),
            person("Forgotten", "F"),
            person("Child", born="80 B.C.", died="sometime"),
            person("About", born="1"),
            person("Ouroboros", born="1190"),
            family("F1", "Ancient", "Forgotten", "Child", "Missing"),
            family("F2", "Vague", "About", "Sexless"),
            family("F3", "Ouroboros", "VOID", "Ouroboros"),
        )
    )
    assert office.kinship()[1] == {
        "About": ("About", "M", 1150, None, True, None, None, None, None),
        "Vague": ("Vague", "F", None, None, True, None, None, None, None),
        "Backwards": ("Backwards", "M", 1170, None, False, None, None, None, None),
        "Sexless": ("Sexless", None, 1180, None, True, None, "About", "Vague", None),
        "Ancient": ("Ancient", "M", -100, -44, False, None, None, None, None),
        "Forgotten": ("Forgotten", "F", None, None, False, None, None, None, None),
        "Child": ("Child", "M", -80, None, False, None, "Ancient", "Forgotten", None),
        "Ouroboros": ("Ouroboros", "M", 1190, None, True, None, None, None, None),
    }
    expected = [
        ("About", "taken as 1150"),
        ("Vague", "no rolls"),
        ("Vague", "names no one year"),
        ("Backwards", "before being born"),
        ("Sexless", "sex"),
        ("Forgotten", "cannot still be alive"),
        ("Child", "cannot be read"),
        ("About", "no id of its own"),
        ("Ouroboros", "own ancestor"),
        ("F1", "no person @Missing@"),
    ]
    for warning, (record, words) in zip(report.warnings, expected, strict=True):
        assert warning.place.record == record and words in warning.message


def test_a_campaign_year_before_the_files_end_leaves_out_what_had_not_happened(office):
    office.load(
        tree(
            *(person("A", born="1170", died="1230"), person("B", "F", "1172"), person("C", "F", "1180")),
            *(person("Elder", born="1195"), person("Younger", born="1215"), person("Undated")),
            family("F1", "A", "B", "Elder", more="|1 DIV|2 DATE 1205"),
            family("F2", "A", "C", "Younger", more="|1 MARR|2 DATE 1210"),
            family("F3", "Younger", "VOID", "Undated"),
        )
    )
    marriages, people = office.kinship()
    assert (list(people), people["A"][3:5], marriages) == (["A", "B", "C", "Elder"], (None, True), [(["A", "B"], "")])


def test_of_two_marriages_among_the_living_the_later_stands(office):
    wives = [family("F1", "A", "B", more="|1 MARR|2 DATE 1199"), family("F2", "A", "C", more="|1 MARR|2 DATE 1190")]
    report = office.load(tree(*(person(id, sex, "1170") for id, sex in ("AM", "BF", "CF")), *wives))
    assert office.kinship()[0] == [(["A", "B"], ""), (["A", "C"], "divorce")]
    assert [warning.place.record for warning in report.warnings] == ["F2"]


def test_version_7_and_ansel_are_both_read(office):
    seven = tree(
        "0 @I1@ INDI|1 NAME Börte /Khasar/|1 SEX F|1 BIRT|2 DATE JULIAN 44 BCE|1 DEAT Y", head="1 GEDC|2 VERS 7.0"
    )
    ansel = tree("0 @I1@ INDI|1 NAME B\xe8orte /Khasar/||1 SEX F|1 BIRT|2 DATE 44 B.C.|1 DEAT Y", head="1 CHAR ANSEL")
    office.load(seven.replace("1 SEX F", "1\u00a0SEX\u00a0F"), "seven")
    office.load(ansel.replace("\n", "\r").encode("latin-1"), "ansel")
    expected = ([], {"I1": ("Börte", "F", -44, None, False, "Khasar", None, None, None)})
    assert office.kinship("seven") == office.kinship("ansel") == expected


def test_no_break_spaces_from_a_pasted_tree_are_spaces(office):
    office.load(tree(person("A", born="1170")).replace("0 HEAD", "0\u00a0HEAD").replace("2 DATE ", "2\u00a0DATE\u00a0"))
    assert office.people()["A"].born == 1170


def test_a_played_campaign_goes_out_and_comes_back_in_both_versions(office, application):
    office.load((ROOT / "examples/roster.csv").read_bytes())
    people = [
        {"ref": "@ a", "name": "@Jo/Jo_ @b", "dynasty": "A/B", "born": -44, "died": 0, "divorced": ["VOID"]},
        {"ref": "VOID", "name": "Void", "born": 1150, "adopter": "@ a"},
        {"ref": "N1", "name": "Natural", "sex": "F", "born": 1190, "father": "VOID", "mother": "Sechen, Khasar, 1138"},
    ]
    application.act("steppe", "import_roster", {"people": people})
    application.act("steppe", "create_character", {"name": "Made", "sex": "F", "age": 20, "role": "auxiliary"})
    for format in ("gedcom", "gedcom7"):
        office.load(office.export(format), format)
        assert office.kinship(format) == office.kinship()
        assert office.load(office.export(format)).additions == []


def test_a_second_tree_with_the_same_ids_needs_a_prefix(office):
    office.load(tree("0 @I1@ INDI|1 NAME Batu"))
    other = tree("0 @I1@ INDI|1 NAME Saran")
    assert "prefix" in office.take(other).problems[0].message
    assert office.load(other, prefix="b").tally == "1 character"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (tree(person("A"))[:-7], "cut short"),
        (tree("", "0 @A@ INDI|what is this"), "Line 5"),
        (tree("0 @A@ INDI|3 DATE 1200"), "Line 4"),
        (tree(head="1 CHAR KLINGON"), "character set"),
    ],
)
def test_a_broken_tree_is_refused_with_the_cause(office, content, cause):
    with pytest.raises(Refused, match=cause):
        office.take(content)


@pytest.mark.parametrize(
    ("date", "year", "reported"),
    [
        ("24 May 1819", 1819, False),
        ("1819-05-24", 1819, False),
        ("44 BCE", -44, False),
        ("Abt. 1150", 1150, True),
        ("12 FEB 1699/00", 1700, True),
        ("HEBREW 1 NSN 5700", 1940, True),
        ("@#DFRENCH R@ 18 BRUM 8", 1799, True),
        ("BEF 1200", None, True),
        ("10 JAN", None, True),
        ("JAN 10", 10, True),
        ("9" * 50, None, True),
    ],
)
def test_a_date_gives_its_year_and_any_doubt_is_reported(date, year, reported):
    assert (when(date).year, bool(when(date).doubt)) == (year, reported)


def test_a_cause_of_death_is_kept_and_the_tags_that_are_not_are_counted(office):
    more = "|2 CAUS a fever|2 PLAC Onon|1 TITL Khan|1 NOTE Tall|2 CONT and grim|1 NAME Other"
    later = person("B", born="1170", died="1230", more="|2 CAUS a fall|1 TITL Bek")
    report = office.load(tree(person("A", born="1150", died="1190", more=more), later, "0 @N@ NOTE Old"))
    assert [warning.message for warning in report.warnings] == [
        "These tags are not imported: NOTE (2), PLAC (1), further NAME (1).",
        "Titles of the living with no date are left out (1), since nothing shows that they were held by 1200.",
    ]
    for format in ("gedcom", "gedcom7"):
        assert office.load(office.export(format), format).warnings == []
        assert [person.cause_of_death for person in office.people(format).values()] == ["a fever", None]


def test_the_year_0_and_a_long_cause_of_death_go_out_as_valid_gedcom_and_come_back(office):
    cause = " ".join(["лихорадка @ Онон"] * 29)
    dead = person("A", died="10", more=f"|2 CAUS {cause.replace('@', '@@')}|1 BIRT|2 DATE INT 1 B.C. (the year 0)")
    office.load(tree(dead.replace("NAME A", f"NAME {'Тэ' * 60}")))
    assert max(map(len, office.export("gedcom").splitlines())) <= 255
    for format, date in (("gedcom", b"DATE INT 1 B.C. (the year 0)"), ("gedcom7", b"DATE 1 BCE")):
        assert date in office.export(format)
        assert office.load(office.export(format), format).warnings == []
        assert [(p.name, p.born, p.cause_of_death) for p in office.people(format).values()] == [("Тэ" * 60, 0, cause)]


@pytest.mark.parametrize(("name", "cause"), [("Bj\ufffdrn", "cannot be read"), ("x" * 121, "at most 120 characters")])
def test_a_name_that_cannot_be_kept_whole_stops_the_import(office, name, cause):
    (problem,) = office.take(tree(f"0 @A@ INDI|1 NAME {name}|1 SEX M")).problems
    assert cause in problem.message and not office.people()
