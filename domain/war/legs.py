"""A sealed march is opened one leg at a time. Each looks like a whole march, so nobody can tell which is the last."""

from domain.core.records import Records
from domain.core.stages import Input, Stages
from domain.core.state import State
from domain.core.years import Date, month_of, months_in_year
from domain.dynasty.people import Character
from domain.geography.routes import Route, roads_of, ways_from
from domain.war.armies import Army
from domain.war.marching import pace
from domain.war.module import WarRules


def _days_through(state: State, last: Date) -> int:
    """The days that will pass from now until that month has been played."""
    days, months = WarRules.of(state).war_tables.marches.days_in_year, months_in_year(state)
    return days * (last.year - state.year) + days * last.month // months - days * month_of(state) // months


def _leg(state: State, march: Input, last: Date) -> Input:
    """The part of a march to reveal now.

    It reaches the first territory that the army cannot pass in time, so secrecy costs no days. An army that gets
    somewhere with no time to spare has not passed it, so the next road stays secret.
    """
    army, roads = state[Army][march["army"]], roads_of(state[Route])
    _, path = ways_from(roads, army.place).get(march["to"], (0, ()))
    # Like an army's progress, this is in hundredths of a day's road.
    reach = _days_through(state, last) * pace(state.rules, state[Character].get(army.commander))
    reach += army.progress if path[:1] == army.path[:1] else 0
    for start, end in zip((army.place, *path), path, strict=False):
        reach -= 100 * roads[start][end]
        if reach <= 0:
            return march | {"to": end}
    return march


def _is_over(records: Records, march: Input, leg: Input) -> bool:
    """Whether a sealed march is finished: the army has arrived, is gone, or has been taken off its road."""
    army = records.get(Army, march["army"])
    if army is None:
        return True
    if army.path:
        return bool(army.path[-1] != leg["to"])
    return bool(army.place == march["to"] or army.place != leg["to"])


def _beaten_since(state: State, leg: Input) -> str | None:
    """Whether the army has just lost a battle.

    Battles are fought before orders open, and it must not march straight back.
    """
    was, army = state.journal.get((Army.KIND, leg["army"])), state[Army].get(leg["army"])
    if isinstance(was, Army) and army and army.beaten and army.place != was.place:
        return f"{army.name} was beaten in battle and fell back, so it waits for new orders."
    return None


MARCH_STAGES = Stages("army", _leg, _is_over, _beaten_since)
