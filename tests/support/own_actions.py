"""A small game whose tables cost something, aim at others and wait, with a contest."""

from domain.economy.books import Books
from domain.realm.treasury import balance
from tests.support.game import Game

WHY = {"reason": "As the game began"}


def row(low=0, high=0, outcome="So it goes", **effects):
    return {"low": low, "high": high, "outcome": outcome, **effects}


def plain(name, effects=None, **keys):
    """A table with no dice."""
    return {"name": name, "dice": "none", "players": 9, "rows": [row(**effects or {})], **keys}


class Shire(Game):
    """Members 1 to 3 each play a lord with a son, a house and a territory, all numbered as the member is."""

    def __init__(self, *tables, **parts):
        super().__init__(preset="as_written", realm=True, tourneys=True)
        for number, name in enumerate(("Ash", "Birch", "Cedar"), 1):
            self.person(f"Lord {name}", age=30, dynasty=name, player=number, role="main", skills={"melee": number})
        self.act("declare_state", name="The shire")
        for number in (1, 2, 3):
            self.person(f"Son {number}", age=16, father=number, dynasty=self.state.tables["dynasty"][number].name)
            self.act("create_territory", name=f"Land {number}", holder=number, yearly_yield=0)
            self.act("grant_money", character=number, amount=100, **WHY)
        goods = [{"name": "Food", "cap": 20}, {"name": "Unrest", "kind": "meter"}]
        assets = [{"name": "Farm", "most": 2, "players_build": False}]
        game = {"months": ["Spring", "Summer", "Autumn"], "goods": goods, "assets": assets}
        self.act("change_game", parts=game | {"named_tables": list(tables)} | parts)
        for number in (1, 2, 3):
            self.act("grant_goods", good="Food", dynasty=number, amount=5, **WHY)

    def food(self, house):
        return Books(self.state).held(house, "food")

    def money(self, character):
        return balance(self.state, character)

    def assets(self):
        return [(each.kind, each.dynasty, each.territory, each.level) for each in self.state.tables["asset"]]

    def roll(self, table, by, /, **input):
        return self.act("roll_named_table", by, table=table, **input)

    def month(self, dice=()):
        now = Books(self.state).month
        if now == len(self.state.rules.months):
            return self.advance(dice)
        return self.act("next_month", dice=dice, from_year=self.state.year, from_month=now)
