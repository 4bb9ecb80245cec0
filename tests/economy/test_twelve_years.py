"""The economy of `crowns`: it is balanced, and sixty players can live by it without a moderator's help."""

from collections import Counter
from contextlib import suppress
from hashlib import sha256
from random import Random

from domain.core.refusals import Refused
from domain.dynasty.control import Party, player_for
from domain.dynasty.offers import waiting_offers
from domain.dynasty.people import Dynasty
from domain.economy.books import Books
from domain.economy.building import hindrances
from domain.economy.records import Asset, Site
from domain.economy.stocks import Delivery
from domain.realm.treasury import Treasury
from games import rules_of
from tests.support.economy import Trading, economy_is_sound
from tests.support.fair_game import household
from tests.support.game import MODERATOR, Game, facts, player

PLAYERS, YEARS = 60, 12


def test_what_earns_money_in_crowns_pays_for_itself_in_two_to_four_years_and_all_else_has_a_price():
    built = [kind for kind in rules_of("crowns").assets if not kind.automatic]
    earners = [kind for kind in built if "money" in kind.yields]
    paybacks = [kind.cost["money"] / (kind.yields["money"] - kind.upkeep.get("money", 0)) for kind in earners]
    assert earners and all(24 <= months <= 48 for months in paybacks)
    assert all(kind.cost and kind.most for kind in built)


class Crowns(Trading, Game):
    def __init__(self):
        self.random, self.deliveries, self.seen, self.by_moderators = Random(1), [], Counter(), set()
        super().__init__(game="crowns", matchmaking="off")
        self.act("import_roster", people=[p for house in range(PLAYERS) for p in household(house, house + 1)])
        self.act("declare_state", name="The realm")
        for house in self.state[Dynasty]:
            self.act("create_territory", name=f"Shire {house.id}", holder=house.head)
            self.act("place_territory", territory=house.id, ground=("plain", "hills", "forest")[house.id % 3])
        self.by_moderators.clear()

    def act(self, action, by=MODERATOR, /, dice=(), **input):
        events = super().act(action, by, dice=self._face, **input)
        self.deliveries += facts(events, Delivery)
        self.seen.update(event.fact.TYPE for event in events)
        self.by_moderators.update([action] * by.moderates)
        return events

    def _face(self, label, sides):
        return int.from_bytes(sha256(label.encode()).digest()[:8]) % sides + 1

    def attempt(self, action, member, **input):
        with suppress(Refused):
            self.act(action, player(member), **input)

    def take_a_turn(self, house, member):
        """Build the first thing that can be built, put the tenants to what is scarcest, and buy it too."""
        books, random = Books(self.state), self.random
        wishes = [kind for kind in books.rules.assets if not kind.automatic]
        for land in books.lands_of(house.id)[:1]:
            sites = ((kind, Site(house.id, land if kind.on == "territory" else None)) for kind in wishes)
            if found := next(((k, site) for k, site in sites if not any(hindrances(books, k, site))), None):
                self.act("build", player(member), asset=found[0].name, territory=found[1].territory, dynasty=house.id)
            plenty = {"Fields": books.held(house.id, "grain") // 3, "Woods": books.held(house.id, "timber")}
            plenty["Pits"] = books.held(house.id, "stone")
            self.attempt("set_choice", member, choice="Labour", option=min(plenty, key=plenty.get), territory=land)
        if random.random() < 0.3:
            terms = {"gives": {"money": 4}, "takes": {random.choice(("Grain", "Timber", "Stone")): 1}}
            terms |= random.choice(({}, {"monthly": True, "months": 3}))
            other = random.choice([each.id for each in self.state[Dynasty] if each.head])
            self.attempt("offer_trade", member, dynasty=house.id, to=other, **terms)

    def play_a_month(self, month):
        state = self.state
        for house in list(state[Dynasty])[month % 4 :: 4]:
            if house.head and (member := player_for(state, Party(house.head, "estate"))):
                self.take_a_turn(house, member)
        for offer in waiting_offers(state):
            self.attempt("accept_offer", member := player_for(state, offer.asked), offer=offer.id)
            self.attempt("decline_offer", member, offer=offer.id)
        self.months_pass()


def test_twelve_years_of_sixty_players_need_no_moderator_action_but_moving_time_on():
    game = Crowns()
    for month in range(12 * YEARS):
        game.play_a_month(month)
    state = game.state
    assert (state.year, game.by_moderators) == (1200 + YEARS, {"next_month", "advance"})
    assert waiting_offers(state) == []
    economy_is_sound(state, game.deliveries)
    assert min(purse.balance for purse in state[Treasury]) >= 0
    counts = {
        kind: game.seen[kind] for kind in ("building_finished", "trade_made", "trade_agreed", "upkeep_missed", "died")
    }
    assert counts["building_finished"] > 4 * PLAYERS and min(counts.values()) >= 20
    assert {asset.kind for asset in state[Asset]} == {kind.key for kind in state.rules.assets if not kind.automatic}
