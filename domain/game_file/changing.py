"""Changing any part of the game while it is being played."""

from collections.abc import Iterator
from dataclasses import asdict, fields
from typing import Annotated

from pydantic import Field, JsonValue

from domain.campaign.game import HouseRules
from domain.campaign.house_rules import SWITCHES, RulesAdopted
from domain.core.actions import Ruling, action
from domain.core.actors import Actor
from domain.core.facts import Fact, Telling, fact
from domain.core.fields import Line, Name
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.core.years import month_of
from domain.dynasty.people import Character
from domain.dynasty.skills import skill_called
from domain.dynasty.skillset import MAX_SKILLS, Skill
from domain.game_file.reading import laid_over
from domain.tables.fields import make_fields
from domain.titles.titles import Title


def _holders(state: State, skill: str) -> list[Character]:
    """The dead keep the sheets that they died with."""
    return [person for person in state[Character].where("alive", True) if person.skill(skill)]


@fact("skill_retired")
class SkillRetired(Fact, frozen=True):
    skill: str
    called: str
    holders: int
    becomes: Skill | None = None
    cap: int = 0

    def apply(self, state: State) -> None:
        for person in _holders(state, self.skill):
            levels = {skill: level for skill, level in person.skills.items() if skill != self.skill}
            if self.becomes:
                own = person.skill(self.becomes.key)
                levels[self.becomes.key] = max(own, min(own + person.skill(self.skill), self.cap))
            state[Character].edit(person.id, skills=levels)

    def tell(self) -> Telling:
        who = "one living character" if self.holders == 1 else f"{self.holders:,} living characters"
        fate = f"are added to {self.becomes.name}, up to {self.cap}" if self.becomes else "are lost"
        levels = f"The levels that {who} had in it {fate}." if self.holders else "Nobody living had it."
        return (f"{self.called} is no longer a skill. {levels}",)


def lost_skills(old: HouseRules, new: HouseRules) -> list[Skill]:
    return [skill for skill in old.skills if skill.key not in (kept.key for kept in new.skills)]


def changed_parts(old: HouseRules, new: HouseRules) -> Iterator[str]:
    return (part.name for part in fields(old) if getattr(old, part.name) != getattr(new, part.name))


@action("change_game", "moderator", label="Change the game")
class ChangeGame(Ruling):
    """Change any part of the game from now on. Past years still audit under the game that they were played by.

    If you lower a cap or change the skill points, existing characters stay as they are. Before you remove a skill,
    change any table that uses it. If you remove a table, its fields keep their values. Its rolls that were waiting are
    cancelled, and their cost is returned.

    If you remove a good or an asset, what houses have stays on record, and counts again if you put it back. If you
    remove something that a contest's formulas use, the contest is removed too, unless you change it at the same time.
    You cannot remove a rank while a title has it, or shorten the year to before the present month.
    """

    FORMLESS = True

    reason: Line = "Our own rules"
    parts: dict[str, JsonValue]
    """Keys of the game file. A list is replaced whole, and a table of keys key by key."""
    skills_become: Annotated[dict[Name, Name], Field(max_length=MAX_SKILLS)] = {}
    """For a skill that is removed, the one that takes its levels and its rolls. Otherwise they are lost."""

    def _heirs(self, old: HouseRules) -> dict[str, str]:
        """By the key of the skill that goes."""
        return {skill_called(old, was, "skills_become").key: now for was, now in self.skills_become.items()}

    def game(self, state: State) -> HouseRules:
        old = HouseRules.of(state)
        heirs, used = self._heirs(old), {roll: old.skill_for(roll) for roll in asdict(old.roll_skills)}
        rolls = {roll: heirs[skill.key] for roll, skill in used.items() if skill and skill.key in heirs}
        return laid_over(old, self.parts, state, rolls)

    def check(self, state: State, actor: Actor) -> None:
        old, new = HouseRules.of(state), self.game(state)
        require(new != old, "no_change", "That is the game as it stands. Nothing would change.")
        lost = [skill.key for skill in lost_skills(old, new)]
        for was, now in self._heirs(old).items():
            require(was in lost, "skill_stays", f"{old.skill_name(was)} is not being removed.", "skills_become")
            skill_called(new, now, "skills_become")
        for title in state[Title]:
            message = f"{title.name} has the rank {title.rank}. Give it another before that rank goes."
            require(title.rank in new.ranks or title.rank not in old.ranks, "rank_in_use", message, "ranks")
        message = f"The year is in its month {month_of(state)}. Shorten the calendar just after a turn."
        require(month_of(state) <= max(len(new.months), 1), "month_in_use", message, "months")

    def decide(self, scene: Scene) -> None:
        old, new = HouseRules.of(scene.state), self.game(scene.state)
        changed = (part if part in SWITCHES else part.replace("_", " ") for part in changed_parts(old, new))
        adopted = scene.record(RulesAdopted(new, tuple(changed)))
        for skill in lost_skills(old, new):
            heir, holders = new.skill_named(self._heirs(old).get(skill.key, "")), _holders(scene.state, skill.key)
            scene.record(
                SkillRetired(skill.key, skill.name, len(holders), heir, new.cap_of(heir) if heir else 0), adopted
            )
        make_fields(scene)
