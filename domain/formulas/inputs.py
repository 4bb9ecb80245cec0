"""What a formula reads, whichever way its conditions and dice fall."""

from typing import NamedTuple

from domain.formulas.rules import FormulaRules
from domain.formulas.syntax import Node, tree_of


class Inputs(NamedTuple):
    # The keys of the names, and of the groups that it sums or counts, in the order in which it first uses them.
    names: tuple[str, ...]
    groups: tuple[str, ...]
    dice: bool


def inputs_of(formula: int | str, rules: FormulaRules) -> Inputs:
    """It follows named formulas and look-up tables. Names inside a sum or a count are listed with the others."""
    names, groups, kinds = dict[str, None](), dict[str, None](), set[str]()
    followed = set[tuple[str, str]]()
    waiting: list[Node] = [tree_of(formula)]
    while waiting:
        node = waiting.pop()
        kinds.add(node.kind)
        behind: list[int | str] = []
        if node.kind in ("sum", "count"):
            groups[node.key] = None
        elif node.kind == "lookup" and (table := rules.lookup_keyed(node.key)):
            behind = [*(row.value for row in table.rows), table.otherwise]
        elif node.kind == "name" and (named := rules.formula_keyed(node.key)) is not None:
            behind = [named]
        elif node.kind == "name":
            names[node.key] = None
        if (node.kind, node.key) not in followed:
            followed.add((node.kind, node.key))
            waiting += map(tree_of, reversed(behind))
        waiting += reversed(node.parts)
    return Inputs(tuple(names), tuple(groups), not kinds.isdisjoint(("dice", "between")))
