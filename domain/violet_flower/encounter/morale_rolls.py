"""Asking for a morale test."""

from typing import Annotated, ClassVar

from domain.core.actions import action
from domain.core.actors import Actor
from domain.core.fields import FOR_MODERATORS, Name
from domain.core.refusals import Forbidden, require
from domain.core.scene import Scene
from domain.core.state import State
from domain.violet_flower.base import ModifiedDraw
from domain.violet_flower.encounter.field import Band, BandId, Encounter, require_band, require_no_held_blow
from domain.violet_flower.encounter.morale import MoraleTest
from domain.violet_flower.encounter.moves import Move
from domain.violet_flower.encounter.nerve import could_break


@action("roll_morale", "player")
class RollMorale(Move, ModifiedDraw):
    """Test a band's morale. A minor factor is worth 1 and a major one 2; at 3 in all, no dice are needed.

    A band is shaken when it falls to half strength and to a quarter, when its leader dies or retreats, when it meets an
    ambush or a horrific foe, and when a friendly band fails its test. It rolls 2d6, which gives a rout up to 2 and a
    retreat up to 6. With modifiers of +3 the band holds, and with -3 it retreats.

    Regnal adds two rules. You decide whether your hero stays when the band leaves the field. In a rout, the prone and
    the encumbered surrender, and are lost if any foe still stands at the end.

    Causes that come together share one roll. Haulers, and hirelings who will not fight, do not count towards a band's
    strength.
    """

    WAITS_FOR_MORALE: ClassVar[bool] = False

    band: BandId | None = None
    group: Annotated[Name | None, FOR_MODERATORS] = None
    """For moderators, in place of a band: a group that is in no encounter."""

    def fight(self, state: State) -> int | None:
        return state[Band][self.band].encounter if self.band else None

    def was_due(self, state: State) -> bool:
        """In a replay: whether the band had a morale test due when this action was first played."""
        was = state.last_played.before.get((Band.KIND, self.band or 0)) if state.last_played else None
        return isinstance(was, Band) and bool(was.shaken)

    def check_move(self, state: State, actor: Actor) -> None:
        require(bool(self.band) != bool(self.group), "one_roller", "Name a band or a group.", "band")
        if self.band:
            band = require_band(state, actor, self.band)
            message = f"{band.label} no longer had to test morale at that point."
            require(band.shaken or not self.was_due(state), "not_shaken", message, "band")
            message = f"Nothing has shaken {band.label}, so no test of morale is due."
            require(band.shaken or actor.moderates, "not_shaken", message, "band")
            require(could_break(state, band), "nobody_stands", f"Nobody of {band.label} is left to test.", "band")
            require_no_held_blow(state, state[Encounter][band.encounter])
        elif not actor.moderates:
            raise Forbidden("role", "Only a moderator may roll for another group.", "group")

    def make_move(self, scene: Scene) -> None:
        factors = tuple(f"{each.name} {each.value:+d}: {each.reason}" for each in self.modifiers)
        MoraleTest(scene.state[Band].get(self.band), self.group or "", self.discretion, factors).take(scene)
