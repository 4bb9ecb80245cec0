"""Who is the elder, where birth years do not say."""

import pytest

from application.accounts import NewMember
from application.audits import audit_campaign
from domain.core.refusals import Refused
from formats.drafts import Upload
from formats.updating import update_from_file
from tests.formats.test_gedcom import family, person, tree
from tests.support.browser import press

WHY = {"reason": "The midwife says so"}
HEAD = "name,sex,born,died,house,father\nOld,M,1150,,Vane,\n"
PARENTS = (person("Old", born="1150"), person("Wife", "F", born="1152"))


def sons(*born):
    return HEAD + "".join(f'{name},M,"{date}",,Vane,Old\n' for name, date in zip("ABCD", born, strict=False))


def children(office, campaign="steppe"):
    return "".join(child.name for child in office.listed("descendants", campaign, character="Old"))


def line(office):
    return "".join(heir.name for heir in office.listed("succession", dynasty="Vane"))


@pytest.mark.parametrize(
    ("born", "order"),
    [
        (("1180-12-02", "1180-01-20"), "BA"),
        (("2 December 1180", "Jan 20, 1180"), "BA"),
        (("02/12/1180", "20/01/1180"), "BA"),
        (("12/02/1180", "01/20/1180", "1179"), "CBA"),
        (("1180-03-01", "1180-03-01"), "AB"),
        (("5 March 1180", "March 1180"), "AB"),
    ],
)
def test_full_dates_give_the_order_within_a_year(office, born, order):
    office.load(sons(*born))
    assert line(office) == children(office) == order
    assert "".join(each.name for each in office.listed("characters", sort="born")) == f"Old{order}"


def test_dates_that_could_be_read_either_way_stop_the_import(office):
    (problem,) = office.take(sons("01/11/1180", "10/02/1180")).problems
    assert "A and B were born in one year" in problem.message and "day or the month" in problem.message
    assert office.people() == {}


def test_a_column_gives_the_order_and_must_agree_with_the_dates(office):
    roster = "name,sex,born,house,father,birth order\nOld,M,1150,Vane,,\nA,M,{},Vane,Old,3rd\nB,M,{},Vane,Old,1.0\n"
    assert "disagrees with their dates" in str(office.take(roster.format("1180-01-20", "1180-12-01")).problems)
    office.load(roster.format(1180, 1180) + "C,M,,Vane,Old,second\n")
    assert line(office) == "BCA"


@pytest.mark.parametrize(("law", "order"), [("male_only", "BA"), ("ultimogeniture", "AB"), ("seniority", "BCA")])
def test_every_law_follows_it(office, application, law, order):
    office.load(sons("1180-12-02", "1180-01-20") + "C,M,1180-06-01,,Vane,\n")
    application.act("steppe", "set_succession_law", {"dynasty": "Vane", "law": law})
    assert line(office) == order


@pytest.mark.parametrize(
    ("born", "listed", "order"),
    [
        (("1180", "1180", "1179"), "CBA", "CBA"),
        (("1180", None, None), "CAB", "CAB"),
        (("3 JAN 1180", "9 DEC 1180", "1181"), "BAC", "ABC"),
        # This list is not in order of age, so it says nothing of the child with no year.
        (("1185", "1180", None), "CAB", "BAC"),
    ],
)
def test_a_family_trees_list_of_children_gives_the_order(office, born, listed, order):
    people = [person(name, born=date) for name, date in zip("ABC", born, strict=True)]
    office.load(tree(*PARENTS, *people, family("F", "Old", "Wife", *listed)))
    assert children(office) == order


def test_a_house_whose_founder_has_no_birth_year_is_headed_by_his_eldest_line(office):
    office.load(
        "name,sex,born,died,house,father,birth order\nOld,M,,dead,Vane,,\nElder,M,,dead,Vane,Old,1\n"
        "Younger,M,1150,,Vane,Old,2\nGrandson,M,1180,,Vane,Elder,\n"
    )
    assert office.listed("dynasties")[0].head == office.people()["Grandson"].id


def test_the_undated_children_of_a_first_marriage_come_before_those_of_the_second(office):
    people = [person("Next", "F", born="1160"), person("A", born="1186"), person("B")]
    second = family("F", "Old", "Next", "A", more="|1 MARR|2 DATE 1185")
    office.load(tree(*PARENTS, *people, second, family("G", "Old", "Wife", "B", more="|1 MARR|2 DATE 1170")))
    assert children(office) == "BA"


@pytest.mark.parametrize("format", ["csv", "xlsx", "workbook", "gedcom", "gedcom7"])
def test_a_moderators_order_goes_out_and_comes_back(office, application, format):
    office.load(sons(1180, 1180, 1182, ""))
    application.act("steppe", "reorder_siblings", {"siblings": ["B", "D", "A"], **WHY})
    assert line(office) == "BDAC"
    exported = office.export(format)
    office.load(exported, "copy")
    assert children(office, "copy") == "BDAC"
    assert not any("older than" in warning.message for warning in office.load(exported).warnings)


def test_a_later_import_fits_a_new_sibling_in_and_leaves_the_others_in_their_order(office, application):
    office.load(sons("1180-12-02", "1180-01-20"))
    office.load(sons("1180-12-02", "1180-01-20", "1180-06-01"))
    assert line(office) == "BCA"
    application.act("steppe", "reorder_siblings", {"siblings": ["A", "C", "B"], **WHY})
    report = office.load(sons("1180-12-02", "1180-01-20", "1180-06-01"))
    assert "In this file B is older than A" in str(report.warnings)
    assert line(office) == "ACB"
    assert "who is not in this file" in str(office.take("name,sex,born,father\nD,M,1180-01-01,Old\n").problems)
    assert line(office) == "ACB"
    assert audit_campaign(application, "steppe").ok


@pytest.mark.parametrize(
    ("siblings", "code"),
    [("CA", "wrong_years"), ("AB", "no_change"), ("BAB", "twice"), (["A", "Old"], "not_siblings")],
)
def test_an_impossible_order_is_refused(office, application, siblings, code):
    office.load(sons(1180, 1180, 1182))
    with pytest.raises(Refused) as refusal:
        application.act("steppe", "reorder_siblings", {"siblings": list(siblings), **WHY})
    assert refusal.value.code == code


def test_the_command_reorders_and_the_chronicle_says_so(office, regnal):
    office.load(sons(1180, 1180))
    regnal("act", "steppe", "reorder_siblings", '{"siblings": ["B", "A"], "reason": "Twins"}')
    assert line(office) == "BA"
    assert "From the eldest, it is B, A." in office.listed("chronicle", type="birth_order_set")[0].text


def test_a_moderator_reorders_from_the_parents_page(office, application, site):
    office.load(sons(1180, 1180))
    page = site.signed_in(
        "steppe", application.accounts.add("steppe", NewMember(name="Mod", role="moderator")).id, width=390
    )
    page.goto("/c/steppe/characters/1")
    page.get_by_role("link", name="Change their order").click()
    first, second = (page.locator(f'[name="siblings.{row}"]') for row in (0, 1))
    elder, younger = first.input_value(), second.input_value()
    first.fill(younger)
    second.fill(elder)
    page.locator('[name="reason"]').fill("Twins")
    press(page, "Reorder siblings")
    assert line(office) == "BA"
    assert page.get_by_role("link", name="Change their order").get_attribute("href").endswith("0=3&siblings.1=2")


def test_an_update_leaves_the_order_alone_and_says_how_to_change_it(office, application):
    office.load(sons("1180-12-02", "1180-01-20"))
    exported = office.export("csv")
    report = update_from_file(application, "steppe", Upload(exported))
    assert (report.problems, report.changes, report.warnings) == ([], [], [])
    report = update_from_file(application, "steppe", Upload(exported.replace(b",2\r\n", b",1\r\n")))
    assert "Reorder siblings" in str(report.problems)
