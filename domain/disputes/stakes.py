"""Whether a member has a stake in an earlier action, as far as everyone can see."""

from collections.abc import Iterable

from domain.core.actions import Action
from domain.core.facts import Mention
from domain.core.history import PastAction
from domain.core.lookups import declared
from domain.core.records import RECORDS
from domain.core.state import State
from domain.disputes.looking_back import openly_asked_in


class _Naming(Action):
    """Only names records, so that each subject can say who has a stake in them."""


def has_stake_in(state: State, past: PastAction, member: int, also: Iterable[Mention] = ()) -> bool:
    """It goes by what the action named, whom it rolled for and what it changed."""
    asked = openly_asked_in(past)
    rollers = (Mention("character", roll.character) for roll in past.rolls if roll.character and asked)
    # A purse has the id of its holder.
    changed = (Mention("character" if kind == "treasury" else kind, id) for kind, id in past.before)
    naming = _Naming()
    naming.named.extend(
        each
        for each in (*(asked.named if asked else ()), *rollers, *changed, *also)
        if each.kind not in RECORDS or (not RECORDS[each.kind].SECRET and each.id in state.tables[each.kind])
    )
    return any(touches(state, naming, member) for touches in declared("own_interest"))
