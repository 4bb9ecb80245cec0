"""Skills on a sheet: spending the points for one's age, what a skill adds to a roll, and merit."""

from typing import Annotated

from pydantic import ConfigDict, Field

from domain.core.actions import Ruling, action
from domain.core.actors import Actor
from domain.core.dice import Modifier, nonzero, total_of
from domain.core.facts import Fact, Telling, fact
from domain.core.fields import CharacterId, Form, Name
from domain.core.refusals import Invalid, Problem, require
from domain.core.rules import Rules
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.control import require_living
from domain.dynasty.module import FamilyRules
from domain.dynasty.people import Character, who
from domain.dynasty.skillset import MAX_LEVEL, Skill

Level = Annotated[int, Field(ge=0, le=MAX_LEVEL)]
# Forms offer the campaign's own skills for a field of this type.
SkillName = Annotated[Name, Field(json_schema_extra={"x-skill": True})]


class Skills(Form):
    """A level for each of the campaign's skills, by name."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[Name, Level] = Field(init=False)

    tactics: Level = 0
    melee: Level = 0
    archery: Level = 0
    assassin: Level = 0
    spy: Level = 0
    logistician: Level = 0
    cunning: Level = 0
    survival: Level = 0
    charisma: Level = 0

    def given(self) -> dict[str, int]:
        return {name: level for name, level in self.model_dump().items() if level}

    def levels(self, rules: FamilyRules, field: str = "skills") -> dict[str, int]:
        """The levels in the form that a character's record stores. Invalid ones are refused."""
        found = {skill_called(rules, name, f"{field}.{name}").key: level for name, level in self.given().items()}
        message = "One skill is given twice, under two spellings. Give it once."
        require(len(found) == len(self.given()), "skill_twice", message, field)
        return {skill.key: found[skill.key] for skill in rules.skills if skill.key in found}


def skill_called(rules: FamilyRules, name: str, field: str) -> Skill:
    if skill := rules.skill_named(name):
        return skill
    known = ", ".join(skill.name for skill in rules.skills) or "none"
    raise Invalid([Problem(field, f"This game has no skill called {name}. It has: {known}.")])


def _skill_for(rules: Rules, roll: str) -> Skill | None:
    assert isinstance(rules, FamilyRules)
    return rules.skill_for(roll)


def skill_level(rules: Rules, character: Character, roll: str) -> int:
    """A character's level in the skill that a built-in roll uses, including what their house's assets add."""
    skill = _skill_for(rules, roll)
    return max(0, (character.skill(skill.key) if skill else 0) + total_of(asset_bonuses(character, roll)))


def asset_bonuses(character: Character, roll: str, sign: int = 1) -> tuple[Modifier, ...]:
    """What the assets of their house add to a built-in roll, or to a table or a contest by its key."""
    added = character.bonuses.get(roll, ())
    return added if sign == 1 else tuple(Modifier(each.name, -each.value, each.source) for each in added)


def roll_bonuses(rules: Rules, character: Character, roll: str, per: int = 1, sign: int = 1) -> tuple[Modifier, ...]:
    """All that a built-in roll gets from the one who makes it: their skill, and their house's assets."""
    return nonzero(skill_bonus(rules, character, roll, per, sign)) + asset_bonuses(character, roll, sign)


def skill_bonus(rules: Rules, character: Character, roll: str, per: int = 1, sign: int = 1) -> Modifier:
    """What a built-in roll gets from its skill. That is 0 if the game gives it none."""
    skill = _skill_for(rules, roll)
    return bonus_from(character, skill, per, sign) if skill else Modifier("No skill", 0, "")


def bonus_from(character: Character, skill: Skill, per: int = 1, sign: int = 1) -> Modifier:
    """A skill as a named modifier. A bonus of one for every two levels is rounded down."""
    level = character.skill(skill.key)
    rate = "one for each point" if per == 1 else f"one for every {per} points"
    return Modifier(skill.name, sign * (level // per), f"{character.name}'s {skill.name} {level}, {rate}")


def check_cap(rules: FamilyRules, skill: Skill, level: int, field: str) -> None:
    cap = rules.cap_of(skill)
    require(level <= cap, "skill_cap", f"{skill.name} may not be above {cap} in this campaign.", field)


def require_age_of_main(state: State, age: int | None, field: str) -> None:
    rules = FamilyRules.of(state)
    message = f"A main character is at least {rules.youngest_main} years old."
    require(age is not None and age >= rules.youngest_main, "too_young", message, field)


def check_starting_skills(state: State, skills: Skills, age: int | None) -> None:
    rules = FamilyRules.of(state)
    levels = skills.levels(rules)
    points, spent = rules.points_at(age or 0), sum(levels.values())
    message = f"At age {age} there are exactly {points} points to spend, and these skills use {spent}."
    require(spent == points, "skill_points", message, "skills")
    for skill in rules.skills:
        check_cap(rules, skill, levels.get(skill.key, 0), "skills")


@fact("merit_awarded")
class MeritAwarded(Fact, frozen=True):
    character: int
    skill: str
    points: int
    # The skill's name, if it cannot be worked out from its key.
    called: str = ""

    def apply(self, state: State) -> None:
        person = state[Character][self.character]
        state[Character].edit(person.id, skills=person.skills | {self.skill: person.skill(self.skill) + self.points})

    def tell(self) -> Telling:
        return (who(self.character), f" gained {self.points} in {self.called or self.skill.title()} by merit.")


@action("award_merit", "moderator")
class AwardMerit(Ruling):
    """Raise a main character's skill for something that they did."""

    character: CharacterId
    skill: SkillName
    points: Annotated[int, Field(ge=1, le=10)] = 1
    """How many levels the skill gains."""

    def check(self, state: State, actor: Actor) -> None:
        character = require_living(state, self.character, "character")
        require(character.role == "main", "auxiliary", "Only main characters have skills.", "character")
        rules = FamilyRules.of(state)
        skill = skill_called(rules, self.skill, "skill")
        check_cap(rules, skill, character.skill(skill.key) + self.points, "points")

    def decide(self, scene: Scene) -> None:
        skill = skill_called(FamilyRules.of(scene.state), self.skill, "skill")
        called = "" if skill.name == skill.key.title() else skill.name
        scene.record(MeritAwarded(self.character, skill.key, self.points, called))
