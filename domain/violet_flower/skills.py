"""A hero's skills, and the twelve points that buy them."""

import re
from typing import Annotated, Literal, get_args

from pydantic import Field

from domain.core.actions import Action, action
from domain.core.actors import Actor
from domain.core.editing import Input, edits
from domain.core.facts import Fact, fact
from domain.core.fields import Form, Name
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.violet_flower.control import require_hero
from domain.violet_flower.fighters import Hero, HeroId

Plain = Literal["athletics", "investigation", "medicine", "nature", "sailing", "thievery", "trade"]
Specialised = Literal["craft", "culture", "performance", "religion"]
HeroSkill = Literal[Plain, Specialised]
PLAIN: tuple[Plain, ...] = get_args(Plain)

POINTS, HIGHEST, BASE = 12, 6, 1
OWN = "Own"
# Any other may be written in.
SPECIALISATIONS: dict[Specialised, tuple[str, ...]] = {
    "craft": ("Engraver", "Farming", "Herding", "Masonry", "Metalworking", "Weaving", "Woodworking"),
    "culture": (OWN, "Mountain Folk", "Plains People", "Sea Peoples"),
    "performance": ("Dancing", "Debate", "Musical Instruments", "Oration", "Poetry", "Singing"),
    "religion": ("Dreamers", "Hydraists", "Malachites", "Penitents of the Sharpened God"),
}

Points = Annotated[int, Field(ge=0, le=HIGHEST)]


def skill_name(skill: str, specialisation: str | None, known: dict[str, int]) -> str:
    """Such as Craft (Weaving), spelt as the hero or the list already has it."""
    if specialisation is None:
        return skill.title()
    usual = (f"{each.title()} ({kind})" for each, kinds in SPECIALISATIONS.items() for kind in kinds)
    typed = f"{skill.title()} ({specialisation})"
    return next((name for name in (*known, *usual) if name.casefold() == typed.casefold()), typed)


class HeroSkillPoints(Form):
    athletics: Points = 0
    investigation: Points = 0
    medicine: Points = 0
    nature: Points = 0
    sailing: Points = 0
    thievery: Points = 0
    trade: Points = 0
    own_culture: Points = 0
    """Above the free first level."""
    own_religion: Points = 0
    """Above the free first level."""


class Specialisation(Form):
    skill: Specialised
    name: Name
    """Such as Weaving or Sea Peoples."""
    points: Annotated[int, Field(ge=1, le=HIGHEST)]


@fact("hero_skills_chosen")
class HeroSkillsChosen(Fact, frozen=True):
    hero: int
    skills: dict[str, int]

    def apply(self, state: State) -> None:
        state[Hero].edit(self.hero, skills=self.skills, stage="outfitting")


def _points_spent(hero: Hero) -> Input:
    """The points that buy the skills that they have. The first religion is the one they were born to."""
    points: Input = {}
    chosen: Input = {"points": points, "specialisations": []}
    for name, level in hero.skills.items():
        skill, kind = re.findall(r"(\w+)(?: \((.*)\))?", name)[0]
        if not kind:
            points[skill.lower()] = level
        elif (skill, kind) == ("Culture", OWN):
            points["own_culture"] = level - BASE
        elif skill == "Religion" and "religion" not in chosen:
            chosen["religion"], points["own_religion"] = kind, level - BASE
        else:
            chosen["specialisations"].append({"skill": skill.lower(), "name": kind, "points": level})
    return chosen


@action("choose_hero_skills", "player")
class ChooseHeroSkills(Action):
    """Spend a new hero's 12 skill points. You may choose again until they set out.

    A skill can have up to 6. Your own Culture and Religion start at 1 for free. Each kind of Craft, Culture,
    Performance or Religion is a skill of its own.
    """

    EDITS = edits("hero", Hero, values=_points_spent)

    hero: HeroId
    religion: Name
    """The faith that they were raised in, such as Dreamers."""
    points: HeroSkillPoints = HeroSkillPoints.blank()
    specialisations: Annotated[list[Specialisation], Field(max_length=POINTS)] = []
    """Kinds of Craft, Culture, Performance or Religion. Each is a skill of its own."""

    def levels(self) -> dict[str, int]:
        levels = {skill.title(): points for skill in PLAIN if (points := getattr(self.points, skill))}
        for skill, kind, points in (
            ("culture", OWN, BASE + self.points.own_culture),
            ("religion", self.religion, BASE + self.points.own_religion),
            *((each.skill, each.name, each.points) for each in self.specialisations),
        ):
            name = skill_name(skill, kind, levels)
            levels[name] = levels.get(name, 0) + points
        return levels

    def check(self, state: State, actor: Actor) -> None:
        require_hero(state, actor, self.hero, "hero", "skills", "outfitting")
        levels = self.levels()
        spent = sum(levels.values()) - 2 * BASE
        message = f"There are exactly {POINTS} points to spend, and these skills use {spent}."
        require(spent == POINTS, "skill_points", message, "points")
        for name, level in levels.items():
            require(level <= HIGHEST, "skill_cap", f"{name} would be {level}, and skills stop at {HIGHEST}.", "points")

    def decide(self, scene: Scene) -> None:
        scene.record(HeroSkillsChosen(self.hero, self.levels()))
