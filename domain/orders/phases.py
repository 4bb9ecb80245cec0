"""Which actions can be sealed, and the published order in which they are carried out."""

from collections.abc import Iterator
from typing import NamedTuple

from domain.core.actions import ACTIONS, Action
from domain.core.lookups import subject_named
from domain.core.refusals import Problem
from domain.core.rules import Rules
from domain.orders.module import OrderRules


class OrderPhase(NamedTuple):
    title: str
    actions: tuple[str, ...]


EVERYTHING_ELSE = OrderPhase("Everything else, such as land, people and rolls", ())

# The audit opens old months in this order, so a change to it needs a new engine.
PHASES = (
    OrderPhase("War and peace", ("make_peace", "declare_war", "join_war", "call_vassals")),
    OrderPhase("Payments and gifts", ("transfer", "pay_ransom", "give_item")),
    EVERYTHING_ELSE,
    OrderPhase("Raising armies", ("answer_call", "raise_army")),
    OrderPhase("Arranging armies", ("ride_with", "give_command", "join_armies", "split_army", "dismiss_army")),
    OrderPhase("Marches", ("march_army",)),
)

# These are no moves in the game, or others wait on them at once.
_NEVER = (
    *("create_character", "bring_descendants", "found_dynasty", "found_cadet_branch", "rename_dynasty"),
    *("set_name_lists", "fight_battle", "fight_round", "stop_duel", "yield_duel"),
)
# These are secret only with some input. Any other action that may be secret always is.
_SOMETIMES_PUBLIC = ("set_field", "add_to_field", "roll_named_table")


def place_in_phases(name: str) -> tuple[int, int]:
    """The number of an action's phase, and its place there."""
    for number, phase in enumerate(PHASES):
        if name in phase.actions:
            return number, phase.actions.index(name)
    return PHASES.index(EVERYTHING_ELSE), 0


def is_sealable(kind: type[Action]) -> bool:
    """In any campaign that plays with both sealed orders and this action."""
    public = not kind.MAY_BE_SECRET or kind.NAME in _SOMETIMES_PUBLIC
    a_move = kind.NAME not in _NEVER and subject_named(kind.subject()).sealable
    return kind.PERMISSION == "player" and public and a_move


def can_be_sealed(rules: Rules, kind: type[Action]) -> bool:
    assert isinstance(rules, OrderRules)
    return rules.sealed_orders and is_sealable(kind) and kind.offered(rules)


def must_be_sealed(rules: Rules, kind: type[Action]) -> bool:
    """For a player. A moderator's own action never must."""
    assert isinstance(rules, OrderRules)
    return rules.sealed_orders and kind.NAME in rules.only_sealed


def only_sealed_flaws(rules: Rules) -> Iterator[Problem]:
    assert isinstance(rules, OrderRules)
    for name in rules.only_sealed:
        if name not in ACTIONS:
            yield Problem("rules.only_sealed", f"There is no action called {name!r}. Use a name such as march_army.")
        elif not is_sealable(ACTIONS[name]):
            yield Problem("rules.only_sealed", f"The action {name} cannot be sealed. Take it off this list.")
