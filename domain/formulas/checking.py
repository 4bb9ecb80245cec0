"""Checking a formula when the game is read: its names, its words, and the most work that it can ever take."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Literal, NamedTuple

from domain.core.refusals import Problem
from domain.dynasty.skillset import key_of
from domain.formulas.rules import MAX_DEFINITIONS, FormulaRules
from domain.formulas.syntax import FUNCTIONS, KEYWORDS, MAX_PARTS, MAX_POOL, FormulaError, Node, parse, tree_of

# These three count the named formulas and look-up tables that a formula uses.
MAX_EXPANDED = 1_000
MAX_STEPS = 100_000
MAX_DICE = 1_000
MAX_NAMES_LISTED = 20

# A tuple lists the only words that a name can stand for.
Kind = Literal["number", "word", "either"] | tuple[str, ...]


class Group(NamedTuple):
    """What `sum` and `count` can go through. The rules must keep it to `most` members."""

    most: int
    names: "Vocabulary"


@dataclass(frozen=True)
class Vocabulary:
    """The names that formulas may use in one place of a game file, by their keys."""

    names: Mapping[str, Kind] = field(default_factory=dict)
    groups: Mapping[str, Group] = field(default_factory=dict)
    # Any name that starts with one of these is accepted. This is for what a game file cannot know, such as own fields.
    prefixes: Mapping[str, Kind] = field(default_factory=dict)
    dice: bool = True

    def kind_of(self, key: str) -> Kind | None:
        return self.names.get(key) or next((kind for p, kind in self.prefixes.items() if key.startswith(p)), None)


class Cost(NamedTuple):
    """The worst case of working a formula out once."""

    steps: int = 1
    dice: int = 0


def _together(costs: Iterable[Cost]) -> Cost:
    return Cost(*map(sum, zip(Cost(), *costs, strict=True)))


def _worst(costs: Iterable[Cost]) -> Cost:
    return Cost(*map(max, zip(Cost(), *costs, strict=True)))


def _unknown(node: Node, what: str, known: Iterable[str]) -> FormulaError:
    names = sorted(set(known))
    if near := get_close_matches(node.key, names, 1, 0.75):
        return FormulaError(node.at, f"There is no {what} {node.key} here. Did you mean {near[0]}?")
    listed = ", ".join(names[:MAX_NAMES_LISTED]) + (" and more" if len(names) > MAX_NAMES_LISTED else "")
    return FormulaError(node.at, f"There is no {what} {node.key} here." + (listed and f" There are: {listed}."))


class _TooLarge(Exception):
    pass


class _Checker:
    """`around` holds the vocabulary of each `sum` that a part stands in, innermost first. Empty accepts any name."""

    def __init__(self, rules: FormulaRules) -> None:
        self.rules, self.seen, self.depth = rules, 0, 0
        self.open: list[str] = []

    def kind(self, node: Node, around: tuple[Vocabulary, ...]) -> Kind:
        if node.kind != "name" or self.rules.formula_keyed(node.key) is not None:
            return "word" if node.kind == "word" else "number"
        if kind := next(filter(None, (each.kind_of(node.key) for each in around)), None if around else "either"):
            return kind
        if any(node.key in each.groups for each in around):
            raise FormulaError(node.at, f"There can be several of {node.key}. Use count({node.key}) or sum.")
        named = (key_of(formula.name) for formula in self.rules.formulas)
        raise _unknown(node, "name", (*named, *(name for each in around for name in each.names)))

    def number(self, node: Node, around: tuple[Vocabulary, ...]) -> Cost:
        if self.kind(node, around) not in ("number", "either"):
            raise FormulaError(node.at, f"{node.key} is a word. Compare it with ==, or give it to a look-up table.")
        return self.cost(node, around)

    def defined(self, node: Node, formulas: Iterable[int | str], around: tuple[Vocabulary, ...]) -> Cost:
        """The worst of the formulas that a name or a look-up table stands for."""
        used = f"{node.kind} {node.key}"
        if used in self.open:
            raise FormulaError(node.at, f"{node.key} uses itself, and would never end.")
        self.open.append(used)
        try:
            return _worst([self.number(parse(each), around) for each in formulas if isinstance(each, str)])
        except FormulaError as error:
            raise FormulaError(node.at, f"{node.key} cannot be worked out here. {error}") from None
        finally:
            self.open.pop()

    def compared(self, node: Node, around: tuple[Vocabulary, ...]) -> None:
        kinds = [self.kind(part, around) for part in node.parts]
        if "either" not in kinds and kinds.count("number") == 1:
            raise FormulaError(node.at, "This compares a word with a number.")
        for part, other in zip(node.parts, reversed(kinds), strict=True):
            if part.kind == "word" and isinstance(other, tuple) and part.key not in map(key_of, other):
                raise _unknown(part, "word", map(key_of, other))

    def looked_up(self, node: Node, around: tuple[Vocabulary, ...]) -> Cost:
        if not (table := self.rules.lookup_keyed(node.key)):
            known = (*FUNCTIONS, *(key_of(table.name) for table in self.rules.lookups))
            raise _unknown(node, "function or look-up table", known)
        given, takes_words = self.kind(node.parts[0], around), isinstance(table.rows[0].key, str)
        if given != "either" and (given != "number") != takes_words:
            raise FormulaError(node.parts[0].at, f"{node.key} looks up {'words' if takes_words else 'numbers'}.")
        values = (table.otherwise, *(row.value for row in table.rows))
        return _together((self.cost(node.parts[0], around), self.defined(node, values, around)))

    def summed(self, node: Node, around: tuple[Vocabulary, ...]) -> Cost:
        if not around:
            return self.number(node.parts[0], around)
        if not (group := next(filter(None, (each.groups.get(node.key) for each in around)), None)):
            raise _unknown(node, "group", (name for each in around for name in each.groups))
        each = self.number(node.parts[0], (group.names, *around))
        return Cost(1 + group.most * each.steps, group.most * each.dice)

    def rolled(self, node: Node, around: tuple[Vocabulary, ...]) -> Cost:
        if around and not around[-1].dice:
            raise FormulaError(node.at, "No dice can be rolled here, because this must be known beforehand.")
        size = node.parts[0]
        most = 1 if node.kind == "between" else min(size.number, MAX_POOL) if size.kind == "number" else MAX_POOL
        return _together((Cost(most, most), *(self.number(part, around) for part in node.parts)))

    def cost(self, node: Node, around: tuple[Vocabulary, ...]) -> Cost:
        self.seen, self.depth = self.seen + 1, self.depth + 1
        if self.seen > MAX_EXPANDED or self.depth + len(self.open) > MAX_PARTS // 2:
            raise _TooLarge
        cost = self._cost(node, around)
        self.depth -= 1
        return cost

    def _cost(self, node: Node, around: tuple[Vocabulary, ...]) -> Cost:
        match node.kind:
            case "name" if (named := self.rules.formula_keyed(node.key)) is not None:
                return self.defined(node, (named,), around)
            case "lookup":
                return self.looked_up(node, around)
            case "sum" | "count":
                return self.summed(node, around)
            case "dice" | "between":
                return self.rolled(node, around)
            case "==" | "!=":
                self.compared(node, around)
                return _together([self.cost(part, around) for part in node.parts])
        costs = [self.number(part, around) for part in node.parts]
        return _together((costs[0], _worst(costs[1:])) if node.kind == "if" else costs)


def _checked(formula: int | str, rules: FormulaRules, *around: Vocabulary) -> Cost:
    if isinstance(formula, int):
        return Cost()
    try:
        cost = _Checker(rules).number(parse(formula), around)
    except _TooLarge:
        raise FormulaError(1, "With the formulas and look-up tables that it uses, this is too large.") from None
    if cost.steps > MAX_STEPS:
        raise FormulaError(1, f"This could take {cost.steps:,} steps, and the most is {MAX_STEPS:,}. Use fewer sums.")
    if cost.dice > MAX_DICE:
        raise FormulaError(1, f"This could roll {cost.dice:,} dice, and the most is {MAX_DICE:,}.")
    return cost


def formula_flaws(formula: int | str, rules: FormulaRules, names: Vocabulary | None, where: str) -> Iterator[Problem]:
    """Without a vocabulary, any name is accepted."""
    try:
        _checked(formula, rules, *filter(None, (names,)))
    except FormulaError as error:
        yield Problem(where, str(error))


def cost_of(formula: int | str, rules: FormulaRules, names: Vocabulary) -> Cost:
    """A faulty formula costs nothing, since `formula_flaws` refuses it."""
    try:
        return _checked(formula, rules, names)
    except FormulaError:
        return Cost(0, 0)


def has_dice(formula: int | str, rules: FormulaRules) -> bool:
    """For a sound formula."""
    return bool(_checked(formula, rules).dice)


def names_in(formula: int | str, rules: FormulaRules) -> set[str]:
    """Every name that a sound formula can read, also through the formulas and look-up tables that it uses."""
    names, nodes = set[str](), [tree_of(formula)]
    for node in nodes:
        nodes += node.parts
        if node.kind == "lookup" and (table := rules.lookup_keyed(node.key)):
            nodes += (
                parse(each) for each in (table.otherwise, *(row.value for row in table.rows)) if isinstance(each, str)
            )
        elif node.kind == "name" and (named := rules.formula_keyed(node.key)) is not None:
            nodes.append(tree_of(named))
        elif node.kind == "name":
            names.add(node.key)
    return names


def is_usable_name(key: str) -> bool:
    try:
        return key not in (*FUNCTIONS, *KEYWORDS) and parse(key).kind == "name"
    except FormulaError:
        return False


def _name_flaws(part: str, names: list[str]) -> Iterator[Problem]:
    keys = [key_of(name) for name in names]
    if len(names) > MAX_DEFINITIONS:
        yield Problem(part, f"There may be at most {MAX_DEFINITIONS}.")
    for index, key in enumerate(keys):
        if not is_usable_name(key):
            message = "A formula could not use this name. Start with a letter, and avoid dice and words such as min."
            yield Problem(f"{part}.{index}.name", message)
        elif key in keys[:index]:
            yield Problem(f"{part}.{index}.name", f"Two are called {names[index]}.")


def definition_flaws(rules: FormulaRules) -> Iterator[Problem]:
    """The names that these use are checked in each place where they are used."""
    yield from _name_flaws("formulas", [named.name for named in rules.formulas])
    yield from _name_flaws("lookups", [table.name for table in rules.lookups])
    for index, named in enumerate(rules.formulas):
        yield from formula_flaws(named.value, rules, None, f"formulas.{index}.value")
    for index, table in enumerate(rules.lookups):
        keys = [key_of(row.key) if isinstance(row.key, str) else row.key for row in table.rows]
        for number, row in enumerate(table.rows):
            where = f"lookups.{index}.rows.{number}"
            if type(row.key) is not type(keys[0]):
                yield Problem(f"{where}.key", "The keys of one table are either all numbers or all words.")
            elif keys[number] in keys[:number]:
                yield Problem(f"{where}.key", f"Two rows have the key {row.key}.")
            yield from formula_flaws(row.value, rules, None, f"{where}.value")
        yield from formula_flaws(table.otherwise, rules, None, f"lookups.{index}.otherwise")
