"""Three lords in a row of lands, who give their orders sealed. The dice are real, so the log audits."""

from application.notices import notices_of
from domain.core.years import month_of
from domain.orders.records import Envelope, OrderResult
from domain.war.armies import Army
from ledger.audit import verify
from ledger.lines import public_line
from tests.support.browser import cookie_for
from tests.support.fair_game import FairGame
from tests.support.game import MODERATOR, player
from tests.support.village import CAMPAIGN, enrol

ANN, BO, CY = player(1), player(2), player(3)
WULF, EDDA, FINN = 1, 2, 3
WEST, MIDDLE, EAST, FAR = 1, 2, 3, 4
WHY = {"reason": "So it was played"}


def lords(players=(1, 2, 3)):
    named = zip(("Wulf", "Edda", "Finn"), "MFM", ("Westing", "Easting", "Farling"), players, strict=True)
    return [
        {"ref": name, "name": name, "sex": sex, "born": 1175, "dynasty": house, "player": member, "role": "main"}
        for name, sex, house, member in named
    ]


def lay_out(act, players=(1, 2, 3)):
    """West, Middle, East and Far are 20, 40 and 40 days apart. Wulf holds two, then Edda, then Finn."""
    act("import_roster", people=lords(players))
    for name, holder in (("West", WULF), ("Middle", WULF), ("East", EDDA), ("Far", FINN)):
        act("create_territory", name=name, holder=holder, yearly_yield=2_000)
    for one, days in ((WEST, 20), (MIDDLE, 40), (EAST, 40)):
        act("set_route", territory=one, to=one + 1, days=days)
    for lord in (WULF, EDDA, FINN):
        act("grant_money", character=lord, amount=10_000, **WHY)


class SealedWar(FairGame):
    def __init__(self, seed=1, game="crowns", **rules):
        super().__init__(seed, game, **{"sealed_orders": True, "only_sealed": ("raise_army", "march_army")} | rules)
        lay_out(self.act)

    def seal(self, by, action, /, repeat=False, replaces=None, **input):
        """The order's number."""
        self.act("seal_order", by, action=action, input=input, repeat=repeat, replaces=replaces)
        return max(self.state[Envelope].rows)

    def next_month(self):
        return self.act("next_month", MODERATOR, from_year=self.state.year, from_month=month_of(self.state))

    def reverse(self, events):
        return self.act("reverse_action", MODERATOR, action=events[0].action, **WHY)

    def with_armies(self):
        """Wulf's army 1 stands in the West, and Edda's army 2 in the East."""
        for territory in (WEST, EAST):
            self.act("raise_army", MODERATOR, territory=territory, size=500)
        return self

    def army(self, id):
        return self.state[Army].get(id)

    def result(self, order):
        return self.state[OrderResult].get(order)

    @property
    def public_lines(self):
        return [public_line(line) for line in self.lines]

    def audits(self):
        for lines in (self.lines, self.public_lines):
            audit = verify(lines)
            assert audit.ok, audit.failure
        return True


MEMBERS = {"Ann": "player", "Bo": "player", "Cy": "player", "Judge": "moderator", "Dee": "player"}


class SealedSite:
    """The same lords on a real ledger, with an army each for Wulf and Edda. Dee plays nobody."""

    def __init__(self, application, found=True, roles=MEMBERS):
        self.application, self.ids = application, {name: id for id, name in enumerate(MEMBERS, 1)}
        if found:
            application.found(CAMPAIGN, {"year": 1200, "game": "crowns"})
            self.headers = {}
            for name, role in roles.items():
                id, bearer = enrol(application, name, role)
                self.headers[name] = bearer | cookie_for(application, CAMPAIGN, id)
            lay_out(lambda action, **input: application.act(CAMPAIGN, action, input))
            for territory in (WEST, EAST):
                self.act("Judge", "raise_army", territory=territory, size=500)

    def actor(self, name):
        return self.application.accounts.actor(CAMPAIGN, self.ids[name])

    def act(self, who, name, /, **input):
        return self.application.act(CAMPAIGN, name, input, self.actor(who)).action

    def seal(self, who, name, /, repeat=False, **input):
        """The order's number."""
        self.act(who, "seal_order", action=name, input=input, repeat=repeat)
        return self.listed(who, "orders", past=True)[0].id

    def listed(self, who, name, /, **query):
        return self.application.listed(CAMPAIGN, name, query, self.actor(who))

    def notices(self, who):
        with self.application.read(CAMPAIGN, self.actor(who)) as reader:
            return notices_of(self.application, reader)

    def told(self, who):
        found = self.notices(who)
        return [notice.text for notice in (*found.awaiting, *found.inbox, *found.news)]

    @property
    def month(self):
        with self.application.ledger.state(CAMPAIGN) as state:
            return month_of(state)

    def next_month(self):
        return self.act("Judge", "next_month", from_year=1200, from_month=self.month)
