"""The rules of war up to engine 2, which the audit of older logs still needs."""

from collections import Counter

from domain.core.scene import Scene
from domain.core.state import State
from domain.core.years import month_of, months_in_year
from domain.dynasty.people import Character
from domain.geography.routes import Route, roads_of
from domain.war.armies import Army
from domain.war.assaults import assault
from domain.war.battles import Battle, battle_of
from domain.war.calling import Call
from domain.war.days import enter_next, settle_place
from domain.war.marching import ArmyMoved, pace
from domain.war.module import WarRules
from domain.war.sieges import Siege, SiegeWentOn, settle_siege
from domain.war.wars import hostile


def lapse_calls(scene: Scene) -> None:
    """Ends calls to arms as engine 2 did. From engine 3 they lapse like any other offer."""
    for call in scene.state[Call]:
        if not call.still_holds(scene.state):
            scene.record(call.closed("lapsed"))


def _held_up(state: State, army: Army) -> bool:
    here = state[Army].where("place", army.place)
    return bool(battle_of(state, army)) or any(hostile(state, army.lord, other.lord) for other in here)


def pass_the_days(scene: Scene) -> None:
    """Armies moved in the order in which they were raised, and a siege stood still while a battle waited."""
    state, tables = scene.state, WarRules.of(scene.state).war_tables
    if not (state[Siege] or any(army.path for army in state[Army])):
        return
    month, months, year = month_of(state), months_in_year(state), tables.marches.days_in_year
    roads, armies = roads_of(state[Route]), state[Army]
    progress = {army.id: army.progress for army in armies}
    invested = {siege.id: siege.days for siege in state[Siege]}
    assaults = Counter[int]()
    for _ in range(year * (month - 1) // months, year * month // months):
        for siege in state[Siege]:
            if siege.id in state[Siege] and not state[Battle].where("waits_at", siege.id):
                invested[siege.id] = invested.get(siege.id, 0) + 1
                if invested[siege.id] >= tables.sieges.days:
                    invested[siege.id] = 0
                    assaults[siege.id] += 1
                    assault(scene, siege, f"{state.year}/{month}/{assaults[siege.id]}")
                    settle_siege(scene, siege.id)
        for id in [army.id for army in armies if army.path]:
            army = armies[id]
            if state[Battle].where("waits_at", army.place) and _held_up(state, army):
                continue
            progress[id] += pace(state.rules, state[Character].get(army.commander))
            while army.path and progress[id] >= 100 * roads[army.place].get(army.path[0], 0):
                army, progress[id] = enter_next(scene, army, progress[id], roads)
                settle_place(scene, army.place, army)
                if _held_up(state, army):
                    progress[id] = 0
                    break
        invested = {id: days for id, days in invested.items() if id in state[Siege]}
    for army in armies:
        if army.path and progress[army.id] != army.progress:
            scene.record(ArmyMoved(army.id, army.place, army.path, progress[army.id], army.came_from))
    for siege in state[Siege]:
        if invested.get(siege.id, 0) != siege.days:
            scene.record(SiegeWentOn(siege.id, siege.besieger, invested.get(siege.id, 0)))
