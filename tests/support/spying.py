"""The three lords with secrets to spy on, and a game's secret tables."""

from domain.core.actors import Actor
from domain.core.years import month_of
from domain.scouting.records import Mission, SpyReport
from tests.support.game import Game
from tests.support.own_actions import row
from tests.support.sealed_war import ANN, BO, EAST, EDDA, FAR, WEST, WULF, lay_out

# Member 1 plays House Westing, and is one of two moderators.
BENCH = (1, 9)
CONCERNED, JUDGE = Actor("moderator", 1, BENCH), Actor("moderator", 9, BENCH)

# The spy's die and the target's, for each row of the usual table.
EXACT, ROUGH, NOTHING, EXPOSED = [15, 10], [10, 10], [9, 10], [1, 11]

BRIBE = {
    "name": "Bribe a steward",
    "secret": True,
    "dice": "d6",
    "rolls_for": "house",
    "target": "house",
    "hostile": True,
    "players": 2,
    "cost": {"money": 50},
    "rows": [
        row(1, 2, "He refuses"),
        row(3, 4, "He hints", reveals="Hoard", roughly=True),
        row(5, 6, "He talks", reveals="Hoard", then="Theft"),
    ],
}
THEFT = {
    "name": "Theft",
    "secret": True,
    "dice": "d2",
    "rolls_for": "house",
    "target": "house",
    "hostile": True,
    "rows": [row(1, 1, "Nothing is taken"), row(2, 2, "Some is taken", on_target=True, field="Hoard", add=-100)],
}


class Spying(Game):
    """Wulf's army 1 is secretly bound for Far, and his house has a hoard of 1,250. Edda has army 2."""

    def __init__(self, **rules):
        super().__init__(game="crowns", **rules)
        lay_out(self.act)
        for territory in (WEST, EAST):
            self.act("raise_army", territory=territory, size=500)
        self.act("define_field", name="Hoard", on="dynasty", holds="number", seen_by="its_player")
        self.hoard = self.state.last_ids["own_field"]
        self.hoarded = self.act("set_field", field=self.hoard, dynasty=1, value="1250")[0].action
        self.act("seal_order", ANN, action="march_army", input={"army": 1, "to": FAR})

    def with_secret_tables(self):
        self.act("change_game", parts={"named_tables": [BRIBE, THEFT]})
        return self

    def send(self, by=BO, spy=EDDA, **target):
        return self.act("scout", by, spy=spy, **target)[0].action

    def next_month(self, dice=()):
        """The dice are the spies', in the order in which they were sent."""
        faces = {f"sealed/{number}": face for number, face in enumerate(dice)}
        return self.act("next_month", dice=faces, from_year=self.state.year, from_month=month_of(self.state))

    def scouted(self, dice, **target):
        mission = self.send(**target)
        self.next_month(dice)
        return self.report(mission)

    def report(self, mission):
        return self.state[SpyReport].get(mission)

    def mission(self, id):
        return self.state[Mission][id]

    def repeat_a_gift(self):
        self.act("seal_order", ANN, action="transfer", input={"payer": WULF, "payee": 3, "amount": 7}, repeat=True)
