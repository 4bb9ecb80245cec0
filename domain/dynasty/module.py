"""The module of characters and houses, and its house rules."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal

from domain.core.rules import YEARS, Module, Rules, rule, switch
from domain.dynasty.skillset import FIRST_POINTS, FIRST_SKILLS, MAX_LEVEL, Points, RollSkills, Skill, key_of

# Listed from the closest kin to the most distant. Marrying an ancestor is never allowed, so it is not listed.
Kinship = Literal["siblings", "half_siblings", "uncles_and_nieces", "first_cousins", "second_cousins"]
FIRST_ROLL_SKILLS = RollSkills()


@dataclass(frozen=True, kw_only=True)
class FamilyRules(Rules):
    dynasty: Annotated[bool, switch("Characters, houses, marriage and succession.")] = True
    majority: Annotated[
        int, rule("Family", "The age for marriage, birth rolls and ruling without a regent.", ge=15, le=60)
    ] = 15
    marriage_age: Annotated[
        int, rule("Family", "A later age for marriage than that of majority. 0 means none.", ge=0, le=60)
    ] = 0
    spouses: Annotated[int, rule("Family", "How many spouses one may have at a time.", ge=1, le=20)] = 1
    womens_spouses: Annotated[
        int, rule("Family", "How many spouses a woman may have, if that differs. 0 means the same.", ge=0, le=20)
    ] = 0
    nearest_match: Annotated[Kinship, rule("Family", "The nearest kin who may marry.")] = "uncles_and_nieces"
    nearest_by_ruling: Annotated[
        Kinship, rule("Family", "The nearest kin whom a moderator may marry by ruling, if they are nearer still.")
    ] = "uncles_and_nieces"
    youngest_main: Annotated[int, rule("New characters", "The least age of a main character.", ge=0, le=60)] = 10
    oldest_new: Annotated[
        int, rule("New characters", "The greatest age of a character whom a player makes.", ge=1, le=150)
    ] = 150
    mains: Annotated[
        int, rule("New characters", "How many main characters a player may have without asking.", ge=1, le=20)
    ] = 1
    players_make: Annotated[
        Literal["anyone", "mains", "nobody"], rule("New characters", "Whom players may make. Moderators make anyone.")
    ] = "anyone"
    approval: Annotated[
        Literal["auxiliaries_and_kin", "everyone", "nobody"],
        rule("New characters", "Which of the characters that players make cannot inherit until a moderator approves."),
    ] = "auxiliaries_and_kin"
    skill_cap: Annotated[int, rule("Skills", "The highest level of a skill. 0 means none.", ge=0, le=100)] = 0
    skills: tuple[Skill, ...] = FIRST_SKILLS
    """What main characters can be good at. A game may have up to 30 skills."""
    skill_points: tuple[Points, ...] = FIRST_POINTS
    """How many levels of skill a new main character gets, by age."""
    roll_skills: RollSkills = FIRST_ROLL_SKILLS

    @cached_property
    def _skills_by_name(self) -> dict[str, Skill]:
        return {skill.key: skill for skill in self.skills} | {key_of(skill.name): skill for skill in self.skills}

    def skill_named(self, name: str) -> Skill | None:
        """Finds a skill by its name or its key, ignoring capitals and spacing."""
        return self._skills_by_name.get(name) or self._skills_by_name.get(key_of(name))

    def skill_name(self, key: str) -> str:
        skill = self.skill_named(key)
        return skill.name if skill else key.replace("_", " ").title()

    def skill_for(self, roll: str) -> Skill | None:
        """The skill that a built-in roll uses. `roll` is the name of a field of `RollSkills`."""
        return self.skill_named(getattr(self.roll_skills, roll))

    def cap_of(self, skill: Skill) -> int:
        return skill.cap or self.skill_cap or MAX_LEVEL

    def points_at(self, age: int) -> int:
        reached = [row for row in self.skill_points if row.from_age <= age]
        return max(reached, key=lambda row: row.from_age).points if reached and self.skills else 0

    @property
    def wedding_age(self) -> int:
        return max(self.majority, self.marriage_age)

    def spouses_for(self, sex: str | None) -> int:
        return (sex == "F" and self.womens_spouses) or self.spouses


DYNASTY = Module("dynasty", "Houses and families", FamilyRules, needs=(YEARS,))
