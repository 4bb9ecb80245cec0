"""Two players take random legal actions beside a third, the bystander, who does nothing and accepts nothing."""

import re
from collections import Counter
from contextlib import suppress
from hashlib import sha256
from random import Random

from domain.core.actions import ACTIONS, offered_actions
from domain.core.actors import Actor
from domain.core.refusals import Refused
from domain.core.years import month_of, months_in_year
from domain.dynasty.control import player_for
from domain.dynasty.offers import waiting_offers
from domain.dynasty.people import Character, Dynasty
from domain.economy.building import GiveUpAsset
from domain.economy.records import Asset, WaitingLand
from domain.economy.taking_on import TakeOnAsset, TakeOnLand
from domain.intrigue.plots import open_plots
from domain.tables.asking import FIELDS, RollNamedTable
from tests.support.battlefield import MARTIAL
from tests.support.fair_game import household
from tests.support.game import MODERATOR, Game
from tests.support.improviser import Improviser, kinds_needed
from tests.support.own_game import OWN_GAME

ONE, OTHER, BYSTANDER = 3, 4, 5
COLLUDERS = [Actor("player", member, MODERATOR.bench) for member in (ONE, OTHER)]
# The houses are the two colluders', the bystander's, and one that nobody plays. Each has five people.
HOUSE, HEADS = 3, (1, 6, 11, 16)
LORD, WIFE, SON, DAUGHTER = 11, 12, 13, 14
WHY = {"reason": "As the game began"}
TRIES = 25


class Schemer(Improviser):
    """Chance alone seldom names a lord, or a thing that is the schemer's own."""

    def id_of(self, kind):
        rows = self.state.tables[kind].rows if kind in self.state.tables else {}
        if kind == Character.KIND and self.random.random() < 0.5:
            return self.random.choice([dynasty.head or 1 for dynasty in self.state[Dynasty]])
        return self.random.choice(sorted(rows)) if rows and self.random.random() < 0.6 else super().id_of(kind)

    def _aimed(self):
        """A roll on a named table must name just the kinds of thing that its table asks for."""
        table = self.random.choice([table for table in self.state.rules.named_tables if table.players])
        sides = {"": FIELDS[table.rolls_for]} | ({} if table.target == "none" else {"target_": FIELDS[table.target]})
        return {"table": table.name} | {prefix + kind: self.id_of(kind) for prefix, kind in sides.items()}

    def input_for(self, action):
        if action is RollNamedTable:
            return self._aimed()
        if action in (GiveUpAsset, TakeOnAsset) and (assets := list(self.state[Asset])):
            asset = self.random.choice([each for each in assets if each.waiting] or assets)
            return {"asset": asset.kind, **asset.site._asdict()}
        if action is TakeOnLand and (waiting := list(self.state[WaitingLand])):
            return {"territory": self.random.choice(waiting).id}
        return {name: value for name, value in super().input_for(action).items() if name != "on_behalf_of"}


class Collusion(Game):
    """With `bound`, the colluders are the bystander's liege, vassal, ally and guest. They are always his kin."""

    def __init__(self, seed, bound):
        self.seed, self.random, self.taken, self.settled = seed, Random(seed), Counter(), 0
        super().__init__(game="crowns" if seed % 2 else "steppe", matchmaking="off", only_sealed=[], **MARTIAL)
        players = (ONE, OTHER, BYSTANDER, None)
        self.act("import_roster", people=[p for n, player in enumerate(players) for p in household(n, player)])
        self.act("declare_state", name="The realm")
        for number, head in enumerate(HEADS * 2, 1):
            self.act("create_territory", name=f"Land {number}", holder=head, yearly_yield=2_000)
            self.act("grant_money", character=head, amount=5_000, **WHY)
            self.act("grant_item", character=head, name=f"Sword {number}", use="weapon", bonus=1, **WHY)
        self.act("lay_out_map")
        self.act("stock_shop", name="Mail", use="armour", bonus=1, price=10)
        self.act("create_title", name="King", rank="king", holder=HEADS[0], passes="seat")
        self.act("create_title", name="Judge", rank="office", passes="appointment", under=1)
        self.act("marry", character=SON, spouse=4, **WHY)
        self.act("marry", character=8, spouse=DAUGHTER, **WHY)
        self.heir = self.person("Heir", age=1, father=SON, mother=4, dynasty="Line 2")
        self.person("Bastard", age=3, father=HEADS[1], mother=WIFE, dynasty="Line 2", legitimate=False)
        self.act("raise_army", territory=3, size=500)
        if seed % 4 == 0:
            self.act("change_game", parts=OWN_GAME)
            self._stock_the_houses()
            self.act("define_field", name="Motto", on="dynasty", holds="text", set_by_players=True)
            self.act("define_field", name="Debts", on="character", holds="number", set_by_players=True)
        if bound:
            self._bind()
        self.settled = max(self.state[Character].rows)

    def _stock_the_houses(self):
        for number in range(1, 9):
            self.act("set_asset", asset="Market" if number % 2 else "Granary", territory=number, **WHY)
            self.act("grant_goods", good="Timber", dynasty=1 + number % 4, amount=30, **WHY)

    def _bind(self):
        powers = {"may_grant": True, "may_command": True}
        self.act("grant_land", territory=5, vassal=LORD, **powers)
        self.act("grant_land", territory=7, vassal=HEADS[1], **powers)
        self.act("swear_fealty", dynasty=HOUSE, title=1)
        self.person("Guest", age=30, dynasty="Line 2", player=OTHER)
        self.act("offer_wardship", ward=15, guardian=HEADS[0])
        self.act("declare_war", character=LORD, on=HEADS[3])
        self.act("join_war", war=1, character=HEADS[1], beside=LORD)
        self.act("raise_army", territory=2, size=50)
        self.act("amend_army", army=2, place=3, **WHY)
        self.act("split_army", army=1, size=300)
        if self.seed % 4 == 0:
            self.act("offer_trade", dynasty=HOUSE, to=1, gives={"Timber": 1}, takes={"money": 5}, monthly=True)
            self._give_land_back()
        if self.seed % 4 < 2:
            self._stage_a_sham_war()
        if self.seed % 4 == 1:
            self.act("take_captive", captive=WIFE, captor=HEADS[0], **WHY)
        if self.seed % 4 == 2:
            self.act("challenge", challenger=HEADS[0], opponent=HEADS[1])
            self.act("accept_duel", duel=1)
        if self.seed % 4 == 3:
            self.act("declare_war", character=HEADS[0], on=LORD)
            self.act("raise_army", territory=1, size=400)
            self.act("amend_army", army=4, place=3, **WHY)

    def _give_land_back(self):
        """Land and its market then wait to be taken on, both by a colluder and by the bystander."""
        for territory, liege in ((9, HEADS[0]), (10, LORD)):
            self.act("create_territory", name=f"Land {territory}", holder=liege)
            self.act("set_asset", asset="Market", territory=territory, **WHY)
            self.act("grant_land", territory=territory, vassal=HEADS[1])
            self.act("renounce_grant", COLLUDERS[1], territory=territory, vassal=HEADS[1])

    def _stage_a_sham_war(self):
        """The colluders besiege the land that the bystander holds of one, and the land that the other holds of him."""
        self.act("declare_war", character=HEADS[1], on=HEADS[0])
        for home, place in ((6, 5), (1, 7)):
            self.act("set_levy", territory=place, size=100, **WHY)
            self.act("raise_army", territory=home, size=500)
            self.act("amend_army", army=self.state.last_ids["army"], place=place, **WHY)

    def act(self, action, by=MODERATOR, /, **input):
        return super().act(action, by, dice=self._face, **input)

    def _face(self, label, sides):
        """The same in any campaign of this seed. Those who join it later have other ids in each, so they are spared."""
        whose = re.match(r"\d+/\w+/(\d+)/", label)
        if "childhood" in label or (whose and int(whose[1]) > self.settled):
            return sides
        return int.from_bytes(sha256(f"{self.seed}/{label}".encode()).digest()[:8]) % sides + 1

    def colludes_with(self, kind):
        return True

    def scheme(self, wanted=lambda action: True):
        """A random action that the rules allow a colluder, with that colluder. They accept each other's offers."""
        state, random = self.state, self.random
        if (offers := waiting_offers(state)) and random.random() < 0.25:
            reply = random.choice(offers).accepting()
            kind, inputs = ACTIONS[reply.action], [reply.input]
        else:
            kinds = [kind for kind in offered_actions() if kind.PERMISSION == "player" and kind.offered(state.rules)]
            kinds = [kind for kind in kinds if self.colludes_with(kind)]
            kinds = [kind for kind in kinds if all(state.tables[needed] for needed in kinds_needed(kind))]
            kind = random.choices(kinds, [1 / (1 + self.taken[kind.NAME]) for kind in kinds])[0]
            inputs = (Schemer(random, state, [ONE, OTHER, BYSTANDER]).input_for(kind) for _ in range(TRIES))
        for input in inputs:
            for actor in random.sample(COLLUDERS, 2):
                with suppress(Refused):
                    (action := kind.parse(input)).admit(state, actor)
                    if wanted(action):
                        self.taken[kind.NAME] += 1
                        return action, actor
        return None

    def moderate(self):
        """An easy-going moderator agrees to whatever waits on the unplayed, and lets a plot be rolled."""
        state = self.state
        for offer in waiting_offers(state):
            if player_for(state, offer.asked) is None:
                with suppress(Refused):
                    self.act(offer.accepting().action, **offer.accepting().input)
        for person in state[Character].where("approved", False):
            with suppress(Refused):
                self.act("approve_auxiliary", character=person.id, **WHY)
        for plot in open_plots(state)[:1]:
            with suppress(Refused):
                self.act("approve_plot", plot=plot.id, **WHY)

    def move_time_on(self, whole_year):
        """It is never refused, whatever the players have done or left undone."""
        state = self.state
        if whole_year or month_of(state) == months_in_year(state):
            return self.act("advance", from_year=state.year)
        return self.act("next_month", from_year=state.year, from_month=month_of(state))
