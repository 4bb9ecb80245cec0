"""A game is a value: which modules are on, with their house rules and tables. The log records all of it."""

import inspect
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, Literal

from domain.contests.rules import ContestRules
from domain.core.records import Record, record
from domain.core.rules import YEARS, Module
from domain.core.state import RULEBOOK
from domain.dynasty.skillset import RollSkills
from domain.formulas.rules import FormulaRules
from domain.intrigue.module import IntrigueRules
from domain.lifecycle.module import LifeRules
from domain.subjects import ORDER_OF_STORED_ROLL_SKILLS, ORDER_OF_STORED_RULES, SUBJECTS
from domain.tables.tables import NamedTableRules
from domain.titles.module import TitleRules


def _module_in(subject: str) -> Module:
    """This reads `module.py` and not `subject.py`, so that a command which only reads loads no actions."""
    file = import_module(f"domain.{subject}.module")
    return next(
        each for each in vars(file).values() if isinstance(each, Module) and inspect.getmodule(each.rules) is file
    )


def _bases(classes: dict[str, type[Any]], stored_order: tuple[str, ...]) -> tuple[type[Any], ...]:
    """A dataclass takes the fields of its last base first."""
    subjects = dict.fromkeys((*stored_order, *classes))
    return tuple(classes[subject] for subject in reversed(subjects) if subject in classes)


_MODULES = {subject: _module_in(subject) for subject in SUBJECTS if find_spec(f"domain.{subject}.module")}
# These subjects have a part in the game file, and no switch of their own.
_ALWAYS_THERE = {"tables": NamedTableRules, "formulas": FormulaRules, "contests": ContestRules}
_RULES = {subject: module.rules for subject, module in _MODULES.items()} | _ALWAYS_THERE
_ROLL_SKILLS = {subject: module.roll_skills for subject, module in _MODULES.items() if module.roll_skills}

if TYPE_CHECKING:
    # These are the rules that game files are checked against. Ask for any others by class, as in `WarRules.of(state)`.
    AllRollSkills = RollSkills

    class _AllRules(NamedTableRules, IntrigueRules, TitleRules, LifeRules, FormulaRules, ContestRules): ...

else:

    @dataclass(frozen=True, kw_only=True)
    class AllRollSkills(*_bases(_ROLL_SKILLS, ORDER_OF_STORED_ROLL_SKILLS)):
        """The name of the skill that each built-in roll uses. An empty name means none."""

    @dataclass(frozen=True, kw_only=True)
    class _AllRules(*_bases(_RULES, ORDER_OF_STORED_RULES)): ...


FIRST_ROLL_SKILLS = AllRollSkills()


@dataclass(frozen=True, kw_only=True)
class HouseRules(_AllRules):
    MODULES = (YEARS, *_MODULES.values())

    roll_skills: AllRollSkills = FIRST_ROLL_SKILLS
    """The skill that helps in each built-in roll. Give the name of one of the game's skills, or "" for none."""


@record(RULEBOOK)
class Rulebook(Record, frozen=True):
    HISTORY_OR_RULES = True

    rules: HouseRules


Preset = Literal["living_world", "as_written"]

PRESETS: dict[Preset, dict[str, Any]] = {
    "living_world": {"old_age_for": "everyone", "births": "automatic", "last_birth_age": 45, "matchmaking": "on"},
    "as_written": {"old_age_for": "mains", "births": "requests", "last_birth_age": 0, "matchmaking": "off"},
}
PRESET_MEANINGS: dict[Preset, str] = {
    "living_world": "Everyone grows old, and those whom nobody plays marry and have children by themselves.",
    "as_written": (
        "Only main characters roll for old age. Marriages and births come only on request, and no woman is too old "
        "to give birth."
    ),
}
