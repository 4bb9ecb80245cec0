"""Ending a fight, and counting each band's losses."""

from typing import ClassVar

from domain.core.actions import action
from domain.core.actors import Actor
from domain.core.facts import Fact, Mention, Telling, fact
from domain.core.fields import Line
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.violet_flower.base import listed
from domain.violet_flower.encounter.field import (
    Band,
    Encounter,
    Tally,
    bands_in,
    members_of,
    question_before_deaths,
    require_no_strikes,
    require_open,
)
from domain.violet_flower.encounter.moves import FieldMove
from domain.violet_flower.fighters import Fighter, called
from domain.violet_flower.followers import FollowerLeft
from domain.violet_flower.wounds import UNTENDED, HeroStabilised, kill


@fact("encounter_ended")
class EncounterEnded(Fact, frozen=True):
    encounter: int
    tallies: tuple[Tally, ...]
    outcome: str | None = None

    def apply(self, state: State) -> None:
        for band in bands_in(state, self.encounter):
            for id in band.members:
                if band.hero:
                    state[Fighter].edit(id, band=None, prone=False, unaware=False, absent=None)
                else:
                    state[Fighter].remove(id)
            state[Band].remove(band.id)
        state[Encounter].edit(self.encounter, ended=True, turn=None, last_strikes=(), tallies=self.tallies)

    def tell(self) -> Telling:
        dead = listed([f"{tally.dead} of {tally.name}" for tally in self.tallies if tally.dead]) or "nobody"
        outcome = f" “{self.outcome}”" if self.outcome else ""
        return (Mention(Encounter.KIND, self.encounter), f" ended, with {dead} dead.{outcome}")


@action("end_encounter", "moderator")
class EndEncounter(FieldMove):
    """Close a fight. Those who withdrew rejoin, and any ally on the field tends the dying who have time left."""

    ASKS_FIRST = True

    WAITS_FOR_MORALE: ClassVar[bool] = False

    outcome: Line | None = None
    """How it ended, for the chronicle."""

    def present(self, state: State) -> list[Fighter]:
        return [each for band in bands_in(state, self.encounter) for each in members_of(state, band)]

    def beyond_help(self, state: State) -> list[Fighter]:
        encounter = state[Encounter][self.encounter]
        over = state.engine >= 2 and encounter.turn is None
        return [each for each in self.present(state) if over and each.dies_after_round == encounter.round]

    def check_move(self, state: State, actor: Actor) -> None:
        require_no_strikes(require_open(state, self.encounter))
        lost = {each.id for each in self.beyond_help(state)}
        # A death frees the hero's hirelings, who then help nobody.
        helped = any(
            each.stands and each.hero and not (each.debt and each.hero in lost) for each in self.present(state)
        )
        for each in self.present(state):
            message = f"{each.name} is dying with no ally at hand. Play out the rounds, or heal them."
            require(helped or each.condition != "dying" or each.id in lost, "hero_dying", message, "encounter")

    def make_move(self, scene: Scene) -> None:
        for hero in self.beyond_help(scene.state):
            kill(scene, hero, UNTENDED)
        state, present = scene.state, self.present(scene.state)
        tallies = tuple(_tally(band, members_of(state, band)) for band in bands_in(state, self.encounter))
        foes_remain = any(each.stands and not each.hero for each in present)
        for each in present:
            if each.condition == "dying":
                helper = next(ally for ally in present if ally.stands and ally.hero)
                scene.record(HeroStabilised(each.id, self.encounter, called(helper)))
            elif each.hero and each.remains and each.absent == "surrendered" and foes_remain:
                scene.record(FollowerLeft(each.id, each.hero, "led away captive"))
        scene.record(EncounterEnded(self.encounter, tallies, self.outcome))

    def question(self, state: State) -> str | None:
        return question_before_deaths(state, self.encounter)


def _tally(band: Band, members: list[Fighter]) -> Tally:
    absences = [each.absent for each in members if each.remains]
    dead = sum(each.condition == "dead" for each in members)
    gone = (absences.count("withdrawn"), absences.count("surrendered"))
    return Tally(band.label, band.hero, len(members), dead, *gone, band.morale)
