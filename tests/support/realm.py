"""A small realm to play in, and ways to look at it."""

from domain.realm.tenure import lords_of
from domain.realm.treasury import Treasury
from tests.support.game import Game
from tests.support.group_rolls import fever, roll_over

ALL_POWERS = {"may_tax": True, "may_grant": True, "may_command": True}


class Realm(Game):
    """A khan, a duke and a count, played by members 1 to 3, each the only one of their house."""

    def __init__(self, **rules):
        super().__init__(**{"matchmaking": "off"} | rules)
        self.khan, self.duke, self.count = (
            self.person(name, dynasty=f"{name}id", player=member)
            for member, name in enumerate(("Khan", "Duke", "Count"), 1)
        )
        self.act("declare_state", name="The Khanate")
        self.act("create_territory", name="Pastures", holder=self.khan, yearly_yield=1_001)

    def grant(self, vassal, territory=1, **terms):
        return self.act("grant_land", territory=territory, vassal=vassal, **ALL_POWERS | terms)

    def pyramid(self):
        self.grant(self.duke, share=50)
        self.grant(self.count, share=30)
        return self

    def lords(self, territory=1):
        return lords_of(self.state, territory)

    def kill(self, *ids):
        return roll_over(self, fever(), characters=ids)


def purses(game):
    return {purse.id: purse.balance for purse in game.state[Treasury] if purse.balance}
