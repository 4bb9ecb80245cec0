"""Rounds: rolling initiative, and moving on without the bands that have given no orders."""

from typing import ClassVar

from domain.core.actions import Rolling, action
from domain.core.actors import Actor
from domain.core.facts import Fact, Telling, fact
from domain.core.refusals import Forbidden, require
from domain.core.scene import Scene
from domain.core.state import State
from domain.violet_flower.backing import backing
from domain.violet_flower.base import (
    ModifiedDraw,
    listed,
    record_roll,
    throw,
    total,
)
from domain.violet_flower.bearing import bulk, hindrance
from domain.violet_flower.control import player_behind
from domain.violet_flower.encounter.field import (
    TURNS,
    Band,
    Encounter,
    Turn,
    bands_in,
    in_the,
    members_of,
    question_before_deaths,
    require_no_strikes,
    require_open,
    require_settled,
    standing,
)
from domain.violet_flower.encounter.moves import FieldMove
from domain.violet_flower.encounter.turns import close_turn, press_on
from domain.violet_flower.fighters import Fighter, the_hero
from domain.violet_flower.module import ExpeditionRules
from domain.violet_flower.wounds import UNTENDED, kill

MAX_ROUNDS = 200


@fact("round_began")
class RoundBegan(Fact, frozen=True):
    encounter: int
    round: int

    def apply(self, state: State) -> None:
        state[Encounter].edit(self.encounter, round=self.round, turn=TURNS[0])
        for band in bands_in(state, self.encounter):
            state[Band].edit(band.id, turn=None if band.hero else "foes", initiative_roll=None, ordered=False, busy=())


@fact("initiative_settled")
class InitiativeSettled(Fact, frozen=True):
    encounter: int
    round: int
    band: int
    hero: int
    turn: Turn
    roll: int | None

    def apply(self, state: State) -> None:
        state[Band].edit(self.band, turn=self.turn, initiative_roll=self.roll)

    def tell(self) -> Telling:
        when = "before" if self.turn == "first" else "after"
        # With no roll, the hero is dead or away and the entourage fights on alone.
        side = (the_hero(self.hero), "" if self.roll else "'s entourage")
        return (*in_the(self.encounter), f"in round {self.round}, ", *side, f" was to act {when} the foes.")


@action("begin_round", "player")
class BeginRound(FieldMove, ModifiedDraw):
    """Roll every hero's initiative for the next round. A hero whose time to be helped has run out dies first.

    Heroes who roll their armour class or more on 2d6 act first, then the foes, and then the other heroes.

    Regnal does not track ranges, speeds, ammunition or rations, and foes' hit points are public. An encounter holds 16
    bands, each with up to 60 followers or foes. Players can begin up to 200 rounds in it.
    """

    ASKS_FIRST = True

    ENDS_ROUND: ClassVar[bool] = True

    def check_move(self, state: State, actor: Actor) -> None:
        encounter, bands = require_open(state, self.encounter), bands_in(state, self.encounter)
        require(any(band.hero is None for band in bands), "no_foes", "Add some foes first.", "encounter")
        require_settled(state, encounter)
        require_no_strikes(encounter)
        if actor.moderates:
            return
        if all(player_behind(state, band.hero) != actor.member for band in bands):
            raise Forbidden("not_yours", f"You have no hero in {encounter.name}.", "encounter")
        require(encounter.round, "not_begun", "A moderator begins the first round. Wait for one to do so.", "encounter")
        message = f"Round {encounter.round} is not over. Each band must have its turn first."
        require(encounter.turn is None, "round_unfinished", message, "encounter")
        message = f"A player may begin at most {MAX_ROUNDS} rounds of one encounter. Ask a moderator to go on."
        require(encounter.round < MAX_ROUNDS or state.engine < 3, "limit", message, "encounter")
        everyone = (member for band in bands for member in members_of(state, band))
        dying = listed([each.name for each in everyone if each.dies_after_round == encounter.round])
        require(not dying, "hero_dying", f"{dying} would die, so a moderator must end this round.", "encounter")

    def make_move(self, scene: Scene) -> None:
        state, id = scene.state, self.encounter
        ending = state[Encounter][id].round
        for band in bands_in(state, id):
            hero = state[Fighter].get(band.hero)
            if hero and hero.dies_after_round == ending:
                kill(scene, hero, UNTENDED)
        scene.record(RoundBegan(id, ending + 1))
        for band in bands_in(state, id):
            if band.hero and standing(state, band):
                scene.record(InitiativeSettled(id, ending + 1, band.id, band.hero, *self._initiative(scene, band.hero)))
        press_on(scene, id)

    def _initiative(self, scene: Scene, id: int) -> tuple[Turn, int | None]:
        hero = scene.state[Fighter][id]
        if not hero.remains or hero.absent:
            return "last", None
        dice = throw(scene, f"initiative/{id}", 2)
        of_assets = backing(scene.state, id, "expedition_initiative")
        modifiers = (*hindrance(hero), *of_assets, *self.discretion, *scene.added(dice[0]))
        score, needs = total(dice, modifiers), bulk(ExpeditionRules.of(scene.state), hero)
        turn: Turn = "first" if score >= needs else "last"
        row = f"{hero.name} acts before the foes on {needs} or more"
        return turn, record_roll(
            scene, "expedition_initiative", id, dice, f"acts_{turn}", row, modifiers=modifiers, total=score, needs=needs
        )

    def question(self, state: State) -> str | None:
        return question_before_deaths(state, self.encounter)


@action("close_turn", "moderator")
class CloseTurn(FieldMove, Rolling):
    """Stop waiting for orders in an encounter. Declared attacks are rolled, and the silent do nothing."""

    def check_move(self, state: State, actor: Actor) -> None:
        encounter = require_open(state, self.encounter)
        require(encounter.turn, "no_turn", "No turn is under way. Begin a round.", "encounter")
        require_settled(state, encounter)

    def make_move(self, scene: Scene) -> None:
        close_turn(scene, self.encounter)
