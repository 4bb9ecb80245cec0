"""A game is a value: which modules are on, with their house rules and tables. The log records all of it."""

from dataclasses import dataclass
from typing import Any, Literal

from domain.checks.module import CHECKS, CheckRules
from domain.core.records import Record, record
from domain.core.rules import YEARS
from domain.core.state import RULEBOOK
from domain.duel.module import DUELS, DuelRules
from domain.dynasty.module import DYNASTY
from domain.geography.module import GEOGRAPHY, GeographyRules
from domain.intrigue.module import INTRIGUE, IntrigueRules
from domain.lifecycle.module import LIFECYCLE, LifeRules
from domain.realm.module import REALM, RealmRules
from domain.tables.tables import FortuneRules
from domain.ties.module import TIES, TieRules
from domain.titles.module import TITLES, TitleRules
from domain.tourneys.module import TOURNEYS, TourneyRules
from domain.violet_flower.module import VIOLET_FLOWER, ExpeditionRules
from domain.war.module import WAR, WarRules
from domain.world.module import WORLD, WorldRules


@dataclass(frozen=True, kw_only=True)
class HouseRules(
    FortuneRules,
    TourneyRules,
    WarRules,
    GeographyRules,
    ExpeditionRules,
    WorldRules,
    CheckRules,
    DuelRules,
    IntrigueRules,
    TieRules,
    TitleRules,
    RealmRules,
    LifeRules,
):
    MODULES = (
        YEARS,
        DYNASTY,
        LIFECYCLE,
        REALM,
        TITLES,
        TIES,
        INTRIGUE,
        DUELS,
        CHECKS,
        GEOGRAPHY,
        WAR,
        TOURNEYS,
        WORLD,
        VIOLET_FLOWER,
    )


@record(RULEBOOK)
class Rulebook(Record, frozen=True):
    rules: HouseRules


Preset = Literal["living_world", "as_written"]

PRESETS: dict[Preset, dict[str, Any]] = {
    "living_world": {"old_age_for": "everyone", "births": "automatic", "last_birth_age": 45, "matchmaking": "on"},
    "as_written": {"old_age_for": "mains", "births": "requests", "last_birth_age": 0, "matchmaking": "off"},
}
PRESET_MEANINGS: dict[Preset, str] = {
    "living_world": "Everyone grows old, and those whom nobody plays marry and have children by themselves.",
    "as_written": "Only mains roll for age, marriages and births come only on request, and mothers have no upper age.",
}
