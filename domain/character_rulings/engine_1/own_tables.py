"""Tracing a roll back to the campaign's own table that it was made on."""

from domain.character_rulings.engine_1.looking_back import find_roll
from domain.core.dice import Rolled
from domain.core.history import PastAction
from domain.core.state import State
from domain.core.undoing import StruckRoll
from domain.disputes.looking_back import asked_in
from domain.dynasty.people import Character
from domain.yearly_tables.engine_2 import RollTable
from domain.yearly_tables.tables import GroupTable, YearlyTable, yearly_label


def _makers(state: State, roll: int) -> list[PastAction]:
    """The action that made a roll, then the one that made the roll it replaced, and so on back."""
    makers, found = [], find_roll(state, roll)
    while found:
        makers.append(found[0])
        replaced = state[StruckRoll].where("ruling", found[0].id)
        found = find_roll(state, replaced[0].id) if replaced else None
    return makers


def table_behind(state: State, roll: Rolled) -> GroupTable | None:
    """The table that a roll was made on. It is None once the action that used the table is no longer in the history."""
    if isinstance(asked := asked_in(_makers(state, roll.id)[-1]), RollTable):
        return asked.group_table()
    ended = (old for past in state.history for old in past.before.values() if isinstance(old, YearlyTable))
    label = roll.dice[0].label.rpartition("/")[0]
    return next((y.table for y in (*state[YearlyTable], *ended) if yearly_label(state.year, y.id) == label), None)


def made_barren(state: State, roll: Rolled) -> bool:
    """Whether this table roll made a woman barren who was not barren before."""
    table = table_behind(state, roll)
    before = (past.before.get((Character.KIND, roll.character or 0)) for past in _makers(state, roll.id))
    fertile = any(isinstance(was, Character) and not was.barren for was in before)
    return fertile and table is not None and table.row(roll.total or 0).effect == "barren"
