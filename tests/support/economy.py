"""A kingdom with a small economy, and ways to look at it."""

import tomllib
from collections import Counter

from domain.core.years import month_of, months_in_year
from domain.dynasty.consent import HeldAction
from domain.dynasty.people import Character, Dynasty
from domain.economy.bonuses import bonuses_of
from domain.economy.books import Books
from domain.economy.records import Asset, Site, Store
from domain.economy.trades import Trade
from domain.realm.territories import Territory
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

# Every territory brings in 3 a month, and costs 10.
GARRISONS = {
    "assets": [
        {"name": "Tolls", "automatic": True, "yields": {"money": 3}},
        {"name": "Garrison", "automatic": True, "upkeep": {"money": 10}},
    ]
}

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
# With upkeep for every territory, land that comes to a house unasked must wait to be taken on.
WITH_COSTLY_LAND = ECONOMY | {
    "assets": [*ECONOMY["assets"], {"name": "Watch", "automatic": True, "upkeep": {"money": 1}}]
}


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


ECONOMY_ACTIONS = {
    "build",
    "end_trade",
    "give_goods",
    "give_up_asset",
    "grant_goods",
    "offer_trade",
    "set_asset",
    "set_choice",
    "take_on_asset",
    "take_on_land",
}


def economy_business(state, random):
    """Each is an action, its input and the member who takes it, or None for a moderator. Any may be refused."""
    houses, lands = [each for each in state[Dynasty] if each.head], list(state[Territory])
    if len(houses) < 2 or not lands:
        return
    (own, other), land = random.sample(houses, 2), random.choice(lands).id
    whose, asset = {"dynasty": own.id}, random.choice(("Market", "Granary", "Tower"))
    yield "grant_money", {"character": own.head, "amount": 30, **WHY}, None
    yield "grant_goods", {"good": random.choice(("Timber", "Timber", "Grain")), "amount": 3, **whose, **WHY}, None
    yield "build", {"asset": asset, "territory": land, **whose}, own.player
    yield "build", {"asset": "Galley", "number": 3, **whose}, own.player
    yield "give_goods", {"good": "Timber", "amount": 1, "to": other.id, **whose}, own.player
    terms = {"gives": {"money": 4}, "takes": {"Timber": 1}, "monthly": random.random() < 0.6}
    yield "offer_trade", {"to": other.id, **terms, **whose}, own.player
    for offer in [offer.id for offer in state[HeldAction] if offer.action in ECONOMY_ACTIONS]:
        yield "accept_offer", {"offer": offer}, None
    for option in random.sample(("Low", "High"), 2):
        yield "set_choice", {"choice": "Tolls", "option": option, "territory": land}, None
    yield "offer_trade", {"to": other.id, "gives": {"Grain": 1}, "monthly": True, "months": 5, **whose}, None
    yield "set_asset", {"asset": asset, "territory": land, "level": random.randint(0, 3), **WHY}, None
    yield "next_month", {"from_year": state.year, "from_month": month_of(state)}, None
    yield from _renouncing(state, land, houses)
    yield "give_up_asset", {"asset": "Galley", "number": 1, **whose}, own.player
    for trade in list(state[Trade])[:1]:
        yield "end_trade", {"trade": trade.id}, state[Dynasty][trade.to].player


def _renouncing(state, land, houses):
    """Land with a market is granted and given back, and then its liege takes on the land and the market."""
    played = {house.player: house for house in houses if house.player and not house.regent}
    if len(played) < 2:
        return
    liege, vassal, *_ = played.values()
    yield "assign_territory", {"territory": land, "holder": liege.head, **WHY}, None
    yield "set_asset", {"asset": "Market", "territory": land, **WHY}, None
    yield "grant_land", {"territory": land, "vassal": vassal.head}, None
    yield "renounce_grant", {"territory": land, "vassal": vassal.head}, vassal.player
    yield "take_on_land", {"territory": land}, liege.player
    for asset in [asset for asset in state[Asset] if asset.waiting][:1]:
        yield "take_on_asset", {"asset": asset.kind, **asset.site._asdict()}, state[Dynasty][asset.dynasty].player


def economy_is_sound(state, deliveries):
    """Every stock is the sum of its payments, and every asset is where its land and its owner say."""
    stocks = Counter()
    for paid in deliveries:
        assert paid.amount > 0 and paid.reason
        stocks[paid.payer, paid.good] -= paid.amount
        stocks[paid.payee, paid.good] += paid.amount
    held = Counter({(store.id, good): amount for store in state[Store] for good, amount in store.goods.items()})
    assert held == Counter({key: amount for key, amount in stocks.items() if key[0]})
    assert min(held.values(), default=0) >= 0
    books = Books(state)
    assets = books.in_play(state[Asset])
    assert len({asset.identity for asset in assets}) == len(assets)
    assert all(asset.dynasty == books.house_holding(asset.territory) for asset in assets if asset.with_land)
    for person in state[Character].where("alive", True):
        assert person.bonuses == bonuses_of(books, person.dynasty), person
