"""Notes on dice notation that Avrae, Roll20, Rollem and Dice Maiden read differently.

A roll says which reading was used.
"""

from collections.abc import Iterator
from itertools import pairwise

from domain.rolls.notation import Node, Option, Pool, dice_in, pool_of

# By an option that is given a bare number.
READINGS = {
    "k": "k{n} keeps the highest {n}, as in Roll20 and Dice Maiden. Avrae would keep each die that shows {n}",
    "r": "r{n} rerolls each {n} until it is something else, as in Roll20. Dice Maiden would reroll {n} or less, once",
    "e": "e{n} adds a die for each {n}, again and again, as in Avrae. Dice Maiden would do so once, on {n} or more",
    "!": "!{n} adds a die for each {n}, as in Roll20. Rollem would do so on {n} or more",
}


def _strictly(sign: str, number: object) -> Iterator[str]:
    if sign in (">", "<"):
        yield f"{sign}{number} leaves out {number} itself, as in Avrae. For Roll20's reading, type {sign}={number}"


def _of_option(option: Option, highest: int) -> Iterator[str]:
    yield from _strictly(option.sign, option.number)
    if option.name == "e" and not option.sign:
        yield READINGS["e"].format(n=option.number or highest)
    elif option.name in READINGS and option.number is not None and not option.sign:
        yield READINGS[option.name].format(n=option.number)
    elif option.name == "!" and option.sign:
        yield f"{option} says which dice explode, as in Roll20. To count successes, put t and the target after the !"


def explodes_twice(pool: Pool) -> bool:
    return any(one.name == other.name == "!" for one, other in pairwise(pool.options))


def readings_of(tree: Node) -> Iterator[str]:
    if tree.data == "against":
        yield "The total is compared, as in Avrae, and not each die"
        yield from _strictly(str(tree.children[1]), tree.children[2])
    for pool in map(pool_of, dice_in(tree)):
        for option in pool.options:
            yield from _of_option(option, pool.highest)
        if pool.size > 1 and pool.target and not pool.target.name and pool.target.sign not in (">>", "<<"):
            yield "Each die is compared, as in Roll20. To compare the total, as Avrae does, put the dice in brackets"
        if explodes_twice(pool):  # only in rolls of engine 2
            yield "!! explodes the dice twice over. It is not Roll20's compounding, for whose total one ! is enough"
