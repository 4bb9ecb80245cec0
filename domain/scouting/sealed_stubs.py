"""Scouting as the public can check it. An exposure is worked out again in full, from public dice and public skills."""

from collections import Counter

from domain.core.dice import Rolled
from domain.core.held_dice import passed_time
from domain.core.rewinding import Blank
from domain.core.scene import Scene
from domain.core.sealed_stubs import UNKNOWN, Claims, SealedActionStub, bound
from domain.core.state import State
from domain.dynasty.people import Character, Dynasty
from domain.rolls.final import seal_for_good
from domain.scouting.module import ScoutingRules
from domain.scouting.records import SpyExposed
from domain.scouting.resolving import PURPOSE, expose, unseen_roll, worked_roll
from domain.scouting.sending import require_able_to_spy
from domain.war.armies import Army


class ScoutingStub(SealedActionStub):
    ROLLS = True

    def decide(self, scene: Scene) -> None:
        state, caught = scene.state, Counter[int | None]()
        after_a_month = len(state.history) > 1 and passed_time(state.history[-2])
        bound(after_a_month, "It rolls for spies, and does not come straight after the beginning of a month.")
        exposures = {each.roll: each for each in self._claims.all(SpyExposed).values()}
        for _ in self._claims.all(Rolled):
            shown = unseen_roll(scene)
            if exposed := exposures.get(shown.id):
                caught[self._expose(scene, shown, exposed)] += 1
            else:
                scene.record_veiled(shown, shown, UNKNOWN)
            seal_for_good(scene, UNKNOWN, Blank())
        most = ScoutingRules.of(state).spies_per_month
        bound(max(caught.values(), default=0) <= most, "It exposes more spies than one house can send.")

    def _expose(self, scene: Scene, shown: Rolled, exposed: SpyExposed) -> int | None:
        """Returns the spy's house."""
        bound(exposed.target.kind in (Army.KIND, Dynasty.KIND), "It exposes a spy on what nobody can spy on.")
        require_able_to_spy(scene.state, exposed.spy, exposed.target)
        roll = worked_roll(scene.state, shown, exposed.spy, exposed.target)
        bound(roll.outcome == "exposed", "It exposes a spy whose margin does not call for that.")
        expose(scene, roll, exposed.target)
        return scene.state[Character][exposed.spy].dynasty


def a_round_of_scouting(state: State, claims: Claims) -> SealedActionStub | None:
    """No correction plays one again."""
    first = claims.first(Rolled)
    return ScoutingStub.of(claims) if first and first.purpose == PURPOSE and not claims.before else None
