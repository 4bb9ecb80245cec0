"""Assets follow their land or their owner, and add to rolls, levies and walls."""

from dataclasses import replace

import pytest

from domain.duel.blows import Terms, armed
from domain.dynasty.consent import HeldAction
from domain.dynasty.skills import skill_level
from domain.intrigue.odds import skills_in_play
from domain.intrigue.prison import chance_to_break_out
from domain.lifecycle.ageing import childhood_ages, childhood_peril, old_age_peril
from domain.lifecycle.childbirth import survival_bonus
from domain.war.armies import ready_in
from domain.war.meeting import skill_of
from domain.war.sieges import Siege
from tests.support.battlefield import MARTIAL
from tests.support.economy import CROWNLAND, ECONOMY, FEN, HOLTWOOD, WHY, Economy
from tests.support.game import player, refused
from tests.support.kingdom import ANN, BO, CY


@pytest.fixture
def game():
    """In Holtwood: Holt's market, which follows the land, Holt's granary, which does not, and a market of Marsh's."""
    game = Economy(ECONOMY)
    game.put("Market", HOLTWOOD)
    game.put("Granary", HOLTWOOD)
    game.put("Market", HOLTWOOD, 2, dynasty=game.marsh)
    return game


def owners(game):
    return {(kind, level): house for kind, house, _, level in game.standing()}


def as_before_but(game, holder):
    return {("market", 1): holder, ("granary", 1): game.holt, ("market", 2): game.marsh}


def test_conquest_takes_what_follows_the_land_and_leaves_the_rest(game):
    events = game.act("conquer", territory=HOLTWOOD, conqueror=game.king, **WHY)
    assert game.told(events[-1:]) == ["Market in Holtwood passed from Holt to Vane."]
    assert owners(game) == as_before_but(game, game.vane)


def test_a_grant_passes_the_holders_assets_and_revoking_it_brings_them_back(game):
    game.act("grant_land", BO, territory=HOLTWOOD, vassal=game.prince)
    game.accept(ANN)
    assert owners(game) == as_before_but(game, game.vane)
    game.act("revoke_grant", BO, territory=HOLTWOOD, vassal=game.prince)
    assert owners(game) == as_before_but(game, game.holt)


@pytest.mark.parametrize(("action", "field"), [("grant_land", "vassal"), ("cede", "to")])
def test_land_for_a_guest_needs_the_consent_of_the_house_that_would_pay_its_upkeep(game, action, field):
    guest = game.person("Guest", dynasty="Vane", player=2)
    ceding = {"character": game.duke} if action == "cede" else {}
    game.act(action, BO, territory=HOLTWOOD, **{field: guest}, **ceding)
    assert owners(game) == as_before_but(game, game.holt)
    game.accept(ANN)
    assert owners(game) == as_before_but(game, game.vane)


def test_an_offer_of_land_lapses_when_its_holder_adds_to_the_upkeep_that_it_would_bring(game):
    game.fund(game.holt, 500, Timber=5)
    game.act("build", BO, asset="Market", territory=HOLTWOOD)
    game.act("grant_land", BO, territory=HOLTWOOD, vassal=game.prince)
    game.act("build", BO, asset="Granary", territory=HOLTWOOD)
    game.months_pass(2)
    assert len(game.state[HeldAction]) == 1
    game.act("build", BO, asset="Tower", territory=HOLTWOOD, number=9)
    assert len(game.state[HeldAction]) == 0


def held_by_the_prince(game):
    """Of Holt's duke. Vane owns its market, and builds a great tower there."""
    game.act("grant_land", BO, territory=HOLTWOOD, vassal=game.prince)
    game.accept(ANN)
    assert game.asset("Market", game.vane, HOLTWOOD).working
    game.put("Tower", HOLTWOOD, 50)
    game.fund(game.holt, 500, Timber=5)  # its land adds 5 in money and 2 Timber a month


@pytest.mark.parametrize(("actor", "behalf"), [([ANN], {}), ([], {"on_behalf_of": ANN.member})])
def test_a_liege_pays_nothing_for_what_comes_with_renounced_land_until_they_take_it_on(game, actor, behalf):
    held_by_the_prince(game)
    events = game.act("renounce_grant", *actor, territory=HOLTWOOD, vassal=game.prince, **behalf)
    assert "Market in Holtwood passed from Vane to Holt. It lies unused until it is taken on." in game.told(events)
    game.months_pass()
    assert (game.has(game.holt, "money", "Timber"), game[game.duke].bonuses.get("battle")) == ((505, 7), None)
    with refused("waiting"):
        game.act("build", BO, asset="Tower", territory=HOLTWOOD)
    with refused("not_yours"):
        game.act("take_on_asset", ANN, asset="Tower", territory=HOLTWOOD, dynasty=game.holt)
    game.act("take_on_asset", BO, asset="Market", territory=HOLTWOOD)
    with refused("not_waiting"):
        game.act("take_on_asset", BO, asset="Market", territory=HOLTWOOD)
    game.months_pass()
    assert game.has(game.holt, "money", "Timber") == (525, 8)


def test_assets_cannot_be_slipped_in_by_joining_the_lieges_own(game):
    held_by_the_prince(game)
    game.put("Tower", HOLTWOOD, dynasty=game.holt)
    game.act("renounce_grant", ANN, territory=HOLTWOOD, vassal=game.prince)
    game.months_pass()
    assert game.has(game.holt, "money") == 505


def test_a_guest_who_takes_land_back_cannot_bind_the_house_but_its_own_lord_can(game):
    guest = game.person("Guest", dynasty="Marsh", player=ANN.member)
    for lord, actor, works in ((game.baron, CY, True), (guest, ANN, False)):
        game.act("assign_territory", territory=HOLTWOOD, holder=lord, **WHY)
        game.act("grant_land", territory=HOLTWOOD, vassal=game.duke)
        game.act("revoke_grant", actor, territory=HOLTWOOD, vassal=game.duke)
        assert game.asset("Market", game.marsh, HOLTWOOD).working == works


def test_the_offer_to_build_on_a_guests_land_says_that_the_building_goes_with_it(game):
    guest = game.person("Guest", dynasty="Vane", player=BO.member)
    game.act("assign_territory", territory=FEN, holder=guest, **WHY)
    game.fund(game.vane, 20, Timber=1)
    for land, kept in ((FEN, "until the land passes to others"), (HOLTWOOD, "whoever holds the land")):
        assert f"own it {kept}." in game.told(game.act("build", ANN, asset="Market", territory=land))[0]


def test_what_is_still_being_built_passes_too_and_joins_the_new_holders_own(game):
    game.fund(game.holt, 20, Timber=1)
    game.act("build", BO, asset="Market", territory=HOLTWOOD)
    game.act("conquer", territory=HOLTWOOD, conqueror=game.baron, **WHY)
    game.fund(game.marsh, Timber=9)
    game.months_pass(2)
    assert owners(game) == {("granary", 1): game.holt, ("market", 4): game.marsh}


def test_assets_lie_unused_on_land_that_no_house_holds_and_go_to_its_next_holder(game):
    game.act("assign_territory", territory=HOLTWOOD, **WHY)
    assert owners(game) == as_before_but(game, None)
    game.months_pass()
    game.act("assign_territory", territory=HOLTWOOD, holder=game.king, **WHY)
    assert owners(game) == as_before_but(game, game.vane)


def test_assets_go_with_a_holder_who_moves_to_another_house(game):
    game.act("assign_territory", territory=HOLTWOOD, holder=game.squire, **WHY)
    game.act("move_to_dynasty", character=game.squire, dynasty=game.vane, **WHY)
    assert owners(game) == as_before_but(game, game.vane)


def test_a_heads_death_and_a_hand_over_leave_everything_with_the_house_for_its_new_player(game):
    game.fund(game.vane, 30, Timber=3)
    game.put("Galley", dynasty=game.vane)
    game.act("kill_character", character=game.king, **WHY)
    game.act("hand_over_house", dynasty=game.vane, player=9, **WHY)
    game.act("build", player(9), asset="Market", territory=CROWNLAND)
    assert (game.has(game.vane, "money", "Timber"), game.asset("Galley", game.vane).level) == ((10, 2), 1)


def test_an_extinct_house_leaves_its_goods_and_assets_to_its_heirs_house_and_sparing_brings_them_back(game):
    game.person("Joan", "F", age=20, father=game.baron, dynasty="Holt")
    game.fund(game.marsh, Timber=4, Unrest=3)
    game.put("Tower", FEN, 5)
    before = game.standing()
    game.act("kill_character", character=game.baron, **WHY)
    assert game.has(game.holt, "Timber", "Unrest") == (4, 0)
    assert owners(game) == {("market", 3): game.holt, ("granary", 1): game.holt, ("tower", 5): game.holt}
    game.act("spare_character", character=game.baron, **WHY)
    assert (game.standing(), game.has(game.marsh, "Timber"), game.has(game.holt, "Timber")) == (before, 4, 0)


def test_reversing_a_grant_of_goods_drops_the_building_that_they_paid_for():
    game = Economy()
    game.fund(game.vane, 2_000)
    granted = game.act("grant_goods", good="Timber", dynasty=game.vane, amount=2, **WHY)[0].action
    game.act("build", ANN, asset="Market", territory=CROWNLAND)
    game.act("reverse_action", action=granted, **WHY)
    assert (game.standing(), game.has(game.vane, "money", "Timber")) == ([], (2_000, 0))


def test_assets_add_to_a_levy_to_the_breaches_that_a_siege_needs_and_to_the_garrisons_roll():
    keep = {"name": "Keep", "measure": "level", "adds": {"levy": 30, "walls": 2, "defence": 1}}
    game = Economy({"assets": [keep]}, **MARTIAL)
    game.put("Keep", HOLTWOOD, 2)
    assert (ready_in(game.state, HOLTWOOD), ready_in(game.state, FEN)) == (60, 0)
    game.act("set_levy", territory=CROWNLAND, size=900, **WHY)
    game.fund(game.vane, 9_000)
    game.act("lay_out_map")
    game.act("declare_war", ANN, character=game.king, on=game.duke)
    game.act("raise_army", ANN, territory=CROWNLAND)
    game.act("amend_army", army=1, place=HOLTWOOD, **WHY)
    assert game.state[Siege][HOLTWOOD].walls == game.state.rules.war_tables.sieges.walls + 4
    besiegers, garrison, *_ = game.rolls(game.months_pass(), "siege_assault")
    assert [[each.value for each in roll.modifiers if each.name == "Keep"] for roll in (besiegers, garrison)] == [
        [],
        [2],
    ]


@pytest.mark.parametrize("guest", [False, True])
def test_what_a_house_conquers_works_at_once_and_what_its_guest_conquers_waits(guest):
    game = Economy(ECONOMY, **MARTIAL)
    lord = game.person("Guest", dynasty="Marsh", player=ANN.member) if guest else game.king
    if guest:
        game.act("assign_territory", territory=CROWNLAND, holder=lord, **WHY)
    game.put("Market", HOLTWOOD)
    game.fund(game.holt, Timber=20)
    game.act("set_levy", territory=CROWNLAND, size=900, **WHY)
    game.act("grant_money", character=lord, amount=90_000, **WHY)
    game.act("lay_out_map")
    game.act("declare_war", ANN, character=lord, on=game.duke)
    game.act("raise_army", ANN, territory=CROWNLAND)
    game.act("amend_army", army=1, place=HOLTWOOD, **WHY)
    game.months_pass(game.state[Siege][HOLTWOOD].walls, dice={"/besiegers": 20, "/garrison": 1})
    assert game.asset("Market", game[lord].dynasty, HOLTWOOD).waiting == guest


def shrine_for(roll):
    game = Economy({"assets": [{"name": "Shrine", "adds": {roll: 3}, "upkeep": {"money": 1}}]}, checks=True)
    game.put("Shrine", CROWNLAND)
    return game


def added(modifiers):
    return [each.value for each in modifiers if each.name == "Shrine"]


def test_an_asset_adds_to_the_rolls_of_life_plots_duels_and_war():
    def with_(roll):
        game = shrine_for(roll)
        return game.state.rules, game[game.king]

    rules, king = with_("old_age")
    assert added(old_age_peril(replace(rules, old_age_for="everyone"), king, 1210).modifiers) == [3]
    rules, king = with_("childhood")
    assert added(childhood_peril(rules, king, king.born + min(childhood_ages(rules))).modifiers) == [3]
    assert added(survival_bonus(*with_("birth"))) == [3]
    assert added(chance_to_break_out(*with_("prison_break")).modifiers) == [3]
    for roll, expected in (
        ("assassination", [[3], []]),
        ("assassination_target", [[-3], []]),
        ("assassination_escape", [[], [3]]),
    ):
        rules, king = with_(roll)
        assert list(map(added, skills_in_play(rules, king, king))) == expected
    assert added(armed(*with_("duel"), Terms(False, False, False, "none", 0, "death"), None, None).attack) == [3]
    assert skill_level(*with_("march"), "march") == 3
    game = shrine_for("retreat")
    assert added(skill_of(game.state, game.king, "retreat", per=2, sign=-1)) == [-3]


@pytest.mark.parametrize("roll", ["persuasion", "sickness"])
def test_an_asset_adds_to_a_check(roll):
    game = shrine_for(roll)
    (rolled,) = game.rolls(game.act("check", dice=[10], character=game.prince, test=roll, chance=10))
    assert [abs(value) for value in added(rolled.modifiers)] == [3]


def test_a_bonus_reaches_newcomers_does_not_stack_between_places_and_ends_when_the_asset_stops():
    game = shrine_for("battle")
    game.put("Shrine", FEN, dynasty=game.vane)
    cousin = game.person("Cousin", dynasty="Vane")
    assert [added(game[id].bonuses.get("battle", ())) for id in (game.king, cousin, game.duke)] == [[3], [3], []]
    game.months_pass()
    assert game[game.king].bonuses == game[cousin].bonuses == {}
