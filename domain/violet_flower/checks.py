"""Saves, skill checks and reaction rolls."""

from typing import Annotated

from pydantic import Field

from domain.core.actions import action
from domain.core.actors import Actor
from domain.core.dice import Modifier, nonzero, total_of
from domain.core.facts import Fact, Prose, Telling, fact
from domain.core.fields import FOR_MODERATORS, Line, Name
from domain.core.refusals import Forbidden, require
from domain.core.scene import Scene
from domain.core.state import State
from domain.violet_flower.backing import backing
from domain.violet_flower.base import ModifiedDraw, record_roll, throw, total
from domain.violet_flower.bearing import hindrance
from domain.violet_flower.control import require_command, require_hero, require_in_play, require_stage
from domain.violet_flower.fighters import STARTING_HIT_DICE, Called, Fighter, FighterId, Hero, HeroId, called, the_hero
from domain.violet_flower.module import ExpeditionRules
from domain.violet_flower.skills import OWN, PLAIN, HeroSkill, skill_name

# Dice, sides, and the total needed before any Hit Die is gained.
SAVES = {"2d6": (2, 6, 8), "d20": (1, 20, 14)}
MONSTERS_BONUS = 2
SKILL_NEEDS = 7
STRONGEST_OPINION = 4
# The lowest total of each row, below which a reaction is hostile.
REACTIONS = {12: "friendly", 9: "positive", 6: "disinterested", 3: "negative"}
_MANNERS = {
    "friendly": "friendship",
    "positive": "goodwill",
    "disinterested": "indifference",
    "negative": "ill will",
    "hostile": "hostility",
}


def save_needs(rules: ExpeditionRules, fighter: Fighter | None) -> int:
    gained = fighter.hit_dice - STARTING_HIT_DICE if fighter and fighter.role == "hero" else 0
    return SAVES[rules.expedition_save][2] - gained


@fact("expedition_check_made")
class CheckMade(Fact, frozen=True):
    who: Called
    # Such as "a save".
    check: Prose
    passed: bool
    roll: int
    purpose: str | None = None

    def tell(self) -> Telling:
        purpose = f" ({self.purpose})" if self.purpose else ""
        return (self.who, f" {'passed' if self.passed else 'failed'} {self.check}{purpose}.")


@fact("reaction_shown")
class ReactionShown(Fact, frozen=True):
    who: str
    reaction: str
    roll: int
    hero: int | None = None

    def tell(self) -> Telling:
        met = the_hero(self.hero) if self.hero else "the expedition"
        return (f"{self.who} met ", met, f" with {_MANNERS[self.reaction]}.")


class _Check(ModifiedDraw):
    purpose: Line | None = None
    """What is at stake. Saying so first is what makes it count."""

    def attempt(
        self,
        scene: Scene,
        kind: str,
        check: str,
        roller: Fighter | str,
        rule: tuple[int, int, int],
        *bonuses: Modifier,
    ) -> None:
        count, sides, needs = rule
        id, name, who = (None, roller, roller) if isinstance(roller, str) else (roller.id, roller.name, called(roller))
        modifiers = (*nonzero(*bonuses), *(() if isinstance(roller, str) else hindrance(roller)), *self.discretion)
        dice = throw(scene, kind, count, sides)
        modifiers += backing(scene.state, id, kind) + scene.added(dice[0])
        score = total(dice, modifiers)
        outcome, row = "passes" if score >= needs else "fails", f"{name} passes {check} on {needs} or more"
        roll = record_roll(scene, kind, id, dice, outcome, row, modifiers=modifiers, total=score, needs=needs)
        scene.record(CheckMade(who, check, score >= needs, roll, self.purpose))


@action("roll_save", "player")
class RollSave(_Check):
    """Roll a save for a hero, follower or monster.

    By default, it passes on 8 or more with 2d6. Each Hit Die that a hero gains makes it 1 easier.
    """

    LABELS = {"monsters_bonus": "The monster's bonus"}

    fighter: FighterId | None = None
    """Who rolls the save."""
    monster: Annotated[Name | None, FOR_MODERATORS] = None
    """For moderators, in place of a fighter: a monster that is in no encounter."""
    monsters_bonus: bool = False
    """The monster's body suits it to this, for +2."""

    def check(self, state: State, actor: Actor) -> None:
        require(bool(self.fighter) != bool(self.monster), "one_roller", "Name a fighter or a monster.", "fighter")
        if self.fighter:
            require_command(state, actor, self.fighter, "fighter")
            fighter = require_in_play(state, self.fighter, "fighter")
            allowed = fighter.monster or not self.monsters_bonus
            require(allowed, "no_monster", f"{fighter.name} is no monster.", "monsters_bonus")
        elif not actor.moderates:
            raise Forbidden("role", "Only a moderator may roll for a monster.", "monster")

    def decide(self, scene: Scene) -> None:
        rules, fighter = ExpeditionRules.of(scene.state), scene.state[Fighter].get(self.fighter)
        count, sides, _ = SAVES[rules.expedition_save]
        bonus = Modifier("Monster", MONSTERS_BONUS * self.monsters_bonus, "its body suits it to this")
        rule = (count, sides, save_needs(rules, fighter))
        self.attempt(scene, "save", "a save", fighter or str(self.monster), rule, bonus)


@action("roll_skill", "player")
class RollSkill(_Check):
    """Roll a hero's skill check: a d6 and the skill must make 7."""

    hero: HeroId
    skill: HeroSkill
    specialisation: Name | None = None
    """For Craft, Culture, Performance and Religion. Left out, it is their own culture or the only one they have."""

    def skill_of(self, hero: Hero) -> str | None:
        if self.skill in PLAIN or self.specialisation:
            return skill_name(self.skill, self.specialisation, hero.skills)
        if self.skill == "culture":
            return skill_name(self.skill, OWN, hero.skills)
        known = [name for name in hero.skills if name.startswith(self.skill.title())]
        return known[0] if len(known) == 1 else None

    def check(self, state: State, actor: Actor) -> None:
        hero = require_hero(state, actor, self.hero, "hero", "questing")
        message = f"{hero.name} is down. They must recover before they can use a skill."
        require(state[Fighter][hero.id].condition == "up", "down", message, "hero")
        skill, needless = self.skill.title(), self.skill in PLAIN and self.specialisation
        require(not needless, "specialisation", f"{skill} has no specialisations. Leave that empty.", "specialisation")
        message = f"Say which {skill} you mean, by giving its specialisation."
        require(self.skill_of(hero), "specialisation", message, "specialisation")

    def decide(self, scene: Scene) -> None:
        hero = scene.state[Hero][self.hero]
        skill = str(self.skill_of(hero))
        level = hero.skills.get(skill, 0)
        bonus, fighter = Modifier(skill, level, f"{hero.name}'s {skill} {level}"), scene.state[Fighter][hero.id]
        self.attempt(scene, "hero_skill", f"a check of {skill}", fighter, (1, 6, SKILL_NEEDS), bonus)


@action("roll_reaction", "moderator")
class RollReaction(ModifiedDraw):
    """Roll how strangers take to the expedition.

    The roll is 2d6 plus reputation. They are hostile up to 2, negative up to 5, disinterested up to 8, positive up to
    11, and friendly above that.
    """

    who: Name
    """Such as The river folk."""
    hero: HeroId | None = None
    """The hero whom they meet. Leave empty for the whole expedition."""
    reputation: Annotated[int, Field(ge=-STRONGEST_OPINION, le=STRONGEST_OPINION)] = 0
    """From -4 to +4, for a strong opinion."""

    @property
    def opinion(self) -> tuple[Modifier, ...]:
        return (*nonzero(Modifier("Reputation", self.reputation, "as the moderator judges it")), *self.discretion)

    def check(self, state: State, actor: Actor) -> None:
        if self.hero:
            require_stage(state, self.hero, "hero", "questing")
        message = f"A reaction is modified by {STRONGEST_OPINION} at most, either way."
        require(abs(total_of(self.opinion)) <= STRONGEST_OPINION, "too_strong", message, "modifiers")

    def decide(self, scene: Scene) -> None:
        dice = throw(scene, "reaction", 2)
        modifiers = self.opinion + backing(scene.state, self.hero, "reaction") + scene.added(dice[0])
        score = total(dice, modifiers)
        reaction = next((name for lowest, name in REACTIONS.items() if score >= lowest), "hostile")
        row = f"{self.who}: {score} is {reaction}"
        roll = record_roll(scene, "reaction", self.hero, dice, reaction, row, modifiers=modifiers, total=score)
        scene.record(ReactionShown(self.who, reaction, roll, self.hero))
