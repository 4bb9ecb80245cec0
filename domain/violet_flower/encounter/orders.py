"""What a band can do with its turn besides attack."""

from domain.core.actions import Rolling, action
from domain.core.actors import Actor
from domain.core.facts import Fact, fact
from domain.core.fields import Line
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.violet_flower.base import listed
from domain.violet_flower.encounter.field import (
    Band,
    Encounter,
    awaited,
    encounter_of,
    require_band,
    require_settled,
    standing,
)
from domain.violet_flower.encounter.morale import FieldLeft
from domain.violet_flower.encounter.moves import BandMove
from domain.violet_flower.encounter.turns import OrdersGiven, press_on
from domain.violet_flower.fighters import Fighter, FighterId, HeroId, called
from domain.violet_flower.wounds import HeroStabilised


@fact("round_spent")
class RoundSpent(Fact, frozen=True):
    band: int
    fighter: int

    def apply(self, state: State) -> None:
        state[Band].edit(self.band, busy=(*state[Band][self.band].busy, self.fighter))


def require_turn(state: State, actor: Actor, id: int) -> Band:
    band = require_band(state, actor, id)
    encounter, waiting = state[Encounter][band.encounter], awaited(state, band.encounter)
    require_settled(state, encounter)
    require(encounter.turn, "no_turn", "No turn is under way. Begin a round.", "band")
    require(standing(state, band), "nobody_stands", f"Nobody of {band.label} is left in the fight.", "band")
    message = f"{band.label} has had its orders this round. Wait for the next round."
    require(not band.ordered, "has_acted", message, "band")
    message = f"It is the turn of {listed([each.label for each in waiting]) or 'another band'}."
    require(band in waiting, "not_your_turn", message, "band")
    return band


class _Order(BandMove, Rolling):
    """Any order may be the last one that a turn was waiting for, so every order may roll dice."""

    def check_move(self, state: State, actor: Actor) -> None:
        require_turn(state, actor, self.band)


@action("order_hold", "player")
class OrderHold(_Order):
    """End a band's turn without attacking."""

    doing: Line | None = None
    """What they do instead, for the chronicle."""

    def make_move(self, scene: Scene) -> None:
        band = scene.state[Band][self.band]
        scene.record(OrdersGiven(band.encounter, band.id, band.called, doing=self.doing))
        press_on(scene, band.encounter)


@action("order_retreat", "player")
class OrderRetreat(_Order):
    """Take a band out of an encounter, or just one of it. The fallen stay where they lie."""

    fighter: FighterId | None = None
    """Only this one goes. If it is the leader, the rest test morale."""

    def check_move(self, state: State, actor: Actor) -> None:
        super().check_move(state, actor)
        if one := state[Fighter].get(self.fighter):
            here = one in standing(state, state[Band][self.band])
            require(here, "not_in_band", f"{one.name} is not standing with this band.", "fighter")

    def make_move(self, scene: Scene) -> None:
        band, one = scene.state[Band][self.band], scene.state[Fighter].get(self.fighter)
        going = tuple(each.id for each in ([one] if one else standing(scene.state, band)))
        scene.record(FieldLeft(band.encounter, going, who=(called(one),) if one else band.called))
        press_on(scene, band.encounter)


@action("give_aid", "player")
class GiveAid(_Order):
    """Keep a fallen hero from dying. It takes one helper's round, and the rest of the band may still attack.

    Regnal adds that any ally who is still standing when the encounter ends tends the dying.
    """

    AFFECTS = ("right", "gift")

    hero: HeroId
    """The fallen hero."""
    helper: FighterId | None = None
    """Left out, it is someone who would not have fought, if there is one."""

    def helpers(self, state: State) -> list[Fighter]:
        band = state[Band][self.band]
        free = [each for each in standing(state, band) if each.id not in band.busy and self.helper in (None, each.id)]
        return sorted(free, key=lambda each: (each.fights, each.role == "hero"))

    def check_move(self, state: State, actor: Actor) -> None:
        super().check_move(state, actor)
        band, patient = state[Band][self.band], state[Fighter][self.hero]
        here = encounter_of(state, patient) == state[Encounter][band.encounter]
        require(here and patient.condition == "dying", "not_dying", f"{patient.name} is not dying here.", "hero")
        require(band.hero, "no_ally", f"{band.name} is no ally of {patient.name}.", "band")
        message = "That helper is not free to act with this band. Choose another helper."
        require(self.helpers(state), "no_helper", message, "helper")

    def make_move(self, scene: Scene) -> None:
        band, helper = scene.state[Band][self.band], self.helpers(scene.state)[0]
        scene.record(RoundSpent(band.id, helper.id))
        scene.record(HeroStabilised(self.hero, band.encounter, called(helper)))
        press_on(scene, band.encounter)
