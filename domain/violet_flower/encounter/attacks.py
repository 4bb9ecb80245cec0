"""Attack orders. One order covers a whole band, and one answer decides which of its shields are given up."""

from collections import defaultdict
from itertools import groupby, zip_longest
from typing import Annotated, Any, ClassVar

from pydantic import Field

from domain.core.actions import Rolling, action
from domain.core.actors import Actor
from domain.core.fields import Form
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.violet_flower.base import ModifiedDraw, counted
from domain.violet_flower.encounter.field import Band, BandId, Encounter, Strike, bands_in, require_band, standing
from domain.violet_flower.encounter.moves import BandMove
from domain.violet_flower.encounter.orders import require_turn
from domain.violet_flower.encounter.strikes import land, sacrifice_shield
from domain.violet_flower.encounter.turns import OrdersGiven, press_on
from domain.violet_flower.fighters import Fighter, FighterId

MAX_NAMED = 200


class Pairing(Form):
    attacker: FighterId
    target: FighterId | None = None
    """Left out, they go with the rest."""


@action("order_attack", "player")
class OrderAttack(BandMove, ModifiedDraw):
    """Attack with a whole band. The dice fall once every band of this turn has its orders.

    Unless you choose targets, the attacks are spread over the enemy's fighters: one of each band in turn, and leaders
    last. Bows and javelins gain nothing against the prone. Once a shield is given up, later attacks meet the lower
    armour class.

    Attacks on someone who has already fallen are lost. Melee attacks always hit the prone, and a moderator can have the
    unaware slain outright. A monster has one attack, or two from 4 Hit Dice, or three from 7.

    A correction changes one roll, and plays the rest of the fight again with the same dice and orders. If a target has
    now fallen, the attackers spread over the other enemies. A morale test that now comes sooner gets new dice. An order
    that is now out of turn is dropped. If a player must now decide about a shield, or a move would let a hero die, the
    fight stops there and you play on from that point.
    """

    band: BandId
    """A hero's band goes by the hero's name."""
    against: BandId | None = None
    """Left out, they spread over every enemy."""
    target: FighterId | None = None
    """Send everyone at this one."""
    gang: Annotated[int, Field(ge=1, le=MAX_NAMED)] = 1
    """How many go at each enemy before the next. Each gains +1 for every other."""
    haulers: bool = False
    """The haulers join in."""
    pairings: Annotated[list[Pairing], Field(max_length=MAX_NAMED)] = []
    """Who has a target of their own. Name a monster once for each attack that you aim."""
    hold_back: Annotated[list[FighterId], Field(max_length=MAX_NAMED)] = []
    """Who stays out of it."""

    def input(self) -> dict[str, Any]:
        """Stores only the rows that have a target, since the form sends a row for every fighter."""
        aimed = [pairing for pairing in self.pairings if pairing.target]
        return self.model_copy(update={"pairings": aimed}).model_dump(mode="json")

    def as_meant(self, state: State) -> "OrderAttack":
        """The order, adjusted for a replay.

        Fallen fighters are left out, and anyone who was to attack them attacks with the rest.
        """
        if not state.last_played:
            return self
        able, enemies = {each.id for each in self.able(state)}, self.enemies(state)
        targets = {enemy.id for enemy in enemies}
        still = {
            "pairings": [each for each in self.pairings if each.attacker in able and each.target in targets],
            "hold_back": [id for id in self.hold_back if id in able],
            "target": self.target if self.target in targets else None,
            "against": self.against if any(enemy.band == self.against for enemy in enemies) else None,
        }
        return self.model_copy(update=still)

    def able(self, state: State) -> list[Fighter]:
        band = state[Band][self.band]
        return [each for each in standing(state, band) if each.id not in band.busy and each.debt != "service"]

    def enemies(self, state: State) -> list[Fighter]:
        own = state[Band][self.band]
        return [each for band in bands_in(state, own.encounter) if band.opposes(own) for each in standing(state, band)]

    def line(self, state: State) -> list[int]:
        """The targets of attacks that name none, in order: one from each enemy band in turn, with each leader last."""
        if self.target:
            return [self.target]
        facing = [enemy for enemy in self.enemies(state) if self.against in (None, enemy.band)]
        front = [enemy for enemy in facing if enemy.fights] or facing
        if state.engine < 2:
            return [enemy.id for enemy in front]
        files = [
            [enemy.id for enemy in sorted(members, key=lambda enemy: enemy.id == state[Band][enemy.band or 0].leader)]
            for _, members in groupby(front, lambda enemy: enemy.band)
        ]
        return [id for rank in zip_longest(*files) for id in rank if id]

    def strikes(self, state: State) -> tuple[Strike, ...]:
        line = self.line(state)
        paired: defaultdict[int, list[int]] = defaultdict(list)
        for pairing in self.pairings:
            if pairing.target:
                paired[pairing.attacker].append(pairing.target)
        going = [each for each in self.able(state) if each.id not in self.hold_back]
        aimed = {
            each.id for each in going if len(paired.get(each.id, ())) >= (each.attacks if state.engine >= 2 else 1)
        }
        rest = [each for each in going if each.id not in aimed and (each.fights or self.haulers)]
        targets = dict(paired)
        for place, each in enumerate(rest):
            targets[each.id] = paired[each.id] + [line[place // self.gang % len(line)]] * each.attacks
        return tuple(
            Strike(each.id, targets[each.id][swing % len(targets[each.id])], swing, self.discretion)
            for each in going
            if each.id in targets
            for swing in range(each.attacks)
        )

    def check_move(self, state: State, actor: Actor) -> None:
        require_turn(state, actor, self.band)
        self.as_meant(state).require_possible(state)

    def require_possible(self, state: State) -> None:
        band, fighters = state[Band][self.band], state[Fighter]
        able, enemies = self.able(state), self.enemies(state)
        require(enemies, "no_enemy", "No enemy is left standing. A moderator can end the encounter.")
        require(not (self.against and self.target), "two_aims", "Choose a band or one target.", "target")
        faced = any(self.against in (None, enemy.band) for enemy in enemies)
        require(faced, "no_enemy", "That band has no enemy of yours standing. Choose another target.", "against")
        for field, id in [("target", self.target), *(("pairings", pairing.target) for pairing in self.pairings)]:
            if id:
                message = f"{fighters[id].name} is not an enemy who is still standing. Choose another target."
                require(fighters[id] in enemies, "no_enemy", message, field)
        for id in self.hold_back:
            message = f"{fighters[id].name} is of another band. Give orders to one band at a time."
            require(id in band.members, "not_in_band", message, "hold_back")
        attackers = [pairing.attacker for pairing in self.pairings if pairing.target or state.engine < 3]
        for each in (fighters[id] for id in attackers):
            message = f"{each.name} owes only service, and will not fight. Leave them out of the attack."
            require(each.debt != "service", "will_not_fight", message, "pairings")
            message = f"{each.name} cannot attack with this band now. Leave them out of the attack."
            require(each in able, "cannot_attack", message, "pairings")
            message = f"{each.name} has {counted(each.attacks, 'attack')} a round. Give them fewer targets."
            require(attackers.count(each.id) <= each.attacks, "too_many", message, "pairings")
        require(self.strikes(state), "no_attackers", "Nobody in this band would attack. Hold or retreat instead.")

    def make_move(self, scene: Scene) -> None:
        band = scene.state[Band][self.band]
        scene.record(OrdersGiven(band.encounter, band.id, band.called, self.as_meant(scene.state).strikes(scene.state)))
        press_on(scene, band.encounter)


@action("answer_blows", "player")
class AnswerBlows(BandMove, Rolling):
    """After a hit and before its damage: give up the shield, or take the blow.

    Regnal adds that a shield does not stop an uncanny foe.
    """

    WAITS_FOR_MORALE: ClassVar[bool] = False
    WAITS_FOR_SHIELDS: ClassVar[bool] = False

    sacrifice: bool
    """True gives up the shield, and the blow does nothing."""
    fighter: FighterId | None = None
    """Left out, this answers for everyone in the band who has been hit."""

    def held(self, state: State) -> list[int]:
        band = state[Band][self.band]
        return [
            place
            for place, strike in enumerate(state[Encounter][band.encounter].strikes)
            if strike.state == "held" and strike.target in band.members and self.fighter in (None, strike.target)
        ]

    def check_move(self, state: State, actor: Actor) -> None:
        require_band(state, actor, self.band)
        require(self.held(state), "no_blow", "No blow is waiting for that answer.")

    def make_move(self, scene: Scene) -> None:
        id = scene.state[Band][self.band].encounter
        for place in self.held(scene.state):
            (sacrifice_shield if self.sacrifice else land)(scene, id, place)
        press_on(scene, id)
