"""Which of a family's partners are a child's parents, as genealogy programs write it."""

import pytest

from tests.formats.test_gedcom import family, person, tree

PARENTS = (person("Man", born="1150"), person("Wife", "F", born="1152"))


def parents(office, ref="Kid", campaign="steppe"):
    return office.kinship(campaign)[1][ref][6:]


@pytest.mark.parametrize(
    ("in_family", "in_child", "expected"),
    [
        ("|2 _FREL Step|2 _MREL Natural", "", (None, "Wife", None)),
        ("|2 _MREL stepchild", "", ("Man", None, None)),
        ("|2 _FREL Guardian|2 _MREL Foster", "", (None, None, None)),
        ("|2 _FREL Adopted|2 _MREL Natural", "", (None, "Wife", "Man")),
        ("|2 _FREL Unknown", "", ("Man", "Wife", None)),
        ("|2 PEDI foster", "", (None, None, None)),
        ("|2 _STEP", "", (None, None, None)),
        ("", "|1 FAMC @F@|2 _FREL Step|2 _MREL Birth", (None, "Wife", None)),
        ("", "|1 FAMC @F@|2 PEDI stepchild|2 _MREL Birth", (None, "Wife", None)),
        ("", "|1 FAMC @F@|2 PEDI OTHER|3 PHRASE Stepfather", (None, "Wife", None)),
        ("", "|1 FAMC @F@|2 _PEDI Step (mother)", ("Man", None, None)),
        ("", "|1 FAMC @F@|2 PEDI FOSTER", (None, None, None)),
        ("", "|1 FAMC @F@|2 PEDI SEALING", (None, None, None)),
        ("", "|1 FAMC @F@|2 PEDI birth|2 STAT DISPROVEN", (None, None, None)),
        ("", "|1 FAMC @F@|1 ADOP|2 FAMC @F@|3 ADOP HUSB", (None, "Wife", "Man")),
    ],
)
def test_only_birth_and_adoption_make_a_parent(office, in_family, in_child, expected):
    report = office.load(
        tree(*PARENTS, person("Kid", born="1180", more=in_child), family("F", "Man", "Wife", "Kid", more=in_family))
    )
    assert parents(office) == expected
    assert "is given as" in str(report.warnings) or expected[2]
    assert "not imported" not in str(report.warnings)


def test_a_stepson_is_not_the_heir(office):
    people = [
        person(name, born=born).replace("//", "/Vane/") for name, born in (("Man", 1150), ("Step", 1175), ("Son", 1180))
    ]
    office.load(tree(*people, PARENTS[1], family("F", "Man", "Wife", "Step", more="|2 _FREL Step|1 CHIL @Son@")))
    assert [heir.name for heir in office.listed("succession", dynasty="Vane")] == ["Son"]


@pytest.mark.parametrize("links", ["|1 FAMC @F@|1 FAMC @G@|2 PEDI birth", "|1 FAMC @G@|1 FAMC @F@"])
def test_of_two_families_the_one_by_birth_or_else_the_childs_first_is_taken(office, links):
    families = (family("F", "Man", "Wife", "Kid"), family("G", "Sire", "Wife", "Kid"))
    office.load(tree(*PARENTS, person("Sire", born="1150"), person("Kid", born="1180", more=links), *families))
    assert parents(office) == ("Sire", "Wife", None)


@pytest.mark.parametrize("format", ["gedcom", "gedcom7"])
def test_a_child_of_unmarried_parents_is_illegitimate_and_an_export_keeps_who_is(office, format):
    office.load(tree(*PARENTS, person("Kid", born="1180"), family("F", "Man", "Wife", "Kid", more="|1 NO MARR")))
    office.load("name,born,father,mother\nTrue,1182,Man,Wife\n")
    office.load(office.export(format), "copy")
    for campaign in ("steppe", "copy"):
        assert [office.people(campaign)[name].legitimate for name in ("Kid", "True")] == [False, True]


def test_an_id_may_begin_with_an_underscore(office):
    people = [person("_", born="1150").replace("NAME _", "NAME Man"), PARENTS[1], person("Kid", born="1180")]
    office.load(tree(*people, family("_F", "_", "Wife", "Kid"), head="1 GEDC|2 VERS 7.0"))
    assert parents(office) == ("_", "Wife", None)


def test_a_long_id_comes_back_from_version_5_with_no_refn_over_20_characters(office):
    refs = ["a" * 20, "b" * 21, "c@" * 10]
    office.load("id,name\n" + "".join(f"{ref},{ref[0]}\n" for ref in refs))
    exported = office.export("gedcom")
    assert [line for line in exported.decode().splitlines() if " REFN " in line] == [f"1 REFN {refs[0]}"]
    office.load(exported, "copy")
    assert list(office.kinship("copy")[1]) == refs
