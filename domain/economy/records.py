"""What houses have: their stocks, their assets and their standing choices."""

from typing import Literal, NamedTuple

from msgspec import Struct

from domain.core.records import Record, record

# A house's assets of one kind in one place are one record, however many there are. These limit the records.
MAX_ASSETS_OF_A_HOUSE = 300
MAX_ASSETS_IN_A_TERRITORY = 50

Basket = dict[str, int]
"""So much of each good, by its key, and of `money`."""
Status = Literal["working", "unpaid", "halted"]


@record("store", tally=True)
class Store(Record, frozen=True):
    """Its id is its house's."""

    goods: Basket


class Site(NamedTuple):
    """Whose an asset is or would be, and where."""

    dynasty: int | None
    territory: int | None = None
    # The other end of a route.
    to: int | None = None


class Work(Struct, frozen=True):
    """An order that is being built."""

    levels: int
    months_left: int


@record("asset", watched=("dynasty", "level"))
class Asset(Record, frozen=True):
    kind: str
    # None while it goes with land that no house holds.
    dynasty: int | None
    territory: int | None = None
    to: int | None = None
    # Its level or count. It is None until the first is finished, since an asset may stand at level 0.
    level: int | None = None
    works: tuple[Work, ...] = ()
    status: Status = "working"
    # It belongs to whichever house holds its territory.
    with_land: bool = False
    # It came to its house unasked. It yields, adds and costs nothing until the house takes it on.
    waiting: bool = False

    @property
    def owner(self) -> int | None:
        return self.dynasty

    @property
    def site(self) -> Site:
        return Site(self.dynasty, self.territory, self.to)

    @property
    def on(self) -> str:
        return "route" if self.to else "territory" if self.territory else "house"

    @property
    def identity(self) -> tuple[object, ...]:
        return self.kind, self.dynasty, self.territory, self.to

    @property
    def working(self) -> bool:
        return self.level is not None and self.status == "working" and not self.waiting

    @property
    def ordered(self) -> int:
        """Its level or count once all that is being built is finished."""
        return (self.level or 0) + sum(work.levels for work in self.works)


@record("waiting_land")
class WaitingLand(Record, frozen=True):
    """Land that came to a house unasked, and would add to its upkeep. Its id is the territory's.

    Until the house takes it on, its automatic assets yield and cost nothing, and `territories` does not count it.
    """

    PLURAL = "territories that wait to be taken on"

    dynasty: int


@record("building_orders", tally=True)
class BuildingOrders(Record, frozen=True):
    """How many of each kind a house ordered in the last month in which it ordered any. Its id is the house's."""

    year: int
    month: int
    counts: dict[str, int]


@record("house_choices")
class HouseChoices(Record, frozen=True):
    """The key of each option that was chosen, by the key of its choice. Its id is the house's."""

    options: dict[str, str]


@record("territory_choices")
class TerritoryChoices(Record, frozen=True):
    """As for a house. Its id is the territory's."""

    options: dict[str, str]
