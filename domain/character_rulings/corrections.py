"""Putting a mistyped fact right."""

from typing import Any, Literal

from msgspec import UNSET, UnsetType, structs

from domain.core.actions import Ruling, action
from domain.core.actors import Actor
from domain.core.editing import edits
from domain.core.facts import CalendarYear, Fact, Telling, TellingPart, fact
from domain.core.fields import CharacterId, Year
from domain.core.refusals import require
from domain.core.scene import Scene
from domain.core.state import State
from domain.dynasty.characters import check_parent
from domain.dynasty.kinship import LiveKin, descends_from
from domain.dynasty.module import FamilyRules
from domain.dynasty.people import Character, CharacterRole, Sex, who
from domain.dynasty.skills import Level, SkillName, check_cap, skill_called

PARENTS = ("father", "mother")


@fact("character_corrected")
class CharacterCorrected(Fact, frozen=True):
    character: int
    born: int | UnsetType = UNSET
    died: int | UnsetType = UNSET
    sex: Sex | UnsetType = UNSET
    father: int | UnsetType | None = UNSET
    mother: int | UnsetType | None = UNSET
    legitimate: bool | UnsetType = UNSET
    barren: bool | UnsetType = UNSET
    role: CharacterRole | UnsetType = UNSET
    skills: dict[str, int] | UnsetType = UNSET

    @property
    def changes(self) -> dict[str, Any]:
        return {
            name: value for name, value in structs.asdict(self).items() if value is not UNSET and name != "character"
        }

    def apply(self, state: State) -> None:
        state[Character].edit(self.character, **self.changes)

    def tell(self) -> Telling:
        words: list[TellingPart] = ["The record of ", who(self.character), " was corrected"]
        for number, (name, value) in enumerate(self.changes.items()):
            words += ["; " if number else ": ", *_said(name, value)]
        return (*words, ".")


def _said(name: str, value: Any) -> Telling:
    if name in PARENTS:
        return (f"{name} ", who(value)) if value else (f"no known {name}",)
    if name in ("born", "died"):
        return (f"{name} ", CalendarYear(value))
    if name == "skills":
        return (
            ", ".join(f"{skill.replace('_', ' ').title()} {level}" for skill, level in value.items()) or "no skills",
        )
    return (name if value else f"not {name}",) if isinstance(value, bool) else (f"{name} {value}",)


@action("correct_character", "moderator")
class CorrectCharacter(Ruling):
    """Correct a mistyped or unknown fact about a character. It counts from now on: past rolls stand."""

    EDITS = edits(
        "character", Character, "born", "died", "sex", "father", "mother", "legitimate", "barren", partial=True
    )

    character: CharacterId
    born: Year | None = None
    """Their right year of birth."""
    died: Year | None = None
    """For someone who is dead already."""
    sex: Sex | None = None
    father: CharacterId | None = None
    mother: CharacterId | None = None
    unknown_parent: Literal["father", "mother"] | None = None
    """Take away a parent who was wrongly given."""
    skill: SkillName | None = None
    """A skill whose level is wrong."""
    level: Level | None = None
    """The skill's right level."""
    legitimate: bool | None = None
    barren: bool | None = None
    demote: bool = False
    """Make a main character an auxiliary, who has no skills."""

    def changes(self, rules: FamilyRules, person: Character) -> dict[str, Any]:
        given = self.model_dump(include={"born", "died", "sex", *PARENTS, "legitimate", "barren"}, exclude_none=True)
        if self.unknown_parent:
            given[self.unknown_parent] = None
        if self.skill:
            key = skill_called(rules, self.skill, "skill").key
            given["skills"] = {skill: n for skill, n in (person.skills | {key: self.level}).items() if n}
        if self.demote and person.role == "main":
            given |= {"role": "auxiliary", "skills": {}}
        return {name: value for name, value in given.items() if getattr(person, name) != value}

    def check(self, state: State, actor: Actor) -> None:
        was = state[Character][self.character]
        require((self.skill is None) == (self.level is None), "half_a_skill", "Give a skill and its level.", "level")
        rules = FamilyRules.of(state)
        if self.skill:
            check_cap(rules, skill_called(rules, self.skill, "skill"), self.level or 0, "level")
        changes = self.changes(rules, was)
        require(changes, "no_change", "That is what the record says already. Change at least one field.")
        person = structs.replace(was, **changes)
        message = f"{was.name} is alive. To record a death, use the ruling that kills a character."
        require(not (was.alive and "died" in changes), "alive", message, "died")
        end = state.year if person.died is None else person.died
        message = f"That is after the campaign's year, {state.rules.words.year(state.year)}."
        require(end <= state.year, "future", message, "died")
        message = f"The birth cannot be after {end}. Check both years."
        require(person.born is None or person.born <= end, "unborn", message, "born")
        for field in PARENTS:
            if (parent := getattr(person, field)) and changes.keys() & {field, "born"}:
                looped = parent == person.id or descends_from(LiveKin(state), parent, person.id)
                require(not looped, "own_ancestor", "No one may be their own ancestor.", field)
                check_parent(state, parent, person.born, field)
        self._check_children(state, person, changes)

    def _check_children(self, state: State, person: Character, changes: dict[str, Any]) -> None:
        for link, sex in zip(PARENTS, "MF", strict=True):
            for child in state[Character].where(link, person.id):
                fits = "sex" not in changes or person.sex == sex
                message = f"{person.name} is the {link} of {child.name}. Correct that child's parents first."
                require(fits, "wrong_sex", message, "sex")
                if "born" in changes and child.born is not None:
                    year = state.rules.words.year(child.born)
                    message = f"That does not fit their child {child.name}, who was born in {year}. Check both records."
                    require(changes["born"] < child.born, "parent_too_young", message, "born")

    def decide(self, scene: Scene) -> None:
        changes = self.changes(FamilyRules.of(scene.state), scene.state[Character][self.character])
        scene.record(CharacterCorrected(self.character, **changes))
