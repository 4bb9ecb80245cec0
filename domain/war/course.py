"""How wars move on as time passes, and how they are brought up to date after any action."""

from domain.core.scene import Scene
from domain.core.state import RULEBOOK, Calendar, State
from domain.core.years import Month
from domain.dynasty.people import Character, Dynasty
from domain.dynasty.players import changed_player
from domain.geography.places import Place
from domain.intrigue.battlefield import ArmyShaken
from domain.realm.inheritance import Estate
from domain.realm.territories import Grant, Territory, TerritoryPassed
from domain.war import engine_2
from domain.war.armies import Army, ArmyPassed, Levy, take_from
from domain.war.battles import Battle, BattleArrayed, waiting
from domain.war.days import Days
from domain.war.declaring import end_war
from domain.war.leaders import Wound, settle_riders
from domain.war.loyalty import on_other_side, send_the_unwilling_home, settle_loyalties
from domain.war.meeting import meet, rearray, shake
from domain.war.module import WAR
from domain.war.sieges import Siege, settle_siege
from domain.war.wars import SidesChanged, War, player_of, raging

# An action that changes none of these, such as a roll or a restore, leaves the wars as they are.
BEARS_ON_WAR = {
    *(kind.KIND for kind in (Calendar, Month, Character, Dynasty, Territory, Grant, Place)),
    *(kind.KIND for kind in (War, Levy, Army, Wound, Battle, Siege)),
    RULEBOOK,
}


def armies_move(scene: Scene) -> None:
    """Moves the armies for one month, or for one year in a game without months."""
    settle_wars(scene)  # the turn may have changed armies and garrisons
    if scene.state.engine < 3:
        engine_2.pass_the_days(scene)
    else:
        Days(scene).pass_all()


def shake_battles(scene: Scene) -> None:
    """Applies the penalties for murdered leaders.

    It runs before inheritance, while the victims are still in their armies.
    """
    for shaken in scene.recorded(ArmyShaken).values():
        shake(scene, shaken.loss)


def _may_be_burdened(state: State, id: int, dead: Character) -> bool:
    """Whether this character may inherit the dead lord's armies and wars.

    Another player's character from outside the house may not.
    """
    same_house = dead.dynasty is not None and state[Character][id].dynasty == dead.dynasty
    return state.engine < 3 or same_house or player_of(state, id) in (None, player_of(state, dead.id))


def _may_take_up(estate: Estate, war: War, heir: int) -> bool:
    """Whether this character can take over the dead lord's place in a war.

    An outsider can only defend, and only inherited land.
    """
    state, dead = estate.scene.state, estate.dead
    side = war.side_of(dead.id) or 0
    if war.side_of(heir) == 1 - side or (state.engine >= 3 and on_other_side(state, war, side, heir)):
        return False
    passed = estate.scene.recorded(TerritoryPassed).values()
    defends = side == 1 and any((each.former, each.holder) == (dead.id, heir) for each in passed)
    return defends or _may_be_burdened(state, heir, dead)


def _successor_in(estate: Estate, war: War, heir: int | None) -> int | None:
    """Who takes over a dead lord's war: the heir or, if the lord had abdicated, the head of the house, who now has the
    land.
    """
    state, dead = estate.scene.state, estate.dead
    house = state[Dynasty].get(dead.dynasty) if dead.abdicated and state.engine >= 3 else None
    return next((id for id in (heir, house.head if house else None) if id and _may_take_up(estate, war, id)), None)


def armies_and_wars(estate: Estate) -> None:
    """A dead lord's armies and wars pass to the heir.

    With no heir, a commander takes them all, or else the armies go home.
    """
    scene, state, dead = estate.scene, estate.scene.state, estate.dead.id
    armies, wars = state[Army].where("lord", dead), [w for w in raging(state) if w.side_of(dead) is not None]
    if estate.dead.alive or not (armies or wars):
        return
    commanders = (army.commander for army in armies if army.commander and state[Character][army.commander].alive)
    heir = estate.heir() or next((id for id in commanders if _may_be_burdened(state, id, estate.dead)), None)
    for army in armies:
        if heir and _may_be_burdened(state, heir, estate.dead):
            scene.record(ArmyPassed(army.id, heir), estate.death)
        else:
            take_from(scene, army, army.size, "home", estate.death)
    for war in wars:
        takes_up = _successor_in(estate, war, heir)
        places = ((takes_up if id == dead else id for id in side) for side in war.sides)
        one, other = (tuple(dict.fromkeys(filter(None, side))) for side in places)
        if one and other:
            how = SidesChanged(war.id, (one, other), takes_up or dead, "inherited" if takes_up else "gone")
            scene.record(how, estate.death)
        else:
            end_war(scene, war, "lapsed", estate.death)


def _withdraw_agreements_of_former_players(scene: Scene) -> None:
    agreed = [fight for fight in waiting(scene.state) if fight.ready is not None]
    changed = changed_player(scene.state) if agreed else set()
    for fight in agreed:
        force = fight.forces[fight.ready or 0]
        if changed & {force.lords[0], force.commander}:
            scene.record(BattleArrayed(fight.id, fight.forces, fight.cover, fight.terms))


def settle_wars(scene: Scene) -> None:
    state = scene.state
    if state.engine >= 3:
        if not any(kind in BEARS_ON_WAR for kind, _ in state.journal):
            return
        settle_loyalties(scene)
        _withdraw_agreements_of_former_players(scene)
    settle_riders(scene)
    if state.engine < 3:
        engine_2.lapse_calls(scene)
    for fight in waiting(state):
        rearray(scene, fight)
    if state.engine >= 3:  # do this after a battle may have been called off, and before another begins
        send_the_unwilling_home(scene)
    if state.rules.plays(WAR) and (state[Siege] or raging(state)):
        for place in sorted({army.place for army in state[Army]} | {siege.id for siege in state[Siege]}):
            meet(scene, place)
            settle_siege(scene, place)
