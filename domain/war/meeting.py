"""Hostile armies in one territory get a waiting battle, which is kept up to date as the armies change."""

from collections.abc import Sequence

from msgspec import structs

from domain.core.dice import Modifier, nonzero
from domain.core.held_dice import id_for
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.people import Character
from domain.dynasty.skills import roll_bonuses
from domain.geography.module import GeographyRules, Ground
from domain.geography.places import place_of
from domain.intrigue.battlefield import BattlePenalty, army_of
from domain.realm.territories import Territory
from domain.war.armies import Army, foremost, send_home, unused_name
from domain.war.battles import ArmiesMet, Battle, BattleArrayed, BattleAverted, Force, ForceBrushedAside, Terms, waiting
from domain.war.module import WarRules
from domain.war.wars import War, player_of, side_in, side_of_land, wars_of


def ground_of(state: State, territory: int) -> tuple[str, Ground]:
    return GeographyRules.of(state).map_tables.ground(place_of(state, territory).ground)


def skill_of(state: State, commander: int | None, roll: str, per: int = 1, sign: int = 1) -> tuple[Modifier, ...]:
    person = state[Character].get(commander)
    return roll_bonuses(state.rules, person, roll, per, sign) if person else ()


def _force(state: State, armies: Sequence[Army], *ground: Modifier) -> Force:
    first = foremost(armies)
    return Force(
        tuple(dict.fromkeys(army.id for army in (first, *armies))),
        tuple(dict.fromkeys(army.lord for army in (first, *armies))),
        first.commander,
        sum(army.size for army in armies),
        skill_of(state, first.commander, "battle") + nonzero(*ground),
        skill_of(state, first.commander, "ambush", per=2),
        skill_of(state, first.commander, "retreat", per=2, sign=-1),
    )


def draw_up(state: State, war: War, place: int, attacking: int) -> tuple[Force, Force] | None:
    here = state[Army].where("place", place)
    sides = {lord: side_in(state, war, lord) for lord in {army.lord for army in here}}
    attackers, defenders = ([army for army in here if sides[army.lord] == side] for side in (attacking, 1 - attacking))
    if not (war.raging and attackers and defenders):
        return None
    name, ground = ground_of(state, place)
    return _force(state, attackers), _force(state, defenders, Modifier("Ground", ground.defence, f"holding the {name}"))


def _overwhelming(state: State, forces: tuple[Force, Force]) -> tuple[Force, Force] | None:
    """The stronger force and then the weaker, if the weaker is too small to make a battle."""
    weaker, stronger = sorted(forces, key=lambda force: force.size)
    hopeless = state.engine >= 3 and WarRules.of(state).war_tables.battles.overwhelms(stronger.size, weaker.size)
    return (stronger, weaker) if hopeless else None


def _brush_aside(scene: Scene, place: int, stronger: Force, weaker: Force) -> None:
    """Sends a hopelessly small force home without a roll.

    Otherwise sending single warriors would be a cheap way to kill a commander.
    """
    brushed = scene.record(ForceBrushedAside(place, (stronger.lords[0], weaker.lords[0]), (stronger.size, weaker.size)))
    for army in (scene.state[Army][id] for id in weaker.armies):
        send_home(scene, army, army.troops, brushed)


def meet(scene: Scene, place: int, comer: Army | None = None) -> None:
    """Starts a battle if enemies share this territory.

    The army that has just arrived attacks. If there is none, the side that does not hold the land attacks, or else the
    side that declared the war.
    """
    state = scene.state
    lords = {army.lord for army in state[Army].where("place", place)}
    if len(lords) < 2 or state[Battle].where("waits_at", place):
        return
    for war in (state[War][id] for id in sorted({war.id for lord in lords for war, _ in wars_of(state, lord)})):
        attacking = side_in(state, war, comer.lord) if comer else None
        if attacking is None:
            attacking = int(side_of_land(state, war, place) == 0)
        forces = draw_up(state, war, place, attacking)
        if forces and (unequal := _overwhelming(state, forces)):
            _brush_aside(scene, place, *unequal)
        elif forces:
            name = unused_name(state[Battle], f"Battle of {state[Territory][place].name}")
            where = (war.id, place, state.year, attacking, forces, ground_of(state, place)[1].ambush)
            scene.record(ArmiesMet(Battle(id_for(state, Battle, place), name, *where)))
            return


def rearray(scene: Scene, fight: Battle, terms: Terms | None = None) -> None:
    state, terms = scene.state, terms or fight.terms
    forces = draw_up(state, state[War][fight.war], fight.place, fight.attacking)
    cover = ground_of(state, fight.place)[1].ambush
    if forces is None or (_overwhelming(state, forces) and not fight.held):
        scene.record(BattleAverted(fight.id))
    elif (forces, cover, terms) != (fight.forces, fight.cover, fight.terms):
        scene.record(BattleArrayed(fight.id, forces, cover, terms))


def _matters_to(state: State, victim: int, army: Army) -> bool:
    """Whether this murder shakes the army.

    Another player's companion does not count, or one could be sent just to be murdered.
    """
    guest = victim != army.commander and player_of(state, victim) not in (None, player_of(state, army.lord))
    return victim in army.named and not (guest and state.engine >= 3)


def _shaken_side(state: State, fight: Battle, loss: BattlePenalty) -> int | None:
    """The side that a murder shakes: the victim's own if they were at the battle, or else that of the army that the
    plot names.
    """
    names_of_it = (fight.name, state[Territory][fight.place].name)
    named = any(loss.battle.casefold() in (name.casefold(), f"the {name.casefold()}") for name in names_of_it)
    for side, force in enumerate(fight.forces):
        armies = [army for id in force.armies if (army := state[Army].get(id))]
        names = [*(army.name for army in armies), *(army_of(state, state[Character][id]) for id in force.lords)]
        if any(_matters_to(state, loss.victim, army) for army in armies):
            return side
        if named and (loss.victim in force.lords or loss.army.casefold() in map(str.casefold, names)):
            return side
    return None


def shake(scene: Scene, loss: BattlePenalty) -> None:
    state = scene.state
    for fight in waiting(state):
        if (side := _shaken_side(state, fight, loss)) is not None and loss.victim not in fight.terms.murdered:
            why = f"{state[Character][loss.victim].name} was murdered on the field"
            added = (Modifier("Leader murdered", loss.penalty, why),)
            one, other = (old + added if index == side else old for index, old in enumerate(fight.terms.shaken))
            terms = structs.replace(fight.terms, shaken=(one, other), murdered=(*fight.terms.murdered, loss.victim))
            scene.record(BattleArrayed(fight.id, fight.forces, fight.cover, terms))
