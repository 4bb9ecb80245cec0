"""The module of the economy, and what a game file declares for it. All of it is data in the log."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any, Literal, TypeVar

from pydantic import Field

from domain.core.fields import Name
from domain.core.money import MONEY as MONEY
from domain.core.rules import Module, Rules, switch
from domain.dynasty.skillset import key_of
from domain.formulas.rules import Formula
from domain.realm.module import REALM

MOST_DECLARED = {"goods": 30, "assets": 100, "choices": 20}
MAX_ENTRIES = 20
MAX_LEVEL = 100
MAX_COUNT = 1_000_000

Period = Literal["month", "year"]
Amounts = dict[Annotated[Name, Field(json_schema_extra={"x-names": "amount_names"})], Formula]
"""So much of each good, by its name, and of `money`."""
Needs = dict[Name, Formula]
"""Conditions, each under the words that complete “This needs ...”."""
_Number = Annotated[int, Field(ge=-MAX_COUNT, le=MAX_COUNT)]


def _about(meaning: str, **limits: Any) -> Any:
    return Field(description=meaning, **limits)


def _entries(meaning: str) -> Any:
    return _about(meaning, max_length=MAX_ENTRIES)


@dataclass(frozen=True, kw_only=True)
class Declared:
    name: Name
    """What it is called. Formulas write `_` for each space."""
    meaning: Annotated[str, _about("What it is, as players will read it.", max_length=300)] = ""
    first_called: Annotated[
        str, _about("To rename it and keep what everyone has, give its old name here.", max_length=120)
    ] = ""

    @cached_property
    def key(self) -> str:
        """What records keep it under. Formulas use the key of its present name."""
        return key_of(self.first_called or self.name)


@dataclass(frozen=True, kw_only=True)
class Good(Declared):
    kind: Annotated[
        Literal["keeps", "lapses", "meter"],
        _about("A good that lapses is lost if it is not used. A meter, such as unrest, cannot be given or traded."),
    ] = "keeps"
    every: Annotated[Period, _about("For a good that lapses: whether it is lost each month or each year.")] = "month"
    cap: Annotated[Formula | None, _about("The most that a house can store. Leave it empty for no limit.")] = None


@dataclass(frozen=True, kw_only=True)
class AssetKind(Declared):
    on: Annotated[
        Literal["territory", "house", "route"],
        _about("Where it stands. One on a house stands in no territory, like a fleet. A route joins two territories."),
    ] = "territory"
    cost: Annotated[Amounts, _entries("What each one, or each new level, costs to build.")] = field(
        default_factory=dict
    )
    months: Annotated[Formula, _about("How many months it takes to build.")] = 0
    every: Annotated[Period, _about("When it yields and costs upkeep.")] = "month"
    yields: Annotated[Amounts, _entries("What its owner receives.")] = field(default_factory=dict)
    upkeep: Annotated[Amounts, _entries("What its owner pays.")] = field(default_factory=dict)
    unpaid: Annotated[
        Literal["stops", "decays", "lost", "carries_on"],
        _about(
            "What happens if its upkeep cannot be paid. With stops, nothing is paid and it does nothing until it "
            "is. With decays, the house pays what it has and loses one, or one level. With lost, it keeps as many "
            "as it can pay for, and loses an asset with levels whole. With carries_on, it pays what it has and "
            "nothing happens. No debt is left. An automatic asset always carries on."
        ),
    ] = "stops"
    penalty: Annotated[
        Amounts, _entries("What its owner also gains, or loses if negative, when its upkeep is not paid.")
    ] = field(default_factory=dict)
    needs: Annotated[Needs, _entries("What must be true to build it, each in words and as a formula.")] = field(
        default_factory=dict
    )
    measure: Annotated[
        Literal["count", "level"],
        _about("With a count, yields and upkeep are for each one. With a level, up to 100, they are for the whole."),
    ] = "count"
    most: Annotated[
        int | None,
        _about(
            "The highest count or level in one place. A count that follows the land is for all houses together.",
            ge=1,
            le=MAX_COUNT,
        ),
    ] = None
    per_month: Annotated[Formula | None, _about("The most that a house may order in one month.")] = None
    follows: Annotated[
        Literal["land", "owner"],
        _about(
            "Whether it passes to the land's new holder, or stays with its owner. What a guest built always stays "
            "the guest's."
        ),
    ] = "land"
    adds: Annotated[
        dict[Name, _Number],
        _entries(
            "What each one, or each level, adds while it works. The key is levy, walls, defence, a key of "
            "roll_skills, or the name of a table or contest. It can also be any other roll that takes modifiers, such "
            "as childhood, match or questioning. A wrong key is refused with a list of the right ones. "
            "A positive number always helps. For a roll, only the place where the house has "
            "the most of it counts."
        ),
    ] = field(default_factory=dict)
    numbers: Annotated[dict[Name, _Number], _entries("Numbers of your own, for formulas to add up.")] = field(
        default_factory=dict
    )
    group: Annotated[str, _about("A name that formulas can count several kinds under.", max_length=120)] = ""
    replaces: Annotated[
        str, _about("An asset in the same place that is removed when this one is finished.", max_length=120)
    ] = ""
    brings: Annotated[
        dict[Name, Formula], _entries("Money, goods or other assets that come with it when it is finished.")
    ] = field(default_factory=dict)
    yields_there: Annotated[Amounts, _entries("For a route: what the holder of its other end receives.")] = field(
        default_factory=dict
    )
    players_build: Annotated[
        bool, _about("Whether players can build it. If not, only a moderator or a table can give it.")
    ] = True
    automatic: Annotated[
        bool, _about("Every house, or every territory, has one without building it. Use this for taxes and food.")
    ] = False

    @property
    def counted(self) -> str:
        """What `most` applies to, for a sentence."""
        return "for each owner" if self.on == "house" else "in one place"

    @property
    def highest(self) -> int:
        return min(self.most or MAX_COUNT, MAX_LEVEL if self.measure == "level" else MAX_COUNT)

    @cached_property
    def own_numbers(self) -> dict[str, int]:
        return {key_of(name): number for name, number in self.numbers.items()}

    @cached_property
    def additions(self) -> dict[str, int]:
        return {key_of(name): number for name, number in self.adds.items()}


@dataclass(frozen=True, kw_only=True)
class Choice(Declared):
    on: Annotated[Literal["territory", "house"], _about("What it is chosen for.")] = "territory"
    options: Annotated[
        tuple[str, ...],
        _about("What can be chosen. The first holds until another is chosen.", min_length=2, max_length=MAX_ENTRIES),
    ]
    players_choose: Annotated[bool, _about("Whether players can change it. If not, only a moderator can.")] = True

    def option_named(self, name: str) -> str | None:
        return next((option for option in self.options if key_of(option) == key_of(name)), None)

    def in_force(self, chosen: dict[str, str]) -> str:
        """Given the options on record, by the keys of their choices."""
        return (self.key in chosen and self.option_named(chosen[self.key])) or self.options[0]


D = TypeVar("D", bound=Declared)


def _by_name(declared: tuple[D, ...]) -> dict[str, D]:
    return {each.key: each for each in declared} | {key_of(each.name): each for each in declared}


def _look_up(known: dict[str, D], name: str) -> D | None:
    return known.get(name) or known.get(key_of(name))


@dataclass(frozen=True, kw_only=True)
class EconomyRules(Rules):
    economy: Annotated[bool, switch("Goods, buildings, upkeep and trade, as the game's file declares them.")] = False
    goods: tuple[Good, ...] = ()
    """Up to 30 goods that houses store. No two goods, assets or choices may share a name."""
    assets: tuple[AssetKind, ...] = ()
    """Up to 100 kinds of building, fleet or anything else that a house owns. Write amounts as `{ money = 100, Timber =
    2 }`. An amount below 0 counts as 0. Only `yields`, `yields_there`, `upkeep` and `penalty` may roll dice. A house
    may have 300 assets and a territory 50, where all of one kind in one place count as one. In a month, the formulas of
    one asset in a territory may take 5,000 steps and 100 dice, and so may all its automatic assets together. A house's
    caps and its assets that stand nowhere may take 50,000 steps and 500 dice. An asset's `cost` and `needs` may take
    10,000 steps.

    The first goods or assets in a file switch on the module `economy`. In each month, goods that lapse are lost first.
    Then assets yield, monthly trades are made, and upkeep is paid. Upkeep is paid in the order of the file, so put the
    most important assets first. After that, anything over a cap is lost, building goes on, and armies are paid.

    If land costs upkeep, nobody can force it on another player. Land that comes to a house unasked waits until its
    player takes it on. Until then it does not count in `territories`, and its automatic assets do nothing.
    """
    choices: tuple[Choice, ...] = ()
    """Up to 20 settings that are chosen for each house or territory, for formulas to read. A territory keeps its
    option when it changes hands."""

    # Forms and Discord offer these, to a field whose `x-names` asks for one.
    @property
    def good_names(self) -> list[str]:
        return [good.name for good in self.goods]

    @property
    def ware_names(self) -> list[str]:
        return [good.name for good in self.goods if good.kind != "meter"]

    @property
    def amount_names(self) -> list[str]:
        return [MONEY, *self.good_names]

    @property
    def asset_names(self) -> list[str]:
        return [kind.name for kind in self.assets if not kind.automatic]

    @property
    def choice_names(self) -> list[str]:
        return [choice.name for choice in self.choices]

    @property
    def option_names(self) -> list[str]:
        return list(dict.fromkeys(option for choice in self.choices for option in choice.options))

    @cached_property
    def goods_by_name(self) -> dict[str, Good]:
        return _by_name(self.goods)

    @cached_property
    def assets_by_name(self) -> dict[str, AssetKind]:
        return _by_name(self.assets)

    @cached_property
    def choices_by_name(self) -> dict[str, Choice]:
        return _by_name(self.choices)

    def good_named(self, name: str) -> Good | None:
        """Each of these three takes a name or a key, however it is capitalised or spaced."""
        return _look_up(self.goods_by_name, name)

    def asset_named(self, name: str) -> AssetKind | None:
        return _look_up(self.assets_by_name, name)

    def choice_named(self, name: str) -> Choice | None:
        return _look_up(self.choices_by_name, name)

    @cached_property
    def asset_groups(self) -> dict[str, frozenset[str]]:
        """The keys of the kinds that each name in a formula stands for."""
        groups: dict[str, set[str]] = {"assets": set()}
        for kind in self.assets:
            for name in () if kind.automatic else filter(None, ("assets", key_of(kind.name), key_of(kind.group))):
                groups.setdefault(name, set()).add(kind.key)
        return {name: frozenset(keys) for name, keys in groups.items()}

    @cached_property
    def places_of_assets(self) -> dict[str, str]:
        """Where each kind that has records stands, by its key."""
        return {kind.key: kind.on for kind in self.assets if not kind.automatic}

    @cached_property
    def places_in_order(self) -> dict[str, int]:
        """Money, goods and assets are always gone through in the order of the game's file."""
        return {key: place for place, key in enumerate((MONEY, *(each.key for each in (*self.goods, *self.assets))))}

    def period(self, every: Period = "month") -> str:
        """What to call it. In a game without months, each year's turn counts as one month."""
        return every if self.months else "year"

    def duration(self, months: int) -> str:
        return f"{months:,} {self.period()}{'s' * (months != 1)}"

    def key_for(self, name: str) -> str | None:
        """Of money, a good or an asset."""
        found = self.good_named(name) or self.asset_named(name)
        return found.key if found else MONEY if key_of(name) == MONEY else None

    def name_for(self, key: str) -> str:
        found = self.good_named(key) or self.asset_named(key)
        return found.name if found else key

    def keyed(self, amounts: Amounts) -> list[tuple[str, int | str]]:
        """In order, and without the names that this game does not have."""
        known = ((key, formula) for name, formula in amounts.items() if (key := self.key_for(name)))
        return sorted(known, key=lambda pair: self.places_in_order[pair[0]])


ECONOMY = Module(
    "economy", "Goods and assets", EconomyRules, needs=(REALM,), switched_on_by=("goods", "assets", "choices")
)
