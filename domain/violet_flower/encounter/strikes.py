"""Attack and damage. Every strike of a turn is declared before any is rolled, so all who gang up gain by it."""

from collections import defaultdict

from msgspec import structs

from domain.core.dice import Modifier, nonzero, total_of
from domain.core.facts import Fact, Telling, fact
from domain.core.scene import Scene
from domain.core.state import State
from domain.violet_flower.backing import backing
from domain.violet_flower.base import counted, record_roll, throw, total
from domain.violet_flower.bearing import armour_class, hindrance
from domain.violet_flower.encounter.field import Band, Encounter, Strike, StrikeState, in_the
from domain.violet_flower.fighters import Called, Fighter, called
from domain.violet_flower.gear import hand_over
from domain.violet_flower.merchandise import Heft
from domain.violet_flower.module import ExpeditionRules
from domain.violet_flower.wares import SHIELD
from domain.violet_flower.wounds import wound

# How many d6 to take the best of, and what to add.
DAMAGE = {"light": (1, -1), "medium": (1, 0), "d6_plus_1": (1, 1), "best_of_two_plus_1": (2, 1), "best_of_two": (2, 0)}


def heft_of(rules: ExpeditionRules, fighter: Fighter) -> Heft:
    return (rules.wares[fighter.weapon].heft if fighter.weapon else None) or fighter.claws


def damage_rule(rules: ExpeditionRules, heft: Heft) -> tuple[int, int]:
    return DAMAGE[rules.expedition_heavy_damage if heft == "heavy" else heft]


def damage_in_words(rules: ExpeditionRules, heft: Heft) -> str:
    count, bonus = damage_rule(rules, heft)
    return f"{'d6' if count == 1 else 'best of 2d6'}{f'{bonus:+d}' if bonus else ''}"


def attack_modifiers(fighter: Fighter) -> tuple[Modifier, ...]:
    return (*nonzero(Modifier("Brawn", int(fighter.brawny), f"{fighter.name}'s Brawn")), *hindrance(fighter))


@fact("strike_resolved")
class StrikeResolved(Fact, frozen=True):
    encounter: int
    # Its place among the turn's strikes.
    strike: int
    outcome: StrikeState
    damage: int = 0
    roll: int | None = None

    def apply(self, state: State) -> None:
        strikes = list(state[Encounter][self.encounter].strikes)
        was = strikes[self.strike]
        strikes[self.strike] = structs.replace(was, state=self.outcome, damage=self.damage, roll=was.roll or self.roll)
        state[Encounter].edit(self.encounter, strikes=tuple(strikes))
        if self.outcome == "felled":
            state[Fighter].edit(was.target, felled_by=tuple(filter(None, (was.roll or self.roll, state.rolled[-1].id))))
        if self.outcome != "needless":
            state[Fighter].edit(was.target, unaware=False)


@fact("shield_sacrificed")
class ShieldSacrificed(Fact, frozen=True):
    encounter: int
    fighter: int
    who: Called

    def apply(self, state: State) -> None:
        hand_over(state, self.fighter, None, {SHIELD: 1})
        state[Fighter].edit(self.fighter, shield=False)  # a spare shield is not equipped automatically

    def tell(self) -> Telling:
        return (*in_the(self.encounter), self.who, " gave up a shield to turn a blow.")


def strike_home(scene: Scene, id: int) -> None:
    """Rolls each declared strike in order.

    Strikes at a fighter who must first decide about a shield wait for that answer.
    """
    strikes, fighters = scene.state[Encounter][id].strikes, scene.state[Fighter]
    gangs: defaultdict[int, set[int]] = defaultdict(set)
    for strike in strikes:
        gangs[strike.target].add(strike.attacker)
    answering = {strike.target for strike in strikes if strike.state == "held"}
    for place, strike in enumerate(strikes):
        if strike.state != "declared" or strike.target in answering:
            continue
        attacker, target = fighters[strike.attacker], fighters[strike.target]
        if not (attacker.stands and target.stands):
            scene.record(StrikeResolved(id, place, "needless"))
            continue
        hit, roll = _roll_to_hit(scene, strike, len(gangs[target.id]) - 1)
        if not hit:
            scene.record(StrikeResolved(id, place, "missed", roll=roll))
        elif target.shield and not attacker.uncanny:
            scene.record(StrikeResolved(id, place, "held", roll=roll))
            answering.add(target.id)
        else:
            land(scene, id, place, roll)


def _roll_to_hit(scene: Scene, strike: Strike, others: int) -> tuple[bool, int | None]:
    attacker, target = scene.state[Fighter][strike.attacker], scene.state[Fighter][strike.target]
    if target.prone and not (attacker.weapon and ExpeditionRules.of(scene.state).wares[attacker.weapon].missile):
        return True, None
    gang = nonzero(Modifier("Ganging up", others, f"{counted(others, 'other')} attacking {target.name}"))
    dice, armour = (
        throw(scene, f"attack/{attacker.id}/{strike.swing}", 2),
        armour_class(ExpeditionRules.of(scene.state), target),
    )
    of_assets = backing(scene.state, attacker.id, "expedition_attack")
    modifiers = (*attack_modifiers(attacker), *of_assets, *gang, *strike.modifiers, *scene.added(dice[0]))
    score, row = total(dice, modifiers), f"{attacker.name} must beat the armour class of {target.name}, {armour}"
    outcome = "hits" if score > armour else "misses"
    roll = record_roll(
        scene, "expedition_attack", attacker.id, dice, outcome, row, modifiers=modifiers, total=score, needs=armour + 1
    )
    return score > armour and not scene.overruled(dice[0]), roll


def land(scene: Scene, id: int, place: int, hit: int | None = None) -> None:
    """Roll the damage of a strike that has hit. `hit` is the attack's roll, unless the strike holds it already."""
    state = scene.state
    strike = state[Encounter][id].strikes[place]
    attacker, target = state[Fighter][strike.attacker], state[Fighter][strike.target]
    if not target.stands:
        scene.record(StrikeResolved(id, place, "needless"))
        return
    heft = heft_of(ExpeditionRules.of(state), attacker)
    count, bonus = damage_rule(ExpeditionRules.of(state), heft)
    dice = throw(scene, f"damage/{attacker.id}/{strike.swing}", count)
    weight = Modifier(heft.title(), bonus, f"{attacker.name} deals {heft} damage")
    modifiers = (*nonzero(weight), *backing(state, attacker.id, "expedition_damage"), *scene.added(dice[0]))
    damage = max(max(die.value for die in dice) + total_of(modifiers), 0)
    row = f"{attacker.name} strikes {target.name} for {damage_in_words(ExpeditionRules.of(state), heft)}"
    roll = record_roll(
        scene, "expedition_damage", attacker.id, dice, f"{damage} damage", row, modifiers=modifiers, total=damage
    )
    damage *= not scene.overruled(dice[0])
    scene.record(StrikeResolved(id, place, "felled" if damage >= target.hit_points else "landed", damage, hit or roll))
    notable = target.role in ("companion", "hireling") or state[Band][target.band or 0].leader == target.id
    wound(scene, target.id, damage, f"at the hands of {attacker.name}", roll, told=notable)


def sacrifice_shield(scene: Scene, id: int, place: int) -> None:
    bearer = scene.state[Fighter][scene.state[Encounter][id].strikes[place].target]
    scene.record(ShieldSacrificed(id, bearer.id, called(bearer)))
    scene.record(StrikeResolved(id, place, "shielded"))
