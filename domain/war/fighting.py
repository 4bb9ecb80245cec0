"""Fighting a battle: an ambush, the rounds, the retreat, and what becomes of the named."""

from collections import Counter
from typing import Literal

from msgspec import structs

from domain.core.actions import Action, Rolling, Ruling, action
from domain.core.actors import Actor
from domain.core.dice import Modifier, Rolled, nonzero, total_of
from domain.core.editing import Input, edits
from domain.core.refusals import Forbidden, require
from domain.core.scene import Phase, Scene
from domain.core.state import State
from domain.core.years import month_of
from domain.dynasty.death import end_life
from domain.dynasty.people import Character
from domain.geography.routes import Route, roads_of
from domain.intrigue.captivity import Captured
from domain.rolls.chance import SIDES as D20
from domain.rolls.chance import Modifiers, as_given, at_discretion
from domain.war.armies import Army, percent_up, take_from, take_from_all
from domain.war.battles import (
    SIDES,
    AmbushSprung,
    Battle,
    BattleEnded,
    BattleFellDue,
    BattleHeld,
    BattleId,
    ClashFought,
    Ending,
    Round,
    Side,
    SideReady,
    Terms,
    waiting,
)
from domain.war.clash import Standing, ambush_chance, opening
from domain.war.leaders import WoundedInBattle, require_orders
from domain.war.marching import ArmyMoved
from domain.war.meeting import rearray, skill_of
from domain.war.module import WAR, WarRules
from domain.war.tables import Battles, Lot, Peril
from domain.war.wars import enemy_land, hostile


class OnBattle(Action):
    battle: BattleId

    def require_waiting(self, state: State) -> Battle:
        fight = state[Battle][self.battle]
        require(fight.status == "waiting", "battle_over", f"The {fight.name} is over.", "battle")
        return fight


def _current_terms(fight: Battle) -> Input:
    ruled = {f"{side}_modifiers": as_given(given) for side, given in zip(SIDES, fight.terms.ruled, strict=True)}
    return ruled | {"ambush": "nobody" if fight.terms.ambusher is None else SIDES[fight.terms.ambusher]}


@action("set_battle_terms", "moderator", label="Set the terms of a battle")
class SetBattleTerms(Ruling, OnBattle):
    """Give each side of a battle its named modifiers, in place of any earlier ones. The odds then show them."""

    EDITS = edits("battle", Battle, values=_current_terms)

    attackers_modifiers: Modifiers = []
    defenders_modifiers: Modifiers = []
    ambush: Literal["defenders", "attackers", "nobody"] = "defenders"
    """Who rolls for an ambush."""

    def _terms(self, fight: Battle) -> Terms:
        ruled = at_discretion(self.attackers_modifiers), at_discretion(self.defenders_modifiers)
        ambusher = None if self.ambush == "nobody" else SIDES.index(self.ambush)
        return structs.replace(fight.terms, ruled=ruled, ambusher=ambusher)

    def check(self, state: State, actor: Actor) -> None:
        self.require_waiting(state)

    def decide(self, scene: Scene) -> None:
        fight = scene.state[Battle][self.battle]
        rearray(scene, fight, self._terms(fight))


@action("hold_battle", "moderator", label="Hold a battle")
class HoldBattle(Ruling, OnBattle):
    """Keep a battle from being fought, by the players or when time moves on. The turn then waits for it.

    Its armies, and any siege there, stand still meanwhile. Months still pass. To advance the year all the same, carry
    held battles over.
    """

    held: bool = True
    """Turn this off to let the battle be fought again."""

    def check(self, state: State, actor: Actor) -> None:
        message = "Nothing would change, because the battle is already as you ask."
        require(self.require_waiting(state).held != self.held, "no_change", message, "held")

    def decide(self, scene: Scene) -> None:
        scene.record(BattleHeld(self.battle, self.held))


@action("fight_battle", "player", label="Fight a battle")
class FightBattle(OnBattle, Rolling):
    """Fight a battle now, once both sides agree or a moderator says so. Otherwise it is fought when time moves on.

    All of a side's armies in the territory fight together, led by the largest that has a commander. Nobody can join or
    leave them while the battle waits. If the odds change, you must agree again. A moderator can add named modifiers, or
    hold the battle back.

    The numbers that follow are the defaults. A force that is outnumbered 10 to 1 is sent home without a battle. The
    defenders add 1 in forest, 2 in hills or marsh, and 4 in mountains. Their chance in 20 of an ambush is half their
    Cunning, plus 1 in desert, 2 on a plain, 5 in hills, 6 in marsh, 7 in mountains or 8 in forest.

    The losers roll a d20 less half their Logistician. They keep their order on 15 or less, or on 9 or less if their
    nerve is gone. They fall back the way that they came, or else to the nearest land that is not an enemy's. They
    cannot pass an enemy army or take the victors' road, and with no way out they scatter home. They lay no siege that
    year in the land that they fell back to.

    Each commander and rider then rolls a d20 plus Survival. After a victory, they die on 1 and are wounded on 2 or 3.
    After a retreat, they die on 1, are captured on 2 or 3, and are wounded on 4 to 6. After a rout, they die on 1 to 3,
    are captured on 4 to 8, and are wounded on 9 to 11. A captive goes to the victors' lord, and a wound keeps someone
    from the field until the next turn.

    The loser's losses in a round are rounded up, and the winner's down. If a dispute overrules a round or an assault,
    it comes to nothing. An overruled ambush is not sprung, and an overruled retreat, attrition or fate does no harm.
    """

    # The leading army agrees for the allies who stand with it.
    AFFECTS = ("hostile", "right")
    SLASH_COMMAND = "battle"

    side: Side | None = None
    """The side that agrees to fight. A moderator can leave it empty to speak for both."""

    def rolls(self, state: State) -> bool:
        return self.side is None or state[Battle][self.battle].ready == 1 - SIDES.index(self.side)

    def check(self, state: State, actor: Actor) -> None:
        fight = self.require_waiting(state)
        try:
            for side in (0, 1) if self.side is None else (SIDES.index(self.side),):
                require_orders(state, actor, fight.forces[side].armies[0], "side")
        except Forbidden:
            if self.side:
                raise
            raise Forbidden("not_yours", "Say which side is yours: attackers or defenders.", "side") from None
        message = f"A moderator is holding the {fight.name}, and only a moderator can have it fought."
        require(actor.moderates or not fight.held, "battle_held", message, "battle")
        agreed = self.side and fight.ready == SIDES.index(self.side)
        message = "That side has agreed to fight already. Wait for the other side to agree."
        require(not agreed, "no_change", message, "side")

    def decide(self, scene: Scene) -> None:
        fight = scene.state[Battle][self.battle]
        if self.side and not self.rolls(scene.state):
            side = SIDES.index(self.side)
            scene.record(SideReady(fight.id, side, fight.forces[side].leader))
        else:
            _Fight(scene, fight, f"battle/{fight.id}").out()


def fight_waiting_battles(scene: Scene, aftermath: Phase) -> None:
    """Fights the waiting battles when time moves on.

    Each battle's deaths and captures are settled before the next is fought.
    """
    state, fought = scene.state, Counter[int]()
    if state.engine < 3 or not state.rules.plays(WAR) or not waiting(state):
        return
    aftermath(scene)  # the turn may have changed the armies
    while due := [fight for fight in waiting(state) if not fight.held]:
        fight = min(due, key=lambda fight: fight.place)
        fought[fight.place] += 1
        scene.record(BattleFellDue(fight.id))
        # The dice are not labelled by the battle's id, because that changes each time the turn is played again.
        label = f"{state.year}/{month_of(state)}/battle/{fight.place}/{fought[fight.place]}"
        # A battle that was fought on request and then undone keeps its old label. Otherwise waiting would give it new
        # dice.
        if scene.dice and any(key.startswith(f"battle/{fight.id}/") for key in scene.dice.kept):
            label = f"battle/{fight.id}"
        _Fight(scene, fight, label).out()
        aftermath(scene)


class _Fight:
    def __init__(self, scene: Scene, fight: Battle, label: str) -> None:
        self.scene, self.state, self.fight, self.label = scene, scene.state, fight, label
        self.tables = WarRules.of(scene.state).war_tables
        self.table: Battles = self.tables.battles
        self.leaders = fight.forces[0].leader, fight.forces[1].leader

    def out(self) -> None:
        fight, armies = self.fight, self.state[Army]
        named = [[id for army in force.armies for id in armies[army].named] for force in fight.forces]
        approaches = [{armies[id].came_from for id in force.armies} for force in fight.forces]
        start = standing = opening(self.table, fight)
        ambusher = self._ambush()
        for number in range(1, self.table.rounds + 1):
            if not standing.over:
                standing = self._round(number, standing, ambusher if number == 1 else None)
        loser, losses = standing.loser, [start.sizes[side] - standing.sizes[side] for side in (0, 1)]
        ending, roll = self._retreat(standing)
        losses[loser] += percent_up(standing.sizes[loser], self.table.rout_losses) if ending == "rout" else 0
        ended = self.scene.record(
            BattleEnded(fight.id, 1 - loser, self.leaders, ending, (losses[0], losses[1]), self.scene.action, roll)
        )
        for force, lost in zip(fight.forces, losses, strict=True):
            take_from_all(self.scene, force.armies, lost, "fell", ended)
        for army in filter(None, map(armies.get, fight.forces[loser].armies)):
            # Beaten attackers can always retreat along the road that they came by, even if the defenders used it
            # earlier.
            self._fall_back(army, approaches[1 - loser] - (approaches[0] if loser == 0 else set()), ended)
        for id in named[1 - loser]:
            self._fate(id, "victory", None)
        victors = (self.state[Character][id] for id in (*fight.forces[1 - loser].lords, *named[1 - loser]))
        captor = next((person.id for person in victors if person.alive and person.captor is None), None)
        for id in named[loser]:
            self._fate(id, "retreat" if ending == "retreat" else "rout", captor)

    def _label(self, *parts: object) -> str:
        return "/".join(map(str, (self.label, *parts)))

    def _ambush(self) -> int | None:
        """Rolls for an ambush, and returns the side that springs one, if any."""
        scene, side, chance = self.scene, self.fight.terms.ambusher, ambush_chance(self.fight)
        if side is None or chance is None:
            return None
        die = scene.roll(self._label("ambush"), D20)
        chance = chance.plus(scene.added(die))
        roll = chance.rolled(
            scene.next_roll, "battle_ambush", self.fight.forces[side].commander, die, ("sprung", "seen")
        )
        rolled = scene.record(roll)
        if not chance.met_by(die) or scene.overruled(die):
            return None
        scene.record(AmbushSprung(self.fight.id, self.leaders[side], self.leaders[1 - side], roll.id), rolled)
        return side

    def _round(self, number: int, standing: Standing, ambusher: int | None) -> Standing:
        scene, table, fight = self.scene, self.table, self.fight
        dice = [scene.roll(self._label(number, side), table.sides) for side in SIDES]
        numbers = [f"{standing.sizes[side]:,} against {standing.sizes[1 - side]:,}" for side in (0, 1)]
        modifiers = [
            fight.modifiers(side)
            + nonzero(
                Modifier("Numbers", standing.edge(table, side), numbers[side]),
                Modifier("Ambush", table.ambush if side == ambusher else 0, "the first round of an ambush"),
            )
            + scene.added(dice[side])
            for side in (0, 1)
        ]
        totals = dice[0].value + total_of(modifiers[0]), dice[1].value + total_of(modifiers[1])
        ids = []
        for side in (0, 1):
            lead = totals[side] - totals[1 - side]
            row = f"Round {number}: the {SIDES[side]} have {totals[side]} against {totals[1 - side]}"
            outcome, commander = "wins" if lead > 0 else "loses" if lead else "ties", fight.forces[side].commander
            ids.append(scene.next_roll)
            rolled = scene.record(
                Rolled(
                    ids[-1], "battle_round", commander, (dice[side],), outcome, (row,), modifiers[side], totals[side]
                )
            )
        overruled = any(map(scene.overruled, dice))
        after = standing if overruled else standing.after(table, totals[0] - totals[1])
        losses = standing.sizes[0] - after.sizes[0], standing.sizes[1] - after.sizes[1]
        round = Round((ids[0], ids[1]), totals, losses, after.nerve, overruled)
        shock = table.blow(abs(totals[0] - totals[1])).nerve
        scene.record(ClashFought(fight.id, number, self.leaders, round, shock), rolled)
        return after

    def _retreat(self, standing: Standing) -> tuple[Ending, int | None]:
        scene, side = self.scene, standing.loser
        if not standing.sizes[side]:
            return "destroyed", None
        force, die = self.fight.forces[side], scene.roll(self._label("retreat", SIDES[side]), self.table.sides)
        modifiers, most = force.retreat + scene.added(die), standing.keeps_order_on(self.table)
        total, id = die.value + total_of(modifiers), scene.next_roll
        row = f"Low is good: the beaten keep their order on {most} or less"
        outcome = "keeps_order" if total <= most else "is_routed"
        scene.record(Rolled(id, "battle_retreat", force.commander, (die,), outcome, (row,), modifiers, total, most))
        return "retreat" if total <= most or scene.overruled(die) else "rout", id

    def _fall_back(self, army: Army, barred: set[int | None], cause: int) -> None:
        """Retreats an army the way that it came, or else to the nearest land that is not an enemy's. With no way out,
        it scatters.

        `barred` are the territories behind the victors, which it cannot enter.
        """
        state, roads = self.state, roads_of(self.state[Route])[army.place]
        clear = [
            id for id in roads if not any(hostile(state, army.lord, a.lord) for a in state[Army].where("place", id))
        ]
        if state.engine >= 3:
            clear = [id for id in clear if id == army.came_from or not enemy_land(state, army.lord, id)]
            clear = [id for id in clear if id not in barred]
        if not clear:
            take_from(self.scene, army, army.size, "home", cause)
            return
        to = min(clear, key=lambda id: (id != army.came_from, bool(enemy_land(state, army.lord, id)), roads[id], id))
        self.scene.record(ArmyMoved(army.id, to, came_from=army.place, how="fell_back"), cause)

    def _fate(self, id: int, lot: Lot, captor: int | None) -> None:
        scene, fates = self.scene, self.tables.fates
        peril: Peril = getattr(fates, lot)
        die = scene.roll(self._label("fate", id), fates.sides)
        modifiers = skill_of(self.state, id, "wounds") + scene.added(die)
        total, roll = die.value + total_of(modifiers), scene.next_roll
        fate = "wounded" if peril.fate(total) == "captured" and captor in (None, id) else peril.fate(total)
        row = f"After a {lot}: death up to {peril.dies}, capture up to {peril.captured}, a wound up to {peril.wounded}"
        rolled = scene.record(Rolled(roll, "battle_fate", id, (die,), fate, (row,), modifiers, total))
        if scene.overruled(die):
            return
        if fate == "dies":
            end_life(scene, id, f"in the {self.fight.name}", roll, rolled)
        elif fate == "captured" and captor:
            scene.record(Captured(id, captor, f"in the {self.fight.name}", roll), rolled)
        elif fate == "wounded":
            scene.record(WoundedInBattle(id, self.state.year + fates.wound_years, roll), rolled)
