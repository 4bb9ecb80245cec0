"""What a moderator and the players would expect of a correction, worked out by hand."""

import pytest

from domain.core.rewinding import ActionDropped
from domain.core.undoing import Struck, StruckRoll
from domain.disputes.filing import Dispute
from domain.duel.duels import Duel
from domain.dynasty.people import Character
from domain.dynasty.succession import Reign
from domain.intrigue.captivity import Captive
from domain.intrigue.plots import Plot, open_plots
from domain.realm.dues import Due
from tests.support.disputes import KHAN, RIVAL, SON, WHY, WIFE, correct, dispute, khanate, overrule, successor, void
from tests.support.expedition import Expedition
from tests.support.feud import ESCAPES, KILLS, approve, duel, plot
from tests.support.game import facts, player, refused
from tests.support.realm import purses

BARREN_YEARS = [{"name": "birth", "sides": 20, "rows": [
    {"low": 1, "high": 10, "outcome": "none", "effects": ["no_child"]},
    {"low": 11, "high": 19, "outcome": "healthy"},
    {"low": 20, "high": 20, "outcome": "twins", "effects": ["twins"]},
]}]  # fmt: skip


@pytest.fixture
def game():
    return khanate()


def khan_dies(game):
    (roll,) = game.rolls(game.advance({"old_age": 1}), "old_age")
    assert not game[KHAN].alive
    return roll


def test_a_head_who_lives_after_all_has_his_tax_both_stipends_and_his_prisoner(game):
    game.act("grant_money", character=KHAN, amount=1_500, **WHY)
    game.act("set_yield", territory=1, yearly_yield=1_150, **WHY)
    game.act("credit", characters=[KHAN], amount=100, yearly=True, **WHY)
    game.act("credit", dynasties=[1], amount=70, yearly=True, **WHY)
    game.act("take_captive", captive=RIVAL, captor=KHAN, **WHY)
    game.act("demand_ransom", captive=RIVAL, amount=400)

    correct(game, khan_dies(game), 20)

    assert purses(game) == {KHAN: 3_320}
    assert [due.yearly for due in game.state[Due]] == [100, 70]
    assert (game.state[Captive][RIVAL].captor, game.state[Captive][RIVAL].ransom) == (KHAN, 400)
    assert [(reign.ruler, reign.ended) for reign in game.state[Reign].where("dynasty", 1)] == [(KHAN, None)]


def test_his_arrears_and_his_houses_upkeep_are_his_again(game):
    game.act("grant_money", character=SON, amount=1_000, **WHY)
    game.act("charge", dynasties=[1], amount=300, yearly=True, **WHY)
    game.act("charge", characters=[KHAN], amount=5_500, **WHY)

    correct(game, khan_dies(game), 20)

    # His 500 went at once, and the year's 100 goes to the upkeep, which was set first.
    assert (purses(game), [due.arrears for due in game.state[Due]]) == ({SON: 1_000}, [200, 5_000])


def test_an_action_that_is_no_longer_allowed_falls_and_the_rest_stand_with_their_ids(game):
    roll = khan_dies(game)
    gift = game.act("transfer", player(1), payer=SON, payee=RIVAL, amount=250)[0].action
    game.act("create_territory", name="Kherlen", holder=RIVAL)
    game.act("rename_territory", territory=2, name="Tuul")

    events = game.act("overrule_roll", dispute=dispute(game, roll), outcome="He lives", **WHY)

    (dropped,) = facts(events, ActionDropped)
    assert (dropped.action, dropped.member, dropped.why) == (gift, 1, "Son has no money.")
    assert purses(game) == {KHAN: 600} and gift in game.state[Struck]
    assert [(land.id, land.name) for land in game.state.tables["territory"]] == [(1, "Onon"), (2, "Tuul")]


def test_an_action_that_fell_does_not_come_back_with_a_second_correction(game):
    roll = khan_dies(game)
    game.act("transfer", player(1), payer=SON, payee=RIVAL, amount=250)
    correct(game, correct(game, roll, 20), -20)
    assert purses(game) == {SON: 600}


@pytest.mark.parametrize(("first", "added", "children"), [(5, 10, 1), (15, 5, 2), (15, -10, 0)])
def test_a_corrected_birth_has_its_children_and_other_mothers_keep_theirs(game, first, added, children):
    other = game.person("Other", "F", spouse=RIVAL)
    game.act("change_game", parts={"tables": {"birth": BARREN_YEARS}})
    game.act("request_birth", player(1), mother=WIFE)
    roll = game.rolls(game.advance({f"birth/{WIFE}/0": first, f"birth/{other}/0": 15}), "birth")[0]
    (cousin,) = game.state[Character].where("mother", other)
    game.act("rename", character=cousin.id, name="Named")

    correct(game, roll, added)

    assert len(game.state[Character].where("mother", WIFE)) == children
    assert (game[cousin.id].mother, game[cousin.id].name, game[cousin.id].birth_roll) == (
        other,
        "Named",
        cousin.birth_roll,
    )


def health(game, id):
    return [fighter.health for fighter in game.state[Duel][id].fighters]


def test_a_duel_round_is_mended_after_later_rounds_and_a_press_of_fight(game):
    id = duel(game, KHAN, RIVAL)
    first, second = (game.rolls(game.act("fight_round", dice=[11, 1, 20], duel=id))[0] for _ in range(2))
    game.act("fight_round", player(2), duel=id, fighter=RIVAL)
    assert health(game, id) == [20, 8]

    mended = correct(game, first, -4)
    assert (health(game, id), game.state[Duel][id].ready) == ([20, 12], (RIVAL,))
    assert [round.roll for round in game.state[Duel][id].rounds] == [mended.id, second.id]

    overrule(game, second)
    assert health(game, id) == [20, 18]


def test_an_overruled_fatal_round_leaves_the_duel_unfinished(game):
    id = duel(game, KHAN, RIVAL)
    fatal = [game.rolls(game.act("fight_round", dice=[20, 1, 20], duel=id))[0] for _ in range(2)][-1]
    assert not game[RIVAL].alive
    overrule(game, fatal)
    assert (game[RIVAL].alive, game.state[Duel][id].status, health(game, id)) == (True, "fighting", [20, 9])


@pytest.fixture
def fight():
    """Fourteen warriors and their hero each hit a giant for 1."""
    fight = Expedition()
    fight.meet(fight.hero(gear=["spear"]), name="Giant", type="monster", hit_dice=10, armour_class=7, face=6)
    fight.round()
    events = fight.order("order_attack", "Itzel", dice={"attack": 6, "damage": 1})
    fight.giant = fight.band("Giant").members[0]
    fight.attacks, fight.blows = (fight.rolls(events, f"expedition_{part}") for part in ("attack", "damage"))
    assert (len(fight.attacks), fight.fighter(fight.giant).hit_points) == (15, 45)
    return fight


def test_one_blow_among_many_is_mended_alone_after_the_foe_has_answered(fight):
    fight.order("order_hold", "Giant")
    overrule(fight, fight.attacks[3])
    assert fight.fighter(fight.giant).hit_points == 46
    assert {struck.id for struck in fight.state[StruckRoll]} == {fight.attacks[3].id, fight.blows[3].id}


def test_one_ruling_adds_a_missed_modifier_to_every_roll_and_other_disputes_follow_theirs(fight):
    moved, unmoved = dispute(fight, fight.blows[5]), dispute(fight, fight.attacks[5])
    correct(fight, fight.blows[0], 2, every_roll=True)
    assert fight.fighter(fight.giant).hit_points == 15
    disputes = [(fight.state[Dispute][id].roll, fight.state[Dispute][id].remedy) for id in (moved, unmoved)]
    assert disputes == [(successor(fight, fight.blows[5]).id, None), (fight.attacks[5].id, None)]


@pytest.mark.parametrize("disputed", ["expedition_attack", "expedition_damage"])
@pytest.mark.parametrize("victim", ["hero", "follower"])
def test_from_now_on_gives_a_hero_or_follower_their_life_back(disputed, victim):
    game = Expedition()
    hero = game.hero()
    target = hero if victim == "hero" else game.followers(hero)[0].id
    game.meet(hero, name="Beast", type="monster", hit_dice=1, armour_class=7, damage="heavy")
    game.act("adjust_hit_points", fighter=target, change=-2 if victim == "follower" else -10, **WHY)
    game.round(first=False)
    (roll,) = game.rolls(game.order("order_attack", "Beast", target=target), disputed)
    for _ in range(3 if victim == "hero" else 0):
        game.round()
    assert game.fighter(target).condition == "dead"

    overrule(game, roll, from_now=True)

    assert (game.fighter(target).condition, game.fighter(target).hit_points) == ("up", 1)


def test_a_plot_stays_void_when_its_target_is_spared(game):
    id = plot(game, RIVAL, KHAN)
    game.act("kill_character", character=KHAN, **WHY)
    game.advance()
    game.act("spare_character", character=KHAN, **WHY)
    assert (open_plots(game.state), game.state[Plot][id].standing(game.state[Character].rows)) == ([], "void")
    game.advance()
    assert plot(game, RIVAL, KHAN) in [waiting.id for waiting in open_plots(game.state)]


def test_a_secret_action_that_falls_looks_to_outsiders_like_one_that_stands():
    def public_shape(target):
        game = khanate()
        (roll,) = game.rolls(game.advance(), "old_age")
        filed = plot(game, RIVAL, target)
        events = game.act("void_roll", dice=[1], dispute=dispute(game, roll), **WHY)
        return filed in game.state[Plot], [(event.fact, len(event.sealed)) for event in events]

    (fell_stands, fell), (stands, stood) = public_shape(KHAN), public_shape(WIFE)
    assert (fell_stands, stands) == (False, True) and fell == stood


def test_a_later_murder_keeps_its_dice_and_its_rolls_ids(game):
    (roll,) = game.rolls(game.advance(), "old_age")
    murder = game.rolls(approve(game, plot(game, RIVAL, WIFE), KILLS | ESCAPES))
    void(game, roll, [19])
    assert (game[WIFE].alive, game[WIFE].death_roll) == (False, murder[0].id)
    assert not any(each.id in game.state[StruckRoll] for each in murder)


def test_thousands_of_rolls_that_changed_nothing_stand_in_nobodys_way(game):
    roll = khan_dies(game)
    game.act("check", character=SON, test="spying", chance=10, blind=True)
    for _ in range(2_001):
        game.act("roll", expression="d6")
    void(game, roll, [20])
    assert game[KHAN].alive
    game.act("take_back_year", year=1201, **WHY)
    assert game.state.year == 1200


def test_last_years_roll_can_be_corrected_once_the_turn_is_taken_back(game):
    roll = khan_dies(game)
    game.advance()
    with refused("in_the_way"):
        correct(game, roll, 20)
    game.act("take_back_year", year=1202, **WHY)
    game.act("correct_roll", dispute=1, modifier={"name": "Healer", "value": 20, "reason": "Posted"}, **WHY)
    assert (game.house("Kiyat").head, purses(game), game.state.year) == (KHAN, {KHAN: 600}, 1201)
    with refused("not_latest"):
        game.act("take_back_year", year=1201, **WHY)
