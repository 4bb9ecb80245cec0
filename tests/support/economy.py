"""A kingdom with a small economy, and ways to look at it."""

import tomllib

from domain.core.years import month_of, months_in_year
from domain.economy.books import Books
from domain.economy.records import Asset, Site
from tests.support.kingdom import Kingdom

WHY = {"reason": "As the game began"}
CROWNLAND, HOLTWOOD, FEN = 1, 2, 3

MARKETS = """
[[goods]]
name = "Timber"

[[assets]]
name = "Market"
on = "territory"
cost = { money = 2000, Timber = 2 }
months = 2
every = "month"
yields = { money = 150 }
upkeep = { money = 10 }
"""

# Something of every kind, for tests that play at random.
ECONOMY = tomllib.loads("""
economy = true
goods = [
    { name = "Timber" },
    { name = "Grain", cap = "20 + 10 * count(granary)" },
    { name = "Favour", kind = "lapses" },
    { name = "Unrest", kind = "meter" },
]
choices = [
    { name = "Tolls", options = ["Low", "High"] },
    { name = "Feasting", on = "house", options = ["Plain", "Lavish"] },
]

[[assets]]
name = "Fields"
automatic = true
yields = { money = 'if tolls == "high" then 2d6 else 5', Timber = 2, Grain = 3, Favour = 1 }

[[assets]]
name = "Household"
on = "house"
automatic = true
upkeep = { Grain = 'if feasting == "lavish" then 9 else 2' }
penalty = { Unrest = "short" }

[[assets]]
name = "Market"
cost = { money = 20, Timber = 1 }
months = 2
yields = { money = 15 }
upkeep = { Timber = 1 }

[[assets]]
name = "Granary"
cost = { money = 10 }
per_month = 3
follows = "owner"
adds = { levy = 10, old_age = 1 }

[[assets]]
name = "Tower"
measure = "level"
cost = { money = "5 * level" }
months = 1
upkeep = { money = "level" }
unpaid = "decays"
adds = { walls = 1, battle = 1 }

[[assets]]
name = "Galley"
on = "house"
cost = { money = 5 }
upkeep = { Grain = 1 }
unpaid = "lost"

[[assets]]
name = "Ferry"
on = "route"
cost = { money = 5 }
yields = { money = 2 }
yields_there = { money = 1 }
""")


class Trading:
    """For a `Game`."""

    def months_pass(self, count=1, dice=()):
        events = []
        for _ in range(count):
            if month_of(self.state) == months_in_year(self.state):
                events += self.advance(dice)
            else:
                events += self.act("next_month", dice=dice, from_year=self.state.year, from_month=month_of(self.state))
        return events

    def has(self, dynasty, *names):
        """Of money or of goods."""
        books = Books(self.state)
        amounts = tuple(books.held(dynasty, books.rules.key_for(name)) for name in names)
        return amounts if len(names) > 1 else amounts[0]

    def fund(self, dynasty, money=0, **goods):
        if money:
            self.act("grant_money", character=Books(self.state).head_of(dynasty).id, amount=money, **WHY)
        for good, amount in goods.items():
            self.act("grant_goods", good=good, dynasty=dynasty, amount=amount, **WHY)

    def put(self, asset, territory=None, level=1, **more):
        return self.act("set_asset", asset=asset, territory=territory, level=level, **more, **WHY)

    def asset(self, name, dynasty, territory=None, to=None):
        books = Books(self.state)
        return books.asset_at(books.rules.asset_named(name), Site(dynasty, territory, to))

    def standing(self):
        return sorted(((each.kind, each.dynasty, each.territory, each.level) for each in self.state[Asset]), key=str)


class Economy(Trading, Kingdom):
    """Its year has four months, and its territories pay no tax."""

    def __init__(self, parts=MARKETS, **rules):
        super().__init__(**rules)
        for territory in (CROWNLAND, HOLTWOOD, FEN):
            self.act("set_yield", territory=territory, yearly_yield=0, **WHY)
        parts = tomllib.loads(parts) if isinstance(parts, str) else parts
        self.act("change_game", parts={"months": ["Spring", "Summer", "Autumn", "Winter"]} | parts)
