"""The module of ageing, birth and death, and its house rules."""

from dataclasses import dataclass
from typing import Annotated, Literal

from domain.core.rules import Module, rule, switch
from domain.dynasty.module import DYNASTY, FamilyRules
from domain.dynasty.skillset import RollSkills, used_for
from domain.lifecycle.engine_1 import TABLES
from domain.lifecycle.tables import Names, Tables

NO_NAMES = Names()


@dataclass(frozen=True, kw_only=True)
class LifeRules(FamilyRules):
    lifecycle: Annotated[bool, switch("Each turn rolls for childhood, old age and births.")] = True
    old_age_from: Annotated[
        int, rule("Ageing", "The first age that rolls. The chance at each age is unchanged.", ge=1, le=200)
    ] = 40
    old_age_every: Annotated[int, rule("Ageing", "Years between old-age rolls.", ge=1, le=10)] = 1
    old_age_floor: Annotated[
        int, rule("Ageing", "An old-age die of this or less kills, whatever the character's skill.", ge=0, le=20)
    ] = 0
    old_age_for: Annotated[Literal["everyone", "mains"], rule("Ageing", "Who rolls for old age.")] = "everyone"
    childhood_ages: Annotated[
        Literal["5/10/15", "0/5/10", "1/6/11"], rule("Ageing", "The ages of the three childhood rolls.")
    ] = "5/10/15"
    births: Annotated[
        Literal["automatic", "requests"],
        rule("Family", "Whether married women with no player roll every year, or only on request."),
    ] = "automatic"
    matchmaking: Annotated[
        Literal["off", "on", "no_newcomers"],
        rule("Family", "Whether the unplayed marry in the turn, and space their children, by the matchmaker's table."),
    ] = "off"
    last_birth_age: Annotated[
        int, rule("Family", "The oldest age for a birth roll. 0 means no limit.", ge=0, le=200)
    ] = 45
    birth_survival: Annotated[
        Literal["per_point", "per_two", "flat"],
        rule("Family", "What a mother's skill adds to the first die: 1 for each level, 1 for every two, or a flat 1."),
    ] = "per_point"
    tables: Tables = TABLES
    """The built-in tables for old age, childhood, births and the matchmaker."""
    names: Names = NO_NAMES
    """The names for children, newcomers and made-up houses. Each list may have up to 2,000."""


@dataclass(frozen=True, kw_only=True)
class LifeRollSkills(RollSkills):
    old_age: Annotated[str, used_for("Living through a year of old age.")] = "survival"
    birth: Annotated[str, used_for("A mother's first die in childbirth.")] = "survival"
    plague: Annotated[
        str, used_for("A yearly table that was set with set_yearly_table. Named tables do not use it.")
    ] = "survival"


LIFECYCLE = Module("lifecycle", "Births and old age", LifeRules, needs=(DYNASTY,), roll_skills=LifeRollSkills)
