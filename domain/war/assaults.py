"""An assault on the walls, and what follows when they fall."""

from msgspec import structs

from domain.core.dice import Modifier, Rolled, nonzero, total_of
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.people import Character
from domain.economy.bonuses import added_in
from domain.economy.books import Books
from domain.realm.conquest import take_outright
from domain.realm.tenure import end_grant, grant_to, grants_on, lords_of, pass_on, would_loop
from domain.realm.territories import CONQUEST, Territory
from domain.realm.treasury import balance
from domain.war.armies import Army, apportion, foremost, percent_up, ready_in, take_from_all
from domain.war.declaring import begin_war
from domain.war.leaders import is_spare
from domain.war.loyalty import speakers
from domain.war.meeting import skill_of
from domain.war.module import WarRules
from domain.war.sieges import (
    Siege,
    SiegeLaid,
    TerritoryLooted,
    WallsAssaulted,
    besiegers,
    end_siege,
    lords_at_stake,
    note_progress,
    rival_war,
    sieges_of,
)
from domain.war.wars import War, enemy_land, hostile


def assault(scene: Scene, siege: Siege, when: str) -> None:
    state, tables = scene.state, WarRules.of(scene.state).war_tables
    table, territory = tables.sieges, state[Territory][siege.id]
    camp = besiegers(state, state[War][siege.war], siege.id)
    first, size, garrison = foremost(camp), sum(army.size for army in camp), ready_in(state, siege.id)
    castellan = territory.holder if territory.holder and is_spare(state, territory.holder) else None
    dice = [scene.roll(f"siege/{when}/{siege.id}/{side}", table.sides) for side in ("besiegers", "garrison")]
    outside = Modifier("Numbers", tables.battles.edge(size, garrison), f"{size:,} against {garrison:,}")
    inside = Modifier("Numbers", tables.battles.edge(garrison, size), f"{garrison:,} against {size:,}")
    walls = Modifier("Walls", table.defence, f"the walls of {territory.name}")
    works = added_in(Books(state), siege.id, "defence")
    modifiers = (
        skill_of(state, first.commander, "siege", per=2) + nonzero(outside) + scene.added(dice[0]),
        skill_of(state, castellan, "siege", per=2) + nonzero(inside, walls, *works) + scene.added(dice[1]),
    )
    totals = [die.value + total_of(added) for die, added in zip(dice, modifiers, strict=True)]
    lead, roll = totals[0] - totals[1], scene.next_roll
    winner = 0 if lead > 0 else 1
    row = f"At {territory.name} the besiegers have {totals[0]} and the garrison {totals[1]}. A tie holds the walls"
    for side, leader in enumerate((first.commander, castellan)):
        outcome = "wins" if side == winner else "loses"
        rolled = scene.record(
            Rolled(
                scene.next_roll, "siege_assault", leader, (dice[side],), outcome, (row,), modifiers[side], totals[side]
            )
        )
    if any(map(scene.overruled, dice)):
        note_progress(scene, siege, siege.besieger, 0, rolled)
        return
    made = 0 if lead <= 0 else 2 if lead >= table.storm else 1
    left = max(0, siege.walls - siege.breaches - made)
    result = WallsAssaulted(siege.id, first.commander or first.lord, made, left, roll, rival_war(state, siege))
    assaulted = scene.record(result, rolled)
    if not left:
        _sack(scene, siege, camp, assaulted)
    elif not made:
        _attrition(scene, camp, f"siege/{when}/{siege.id}/attrition")


def _attrition(scene: Scene, camp: list[Army], label: str) -> None:
    table, commander = WarRules.of(scene.state).war_tables.sieges, foremost(camp).commander
    die = scene.roll(label, table.sides)
    modifiers = skill_of(scene.state, commander, "attrition", per=2, sign=-1) + scene.added(die)
    total, row = die.value + total_of(modifiers), f"Low is good: the camp endures on {table.endures} or less"
    outcome = "endures" if total <= table.endures else "suffers"
    rolled = scene.record(
        Rolled(scene.next_roll, "siege_attrition", commander, (die,), outcome, (row,), modifiers, total, table.endures)
    )
    if total > table.endures and not scene.overruled(die):
        lost = percent_up(sum(army.size for army in camp), table.attrition)
        take_from_all(scene, (army.id for army in camp), lost, "attrition", rolled)


def _looted(state: State, siege: Siege) -> int | None:
    """Whose purse is looted: the lowest of the territory's lords who is at war with the besieger.

    It is never a neutral's.
    """
    if state.engine < 3:
        return state[Territory][siege.id].holder if enemy_land(state, siege.besieger, siege.id) else None
    living = (lord for lord in reversed(lords_of(state, siege.id)) if state[Character][lord].alive)
    return next((lord for lord in living if hostile(state, siege.besieger, lord)), None)


def _seize(scene: Scene, siege: Siege) -> None:
    """The besieger replaces the highest lord who is not spared, and the grants below that lord end."""
    state = scene.state
    lords = lords_at_stake(state, siege) if state.engine >= 3 else []
    held = grant_to(state, siege.id, lords[0]) if lords else None
    if held is None:
        take_outright(scene, siege.id, siege.besieger, CONQUEST)
        return
    for grant in reversed(grants_on(state, siege.id)):
        if grant.liege in lords:
            end_grant(scene, grant, CONQUEST)
    if would_loop(state, held.liege, siege.besieger):
        end_grant(scene, held, CONQUEST)
    elif held.vassal != siege.besieger:
        pass_on(scene, siege.id, held.vassal, siege.besieger, CONQUEST)


def _sack(scene: Scene, siege: Siege, camp: list[Army], cause: int) -> None:
    """The land goes to whoever laid the siege. The loot is shared among the lords in proportion to their warriors."""
    state, territory = scene.state, scene.state[Territory][siege.id]
    end_siege(scene, siege, taken=True, cause=cause)
    shares = {army.lord: sum(other.size for other in camp if other.lord == army.lord) for army in camp}
    if payer := _looted(state, siege):
        loot = min(balance(state, payer), territory.yearly_yield * WarRules.of(state).war_tables.sieges.loot // 100)
        for lord, share in apportion(loot, shares).items():
            scene.record(TerritoryLooted(payer, lord, share, f"The sack of {territory.name}", siege.id), cause)
    _seize(scene, siege)


def turn_on_the_conqueror(scene: Scene, territory: int, conqueror: int) -> None:
    """When a territory falls, its other sieges go on against the conqueror.

    They are then at war, so the conqueror can fight back.
    """
    state = scene.state
    for siege in sieges_of(state, territory) if state[Territory][territory].holder == conqueror else ():
        camp = besiegers(state, state[War][siege.war], territory)
        if not camp or hostile(state, siege.besieger, conqueror):
            continue
        lords = tuple(dict.fromkeys((siege.besieger, *(army.lord for army in camp))))
        if speakers(state, conqueror).isdisjoint(speakers(state, *lords)):
            war = begin_war(scene, lords, conqueror)
            end_siege(scene, siege, taken=True)
            scene.record(SiegeLaid(structs.replace(siege, war=war), conqueror))
