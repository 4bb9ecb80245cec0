"""Relationships that were worked out by hand, on one made-up family."""

from functools import cache

import pytest

from domain.dynasty.marriage import Marriage
from domain.dynasty.people import Character
from domain.kinship.family import Family
from domain.kinship.relations import relations
from domain.kinship.terms import blood_term

# Name, sex, father and mother. Those with more in their row are below.
PEOPLE = """
    Adam M - -          Eve F - -          Lil F - -          Hal M Adam Lil      Hugo M Hal -
    Ben M Adam Eve      Bea F Adam Eve     Bob M Adam Eve     Otto M - -          Olga F - -
    Cora F Otto Olga    Carl M Otto Olga   Cleo F Otto Olga   Finn M - -          Rex M - -
    Dan M Ben Cora      Dina F Ben Cora    Ella F Carl Bea    Gus M Dan Ella      Gil M Gus -
    Rita F - -          Ron M Rex Rita     Ida F Bob -        Ivo M - Ida         Jo ? Bob -
    Ada F - -           Max M - -          Mia F Max -        Zed M - -           Nat M Ben -
"""
DETAILS = {"Ada": {"adopter": "Bob"}, "Nat": {"legitimate": False}, "Lil": {"alive": False}, "Cora": {"alive": False}}
MARRIAGES = [
    *(("Adam", "Eve"), ("Carl", "Bea"), ("Dan", "Ella"), ("Ben", "Rita"), ("Finn", "Cleo"), ("Gus", "Mia")),
    ("Adam", "Lil", 1150, "death"),
    ("Ben", "Cora", 1200, "death"),
    ("Zed", "Dina", 1200, "divorce"),
]
BORN = {"Ben": 1155, "Hal": 1149, "Dan": 1180, "Ron": 1185}


@cache
def tree():
    cells = PEOPLE.split()
    rows = [cells[start : start + 4] for start in range(0, len(cells), 4)]
    ids = {row[0]: id for id, row in enumerate(rows, 1)}
    marriages = {
        id: Marriage(id, (ids[one], ids[other]), None, None, *end) for id, (one, other, *end) in enumerate(MARRIAGES, 1)
    }
    people = {}
    for name, sex, father, mother in rows:
        more = {field: ids.get(value, value) for field, value in DETAILS.get(name, {}).items()}
        own = tuple(id for id, marriage in marriages.items() if ids[name] in marriage.partners)
        links = {"father": ids.get(father), "mother": ids.get(mother), "marriages": own}
        people[ids[name]] = Character(ids[name], name, None if sex == "?" else sex, BORN.get(name), **links, **more)
    return ids, people, marriages


def family_of(people, marriages=(), true_fathers=None):
    return Family(
        lambda ids: {id: people[id] for id in ids},
        lambda ids: {id: marriages[id] for id in ids},
        lambda ids: [child for child in people.values() if set(child.parents) & set(ids)],
        true_fathers or {},
    )


def related(one, other, **true_fathers):
    ids, people, marriages = tree()
    family = family_of(people, marriages, {ids[child]: ids[father] for child, father in true_fathers.items()})
    return relations(family, people[ids[one]], people[ids[other]])


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("Ben", "Adam", ["father"]),
        ("Eve", "Bea", ["daughter"]),
        ("Bob", "Jo", ["child"]),
        ("Dina", "Eve", ["grandmother"]),
        ("Gil", "Ben", ["great-grandfather", "great-great-uncle"]),
        ("Ben", "Bob", ["brother"]),
        ("Ben", "Hal", ["half-brother"]),
        ("Dan", "Nat", ["half-brother"]),  # his mother is not known, but he was born outside marriage
        ("Ida", "Jo", ["sibling"]),  # neither mother is known
        ("Ida", "Ben", ["uncle"]),
        ("Ida", "Hal", ["half-uncle"]),
        ("Ben", "Ivo", ["great-nephew"]),
        ("Ida", "Dina", ["first cousin"]),
        ("Ida", "Hugo", ["half first cousin"]),
        ("Ivo", "Dina", ["first cousin once removed"]),
        ("Dina", "Ella", ["sister-in-law", "first cousin", "first cousin"]),
        ("Dan", "Ella", ["wife", "first cousin", "first cousin"]),
        ("Gus", "Ivo", ["second cousin"]),  # by two lines of one length from the same couple
        ("Ada", "Bob", ["adoptive father"]),
        ("Bob", "Ada", ["adopted daughter"]),
        ("Ida", "Ada", ["adoptive sister"]),
        ("Dina", "Ada", ["first cousin by adoption"]),
        ("Ben", "Cora", ["late wife"]),
        ("Cora", "Ben", ["widower"]),
        ("Dina", "Zed", ["former husband"]),
        ("Ben", "Zed", ["former son-in-law"]),
        ("Hal", "Eve", ["stepmother"]),
        ("Ben", "Lil", ["father's earlier wife"]),  # she died before he was born
        ("Ben", "Ron", ["stepson"]),
        ("Dina", "Ron", ["stepbrother"]),
        ("Hugo", "Eve", ["step-grandmother"]),
        ("Rita", "Adam", ["father-in-law"]),
        ("Adam", "Rita", ["daughter-in-law"]),
        ("Rita", "Bob", ["brother-in-law"]),
        ("Ben", "Finn", ["brother-in-law"]),  # their wives were sisters
        ("Ida", "Rita", ["aunt by marriage"]),
        ("Rita", "Ida", ["niece by marriage"]),
        ("Mia", "Ivo", ["husband's second cousin"]),
        ("Ivo", "Mia", ["second cousin's wife"]),
        ("Dan", "Max", ["son's father-in-law"]),
        ("Rex", "Adam", []),
        ("Adam", "Adam", []),
    ],
)
def test_hand_worked_cases(one, other, expected):
    assert [each.name for each in related(one, other)] == expected


def test_double_cousins_are_related_through_each_couple():
    ids = tree()[0]
    through = {each.parts[0].ancestors for each in related("Dina", "Ella") if each.kind == "blood"}
    assert through == {(ids["Adam"], ids["Eve"]), (ids["Otto"], ids["Olga"])}


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("Dina", "Rex", ["true father"]),
        ("Dina", "Ben", ["legal father"]),
        ("Dina", "Cora", ["mother"]),
        ("Dina", "Dan", ["half-brother by blood", "legal brother"]),
        ("Dina", "Ron", ["half-brother by blood", "stepbrother"]),
        ("Ida", "Dan", ["first cousin"]),
    ],
)
def test_a_true_father_changes_the_blood_and_leaves_the_record(one, other, expected):
    assert [each.name for each in related(one, other, Dina="Rex")] == expected


def test_a_true_fathers_other_child_is_a_half_sibling_even_with_no_mother_on_record():
    assert related("Dina", "Mia", Dina="Max")[0].name == "half-sister by blood"


def test_true_fathers_who_make_a_loop_do_not_hang_the_search():
    assert [each.name for each in related("Rex", "Max", Rex="Max", Max="Rex")] == ["true father", "son by blood"]


@pytest.mark.parametrize(
    ("up", "down", "term"),
    [
        (5, 0, "great-great-great-grandmother"),
        (0, 6, "fourth great-granddaughter"),
        (1, 4, "great-great-niece"),
        (3, 5, "second cousin twice removed"),
        (7, 4, "third cousin three times removed"),
        (23, 40, "22nd cousin 17 times removed"),
    ],
)
def test_distant_kin_have_their_usual_names(up, down, term):
    assert blood_term(up, down, "F") == term


def test_a_tree_with_more_lines_than_could_ever_be_listed_is_searched_to_its_top():
    """Two families meet only at their founders. In each, brother married sister for 200 generations."""
    people, last = {1: Character(1, "He", "M", None), 2: Character(2, "She", "F", None)}, []
    for _ in range(2):
        parents = (1, 2)
        for _ in range(200):
            born = (len(people) + 1, len(people) + 2)
            for id, sex in zip(born, "MF", strict=True):
                people[id] = Character(id, str(id), sex, None, father=parents[0], mother=parents[1])
            parents = born
        last.append(people[parents[0]])
    assert [each.name for each in relations(family_of(people), *last)] == ["199th cousin"]
