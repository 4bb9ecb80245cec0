"""What the economy needs to know of a campaign. The rules and the pages both read through this, so they agree."""

from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal
from functools import cached_property
from math import floor
from typing import Any, Protocol

from domain.core.records import R, Records
from domain.core.rules import Rules
from domain.core.state import State
from domain.core.years import Month, month_among
from domain.custom_fields.own_fields import OwnField
from domain.custom_fields.values import FieldValue
from domain.dynasty.people import Character, Dynasty
from domain.dynasty.skillset import key_of
from domain.economy.module import MONEY, AssetKind, Choice, EconomyRules
from domain.economy.records import Asset, HouseChoices, Site, Store, TerritoryChoices, WaitingLand
from domain.formulas.rules import FormulaRules
from domain.realm.territories import Territory
from domain.realm.treasury import Treasury


class Reading(Records, Protocol):
    """A page's reader."""

    year: int

    @property
    def rules(self) -> Any: ...

    def all(self, kind: type[R]) -> list[R]: ...

    def owned(self, kind: type[R], *owners: int) -> list[R]: ...

    def many(self, kind: type[R], ids: Iterable[int | None]) -> dict[int, R]: ...


class Books:
    """It remembers who holds land and assets, so make a new one after either changes.

    Whatever is on record of a kind that the game no longer declares is passed over, and returns if that kind does.
    """

    def __init__(self, records: State | Reading, rules: Rules | None = None) -> None:
        """A preview gives other `rules` than those in force."""
        rules = rules or records.rules
        assert isinstance(rules, EconomyRules) and isinstance(rules, FormulaRules)
        self.records, self.rules, self.formulas = records, rules, rules
        self._of_house: dict[int, list[Asset]] = {}
        self._in_territory: dict[int, list[Asset]] = {}

    def all(self, kind: type[R]) -> list[R]:
        return list(self.records[kind]) if isinstance(self.records, State) else self.records.all(kind)

    def owned(self, kind: type[R], owner: int) -> list[R]:
        records = self.records
        return records[kind].where("owner", owner) if isinstance(records, State) else records.owned(kind, owner)

    @cached_property
    def month(self) -> int:
        return month_among(self.rules, self.owned(Month, self.records.year))

    def head_of(self, dynasty: int | None) -> Character | None:
        """A house's money is the purse of its head."""
        house = self.records.get(Dynasty, dynasty)
        head = self.records.get(Character, house.head) if house else None
        return head if head and head.alive else None

    def held(self, dynasty: int | None, key: str) -> int:
        """How much a house has of a good, or of money."""
        if key == MONEY:
            head = self.head_of(dynasty)
            purse = self.records.get(Treasury, head.id) if head else None
            return purse.balance if purse else 0
        store = self.records.get(Store, dynasty)
        return store.goods.get(key, 0) if store else 0

    def house_holding(self, territory: int | None) -> int | None:
        land = self.records.get(Territory, territory)
        holder = self.records.get(Character, land.possessor) if land else None
        return holder.dynasty if holder else None

    @cached_property
    def _lands(self) -> dict[int | None, list[int]]:
        lands, by_house = self.all(Territory), defaultdict[int | None, list[int]](list)
        if not isinstance(self.records, State):
            self.records.many(Character, (land.possessor for land in lands))  # in one query
        for land in lands:
            by_house[self.house_holding(land.id)].append(land.id)
        return by_house

    def lands_of(self, dynasty: int | None) -> list[int]:
        """The territories that a house's members have in hand."""
        return self._lands.get(dynasty, []) if dynasty else []

    @cached_property
    def _waiting_lands(self) -> dict[int, int]:
        return {land.id: land.dynasty for land in self.all(WaitingLand)}

    def land_waits(self, territory: int) -> bool:
        waits_for = self._waiting_lands.get(territory)
        return waits_for is not None and waits_for == self.house_holding(territory)

    def lands_in_use(self, dynasty: int | None) -> list[int]:
        """Those of its territories that do not wait to be taken on."""
        return [id for id in self.lands_of(dynasty) if not self.land_waits(id)]

    def kind_of(self, asset: Asset) -> AssetKind:
        return self.rules.assets_by_name[asset.kind]

    def in_play(self, assets: Iterable[Asset]) -> list[Asset]:
        """In the order of the game's file, and then of their territories."""
        places, place = self.rules.places_of_assets, self.rules.places_in_order
        found = (each for each in assets if places.get(each.kind) == each.on) if self.rules.economy else ()
        return sorted(found, key=lambda each: (place[each.kind], each.territory or 0, each.to or 0, each.dynasty or 0))

    def assets_of(self, dynasty: int | None) -> list[Asset]:
        if dynasty and dynasty not in self._of_house:
            self._of_house[dynasty] = self.in_play(self.owned(Asset, dynasty))
        return self._of_house[dynasty] if dynasty else []

    @cached_property
    def _by_territory(self) -> dict[int | None, list[Asset]]:
        found = defaultdict[int | None, list[Asset]](list)
        for asset in self.all(Asset):
            found[asset.territory].append(asset)
        return found

    def assets_in(self, territory: int | None) -> list[Asset]:
        """Whoever owns them, unless that house is extinct."""
        if territory and territory not in self._in_territory:
            if isinstance(self.records, State):
                found = self.records[Asset].where("territory", territory)
            else:
                found = self._by_territory.get(territory, [])
            self._in_territory[territory] = self.in_play(each for each in found if not self.is_extinct(each.dynasty))
        return self._in_territory[territory] if territory else []

    def is_extinct(self, dynasty: int | None) -> bool:
        house = self.records.get(Dynasty, dynasty)
        return house is not None and house.seat == "extinct"

    def asset_at(self, kind: AssetKind, site: Site) -> Asset | None:
        among = self.assets_of(site.dynasty) if site.dynasty else self.assets_in(site.territory)
        return next((asset for asset in among if asset.kind == kind.key and asset.site == site), None)

    def chosen(self, choice: Choice, site: Site) -> str:
        """The name of the option in force."""
        get = self.records.get
        made = get(HouseChoices, site.dynasty) if choice.on == "house" else get(TerritoryChoices, site.territory)
        return choice.in_force(made.options if made else {})

    @cached_property
    def fields(self) -> dict[tuple[str, str], OwnField]:
        """Formulas read only the fields that everyone can see and that no player can set."""
        fair = (field for field in self.all(OwnField) if not (field.secret or field.set_by_players))
        return {(field.on, key_of(field.name)): field for field in fair}

    def value_in(self, field: OwnField, subject: int) -> int | str:
        """A number is rounded down, and yes is 1."""
        value = next((kept.value for kept in self.owned(FieldValue, subject) if kept.field == field.id), "")
        if field.holds == "number":
            return floor(Decimal(value or 0))
        return int(value == "yes") if field.holds == "yes_no" else value

    def field(self, key: str, site: Site) -> int | str:
        """The territory's, or else the house's."""
        for on, subject in (("territory", site.territory), ("dynasty", site.dynasty)):
            if subject and (field := self.fields.get((on, key))):
                return self.value_in(field, subject)
        return 0
