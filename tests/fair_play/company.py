"""The same three players, each with a hero of Violet Flower and a tribe."""

from contextlib import suppress

from domain.core.refusals import Refused
from domain.violet_flower.encounter.field import Band, Encounter
from domain.violet_flower.fighters import Fighter, Hero
from tests.fair_play.collusion import BYSTANDER, HEADS, ONE, OTHER, WHY, Collusion
from tests.support.expedition import SKILLS
from tests.support.game import player


class Company(Collusion):
    """With `bound`, a moderator sends the bystander's hero into the colluders' fights."""

    def __init__(self, seed, bound):
        super().__init__(seed, bound=False)
        self.act("set_rules", rules={"violet_flower": True, "world": True}, **WHY)
        self.bound = bound
        for house, member in enumerate((ONE, OTHER, BYSTANDER), 1):
            head = HEADS[house - 1] if seed % 2 else None
            self.act("roll_hero", player(member), name=f"Hero {member}", character=head)
            hero = self.state.last_ids["hero"]
            self.act("choose_hero_skills", hero=hero, **SKILLS)
            self.act("buy_gear", hero=hero, wares={"knife": 1, "shield": 1})
            self.act("set_out", hero=hero)
            home = house if seed % 3 else None
            self.act("found_tribe", player(member), name=f"Tribe {member}", dynasty=home, answers={"bow": "Of yew"})

    def colludes_with(self, kind):
        return kind.subject() in ("violet_flower", "world")

    def scheme(self, wanted=lambda action: True):
        if self.random.random() < 0.15:
            self._keep_the_fight_going()
        return super().scheme(wanted)

    def _attempt(self, action, /, **input):
        with suppress(Refused):
            self.act(action, **input)

    def _keep_the_fight_going(self):
        """The moderator plays the foes, and does not wait for the bystander."""
        state = self.state
        for fight in state[Encounter].where("ended", False):
            if fight.round > 2:
                self._attempt("end_encounter", encounter=fight.id)
            for band in state[Band].where("encounter", fight.id):
                if band.hero is None:
                    self._attempt("order_attack", band=band.id)
                if band.hero is None or band.name == f"Hero {BYSTANDER}":
                    self._attempt("order_hold", band=band.id)
                    self._attempt("answer_blows", band=band.id, sacrifice=False)
                    self._attempt("roll_morale", band=band.id)
            return self._attempt("begin_round", encounter=fight.id) if fight.round == 0 else None
        heroes = [hero.id for hero in state[Hero].where("stage", "questing") if state[Fighter][hero.id].stands]
        heroes = [id for id in heroes if self.bound or state[Hero][id].name != f"Hero {BYSTANDER}"]
        if heroes and self.random.random() < 0.3:
            self.act("begin_encounter", name=f"Ford {self.head.position}", heroes=heroes)
            self.act("add_foes", encounter=state.last_ids["encounter"], name="Raiders", type="footman", count=20)
        return None
