"""What can be wrong with a game's contests. Each flaw is named by its key in the file."""

from collections.abc import Iterator
from dataclasses import replace

from domain.contests.rules import MAX_CONTESTS, ContestKind, ContestRules
from domain.core.refusals import Problem
from domain.dynasty.skillset import key_of
from domain.economy.module import MONEY
from domain.formulas.checking import Cost, Vocabulary, cost_of, formula_flaws, is_usable_name
from domain.formulas.rules import FormulaRules
from domain.tables.names import side_vocabulary, with_other_side
from domain.tables.tables import MAX_TIMES, NamedTableRules

# For one side, over all the rounds. A turn may have to fight many contests.
MOST_FOR_A_SIDE = Cost(20_000, 300)


def _names(rules: ContestRules, *own: str, dice: bool = False) -> Vocabulary:
    side = side_vocabulary(rules, *own, dice=dice)
    return with_other_side(side, "opponent", side)


def _formulas(rules: ContestRules, kind: ContestKind) -> Iterator[tuple[str, int | str, Vocabulary]]:
    """Each with its key, and the names that it may use."""
    running = ("round", *kind.counter_keys)
    alone, before, between = side_vocabulary(rules, dice=False), _names(rules), _names(rules, *running)
    yield "players", kind.players, alone
    yield from ((f"needs.{words}", need, alone) for words, need in kind.needs.items())
    yield from ((f"counters.{name}", start, before) for name, start in kind.counters.items())
    yield "roll", kind.roll, _names(rules, *running, dice=True)
    yield from (("beaten", kind.beaten, between), ("score", kind.score, between))
    changing = _names(rules, "margin", *running)
    for index, row in enumerate(kind.rows):
        for part, changes in (("winner", row.winner), ("loser", row.loser)):
            yield from ((f"rows.{index}.{part}.{name}", change, changing) for name, change in changes.items())


def _formula_flaws(rules: ContestRules, kind: ContestKind) -> Iterator[Problem]:
    assert isinstance(rules, FormulaRules)
    steps, dice, sound = 0, 0, True
    for where, formula, names in _formulas(rules, kind):
        found, cost = list(formula_flaws(formula, rules, names, where)), cost_of(formula, rules, names)
        steps, dice, sound = steps + cost.steps * kind.rounds, dice + cost.dice * kind.rounds, sound and not found
        yield from found
    if sound and not dice:
        yield Problem("roll", "A contest needs dice. Give a formula such as 3d6 + 1.")
    for total, most, what in zip((steps, dice), MOST_FOR_A_SIDE, ("steps", "dice"), strict=True):
        if total > most:
            yield Problem("rounds", f"A side could need {total:,} {what} in all, and the most is {most:,}.")


def _table_flaw(rules: ContestRules, name: str) -> str | None:
    """Whoever takes part stakes only themselves, so that their player's consent is enough."""
    assert isinstance(rules, NamedTableRules)
    if not (first := rules.table_named(name)):
        return f"No table is called {name}."
    if first.secret:
        return f"{first.name} is a secret table, so no contest can lead to it."
    for table, _ in rules.steps_from(first):
        of_a_house = any(row.asset or set(map(key_of, row.gain)) - {MONEY} for row in table.rows)
        if table.rolls_for != "character" or table.asks_for_more or of_a_house:
            return f"{table.name} could change more than the character who rolls it, so no contest can lead to it."
    return None


def _counter_flaws(rules: ContestRules, kind: ContestKind) -> Iterator[Problem]:
    assert isinstance(rules, FormulaRules)
    known = side_vocabulary(rules, "round", "margin")
    for index, (name, key) in enumerate(zip(kind.counters, kind.counter_keys, strict=True)):
        taken = key in (*known.names, *known.groups, *kind.counter_keys[:index]) or rules.formula_keyed(key) is not None
        if taken or not is_usable_name(key):
            yield Problem(f"counters.{name}", "Formulas could not tell this name from another. Choose a new one.")
    for index, row in enumerate(kind.rows):
        for part, changes in (("winner", row.winner), ("loser", row.loser)):
            for name in (each for each in changes if key_of(each) not in kind.counter_keys):
                listed = ", ".join(kind.counters) or "none"
                yield Problem(f"rows.{index}.{part}.{name}", f"There is no counter {name}. There are: {listed}.")


def _flaws(rules: ContestRules, kind: ContestKind) -> Iterator[Problem]:
    yield from _counter_flaws(rules, kind)
    yield from _formula_flaws(rules, kind)
    if isinstance(kind.players, int) and not 0 <= kind.players <= MAX_TIMES:
        yield Problem("players", f"Give 0 to {MAX_TIMES}.")
    margins = [row.margin for row in kind.rows]
    if 0 not in margins:
        yield Problem("rows", "Give a row with the margin 0, which says what happens in a tie.")
    if not (kind.beaten or kind.score or any(row.ends for row in kind.rows)):
        yield Problem("score", "Nobody could ever win. Give a score, or beaten, or a row that ends it.")
    for index, row in enumerate(kind.rows):
        if row.margin in margins[:index]:
            yield Problem(f"rows.{index}.margin", f"Two rows start at the margin {row.margin}.")
        if row.then and not row.ends:
            yield Problem(f"rows.{index}.then", "Only a row that ends the contest can lead to a table. Use a counter.")
    tables = {"winner_rolls": kind.winner_rolls, "loser_rolls": kind.loser_rolls}
    for where, name in (tables | {f"rows.{index}.then": row.then for index, row in enumerate(kind.rows)}).items():
        if name and (flaw := _table_flaw(rules, name)):
            yield Problem(where, flaw)


def contest_flaws(rules: ContestRules) -> Iterator[Problem]:
    if len(rules.contests) > MAX_CONTESTS:
        yield Problem("contests", f"There may be at most {MAX_CONTESTS}.")
    for index, kind in enumerate(rules.contests[:MAX_CONTESTS]):
        if not kind.key or rules.contest_named(kind.name) is not kind:
            yield Problem(f"contests.{index}.name", "Give it a name of its own, with a letter or a digit.")
        yield from (Problem(f"contests.{index}.{where}", what) for where, what in _flaws(rules, kind))


def without_lost_links(base: ContestRules, rules: ContestRules) -> ContestRules:
    """A game that takes its contests over unchanged may have other tables and skills than those they were written for.

    A contest then no longer leads to a table that is gone, and one whose formulas no longer hold is dropped.
    """
    if not rules.contests or rules.contests != base.contests:
        return rules
    assert isinstance(rules, NamedTableRules)
    known = {table.key for table in rules.named_tables}

    def kept(table: str) -> str:
        return table if key_of(table) in known else ""

    def unlinked(kind: ContestKind) -> ContestKind:
        rows = tuple(replace(row, then=kept(row.then)) for row in kind.rows)
        return replace(kind, rows=rows, winner_rolls=kept(kind.winner_rolls), loser_rolls=kept(kind.loser_rolls))

    return replace(
        rules, contests=tuple(unlinked(each) for each in rules.contests if not any(_formula_flaws(rules, each)))
    )
