"""Titles as people write them beside a name: of any rank, with years, with ordinals and several to a cell."""

import pytest

from domain.titles.ranks import likely_rank, likely_rank_in_engine_2
from domain.titles.titles import Tenure, Title
from tests.formats.test_gedcom import person, tree
from tests.support.spreadsheets import xlsx

HEADINGS = "name,sex,born,died,house,father,mother,title\n"
WHY = {"reason": "So it was played"}


def titles(office, campaign="steppe"):
    return [(held.name, held.holder_name) for held in office.listed("titles", campaign)]


def stored(office, kind):
    return list(office.application.ledger.copy_of_state("steppe")[kind])


@pytest.mark.parametrize("sheet", [False, True])
def test_a_heads_title_passes_with_the_seat_whatever_ranks_the_game_has(office, application, sheet):
    ranks = {"Lord of Highgarden": "baron", "Margrave of Em": "earl", "Viscount Ash": "earl", "Jarl of Orkney": "earl"}
    ranks |= {"King-Emperor": "king", "Khal": "baron", "Lord Chancellor": "office", "Hand of the King": "office"}
    application.found("steppe", {"year": 1200, "game": "crowns"})
    people = [["Name", "Sex", "Born", "House", "Father", "Title"], ["Will", "M", 1175, "Tyrell", "Mace"]]
    people.append(["Mace", "M", 1150, "Tyrell", "", "" if sheet else ";".join(ranks)])
    listed = {"Titles": [["Name", "Holder"], *([name, "Mace"] for name in ranks)]} if sheet else {}
    office.load(xlsx({"People": people} | listed))
    assert {held.name: held.rank for held in stored(office, Title)} == ranks
    application.act("steppe", "kill_character", {"character": "Mace", **WHY})
    assert dict(titles(office)) == {name: None if rank == "office" else "Will" for name, rank in ranks.items()}


def test_a_game_with_ranks_of_its_own_gives_a_lord_the_lowest_that_is_no_office():
    ranks = ("shogun", "daimyo", "office")
    assert (likely_rank("Lord of Kai", ranks), likely_rank_in_engine_2("Lord of Kai", ranks)) == ("daimyo", "office")


@pytest.mark.parametrize(
    ("first", "second"),
    [("(1140–1180)", "(1180–present)"), ("(r. 1140-1180)", "(since 1180)"), ("1140 to 1180", "[1180-]")],
)
def test_reign_years_date_one_title(office, first, second):
    office.load(f"{HEADINGS}Ivan,M,1120,,Rus,,,Tsar of Russia {first}\nOleg,M,1150,,Rus,Ivan,,Tsar of Russia {second}")
    assert titles(office) == [("Tsar of Russia", "Oleg")]
    assert {(each.began, each.ended) for each in stored(office, Tenure)} == {(1140, 1180), (1180, None)}


def test_ordinals_count_the_holders_of_one_title(office):
    office.load(f"{HEADINGS}Al,M,1120,1180,How,,,1st Duke of Norfolk\nBo,M,1150,,How,Al,,2nd Duke of Norfolk")
    assert titles(office) == [("Duke of Norfolk", "Bo")]
    assert [each.holder_name for each in office.listed("title_holders")] == ["Al", "Bo"]


@pytest.mark.parametrize(
    ("cell", "count"),
    [
        ("Lord of Karhold, Warden of the North, Hand of the King", 3),
        ("King of England, Scotland and Ireland", 1),
        ("1st Lord of the Admiralty", 1),
    ],
)
def test_a_comma_parts_titles_but_not_places(office, cell, count):
    office.load(f'{HEADINGS}Bo,M,1150,,How,,,"{cell}"')
    assert sorted(name for name, _ in titles(office)) == sorted(cell.split(", ", count - 1))


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("King of Ys, Isle of Man", "the comma before “Isle of Man”"),
        ("King of Ys (1180)", "not clear when"),
        ("King of Ys (1180–90)", "end before they begin"),
        ("2nd Duke of Ys", "Al and Bo are both alive"),
    ],
)
def test_an_unclear_title_stops_the_import(office, cell, cause):
    report = office.take(f'{HEADINGS}Al,M,1120,,How,,,1st Duke of Ys\nBo,M,1150,,How,Al,,"{cell}"')
    assert cause in str(report.problems) and not report.imported


@pytest.mark.parametrize(
    ("title", "cause"),
    [
        ("King of Ys, Isle of Man", "the comma before “Isle of Man”"),
        ("King of Ys (1180)", "not clear when"),
        ("2nd Duke of Ys", "Al and Bo are both alive"),
    ],
)
def test_an_unclear_title_stops_a_family_tree_and_says_where_to_mend_it(office, title, cause):
    report = office.take(
        tree(
            person("Al", born="1120", more="|1 TITL 1st Duke of Ys"), person("Bo", born="1150", more=f"|1 TITL {title}")
        )
    )
    (problem,) = report.problems
    assert problem.place.record == "Bo" and cause in problem.message and "(TITL)" in problem.message
    assert office.people() == {}


def test_a_semicolon_settles_a_title_in_a_family_tree(office):
    office.load(tree(person("Bo", born="1150", more="|1 TITL King of Ys; Isle of Man")))
    assert sorted(titles(office)) == [("Isle of Man", "Bo"), ("King of Ys", "Bo")]


def test_what_is_no_title_in_a_family_tree_is_kept_as_plain_text(office):
    epithet = "Beloved " * 20 + "by all"
    styles = {"Al": "Prince|1 TITL Dr.", "Bo": "Prince", "Cy": "King of Ys", "Di": "Queen of Ys", "Ed": epithet}
    people = [person(id, "F" if id == "Di" else "M", "1150", more=f"|1 TITL {style}") for id, style in styles.items()]
    file = tree(*people, "0 @F1@ FAM|1 HUSB @Cy@|1 WIFE @Di@")
    office.load(file)
    assert titles(office) == [("King of Ys", "Cy")]
    kept = {held.subject_name: held.value for held in office.listed("field_values")}
    assert kept == {"Al": "Prince; Dr.", "Bo": "Prince", "Di": "Queen of Ys", "Ed": epithet}
    assert office.load(file).additions == []


DUKES = [["Name", "Sex", "Born", "Died"], ["Al", "M", 1120, 1180], ["Bo", "M", 1150], ["Cy", "M", 1150]]


def test_the_sheets_of_titles_read_years_and_ordinals_as_the_people_sheet_does(office):
    listed = [
        ["Name", "Holder", "Number", "Under", "Since"],
        ["Earl of Em", "Cy", "the Third", "2nd Duke of Ys (since 1180)", "Spring 1190 AD"],
        ["2nd Duke of Ys (since 1180)", "Bo", "2nd"],
    ]
    past = [["Title", "Holder", "Number"], ["1st Duke of Ys (1140–1180)", "Al", "I"]]
    office.load(xlsx({"People": DUKES, "Titles": listed, "Past holders": past}))
    assert [(held.name, held.under) for held in stored(office, Title)] == [("Duke of Ys", None), ("Earl of Em", 1)]
    reigns = {(each.began, each.ended, each.number) for each in stored(office, Tenure)}
    assert reigns == {(1140, 1180, 1), (1180, None, 2), (1190, None, 3)}


@pytest.mark.parametrize(
    ("name", "since", "cause"),
    [
        ("Duke of Ys (1160–1180)", None, "Put it in the sheet Past holders"),
        ("Duke of Ys (since 1160)", 1170, "give different years"),
        ("Duke of Ys (1160)", None, "not clear when"),
    ],
)
def test_unclear_years_in_the_titles_sheet_stop_the_import(office, name, since, cause):
    (problem,) = office.take(
        xlsx({"People": DUKES, "Titles": [["Name", "Holder", "Since"], [name, "Bo", since]]})
    ).problems
    assert problem.place.column == "Name" and cause in problem.message


@pytest.mark.parametrize("format", ["csv", "gedcom", "workbook"])
@pytest.mark.parametrize("name", ["2nd Lord of Ys, Lord of Mann", "Lord of Ys; Mann (1140–1180)"])
def test_a_title_made_in_play_comes_back_under_its_own_name(office, application, format, name):
    office.load(f"{HEADINGS}Bo,M,1150,,How,,,")
    application.act("steppe", "create_title", {"name": name, "rank": "king", "holder": "Bo"})
    office.load(office.export(format), "copy")
    assert titles(office, "copy") == [(name, "Bo")]


def test_a_queen_who_shares_a_child_with_the_king_is_his_consort(office):
    office.load(
        f"{HEADINGS}Gustav,M,1140,,Vasa,,,King of Sweden\nKatarina,F,1142,1165,Lauenburg,,,Queen of Sweden\n"
        "Katarina Vasa,F,1164,,Vasa,Gustav,Katarina,"
    )
    assert [each.holder_name for each in office.listed("title_holders")] == ["Gustav"]


@pytest.mark.parametrize("father", ["King James I", "King James", "His Grace King James the First"])
def test_an_honorific_is_not_counted_as_part_of_a_name(office, application, father):
    office.load(f"{HEADINGS}{father},M,1140,,Stewart,,,King of Scots\nJames,M,1170,,Stewart,{father},,")
    application.act("steppe", "kill_character", {"character": father, **WHY})
    assert "James, the second of that name," in office.listed("chronicle", type="title_passed")[-1].text
