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
    """Now they lapse with all other offers."""
    for call in scene.state[Call]:
        if not call.still_holds(scene.state):
            scene.record(call.closed("lapsed"))


def _held_up(state: State, host: Army) -> bool:
    here = state[Army].where("place", host.place)
    return bool(battle_of(state, host)) or any(hostile(state, host.lord, other.lord) for other in here)


def pass_the_days(scene: Scene) -> None:
    """Armies moved in the order in which they were raised, and a siege stood still while a battle waited."""
    state, tables = scene.state, WarRules.of(scene.state).war_tables
    if not (state[Siege] or any(host.path for host in state[Army])):
        return
    month, months, year = month_of(state), months_in_year(state), tables.marches.days_in_year
    roads, armies = roads_of(state[Route]), state[Army]
    progress = {host.id: host.progress for host in armies}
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
        for id in [host.id for host in armies if host.path]:
            host = armies[id]
            if state[Battle].where("waits_at", host.place) and _held_up(state, host):
                continue
            progress[id] += pace(state.rules, state[Character].get(host.commander))
            while host.path and progress[id] >= 100 * roads[host.place].get(host.path[0], 0):
                host, progress[id] = enter_next(scene, host, progress[id], roads)
                settle_place(scene, host.place, host)
                if _held_up(state, host):
                    progress[id] = 0
                    break
        invested = {id: days for id, days in invested.items() if id in state[Siege]}
    for host in armies:
        if host.path and progress[host.id] != host.progress:
            scene.record(ArmyMoved(host.id, host.place, host.path, progress[host.id], host.came_from))
    for siege in state[Siege]:
        if invested.get(siege.id, 0) != siege.days:
            scene.record(SiegeWentOn(siege.id, siege.besieger, invested.get(siege.id, 0)))
