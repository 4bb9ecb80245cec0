"""Resting. Days pass in an expedition only by resting, so this is also how hirelings' debts run out."""

from typing import Annotated, Literal

from pydantic import Field

from domain.core.actions import Action, action
from domain.core.actors import Actor
from domain.core.facts import Fact, Telling, fact
from domain.core.scene import Scene
from domain.core.state import State
from domain.violet_flower.base import counted
from domain.violet_flower.control import company_of, require_at_peace, require_hero
from domain.violet_flower.fighters import Fighter, Hero, HeroId, the_hero
from domain.violet_flower.followers import depart
from domain.violet_flower.wounds import FighterHealed

Rest = Literal["night", "day"]
HEALED_PER_HIT_DIE: dict[Rest, int] = {"night": 1, "day": 3}


@fact("company_rested")
class CompanyRested(Fact, frozen=True):
    hero: int
    rest: Rest
    days: int
    healed: int

    def apply(self, state: State) -> None:
        state[Hero].edit(self.hero, day=state[Hero][self.hero].day + self.days)
        for fighter in company_of(state, self.hero):
            if fighter.days_owed:
                state[Fighter].edit(fighter.id, days_owed=max(fighter.days_owed - self.days, 0))

    def tell(self) -> Telling:
        span = counted(self.days, "night" if self.rest == "night" else "full day")
        healed = f", and recovered {counted(self.healed, 'hit point')}" if self.healed else ""
        return (the_hero(self.hero), f"'s company rested for {span}{healed}.")


@action("rest_company", "player")
class RestCompany(Action):
    """Rest a hero and their followers. Each night or idle day takes a day off every hireling's debt."""

    hero: HeroId
    rest: Rest = "night"
    """A night heals 1 hit point for each Hit Die. A day of doing nothing heals 3, its night included."""
    days: Annotated[int, Field(ge=1, le=365)] = 1
    """How many nights or days they rest."""

    def check(self, state: State, actor: Actor) -> None:
        require_hero(state, actor, self.hero, "hero", "questing")
        require_at_peace(state[Fighter][self.hero], "hero")

    def decide(self, scene: Scene) -> None:
        per_die = HEALED_PER_HIT_DIE[self.rest] * self.days
        company = company_of(scene.state, self.hero)
        healing = {each.id: min(each.hit_dice * per_die, each.max_hit_points - each.hit_points) for each in company}
        scene.record(CompanyRested(self.hero, self.rest, self.days, sum(healing.values())))
        for fighter in company_of(scene.state, self.hero):
            if healing[fighter.id]:
                scene.record(FighterHealed(fighter.id, healing[fighter.id]))
            if fighter.days_owed == 0:
                depart(scene, fighter, "the debt paid")
