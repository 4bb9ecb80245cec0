"""A move in a fight, and how it is kept in step when a correction plays the fight again.

A corrected roll can make a fight pause where it had not: a morale test falls due sooner, or a miss becomes a hit on a
shield. The next move then settles that first, so that the rest of the fight stands. Only a player's choice about a
shield is never made for them. The fight stops there, and no later move is played in another round than its own.
"""

from itertools import count
from typing import ClassVar

from domain.core.actions import Action, Way
from domain.core.actors import Actor
from domain.core.facts import Fact, Prose, Telling, fact
from domain.core.refusals import Refused, require
from domain.core.scene import Scene
from domain.core.state import State
from domain.violet_flower.encounter.field import Band, BandId, Encounter, EncounterId, bands_in, in_the
from domain.violet_flower.encounter.morale import MoraleTest
from domain.violet_flower.encounter.strikes import land
from domain.violet_flower.encounter.turns import close_turn, press_on
from domain.violet_flower.fighters import Fighter


@fact("move_overtaken")
class MoveOvertaken(Fact, frozen=True):
    """In a replay, a move could no longer be made once the steps that had to come before it were settled."""

    encounter: int
    why: Prose

    def tell(self) -> Telling:
        return (*in_the(self.encounter), f"an order could no longer be carried out. {self.why}")


class Move(Action):
    # Heroes who share a fight share its turns, so one band's move can roll the dice of another's orders.
    AFFECTS: ClassVar[tuple[Way, ...]] = ("right",)
    WAITS_FOR_MORALE: ClassVar[bool] = True
    WAITS_FOR_SHIELDS: ClassVar[bool] = True
    # It comes after every turn of its round.
    ENDS_ROUND: ClassVar[bool] = False

    def fight(self, state: State) -> int | None:
        raise NotImplementedError

    def check_move(self, state: State, actor: Actor) -> None:
        raise NotImplementedError

    def make_move(self, scene: Scene) -> None:
        raise NotImplementedError

    def check(self, state: State, actor: Actor) -> None:
        if fight := self._replayed_fight(state):
            _require_its_round(state, fight)
            if self._is_early(state, fight):
                return  # whether the move is allowed depends on dice, so `decide` checks it
        self.check_move(state, actor)

    def decide(self, scene: Scene) -> None:
        state = scene.state
        if (fight := self._replayed_fight(state)) and self._is_early(state, fight):
            self._catch_up(scene, fight.id)
            try:
                self.check_move(state, self.acting(scene.actor))
            except Refused as refusal:
                scene.record(MoveOvertaken(fight.id, str(refusal)))
                return
        self.make_move(scene)

    def _replayed_fight(self, state: State) -> Encounter | None:
        return state[Encounter].get(self.fight(state)) if state.last_played else None

    def _is_early(self, state: State, fight: Encounter) -> bool:
        """Whether the fight is waiting for something that can be settled without a player."""
        if held := _held_blows(state, fight):
            return self.WAITS_FOR_SHIELDS and not any(held.values())
        if _shaken(state, fight):
            return self.WAITS_FOR_MORALE
        return self.ENDS_ROUND and fight.turn is not None

    def _catch_up(self, scene: Scene, id: int) -> None:
        state, tests = scene.state, count()
        while self._is_early(state, fight := state[Encounter][id]):
            if held := _held_blows(state, fight):
                for place in held:
                    land(scene, id, place)
                press_on(scene, id)
            elif shaken := _shaken(state, fight):
                MoraleTest(shaken[0], label=f"morale/early/{next(tests)}").take(scene)
            else:
                close_turn(scene, id)


class BandMove(Move):
    band: BandId

    def fight(self, state: State) -> int:
        return state[Band][self.band].encounter


class FieldMove(Move):
    encounter: EncounterId

    def fight(self, state: State) -> int:
        return self.encounter


def _held_blows(state: State, fight: Encounter) -> dict[int, int | None]:
    """The hits that wait for an answer about a shield, by index.

    Each has the hero whose band must answer, or None for a foe.
    """
    held = ((place, strike) for place, strike in enumerate(fight.strikes) if strike.state == "held")
    return {place: state[Fighter][strike.target].hero for place, strike in held}


def _shaken(state: State, fight: Encounter) -> list[Band]:
    return [band for band in bands_in(state, fight.id) if band.shaken]


def _require_its_round(state: State, fight: Encounter) -> None:
    was = state.last_played.before.get((Encounter.KIND, fight.id)) if state.last_played else None
    if isinstance(was, Encounter):
        message = f"It belonged to round {was.round} of {fight.name}, which now stops in round {fight.round}."
        require(was.round == fight.round, "other_round", message)
