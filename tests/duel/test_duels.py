"""Consent, endings, and a duel across a restart."""

from contextlib import closing

import pytest

from application.audits import audit_campaign
from cli.wiring import build_application
from domain.duel.duels import Duel
from tests.support.feud import ESCAPES, KILLS, approve, duel, item, main, modifier, plot
from tests.support.game import Game, player, refused
from tests.support.village import AUNT, CAMPAIGN, HEIR, contents, found_village

ONE, OTHER = 1, 2
CRUSHING, MUTUAL = [20, 1, 20], [20, 1, 1, 10]


def rivals(game):
    main(game, "Belgutei", 1)
    main(game, "Buri", 2, dynasty="Jurkin")
    return game


@pytest.fixture
def game(game):
    return rivals(game)


def test_nobody_fights_without_accepting_and_a_mere_challenge_holds_up_no_turn(game):
    game.act("challenge", player(1), challenger=ONE, opponent=OTHER)
    with refused("not_yours"):
        game.act("accept_duel", player(1), duel=1)
    with refused("duel_challenged"):
        game.act("fight_round", duel=1)
    with refused("already_challenged"):
        game.act("challenge", player(2), challenger=OTHER, opponent=ONE)
    game.advance()
    game.act("stop_duel", player(2), duel=1)
    assert game.state[Duel][1].ending == "declined"


def test_every_round_needs_both_fighters_word(game):
    id = duel(game, ONE, OTHER)
    with refused("which_fighter"):
        game.act("fight_round", player(1), duel=id)
    assert not game.rolls(game.act("fight_round", player(1), duel=id, fighter=ONE))
    for fighter, code in ((ONE, "no_change"), (OTHER, "not_yours")):
        with refused(code):
            game.act("fight_round", player(1), duel=id, fighter=fighter)
    with refused("role"):
        game.act("fight_round", player(2), duel=id, fighter=OTHER, modifiers=modifier(5))
    assert game.rolls(game.act("fight_round", player(2), duel=id, fighter=OTHER, round=1))
    with refused("wrong_round"):
        game.act("fight_round", player(2), duel=id, fighter=OTHER, round=1)
    assert not game.rolls(game.act("fight_round", player(2), duel=id, fighter=OTHER))


@pytest.mark.parametrize(
    ("action", "ending", "winner"), [("yield_duel", "yielded", ONE), ("stop_duel", "stopped", None)]
)
def test_either_fighter_can_end_it_between_rounds_and_it_never_holds_up_the_turn(game, action, ending, winner):
    id = duel(game, ONE, OTHER)
    game.act("fight_round", player(1), duel=id, fighter=ONE)
    game.advance()
    with refused("not_yours"):
        game.act(action, player(3), duel=id)
    game.act(action, player(2), duel=id)
    assert (game.state[Duel][id].ending, game.state[Duel][id].winner) == (ending, winner)
    game.advance()


def test_health_is_twenty_and_half_of_survival_fresh_in_each_duel(game):
    hardy = main(game, "Hardy", 3, survival=5)
    id = duel(game, ONE, hardy)
    game.act("fight_round", dice=CRUSHING, duel=id)
    assert [fighter.health for fighter in game.state[Duel][id].fighters] == [20, 12]
    game.act("end_duel", duel=id, winner=ONE, reason="First blood")
    assert game.state[Duel][duel(game, ONE, hardy)].fighters[1].health == 22


@pytest.mark.parametrize(("dice", "alive", "winner"), [(CRUSHING, [True, False], ONE), (MUTUAL, [False, False], None)])
def test_no_health_is_death_and_both_can_die(game, dice, alive, winner):
    son = game.person("Son", age=5, father=OTHER, dynasty="Jurkin")
    id = duel(game, ONE, OTHER)
    for _ in range(2):
        game.act("fight_round", dice=dice, duel=id)
    assert ([game[ONE].alive, game[OTHER].alive], game.state[Duel][id].winner) == (alive, winner)
    assert game.house("Jurkin").head == son
    with refused("duel_over"):
        game.act("fight_round", duel=id)


def test_under_the_mercy_rule_of_its_challenge_the_fallen_becomes_a_captive():
    game = rivals(Game(duel_at_zero="mercy"))
    id = duel(game, ONE, OTHER)
    game.act("set_rules", rules={"duel_at_zero": "death"}, reason="Harsher times")
    for _ in range(2):
        game.act("fight_round", dice=CRUSHING, duel=id)
    assert (game[OTHER].alive, game[OTHER].captor) == (True, ONE)


def test_a_fighter_takes_the_weapon_chosen_or_else_the_best(game):
    blunt, _ = item(game, ONE, "weapon", 1), item(game, ONE, "weapon", 4)
    item(game, OTHER, "weapon", 2), item(game, OTHER, "weapon", 3)
    fighters = game.state[Duel][duel(game, ONE, OTHER, weapon=blunt)].fighters
    assert [fighter.attack[0].value for fighter in fighters] == [1, 3]


def test_an_auxiliary_fights_only_with_approval_and_one_duel_at_a_time(game):
    champion = game.person("Champion", player=1)
    game.act("challenge", player(1), challenger=champion, opponent=OTHER)
    with refused("unapproved"):
        game.act("accept_duel", player(2), duel=1)
    game.act("approve_duel", duel=1, reason="A named champion")
    game.act("accept_duel", player(2), duel=1)
    with refused("already_fighting"):
        duel(game, ONE, OTHER)


def test_a_duel_lapses_when_a_fighter_dies_elsewhere(game):
    id = duel(game, ONE, OTHER)
    approve(game, plot(game, main(game, "Third", 3), OTHER), KILLS | ESCAPES)
    assert game.state[Duel][id].ending == "lapsed"


def test_a_duel_survives_a_restart_between_the_two_consents(each_database, application, settings):
    found_village(application)
    application.act(CAMPAIGN, "challenge", {"challenger": HEIR, "opponent": AUNT})
    application.act(CAMPAIGN, "accept_duel", {"duel": 1})
    application.act(CAMPAIGN, "fight_round", {"duel": "Temujin against Hoelun"})
    application.act(CAMPAIGN, "fight_round", {"duel": 1, "fighter": HEIR})
    with closing(build_application(settings)) as restarted:
        with application.ledger.state(CAMPAIGN) as live, restarted.ledger.state(CAMPAIGN) as replayed:
            assert contents(replayed) == contents(live)
        restarted.act(CAMPAIGN, "fight_round", {"duel": 1, "fighter": AUNT})
        assert restarted.listed(CAMPAIGN, "duels", {"fighter": "Hoelun"})[0].rounds_fought == 2
        assert audit_campaign(restarted, CAMPAIGN).ok
