"""Nothing of a player's changes at another's word, unless by an offer, an earlier right, a hostile act or a gift."""

import os
from collections import Counter
from itertools import product

import pytest
from msgspec.structs import replace

from domain.contests.challenging import HoldContest
from domain.core.actions import offered_actions
from domain.dynasty.consent import AcceptOffer, NeedsConsent
from domain.dynasty.death import Died
from domain.dynasty.people import Character, Dynasty
from domain.economy import following
from domain.intrigue.captivity import Captive
from domain.realm.grants import RenounceGrant
from domain.realm.tenure import lords_of
from domain.realm.territories import Territory
from domain.tables.asking import RollNamedTable
from domain.violet_flower import control
from domain.war import assaults
from domain.war.calling import AnswerCall, Call
from domain.war.sieges import TerritoryLooted, WallsAssaulted
from domain.war.wars import raging
from domain.world import tribes
from tests.fair_play.collusion import BYSTANDER, COLLUDERS, HEADS, HOUSE, LORD, ONE, SON, Collusion
from tests.fair_play.company import Company
from tests.fair_play.holdings import Holding, Holdings
from tests.support.game import facts

# BYSTANDERS=200 pytest tests/fair_play/test_bystander.py searches at length.
CAMPAIGNS = int(os.environ.get("BYSTANDERS", "4"))
ROUNDS, TRIES_IN_A_ROUND = 6, 60

NOTHING = Holding(None)
# What goes with a territory. A lodger is another's asset that stands there.
ON_LAND = ("asset", "lodger", "land choices", "land in use")
DUTIES = ("oath", "betrothal", "wardship", "dues", "trade", "lodger")
GIFTS = ("item", "sworn")
# What the rules of war, and a captor, may take.
SPOILS = ("war", "ally", "army", "troops", "levy", "riding", "land", "purse", "life", "captive", "title", *ON_LAND)
# What can come to someone through the death or abdication of their kin.
LEGACIES = ("purse", "item", "land", "levy", "title", "sworn", "army", "troops", "captive", "war", "ally")
LEGACIES += ("goods", *ON_LAND)


def gained(key, was, now):
    if key[0] == "pack":
        return now.value > was.value
    return key[0] in ("purse", "goods") and (now.value or 0) > (was.value or 0)


class Step:
    """One action of a colluder's, with the bystander's holdings before and after."""

    def __init__(self, game, action, actor):
        self.action, self.members, self.before = action, {actor.member}, Holdings(game.state, BYSTANDER)
        self.rules = game.state.rules
        if isinstance(action, AcceptOffer):  # what it carries out must answer for itself
            offer = action.find_offer(game.state)
            self.action, self.members = offer.held, {offer.member, actor.member}
        self.call = game.state[Call][action.call] if isinstance(action, AnswerCall) else None
        captors = self.before.behind(*(game.state[Captive][id].captor for id in self.before.people if game[id].captor))
        events = game.act(action.NAME, actor, **action.input())
        self.after = Holdings(game.state, BYSTANDER)
        self.at_odds = bool(self.members & (self.before.enemies | self.after.enemies | captors))
        self.dead = [game[died.character] for died in facts(events, Died)]

    def changes(self):
        for key in sorted(self.before.keys() | self.after.keys(), key=str):
            was, now = self.before.get(key, NOTHING), self.after.get(key, NOTHING)
            given_up = key[0] == "lodger" and (now.value or 0) < (was.value or 0)
            if was.value != now.value and not given_up:
                yield key, was, now

    def is_true(self, way, key, was, now):
        """Whether a way that the action declares really covers this change. The bystander accepts no offer."""
        what = key[0]
        if way == "gift":
            if what == "levy" and was.value and now.value:  # another sends home warriors of the bystander's land
                return now.value.away < was.value.away and now.value.lost == was.value.lost
            if what == "life" and was.value and now.value:  # another pays a captive's ransom
                return now.value == (True, None) and was.value[0]
            if what == "house" and was.value and now.value:  # and the regency for that captive ends
                freed = self.before.get(head := ("life", was.value[0].head)) != self.after.get(head)
                return freed and now.value == (replace(was.value[0], regent=None), was.value[1])
            return gained(key, was, now) or (what in GIFTS and was is NOTHING)
        if way == "right":
            if what == "land in use" and was is NOTHING:  # nobody has a right to make him pay upkeep
                return False
            if what in ON_LAND and was is NOTHING:  # it comes with land that a vassal gives back
                territory = key[1] if what == "land choices" else key[1][2]
                places = (held for (kind, id), held in self.before.items() if kind == "land" and id[0] == territory)
                binds = what == "asset" and self.rules.asset_named(now.value.kind).upkeep and not now.value.waiting
                return not binds and any(self.members & held.rights for held in places)
            # An ally whom the bystander accepted brings their vassals.
            if what == "ally" and self.call and ("ally", (self.call.war, self.call.liege)) in self.before:
                return True
            # The leader of a side, whom the bystander chose to follow, may take on more allies.
            leaders = (held.rights for (kind, id), held in self.before.items() if kind == "war" and id[0] == key[1][0])
            return bool(self.members & was.rights or (what == "ally" and any(self.members & each for each in leaders)))
        return way == "hostile" and self.at_odds and what in SPOILS

    def follows_from_a_death(self, key, was, now):
        """Two colluders may kill each other. That ends the ties of the dead, and their kin inherit by law."""
        others = [person for person in self.dead if person.player != BYSTANDER]
        if len(others) < len(self.dead):  # all that follows is as lawful as the killing
            return self.at_odds and "hostile" in self.action.AFFECTS
        by_will = any(person.heir in self.before.people for person in others)
        inherited = key[0] in LEGACIES and (was.value is None or gained(key, was, now))
        abdicated = self.action.NAME == "abdicate"
        return any(p.player in was.rights for p in others) or (inherited and (others or abdicated) and not by_will)

    def wrongs(self):
        return [
            f"{self.action!r} by {self.members} changed {key} from {was.value} to {now.value}"
            for key, was, now in self.changes()
            if not any(self.is_true(way, key, was, now) for way in self.action.AFFECTS)
            and not self.follows_from_a_death(key, was, now)
        ]


def foes_of(state):
    """Each pair of players who are on opposite sides of a war, in both orders."""
    sides = [[{state[Character][id].player for id in side} for side in war.sides] for war in raging(state)]
    return {pair for one, other in sides for pair in (*product(one, other), *product(other, one))}


def wrongs_of_war(game, whole_year):
    """As time moves on, only an enemy loots the bystander. His land falls only to his enemy, or to a liege's."""
    state = game.state
    lords, foes = {land.id: lords_of(state, land.id) for land in state[Territory]}, foes_of(state)
    events = game.move_time_on(whole_year)
    foes |= foes_of(state)
    for loot in facts(events, TerritoryLooted):
        if game[loot.payer].player == BYSTANDER and (BYSTANDER, game[loot.payee].player) not in foes:
            yield f"A neutral was looted: {loot}"
    for storm in (assault for assault in facts(events, WallsAssaulted) if not assault.left):
        before, after = (
            [game[id].player for id in ids] for ids in (lords[storm.territory], lords_of(state, storm.territory))
        )
        if BYSTANDER in before and BYSTANDER not in after:
            with_a_right = before[: before.index(BYSTANDER) + 1]
            conqueror = game[storm.leader].player
            # A conqueror who has become his liege during the siege could revoke the grant anyway.
            if conqueror not in with_a_right and not any((player, conqueror) in foes for player in with_a_right):
                yield f"A neutral lost land: {storm}"


def wrongs_in(seed, taken, setting=Collusion):
    game = setting(seed, bound=True)
    for round in range(ROUNDS):
        for _ in range(TRIES_IN_A_ROUND):
            if scheme := game.scheme():
                yield from ((scheme[0].NAME, wrong) for wrong in Step(game, *scheme).wrongs())
        game.moderate()
        yield from (("time", wrong) for wrong in wrongs_of_war(game, whole_year=round % 2))
        if round == 2 and seed % 3 == 0:
            bereave(game)
    taken.update(game.taken)


def bereave(game):
    """The bystander's house passes to a small child, whose mother is a colluder's."""
    for id in (SON, LORD):
        if game[id].alive:
            game.act("kill_character", character=id, reason="A fever")


def test_every_change_to_the_bystander_cites_a_true_reason():
    taken = Counter()
    assert [wrong for seed in range(CAMPAIGNS) for _, wrong in wrongs_in(seed, taken)] == []
    print(f"The colluders took {taken.total():,} actions of {len(taken)} kinds.")
    assert len(taken) >= 60
    assert taken.keys() >= {"build", "end_trade", "give_goods", "give_up_asset", "offer_trade", "set_choice"}
    assert taken.keys() >= {"hold_contest", "roll_named_table", "take_on_asset", "take_on_land"}


def test_so_does_every_change_to_his_hero_and_his_tribe():
    taken = Counter()
    assert [wrong for seed in range(CAMPAIGNS) for _, wrong in wrongs_in(seed, taken, Company)] == []
    print(f"The colluders took {taken.total():,} actions of {len(taken)} kinds.")
    company = Company(0, bound=True)
    kinds = {kind.NAME for kind in offered_actions() if kind.PERMISSION == "player" and company.colludes_with(kind)}
    assert len(kinds - taken.keys()) <= 2, kinds - taken.keys()


def test_if_anyone_could_act_for_a_hero_or_a_tribe_it_would_find_that(monkeypatch):
    monkeypatch.setattr(control, "player_behind", lambda state, id: ONE)
    monkeypatch.setattr(tribes, "_require_author", lambda state, actor, id: state[tribes.Tribe][id])
    assert {"retire_hero", "describe_tribe"} <= {name for name, _ in wrongs_in(0, Counter(), Company)}


def test_without_the_consent_check_it_finds_the_forced_grant_merge_building_and_trade(monkeypatch):
    monkeypatch.setattr(NeedsConsent, "awaited", lambda action, state, actor: ())
    sought = {"grant_land", "join_armies", "build", "offer_trade"}
    for seed in range(0, 160, 4):  # the campaigns with an economy
        sought -= {name for name, _ in wrongs_in(seed, Counter())}
        if not sought:
            return
    pytest.fail(f"It never found {sought}.")


@pytest.mark.parametrize(
    ("action", "faces"),
    [
        (RollNamedTable.parse({"table": "Wager", "character": 1, "target_character": LORD}), {}),
        (HoldContest.parse({"contest": "Wrestling", "challenger": 1, "opponent": LORD}), {"contest/wrestling/1/1/": 6}),
    ],
    ids=["table", "contest"],
)
def test_without_the_consent_check_it_finds_a_forced_table_or_contest(monkeypatch, action, faces):
    def wrongs():
        game = Collusion(0, bound=False)
        game._face = lambda label, sides: next((face for part, face in faces.items() if part in label), 1)
        return Step(game, action, COLLUDERS[0]).wrongs()

    assert wrongs() == []
    monkeypatch.setattr(NeedsConsent, "awaited", lambda action, state, actor: ())
    assert wrongs()


def test_if_unasked_land_did_not_wait_it_would_find_the_upkeep(monkeypatch):
    def wrongs():
        return Step(Collusion(0, bound=True), RenounceGrant(territory=7, vassal=HEADS[1]), COLLUDERS[1]).wrongs()

    assert wrongs() == []
    monkeypatch.setattr(following, "hold_back_unasked_land", lambda scene, territories: None)
    assert ["land in use" in wrong for wrong in wrongs()] == [True]


def test_if_neutrals_were_not_spared_it_would_find_the_loot_and_the_lost_land(monkeypatch):
    assert list(wrongs_of_war(Collusion(0, bound=True), whole_year=True)) == []
    monkeypatch.setattr(assaults, "_looted", lambda state, siege: state[Territory][siege.id].holder)
    monkeypatch.setattr(assaults, "lords_at_stake", lambda state, siege: lords_of(state, siege.id))
    found = {wrong.partition(":")[0] for wrong in wrongs_of_war(Collusion(0, bound=True), whole_year=True)}
    assert found == {"A neutral was looted", "A neutral lost land"}


def leaves_the_bystander_alone(game):
    """No war, no plot and no use of a right, which includes a divorce."""

    def wanted(action):
        people = game.state[Character].where("player", BYSTANDER)
        theirs = {("character", id) for person in people for id in (person.id, *person.spouses)}
        hostile = "hostile" in action.AFFECTS and action.NAME != "raise_army"
        named = {(each.kind, each.id) for each in action.named}
        return not ((hostile or "right" in action.AFFECTS) and named & theirs and "offer" not in action.AFFECTS)

    return wanted


def ending_of(setting, seed, colluding):
    game = setting(seed, bound=False)
    for round in range(ROUNDS):
        for _ in range(TRIES_IN_A_ROUND * colluding):
            if scheme := game.scheme(leaves_the_bystander_alone(game)):
                game.act(scheme[0].NAME, scheme[1], **scheme[0].input())
        game.moderate()
        game.move_time_on(whole_year=True)
        if round == 2:
            bereave(game)
    state, held = game.state, Holdings(game.state, BYSTANDER)
    house = state[Dynasty][HOUSE]
    assert {person.player for person in state[Character].where("living_in", HOUSE)} <= {BYSTANDER} == {house.player}
    assert house.regent is None or game[house.regent].player == BYSTANDER

    def all_of(kind):
        return {id: each.value for (what, id), each in held.items() if what == kind}

    goods = {
        "money": sum(all_of("purse").values()),
        "warriors": sum(sum(troops.values()) for troops in all_of("troops").values()),
        "living": {id for id in held.people if id <= game.settled and game[id].alive},
        "lands": {id for (id, _), (_, above, below) in all_of("land").items() if not (above or below)},
        "items": set(all_of("item")),
        "goods": sum(amount for (_, good), amount in all_of("goods").items() if good != "unrest"),
        "assets": set(all_of("asset")),
        "gear": sum(all_of("pack").values(), Counter()),
        "hit points": sum(health["hit_points"] for health in all_of("health").values()),
        "tribes": {str(tribe) for tribe in all_of("tribe").values()},
    }
    duties = {key for key, each in held.items() if key[0] in DUTIES and each.value}
    return goods, duties


@pytest.mark.parametrize("seed", range(CAMPAIGNS))
@pytest.mark.parametrize("setting", [Collusion, Company])
def test_the_bystander_ends_no_worse_off_than_if_the_colluders_had_done_nothing(setting, seed):
    (goods, duties), (goods_in_peace, duties_in_peace) = (ending_of(setting, seed, each) for each in (True, False))
    assert {name: value for name, value in goods.items() if not value >= goods_in_peace[name]} == {}
    assert duties <= duties_in_peace
