from collections import Counter
from fractions import Fraction

import pytest

from domain.campaign.game import HouseRules
from domain.core.refusals import Invalid
from domain.formulas.checking import Cost, Group, Vocabulary, cost_of, formula_flaws
from domain.formulas.odds import span, spread_of
from domain.formulas.values import evaluate
from domain.game_file.reading import laid_over, parts_of
from games import rules_of

PARTS = {
    "formulas": [{"name": "Usual target", "value": "14 + level + floor(level / 3)"}, {"name": "luck", "value": "d4"}],
    "lookups": [
        {"name": "Die", "rows": [{"key": 10, "value": 6}, {"key": "0", "value": 4}, {"key": 25, "value": "d2"}]},
        {"name": "Road cost", "rows": [{"key": "Low hills", "value": 4}], "otherwise": "level"},
    ],
}
BASE = rules_of("steppe")
RULES = laid_over(BASE, PARTS)
NAMES = Vocabulary(
    {"level": "number", "target.level": "number", "terrain": ("Low hills", "plains"), "iffy": "number"},
    {"farms": Group(200, Vocabulary({"size": "number"}))},
    {"field.": "either"},
)


class Place:
    def __init__(self, **more):
        self.names = {"level": 5, "target.level": 7, "terrain": "Low Hills", "field.motto": "Onward", "iffy": 1} | more

    def value(self, name):
        return self.names[name]

    def members(self, name):
        return [Place(size=size) for size in (1, 2, 4)]


def flaws(formula, rules=RULES, names=NAMES):
    return [what for _, what in formula_flaws(formula, rules, names, "cost")]


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        (7, 7),
        ("2 + 3 * 4 - -1", 15),
        ("10 - 3 - 2", 5),
        ("2 × (Level − 1)", 8),
        ("floor(7 / 2) + 10 * ceil(7 / 2) + 100 * round(7 / 2)", 443),
        ("floor(-7 / 2)", -4),
        ("ceil(-7 / 2)", -3),
        ("round(4 / 3)", 1),
        ("floor(level * 3 / 2)", 7),
        ("floor(3 / (level - 5))", 0),
        ("min(9, level, 6) + max(1, 2)", 7),
        ("if level >= 5 and not target.level < 7 then 1 else 2", 1),
        ("IF level > 5 or level = 4 THEN 1 ELSE if iffy then 2 else 3", 2),
        ("terrain == 'low hills'", 1),
        ("terrain != “plains”", 1),
        ("field.motto + 1", 1),
        ("usual_target", 20),
        ("die(-1) + 10 * die(9) + 100 * die(10) + 1000 * die(24)", 6640),
        ("road_cost(terrain) + road_cost('swamp')", 9),
        ("sum(farms, size * level)", 35),
        ("count(farms) + 10 * count(farms, size - 1)", 23),
        ("1000000000000 * 1000000000000 + 1", 10**12),
        ("between(3, 3) + dice(-1, 6) + dice(2, 1)", 5),
    ],
)
def test_a_formula_gives_its_value(formula, value):
    assert not flaws(formula)
    assert evaluate(formula, RULES, Place()) == value
    assert span(formula, RULES, Place()) == (value, value)


def every_way(formula, faces=(), chance=Fraction(1)):
    left = list(faces)

    def roll(sides):
        if not left:
            raise LookupError(sides)
        return left.pop(0)

    try:
        return Counter({evaluate(formula, RULES, Place(), roll): chance})
    except LookupError as more:
        (sides,) = more.args
        return sum((every_way(formula, (*faces, n + 1), chance / sides) for n in range(sides)), Counter())


@pytest.mark.parametrize(
    "formula",
    [
        "3d4 - level",
        "max(d6, d6, 2)",
        "luck * luck",
        "dice(d3, d3)",
        "between(-1, 2) + die(20 + d6)",
        "if d3 == 1 then 2d3 else floor(d4 / (d2 - 1))",
        "sum(farms, dice(1, size)) + count(farms, d2 > 1)",
        "(not d3 - 1) or d2 > 1 and d2 != 2",
    ],
)
def test_the_odds_equal_trying_every_face(formula):
    assert spread_of(formula, RULES, Place()).chances == every_way(formula)


def test_odds_that_would_take_long_are_given_up():
    assert span("50d1000 * 50d1000", RULES, Place()) is None


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("level / 2", "At character 7: Say how this division rounds"),
        ("floor(1 + level / 2)", "At character 1: floor rounds one division"),
        ("floor(level / 0)", "At character 15: Nothing can be divided by 0"),
        ("2 * levle", "At character 5: There is no name levle here. Did you mean level?"),
        ("1.5 * level", "At character 2: “.” does not belong here. Formulas use whole numbers"),
        ("1,500", "At character 2: “,” does not belong here. Write a number in digits alone"),
        ("usual target", "At character 7: “target” does not belong here. Join the words"),
        ("(1 + 2", "At character 7: The formula ends too soon"),
        ("terrain + 1", "At character 1: terrain is a word"),
        ("terrain == 'plain'", "At character 12: There is no word plain here. Did you mean plains?"),
        ("terrain == 1", "At character 9: This compares a word with a number"),
        ("die(terrain)", "At character 5: die looks up numbers"),
        ("size", "There is no name size here"),
        ("farms", "Use count(farms)"),
        ("sum(barns, 1)", "There is no group barns here"),
        ("min(1)", "min takes 2 or more"),
        ("eval(1)", "There is no function or look-up table eval"),
        ("51d6", "Roll 1 to 50 dice"),
        ("9" * 13, "A number can be at most"),
        ("-" * 400 + "1", "at most 150 values and signs"),
        ("-" * 140 + "1", "too large"),
        ("1+" * 300 + "1", "at most 500 characters"),
        ("sum(farms, sum(farms, sum(farms, 1)))", "steps, and the most is 100,000"),
        ("sum(farms, 6d6)", "could roll 1,200 dice"),
    ],
)
def test_a_faulty_formula_is_refused_with_its_position(formula, message):
    (flaw,) = flaws(formula)
    assert message in flaw


def test_a_named_formula_is_checked_where_it_is_used():
    assert flaws("1 + luck", names=Vocabulary(dice=False)) == [
        "At character 5: luck cannot be worked out here. "
        "At character 1: No dice can be rolled here, because this must be known beforehand."
    ]


def test_the_cost_is_the_worst_case():
    assert cost_of("sum(farms, if size then 2d6 else d6)", RULES, NAMES) == Cost(1 + 200 * 7, 400)


def test_formulas_that_double_at_each_step_are_refused_at_once():
    chain = [{"name": f"f{n}", "value": f"f{n + 1} + f{n + 1}"} for n in range(60)]
    with pytest.raises(Invalid, match=r"formulas\.0\.value: .* too large"):
        laid_over(BASE, {"formulas": [*chain, {"name": "f60", "value": 1}]})


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"formulas": [{"name": "a", "value": "1 +* 2"}]}, "formulas.0.value: At character 4"),
        ({"formulas": [{"name": "a", "value": 1.5}]}, "formulas.0.value: Give a whole number, or a formula"),
        ({"formulas": [{"name": "a", "value": "b"}, {"name": "b", "value": "a"}]}, "uses itself"),
        ({"formulas": [{"name": "d6", "value": 1}]}, "formulas.0.name: A formula could not use this name"),
        (
            {"lookups": [{"name": "a", "rows": [{"key": 1, "value": 1}, {"key": "x", "value": 1}]}]},
            "lookups.0.rows.1.key: The keys of one table",
        ),
    ],
)
def test_a_game_file_names_the_key_of_a_faulty_formula(parts, message):
    with pytest.raises(Invalid) as refusal:
        laid_over(BASE, parts)
    assert message in str(refusal.value)


def test_formulas_come_back_from_a_game_file_as_they_were():
    assert isinstance(RULES, HouseRules)
    assert laid_over(BASE, parts_of(RULES)) == RULES
