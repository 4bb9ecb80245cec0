"""Once a year or a month is taken back, everyone knows what will happen in it.

This refuses actions that use that knowledge.
"""

from collections.abc import Iterator
from typing import NamedTuple

from domain.core.actions import Action, Ruling
from domain.core.actors import Actor
from domain.core.facts import Mention
from domain.core.playing import EXTREMES, declared_aftermath, trying
from domain.core.records import Key
from domain.core.refusals import Locked
from domain.core.state import State
from domain.core.years import date_in_words
from domain.dynasty.people import Character, Dynasty
from domain.year_undo.locks import Lock, locks_in_force
from domain.year_undo.taking_back import UndoneYear


class _Reach(NamedTuple):
    concerned: set[Key]
    changed: set[Key]
    taken_from: set[Key]


def _reaches(state: State, action: Action, actor: Actor) -> Iterator[_Reach]:
    """Whom an action would concern, and what it would change. Each answer adds to the one before.

    The first is only the records that it names. Then it is tried on made-up dice, so no refusal depends on real ones.
    """
    reach = _Reach({(named.kind, named.id) for named in action.named}, set(), set())
    yield reach
    action.require_whole()
    # Engine 2 overlooked what follows from an action, such as the battle that a new army brings about.
    in_full = state.engine >= 3
    for faces in EXTREMES if action.rolls(state) else EXTREMES[:1]:
        trial = state.for_trial()
        with trying(trial, action, actor, faces, declared_aftermath if in_full else lambda scene: None) as scene:
            facts = (fact for event in scene.events for fact in (event.fact, *(part.fact for part in event.sealed)))
            words = (word for fact in facts for word in fact.tell() or ())
            reach.concerned.update((word.kind, word.id) for word in words if isinstance(word, Mention))
            for kind, id, _, after in trial.changes():
                reach.changed.update([(kind, id), *(after.ties_down if after and in_full else ())])
            reach.taken_from.update(trial.taken_from)
        yield reach


def _foreseen(state: State, lock: Lock, reach: _Reach) -> Iterator[str]:
    for kind, id in sorted(reach.concerned | reach.changed):
        house = state[Dynasty].get(id) if kind == Dynasty.KIND else None
        if (person := id if kind == Character.KIND else house and house.head) in lock.marked:
            yield state[Character][person or 0].name
    for kind, id in sorted(reach.changed.intersection(lock.touched)):
        if record := state.tables[kind].get(id):
            yield record.title if hasattr(record, "name") else f"That {kind.replace('_', ' ')}"
    for _, id in sorted(reach.taken_from.intersection(lock.taken_from)):
        if holder := state[Character].get(id):
            yield f"The purse of {holder.name}"


def _is_exempt(state: State, action: Action) -> bool:
    """Actions that only a moderator can take are exempt.

    Engine 2 refused some of those too, including the next month.
    """
    return isinstance(action, Ruling) or action.QUEUED or (state.engine >= 3 and action.PERMISSION != "player")


def fates_stand(state: State, action: Action, actor: Actor) -> None:
    if state.engine == 1 or not (len(state[UndoneYear]) or len(state[Lock])) or _is_exempt(state, action):
        return
    # A step inside another action was checked with that action. Trying it here would roll back the action's earlier
    # steps.
    if state.opening or state.in_sealed_order:
        return
    years = state[UndoneYear].where("year", state.year + 1)
    locks = [*(Lock(year.id, year.year, 1, year.marked, year.touched, ()) for year in years), *locks_in_force(state)]
    if not locks:
        return
    for reach, lock in ((reach, lock) for reach in _reaches(state, action, actor) for lock in locks):
        for name in _foreseen(state, lock, reach):
            time = date_in_words(state.rules, lock.year, lock.month if lock.month > 1 else 0)
            message = (
                f"{name} is locked until {time} is played again, because its result has already been seen. "
                "Wait until then, or ask a moderator for a ruling."
            )
            raise Locked("fate_known", message)
