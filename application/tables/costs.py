"""What a named table would cost one character, house or territory now."""

from dataclasses import replace

from domain.core.refusals import NotKnown
from domain.core.rules import Rules
from domain.economy.module import EconomyRules
from domain.economy.stocks import in_words
from domain.formulas.checking import formula_flaws, names_in
from domain.formulas.rules import FormulaRules
from domain.tables.costs import cost_for
from domain.tables.names import vocabulary_of
from domain.tables.rollers import Roller
from domain.tables.tables import NamedTable
from projections.dynasty.players import houses_of
from projections.reading.lookups import played_by
from projections.reading.reader import Reader
from projections.reading.state_view import StateView


def _is_known_ahead(rules: Rules, table: NamedTable, formula: int | str) -> bool:
    """It is not, if it depends on a target or an amount that is still to be chosen."""
    assert isinstance(rules, FormulaRules)
    without_target = vocabulary_of(rules, replace(table, target="none"), dice=False)
    return not any(formula_flaws(formula, rules, without_target, "")) and "amount" not in names_in(formula, rules)


def cost_in_words(reader: Reader, table: NamedTable, whose: int | None) -> str | None:
    """Such as “30 marks and 2 Timber”. It is None if the cost has no formula, or cannot be worked out yet.

    `whose` is the id of the character, house or territory that the table would be rolled for.
    """
    formulas = [each for each in table.cost.values() if isinstance(each, str)]
    if not (whose and formulas and all(_is_known_ahead(reader.rules, table, each) for each in formulas)):
        return None
    state = StateView(reader)
    try:
        cost = cost_for(state, table, Roller.of(state, table.rolls_for, whose))
    except NotKnown:
        return None
    return in_words(EconomyRules.of(reader), cost) if cost else "nothing"


def own_cost(reader: Reader, table: NamedTable) -> str | None:
    """A sentence on what the viewer's house or main character would pay, if that can be worked out."""
    member = reader.viewer.member
    if not (member and table.cost) or table.rolls_for == "territory":
        return None
    people = sorted(played_by(reader, member), key=lambda person: person.role != "main")
    payers = houses_of(reader, member) if table.rolls_for == "house" else people
    if payers and (cost := cost_in_words(reader, table, payers[0].id)):
        house = reader.rules.words.reword("House ") if table.rolls_for == "house" else ""
        return f"It now costs {house}{payers[0].name} {cost}."
    return None
