"""Rosters and trees as they come from wikis, family sheets and genealogy programs."""

import io
import re
import zipfile

import pytest

from domain.campaign.game import AllRollSkills
from domain.core.refusals import Refused
from domain.custom_fields.values import FieldValue
from formats.kinds import by_kind

NO_ROLL_SKILLS = dict.fromkeys(vars(AllRollSkills()), "")

CSV = "House,Name,Sex,Born,Spouse\nKiyat,Batu,M,1160,Ora\n,Ora,F,1162,\nKiyat,A|b,M,1190,\n"
TABLES = [
    "| House | Name | Sex | Born | Spouse |\n|---|:--|:-:|--:|---|\n| Kiyat | Batu | M | 1160 | Ora |\n"
    "| | Ora | F | 1162 | |\n| Kiyat | A\\|b | M | 1190 | |\n",
    "# The Kiyat\r\n\r\n[Home](/) | [Rules](/r)\r\n\r\n**House**|**Name**|Sex|Born|Spouse\r\n-|-|-|-|-\r\n"
    "Kiyat|[Batu](https://wiki.example/Batu_(khan))|M|1160|*Ora*\r\n|**Ora**|F|`1162`|&nbsp;\r\nKiyat|A\\|b|M|1190\r\n",
    "```\n|House|Name|Sex|Born|Spouse|\n|-|-|-|-|-|\n|Kiyat|Batu|M|1160|Ora|\n\n"
    "|Name|Born|Sex|house|\n|-|-|-|-|\n|Ora|1162|F||\n|A\\|b|1190|M|Kiyat|\n```",
]


def tree(*people):
    records = "".join(f"0 @I{n}@ INDI\n1 SEX M\n1 BIRT\n2 DATE 1170\n{lines}\n" for n, lines in enumerate(people))
    return f"0 HEAD\n{records}0 TRLR\n"


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize("table", TABLES)
def test_a_markdown_table_reads_as_the_same_csv(office, table):
    office.load(CSV, "clean")
    report = office.load(table)
    assert (office.kinship(), report.warnings, report.ignored) == (office.kinship("clean"), [], [])


def test_text_between_tables_and_cells_beyond_the_headings_are_named_by_line(office):
    report = office.take("Name|Age\n-|-\nBatu|40\n\n## House Ulaan\n\nName|Age\n-|-\nOra|30|tall\n")
    assert [(each.place.line, each.message[:23]) for each in (*report.warnings, *report.problems)] == [
        (5, "House Ulaan is taken as"),
        (5, "Text outside the tables"),
        (9, "It has more cells than "),
    ]


def test_a_table_inside_a_cell_of_a_csv_file_is_only_that_cell(office):
    office.load(
        'Name,Age,Notes\nBatu,40,"Wars:\nName|Age\n-|-\nOra|3"\nJochi,9,\nTuya,8,\n', mapping={"Notes": "new field"}
    )
    assert list(office.people()) == ["Batu", "Jochi", "Tuya"]


def test_a_mark_of_death_in_a_name_is_a_death_and_no_part_of_the_name(office):
    undated = ["{} †", "†{}", "{}✝", "{} (†)", "{} (deceased)", "{} [DEAD]", "{} - dead", "~~{}~~", "{} 💀", "(RIP) {}"]
    dated = ["{} †1199", "{} (d. 1199)", "{} (1150–1199)", "{} (b. 1150, died 1199)", "~~{} († 1199)~~"]
    living = ["{} the Dead", "{} (Elder)", "{} D.", "{} (b. 1150)", "{} (2)"]
    names = [form.format(f"Ora{n}") for n, form in enumerate([*undated, *dated, *living])]
    report = office.load("Name;Sex\n" + "".join(f"{name};F\n" for name in names))
    assert [(name, person.alive, person.born, person.died) for name, person in office.people().items()] == [
        *((f"Ora{n}", False, None, None) for n in range(10)),
        *((f"Ora{10 + n}", False, born, 1199) for n, born in enumerate([None, None, 1150, 1150, None])),
        *((name, True, None, None) for name in names[15:]),
    ]
    assert sum("mark of death" in warning.message for warning in report.warnings) == 15


def test_a_marked_name_links_dates_an_age_and_must_agree_with_the_columns(office):
    assert "both alive and dead" in office.take("Name,Status\nOra †,alive\n").problems[0].message
    assert "another year" in office.take("Name,Died\nOra (d. 1190),1191\n").problems[0].message
    office.load("Name|Age|Sex|Mother\n-|-|-|-\n~~Ora (d. 1190)~~|~~40~~|F\nKid|20|M|Ora (deceased)\n")
    assert (office.people()["Ora"].born, office.people()["Kid"].mother) == (1150, 1)


def test_someone_who_is_already_here_under_a_marked_name_is_not_added_again(office, application):
    application.found("steppe", {"year": 1200})
    application.act("steppe", "import_roster", {"people": [{"ref": "Ora †", "name": "Ora †"}]})
    assert office.load("Name\nOra †\n").additions == []


def test_a_suffix_is_part_of_the_name_once_however_it_is_given(office):
    people = ["/Varga/\n2 NSFX Sr.", "/Varga/ Jr.\n2 NSFX Jr", "/Varga/, III", "IV /Varga/\n2 NSFX IV", "† /Varga/"]
    report = office.load(tree(*(f"1 NAME Tomas {rest}" for rest in people)))
    assert list(office.people()) == ["Tomas Sr.", "Tomas Jr.", "Tomas III", "Tomas IV", "Tomas"]
    assert not office.people()["Tomas"].alive and len(report.warnings) == 1
    sheet = 'First name,Surname,Suffix,Age,Father\nTomas,Varga,Sr.,50\nTomas,Varga,Jr.,20,"Tomas Varga, Sr."\n'
    office.load(sheet, "sheet")
    assert office.people("sheet")["Tomas Jr."].father == office.people("sheet")["Tomas Sr."].id


def test_a_zipped_tree_is_read_or_else_named_with_the_way_out(office):
    office.load(zipped({"gedcom.ged": tree("1 NAME Tomas /Varga/"), "media/tomas.jpg": b"\xff\xd8"}))
    assert list(office.people()) == ["Tomas"]
    with pytest.raises(Refused, match="holds 2 family trees"):
        office.take(zipped({"a.ged": "", "b.ged": ""}))
    with pytest.raises(Refused, match="over the limit of 20 MB"):
        office.take(zipped({"gedcom.ged": b"0" * 21_000_000}))


def test_a_games_own_skills_are_its_columns_in_and_out(office, application):
    skills = [{"name": "Horse-lore"}, {"name": "Status"}, {"name": "Sword play", "first_called": "Melee"}]
    for campaign in ("own", "copy"):
        application.found(campaign, {"year": 1200, "game": {"skills": skills, "roll_skills": NO_ROLL_SKILLS}})
    sheet = 'Name,Age,Status,Horse lore,Skill: Status,Skills\nBatu,40,alive,2,3\nOra,30,,,,"Sword play 4, 1 status"\n'
    office.load(sheet, "own")
    exported = office.export("csv", "own")
    assert b"role,horse-lore,skill: status,sword play,divorced" in exported
    office.load(exported, "copy")
    assert [person.skills for person in office.people("copy").values()] == [
        {"horse_lore": 2, "status": 3},
        {"status": 1, "melee": 4},
    ]


def test_many_rows_with_one_trouble_take_one_line(office, regnal, tmp_path):
    rows = [f"Old {n} de Vere,{1000 + n},{1300 + n}\nOdd {n},maybe{n},\n" for n in range(50)]
    sheet = "Name,Born,Died\n" + "".join(rows) + "Lone,1150,1140\n"
    assert [len(kind.remarks) for kind in by_kind(office.take(sheet, "other").problems)] == [50, 50, 1]
    (file := tmp_path / "roster.csv").write_text(sheet)
    regnal("new", "steppe", "--year", 1200)
    lines = regnal.run("import", "steppe", file).err.splitlines()
    assert len(lines) == 5 and lines[0].endswith("There are 50 like this. The next are on lines 4 and 6.")
    assert len(regnal.run("import", "steppe", file, "--all").err.splitlines()) == 102


def test_an_own_field_takes_numbers_and_blanks_as_spreadsheets_spell_them(office, application):
    application.found("steppe", {"year": 1200})
    application.act("steppe", "define_field", {"name": "Renown", "holds": "number"})
    typed = {"1.5E+03": "1500", "2,5": "2.5", "−3": "-3", "１２": "12", "1.200,5": "1200.5", "n/a": None}
    office.load("Name;Renown\n" + "".join(f"Ora {n};{cell}\n" for n, cell in enumerate(typed)))
    with application.ledger.state("steppe") as state:
        held = {value.subject: value.value for value in state[FieldValue]}
    assert [held.get(id) for id in range(1, 7)] == list(typed.values())


def test_spaces_at_the_ends_of_a_trees_lines_change_no_ones_id(office):
    office.load("Name,Sex,Born\nBatu,M,1160\n", "clean")
    office.load(re.sub(rb"(?=\r?\n)(?<!\r)", b"  ", office.export("gedcom", "clean")))
    assert office.kinship()[1].keys() == office.kinship("clean")[1].keys()
