"""The chances of a plot: to kill, and then to escape. The queue shows them, and the attempt rolls against them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from msgspec import Struct

from domain.core.dice import Modifier, nonzero
from domain.core.state import ENGINE, State
from domain.dynasty.people import Character
from domain.dynasty.skills import asset_bonuses, roll_bonuses, skill_bonus
from domain.intrigue.declarations import ArmourWorn, Declared, Whereabouts
from domain.intrigue.items import Item, Use, best
from domain.intrigue.module import IntrigueRules
from domain.intrigue.plots import Plot
from domain.intrigue.tables import LOCATION_NAMES, Escape, PlotTables
from domain.rolls.chance import Chance

MOST_DISCRETION = -3

D = TypeVar("D", bound=Declared)


@dataclass(frozen=True)
class Circumstances:
    """The public records that a plot's odds rest on. The declarations are the target's."""

    tables: PlotTables
    people: Mapping[int, Character]
    items: Iterable[Item]
    armour: Iterable[ArmourWorn]
    whereabouts: Iterable[Whereabouts]
    engine: int = ENGINE

    @classmethod
    def of(cls, state: State, plot: Plot) -> "Circumstances":
        armour = state[ArmourWorn].where("character", plot.target)
        places = state[Whereabouts].where("character", plot.target)
        tables = IntrigueRules.of(state).plot_tables
        return cls(tables, state[Character].rows, list(state[Item]), armour, places, state.engine)


class Odds(Struct, frozen=True):
    kill: Chance
    escape: Chance
    # Those who agreed, and are still alive and at liberty.
    accomplices: tuple[int, ...]
    # The target's last declaration of whereabouts before the plot's scene was fixed.
    whereabouts: Whereabouts | None


def skills_in_play(
    rules: IntrigueRules, leader: Character | None, target: Character
) -> tuple[tuple[Modifier, ...], tuple[Modifier, ...]]:
    """The skill modifiers for the kill, and those for the escape.

    A proxy has no skills, and does not use the master's.
    """
    per = {"full": 1, "half": 2}.get(rules.assassination_survival)
    wariness = nonzero(skill_bonus(rules, target, "assassination_target", per, sign=-1)) if per else ()
    wariness += asset_bonuses(target, "assassination_target", sign=-1)
    if leader is None:
        return wariness, ()
    kill, escape = (roll_bonuses(rules, leader, roll) for roll in ("assassination", "assassination_escape"))
    return kill + wariness, escape


def odds_of(plot: Plot, known: Circumstances) -> Odds:
    agreed = (person for id in plot.accomplices if (person := known.people.get(id)))
    accomplices = tuple(p.id for p in agreed if p.alive and p.captor is None and plot.still_has(p, known.engine))
    place = _last_word(plot, (place for place in known.whereabouts if place.year == plot.year))
    return Odds(
        _kill(plot, known, accomplices), _escape(plot, known.tables.escape, len(accomplices)), accomplices, place
    )


def _kill(plot: Plot, known: Circumstances, accomplices: tuple[int, ...]) -> Chance:
    party = {plot.assassin, plot.proxy or plot.assassin, *accomplices}
    carried = [item for item in known.items if item.id in plot.items and item.holder_at(plot.frozen) in party]
    owned = [item for item in known.items if item.holder_at(plot.frozen) == plot.target]
    modifiers = (
        *plot.skills,
        Modifier("Accomplices", len(accomplices), "one for each extra assassin"),
        *(
            Modifier(item.name, item.bonus, "an item used in the plot")
            for item in _one_of_each(carried, "assassination")
        ),
        *(Modifier(item.name, -item.bonus, "an item of the target's") for item in _one_of_each(owned, "protection")),
        *_armour(plot, known, owned),
    )
    where = plot.setting.location
    return Chance(known.tables.locations[where], LOCATION_NAMES[where], nonzero(*modifiers) + plot.setting.modifiers)


def _armour(plot: Plot, known: Circumstances, owned: list[Item]) -> list[Modifier]:
    if plot.setting.battle:
        presumed = best(owned, "armour")
        return [Modifier(presumed.name, -presumed.bonus, "armour presumed on a battlefield")] if presumed else []
    declared = _last_word(plot, known.armour)
    worn = (item for item in owned if declared and declared.covers(item, plot.frozen))
    return [Modifier(item.name, -item.bonus, "armour declared before the plot") for item in worn]


def _escape(plot: Plot, table: Escape, accomplices: int) -> Chance:
    if plot.kind == "secret_open":
        return Chance(table.when_alone, "Escape after failing when alone with the target")
    setting = plot.setting
    modifiers = nonzero(
        Modifier(
            "Melee weapon", table.melee_weapon if setting.weapon == "melee" else 0, "it must be used at arm's length"
        ),
        Modifier(
            "Target's home", table.targets_home if setting.location == "targets_home" else 0, "the household is roused"
        ),
        Modifier("Enclosed", table.enclosed * setting.enclosed, "there are few ways out"),
        Modifier("Guards", -setting.guards, "one for each guard present"),
        Modifier("Neutrals", -setting.neutrals, "one for each neutral player present"),
        Modifier("Accomplices", -accomplices, "one for each extra assassin"),
    )
    return Chance(table.chance, "Escape", modifiers + plot.escape_skills + setting.escape_modifiers)


def _last_word(plot: Plot, declared: Iterable[D]) -> D | None:
    earlier = (word for word in declared if word.since < plot.frozen)
    return max(earlier, key=lambda word: (word.since, word.id), default=None)


def _one_of_each(items: list[Item], use: Use) -> list[Item]:
    """A second of the same item adds nothing."""
    return list({item.name: item for item in sorted(items, key=lambda item: item.bonus) if item.use == use}.values())
