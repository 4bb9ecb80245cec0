"""A formula as players read it: the figures that it can come to, and what decides between them."""

from collections.abc import Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from domain.dynasty.module import FamilyRules
from domain.economy.module import MONEY, AssetKind, EconomyRules
from domain.economy.scope import grounds_in
from domain.economy.stocks import joined
from domain.formulas.inputs import Inputs, inputs_of
from domain.formulas.odds import TooManyOutcomes, Work, spread_of
from domain.formulas.rules import FormulaRules
from domain.formulas.values import Scope, Value

# A page words every formula of the game, so each one gets little work. Past these limits it is given no figures.
MAX_CASES, MAX_WORK = 120, 3_000
_OWNED = " that the house has"
_NAMES = {
    MONEY: "the house's money",
    "territories": "how many territories the house holds",
    "ground": "the ground",
    "land_yield": "the territory's tax",
    "holds_land": "whether the house holds the land",
    "number": "how many are ordered",
    "cost": "the price",
    "short": "how much was missing",
}


class Estimate(NamedTuple):
    # The least and the most, if they can be told without knowing the house.
    ends: tuple[int, int] | None
    # Such as “Labour and the ground”. It is empty if the figure is always the same.
    depends_on: str = ""


class _Case:
    """One value for each name that a formula reads."""

    def __init__(self, values: dict[str, Value]) -> None:
        self._values = values

    def value(self, name: str) -> Value:
        return self._values[name]

    def members(self, name: str) -> list[Scope]:
        return []


def _values_of(rules: EconomyRules, name: str, kind: AssetKind | None) -> Sequence[Value]:
    """All that a name can stand for, or nothing if there is no telling."""
    name = name.removeprefix("there.")
    if choice := rules.choices_by_name.get(name):
        return choice.options
    if name == "ground":
        return grounds_in(rules)
    if name == "level" and kind:
        return range(1, 2 if kind.automatic else kind.highest + 1)
    return (0, 1) if name == "holds_land" else ()


def _ends(rules: EconomyRules, formula: str, inputs: Inputs, kind: AssetKind | None) -> tuple[int, int] | None:
    assert isinstance(rules, FormulaRules)
    values = [_values_of(rules, name, kind) for name in inputs.names]
    if inputs.groups or not 0 < prod(map(len, values)) <= MAX_CASES:
        return None
    cases, work = (_Case(dict(zip(inputs.names, case, strict=True))) for case in product(*values)), Work(MAX_WORK)
    try:
        results = {result for case in cases for result in spread_of(formula, rules, case, work).ways}
    except TooManyOutcomes:
        return None
    return min(results), max(results)


def _name_in_words(rules: EconomyRules, name: str, kind: AssetKind | None) -> str:
    assert isinstance(rules, FamilyRules)
    match name.partition("."):
        case "there", _, rest if rest:
            return f"{_name_in_words(rules, rest, kind)} at the other end"
        case "head", _, key if skill := rules.skill_named(key):
            return rules.words.reword("the head's ") + skill.name
        case "field", _, key if key:
            return key.replace("_", " ")
    if good := rules.goods_by_name.get(name):
        return f"the stock of {good.name}"
    if choice := rules.choices_by_name.get(name):
        return choice.name
    if name == "level" and kind:
        return "its level" if kind.measure == "level" else "how many there are"
    return rules.words.reword(_NAMES.get(name, ""))


def _group_in_words(rules: EconomyRules, name: str) -> str:
    where, _, key = name.rpartition(".")
    kind = rules.assets_by_name.get(key)
    what = f"each {kind.name}" if kind else "the " + key.replace("_", " ")
    return what + {"here": " in the territory", "there": " at the other end"}.get(where, rules.words.reword(_OWNED))


def estimate(rules: EconomyRules, formula: int | str, kind: AssetKind | None = None, signed: bool = False) -> Estimate:
    """For a formula of a kind of asset, or of a good's cap. Less than 0 counts as 0, unless it is `signed`."""
    if isinstance(formula, int):
        return Estimate((formula, formula))
    assert isinstance(rules, FormulaRules)
    inputs = inputs_of(formula, rules)
    ends = _ends(rules, formula, inputs, kind)
    if ends and not signed:
        ends = max(0, ends[0]), max(0, ends[1])
    if ends and ends[0] == ends[1]:
        return Estimate(ends)
    # Inside a sum, `level` is that of each asset in the group, which is named already.
    causes = [_name_in_words(rules, name, None if inputs.groups else kind) for name in inputs.names]
    causes += [_group_in_words(rules, group) for group in inputs.groups] + ["the dice"] * inputs.dice
    return Estimate(ends, joined(filter(None, causes)))
