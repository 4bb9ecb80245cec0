"""What can be wrong with a game's named tables. Each flaw is named by its key in the file."""

from collections.abc import Iterator
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

from domain.core.refusals import Problem
from domain.dynasty.module import FamilyRules
from domain.dynasty.skillset import key_of
from domain.economy.flaws import amount_flaws, needs_flaws
from domain.economy.module import EconomyRules
from domain.formulas.checking import Cost, Vocabulary, cost_of, formula_flaws
from domain.formulas.rules import FormulaRules
from domain.tables.names import vocabulary_of
from domain.tables.tables import MAX_DICE, MAX_PIPS, MAX_TIMES, NO_DICE, NamedTable, NamedTableRules, Row
from domain.yearly_tables.spans import flaws

# What the formulas of all the tables that roll by themselves may take, for one character, house or territory.
MOST_UNASKED = Cost(20_000, 200)


class _Game:
    """The parts of one game's rules that a table can name."""

    def __init__(self, rules: NamedTableRules) -> None:
        assert isinstance(rules, FamilyRules) and isinstance(rules, EconomyRules) and isinstance(rules, FormulaRules)
        self.rules = rules
        self._names: dict[tuple[str, str, bool], Vocabulary] = {}

    def names(self, table: NamedTable, dice: bool = False) -> Vocabulary:
        if (key := (table.rolls_for, table.target, dice)) not in self._names:
            self._names[key] = vocabulary_of(self.rules, table, dice)
        return self._names[key]


def skill_flaws(rules: FamilyRules, where: str, name: str) -> Iterator[Problem]:
    if name and not rules.skill_named(name):
        known = ", ".join(skill.name for skill in rules.skills) or "none"
        yield Problem(where, f"This game has no skill called {name}. It has: {known}.")


def _onward_flaw(game: _Game, table: NamedTable, row: Row) -> str | None:
    if not (onward := game.rules.table_named(row.then)):
        return f"No table is called {row.then}."
    if onward.secret != table.secret:
        return f"{onward.name} is {'secret' if onward.secret else 'not secret'}, so this table cannot lead to it."
    if row.effect == "dies":
        return "A row that kills leads nowhere."
    if onward.rolls_for == "territory" and table.kind_for(row.on_target) != "territory":
        return f"{onward.name} is rolled for a territory, and this row is not for one."
    if onward.target != "none" and (row.on_target or onward.target != table.target):
        return f"{onward.name} targets a {onward.target}, and this row has no such target to hand on."
    return None


def _asset_flaw(game: _Game, table: NamedTable, row: Row) -> str | None:
    sides = [table.target] if row.on_target else [table.rolls_for, table.target]
    kind, places = game.rules.asset_named(row.asset), sides.count("territory")
    if kind is None or kind.automatic:
        known = ", ".join(each.name for each in game.rules.assets if not each.automatic) or "none"
        return f"This game has no asset called {row.asset} that can be given. It has: {known}."
    if kind.on == "territory" and not places:
        return f"{kind.name} stands in a territory. Roll the table for one, or make one its target."
    if kind.on == "route" and places < 2:
        return f"{kind.name} joins two territories. Roll the table for one, and make the other its target."
    return None


def _row_flaws(game: _Game, table: NamedTable, row: Row, where: str) -> Iterator[Problem]:
    rules = game.rules
    if int(bool(row.field)) != bool(row.set_to) + bool(row.add):
        yield Problem(f"{where}.field", "To change a field, give its name and one of set_to and add.")
    if bool(row.skill) != bool(row.levels):
        yield Problem(f"{where}.levels", "To change a skill, give both the skill and the levels.")
    yield from skill_flaws(rules, f"{where}.skill", row.skill)
    if row.then and (flaw := _onward_flaw(game, table, row)):
        yield Problem(f"{where}.then", flaw)
    if row.asset and (flaw := _asset_flaw(game, table, row)):
        yield Problem(f"{where}.asset", flaw)
    if (row.asset_levels != 1 or row.asset_months) and not row.asset:
        yield Problem(f"{where}.asset", "Say which asset the levels or the months are for.")
    if row.claims and (table.target != "territory" or row.on_target):
        yield Problem(f"{where}.claims", "Only a row for the roller can claim land, and the table must target it.")
    for part in ("on_target", "take") if table.target == "none" else ():
        if getattr(row, part):
            yield Problem(f"{where}.{part}", "This table has no target. Give it one, or leave this out.")
    for name in (name for name in row.take if (good := rules.good_named(name)) and good.kind == "meter"):
        yield Problem(f"{where}.take.{name}", f"{name} is a meter, so it cannot change hands.")
    if row.formulas:
        names = game.names(table, dice=True)
        yield from amount_flaws(rules, row.gain, names, f"{where}.gain")
        yield from amount_flaws(rules, row.take, names, f"{where}.take")
        yield from formula_flaws(row.asset_levels, rules, names, f"{where}.asset_levels")
        yield from formula_flaws(row.asset_months, rules, game.names(table), f"{where}.asset_months")


def _dice_flaws(table: NamedTable, where: str) -> Iterator[Problem]:
    (count, sides), spans = table.pool, [(row.low, row.high) for row in table.rows]
    if table.dice == NO_DICE:
        yield from flaws(spans, (min(spans)[0], max(spans)[1]), table.name, f"{where}.rows")
    elif 1 <= count <= MAX_DICE and sides >= 2 and count * sides <= MAX_PIPS:
        yield from flaws(spans, (min(count, min(spans)[0]), count * sides), table.name, f"{where}.rows")
    else:
        message = f"Roll 1 to {MAX_DICE} dice of 2 sides or more, for at most {MAX_PIPS:,} in all."
        yield Problem(f"{where}.dice", message)


def _occasion_flaws(table: NamedTable, where: str) -> Iterator[Problem]:
    kind = table.rolls_for
    if kind != "character" and table.when in ("birth", "majority"):
        yield Problem(f"{where}.when", f"A {kind} has no {table.when}. Roll it yearly or on request.")
    if kind != "character" and (table.sex, table.from_age, table.to_age) != (None, None, None):
        yield Problem(f"{where}.rolls_for", f"A {kind} has no sex or age. Leave those out.")
    if kind != "character" and table.characters:
        yield Problem(f"{where}.characters", f"This table is rolled for a {kind}. Name houses instead.")
    if table.to_age is not None and table.to_age < (table.from_age or 0):
        yield Problem(f"{where}.to_age", "The ages end before they begin.")
    if table.when != "on_request" and (table.asks_for_more or table.delay):
        yield Problem(f"{where}.when", "A table with a target, an amount or a delay is rolled only on request.")
    if table.hostile and table.target == "none":
        yield Problem(f"{where}.hostile", "This table has no target. Give it one, or leave this out.")
    if isinstance(table.players, int) and not 0 <= table.players <= MAX_TIMES:
        yield Problem(f"{where}.players", f"Give 0 to {MAX_TIMES}.")
    for part, amount in (("up_to", table.up_to), *((f"cost.{name}", each) for name, each in table.cost.items())):
        if isinstance(amount, int) and amount < 0:
            yield Problem(f"{where}.{part}", "This cannot be negative.")


def _secrecy_flaws(table: NamedTable, where: str) -> Iterator[Problem]:
    for index, row in enumerate(table.rows):
        place = f"{where}.rows.{index}"
        if row.roughly and not row.reveals:
            yield Problem(f"{place}.roughly", "Say which field it reveals.")
        if row.reveals and not table.secret:
            yield Problem(f"{place}.reveals", "Only a secret table can reveal a secret field. Make it secret.")
        if table.secret and row.shows_in_public:
            yield Problem(place, "Everyone would see what this row does. A secret table can change only secret fields.")
        if table.secret and row.on_target and row.field and not table.hostile:
            yield Problem(f"{where}.hostile", "A secret table cannot ask its target for consent. Make it hostile.")
    if table.secret and (table.when != "on_request" or table.delay or table.up_to):
        yield Problem(f"{where}.secret", "A secret table is rolled only on request, with no delay and no amount.")


def _table_flaws(game: _Game, table: NamedTable, where: str) -> Iterator[Problem]:
    rules, names = game.rules, game.names(table)
    yield from _dice_flaws(table, where)
    yield from _occasion_flaws(table, where)
    yield from _secrecy_flaws(table, where)
    # A secret table's cost is paid in public, so it must not depend on the target.
    payer = game.names(replace(table, target="none")) if table.secret else names
    yield from amount_flaws(rules, table.cost, payer, f"{where}.cost")
    yield from needs_flaws(rules, table.needs, names, f"{where}.needs")
    yield from formula_flaws(table.players, rules, names, f"{where}.players")
    yield from formula_flaws(table.up_to, rules, names, f"{where}.up_to")
    for index, by in enumerate(table.modifiers):
        place = f"{where}.modifiers.{index}"
        if bool(by.skill) + bool(by.field) + bool(by.formula) != 1:
            yield Problem(place, "A modifier is either a skill or a field, or else a formula with a name.")
        elif bool(by.formula) != bool(by.name):
            yield Problem(f"{place}.name", "A formula needs a name to show on the roll. A skill or field has its own.")
        yield from skill_flaws(rules, f"{place}.skill", by.skill)
        yield from formula_flaws(by.formula, rules, names, f"{place}.formula")
    for index, row in enumerate(table.rows):
        yield from _row_flaws(game, table, row, f"{where}.rows.{index}")


def _work_flaws(game: _Game, order: list[str]) -> Iterator[Problem]:
    """The worst way through each table that rolls by itself, added up. `order` has later tables first."""
    rules, worst = game.rules, dict[str, Cost]()

    def work(table: NamedTable, formulas: list[int | str], *more: Cost) -> Cost:
        costs = [cost_of(each, rules, game.names(table, dice=True)) for each in formulas if isinstance(each, str)]
        return Cost(*map(sum, zip(Cost(0, 0), *costs, *more, strict=True)))

    for table in filter(None, map(rules.table_named, order)):
        onward = (worst.get(key_of(row.then), Cost(0, 0)) for row in table.rows)
        rows = [
            work(table, [*(f for _, f in row.formulas), row.asset_months], then)
            for row, then in zip(table.rows, onward, strict=True)
        ]
        worst[table.key] = work(table, [by.formula for by in table.modifiers], Cost(*map(max, zip(*rows, strict=True))))
    unasked = [table for table in rules.named_tables if table.when != "on_request"]
    costs = [work(table, [*table.needs.values(), *table.cost.values()], worst[table.key]) for table in unasked]
    for place, what in enumerate(("take {:,} steps", "roll {:,} dice")):
        if (total := sum(cost[place] for cost in costs)) > MOST_UNASKED[place]:
            message = f"For one character, house or territory, the tables that roll by themselves could {what}"
            yield Problem("named_tables", f"{message.format(total)} in formulas. The most is {MOST_UNASKED[place]:,}.")


def table_flaws(rules: NamedTableRules) -> Iterator[Problem]:
    game = _Game(rules)
    for index, table in enumerate(rules.named_tables):
        yield from _table_flaws(game, table, f"named_tables.{index}")
    onward = {table.key: {key_of(row.then) for row in table.rows if row.then} for table in rules.named_tables}
    try:
        yield from _work_flaws(game, list(TopologicalSorter(onward).static_order()))
    except CycleError as loop:
        index = [table.key for table in rules.named_tables].index(loop.args[1][0])
        yield Problem(f"named_tables.{index}.rows", "This table leads back to itself, and might never end.")
