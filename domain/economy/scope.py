"""The names that a formula can use for a house, a territory and an asset, and what they stand for."""

from collections.abc import Iterator, Mapping

from domain.core.rules import Rules
from domain.dynasty.module import FamilyRules
from domain.dynasty.skillset import key_of
from domain.economy.books import Books
from domain.economy.module import MONEY, Amounts, EconomyRules
from domain.economy.records import MAX_ASSETS_IN_A_TERRITORY, MAX_ASSETS_OF_A_HOUSE, Asset, Basket, Site
from domain.formulas.checking import Group, Kind, Vocabulary
from domain.formulas.values import Roll, Scope, Value, evaluate
from domain.geography.module import GeographyRules
from domain.geography.places import Place
from domain.realm.territories import Territory

_OF_A_HOUSE = (MONEY, "territories")
_OF_A_TERRITORY = ("holds_land", "land_yield")
_OF_A_MEMBER = ("level", "ours")
# No good, asset, choice or number may have one of these names.
RESERVED = frozenset((*_OF_A_HOUSE, *_OF_A_TERRITORY, *_OF_A_MEMBER, "ground", "assets", "number", "cost", "short"))


def _groups(rules: EconomyRules, prefix: str, most: int) -> Iterator[tuple[str, Group]]:
    for name, keys in rules.asset_groups.items():
        kinds = [rules.assets_by_name[key] for key in keys]
        numbers = (number for kind in kinds for number in kind.own_numbers)
        names = Vocabulary(dict.fromkeys((*_OF_A_MEMBER, *numbers), "number"))
        if not prefix and all(kind.on == "house" for kind in kinds):
            yield name, Group(len(kinds), names)
        elif not prefix or any(kind.on != "house" for kind in kinds):
            yield prefix + name, Group(most, names)


def grounds_in(rules: Rules) -> tuple[str, ...]:
    """All that `ground` can be in a formula."""
    assert isinstance(rules, GeographyRules)
    return tuple(rules.map_tables.grounds)


def vocabulary(rules: Rules, *own: str, on: str = "house", dice: bool = True) -> Vocabulary:
    """For a house, a territory or a route. `own` are further names that stand for numbers, such as `level`."""
    assert isinstance(rules, EconomyRules) and isinstance(rules, FamilyRules) and isinstance(rules, GeographyRules)
    skills = (f"head.{key_of(skill.name)}" for skill in rules.skills)
    goods = (key_of(good.name) for good in rules.goods)
    names: dict[str, Kind] = dict.fromkeys((*_OF_A_HOUSE, *goods, *skills, *own), "number")
    names |= {key_of(choice.name): choice.options for choice in rules.choices if choice.on == "house"}
    groups = dict(_groups(rules, "", MAX_ASSETS_OF_A_HOUSE))
    prefixes: dict[str, Kind] = {"field.": "either"}
    of_land: dict[str, Kind] = dict.fromkeys(_OF_A_TERRITORY, "number")
    of_land["ground"] = grounds_in(rules)
    of_land |= {key_of(choice.name): choice.options for choice in rules.choices if choice.on == "territory"}
    if on != "house":
        names |= of_land
        groups.update(_groups(rules, "here.", MAX_ASSETS_IN_A_TERRITORY))
    if on == "route":
        names |= {f"there.{name}": kind for name, kind in of_land.items()}
        groups.update(_groups(rules, "there.", MAX_ASSETS_IN_A_TERRITORY))
        prefixes["there.field."] = "either"
    return Vocabulary(names, groups, prefixes, dice)


class SiteScope:
    """A formula's view of a house, and of the territory or route in question if there is one."""

    def __init__(self, books: Books, site: Site, **own: int) -> None:
        self.books, self.site = books, site
        self._own: Mapping[str, int] = own

    def value(self, name: str) -> Value:
        books, (dynasty, _, to) = self.books, self.site
        if name in self._own:
            return self._own[name]
        if name == MONEY:
            return books.held(dynasty, MONEY)
        if good := books.rules.goods_by_name.get(name):
            return books.held(dynasty, good.key)
        if choice := books.rules.choices_by_name.get(name):
            return books.chosen(choice, self.site)
        match name.partition("."):
            case "there", _, rest:
                return SiteScope(books, Site(dynasty, to)).value(rest)
            case "field", _, key:
                return books.field(key, self.site)
            case "head", _, key:
                head, skill = books.head_of(dynasty), FamilyRules.of(books).skill_named(key)
                return head.skill(skill.key) if head and skill else 0
        return len(books.lands_in_use(dynasty)) if name == "territories" else self._of_land(name)

    def _of_land(self, name: str) -> Value:
        books, land = self.books, self.books.records.get(Territory, self.site.territory)
        if land and name == "ground":
            place = books.records.get(Place, land.id)
            return GeographyRules.of(books).map_tables.ground(place.ground if place else None)[0]
        if land and name == "holds_land":
            return int(books.house_holding(land.id) == self.site.dynasty)
        return land.yearly_yield if land and name == "land_yield" else 0

    def assets(self, name: str) -> list[Asset]:
        """The working assets of a group, such as `market`, `here.market` or `there.market`."""
        books, (where, _, group) = self.books, name.rpartition(".")
        territory = self.site.to if where == "there" else self.site.territory
        among = books.assets_in(territory) if where else books.assets_of(self.site.dynasty)
        kinds = books.rules.asset_groups.get(group, ())
        return [asset for asset in among if asset.kind in kinds and asset.working]

    def members(self, name: str) -> list[Scope]:
        return [Member(self, self, asset) for asset in self.assets(name)]

    def number(self, formula: int | str, roll: Roll | None = None) -> int:
        return evaluate(formula, self.books.formulas, self, roll)

    def basket(self, amounts: Amounts, roll: Roll | None = None, times: int = 1) -> Basket:
        """An amount that comes to 0 or less is left out."""
        worked = ((key, self.number(formula, roll)) for key, formula in self.books.rules.keyed(amounts))
        return {key: amount * times for key, amount in worked if amount > 0 and times}


class Member:
    """One asset inside a `sum` or a `count`. The scope `around` it answers for all other names."""

    def __init__(self, around: Scope, base: SiteScope, asset: Asset) -> None:
        self._around, self._base, self._asset = around, base, asset

    def value(self, name: str) -> Value:
        asset = self._asset
        if name == "level":
            return asset.level or 0
        if name == "ours":
            return int(asset.dynasty == self._base.site.dynasty)
        numbers = self._base.books.kind_of(asset).own_numbers
        return numbers[name] if name in numbers else self._around.value(name)

    def members(self, name: str) -> list[Scope]:
        return [Member(self, self._base, asset) for asset in self._base.assets(name)]
