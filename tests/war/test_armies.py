"""Levies, armies, marches and calls to arms."""

from domain.realm.treasury import balance
from domain.war.armies import Levy, ready_in
from domain.war.battles import Battle
from domain.war.calling import Call
from domain.war.sieges import Siege
from domain.war.wars import War
from tests.support.battlefield import ANN, BO, CY, EAST, FAR, MIDDLE, MONTHS, WEST, WHY, Marches, war_is_sound
from tests.support.game import Game, refused


def test_war_and_tourneys_are_off_until_a_moderator_says_so():
    game = Game(preset="as_written")
    game.act("create_territory", name="Home", holder=(lord := game.person("Lord")))
    for action, input in {"raise_army": {"territory": 1}, "lay_out_map": {}}.items():
        with refused("game_off"):
            game.act(action, **input)
    with refused("game_off"):
        game.act("announce_tourney", name="Games", host=lord)


def test_warriors_move_between_levies_and_armies_and_none_is_made_or_lost():
    game = Marches()
    game.act("raise_army", ANN, territory=WEST, size=700)
    with refused("too_few"):
        game.act("raise_army", ANN, territory=WEST, size=301)
    with refused("not_yours"):
        game.act("raise_army", BO, territory=WEST)
    game.act("raise_army", ANN, territory=MIDDLE, size=300)
    with refused("apart"):
        game.act("join_armies", ANN, army=2, into=1)
    game.act("amend_army", army=2, place=WEST, **WHY)
    game.act("join_armies", ANN, army=2, into=1)
    game.act("split_army", ANN, army=1, size=101, commander=game.son)
    assert (game.army(1).troops, game.army(3).troops) == ({WEST: 629, MIDDLE: 270}, {WEST: 71, MIDDLE: 30})
    game.act("dismiss_army", ANN, army=1)
    assert (ready_in(game.state, WEST), ready_in(game.state, MIDDLE)) == (929, 700)
    assert game.state[Levy][MIDDLE].returning == 270
    war_is_sound(game.state)


def test_half_of_the_unpaid_desert_and_a_levy_recovers_a_fifth_each_year():
    game = Marches()
    game.act("grant_money", character=game.finn, amount=400, **WHY)
    game.act("raise_army", CY, territory=FAR)
    game.advance()
    assert (game.army(1).size, balance(game.state, game.finn)) == (700, 0)
    game.act("dismiss_army", CY, army=1)
    ready = [game.advance() and ready_in(game.state, FAR) for _ in range(3)]
    assert ready == [900, 1_000, 1_000] and game.state[Levy][FAR] == Levy(FAR)


def test_a_march_takes_the_shortest_route_and_logistician_shortens_it():
    game = Marches(wulf={"logistician": 6}).with_rules(months=MONTHS)
    game.act("set_route", territory=WEST, to=FAR, days=191)
    game.act("raise_army", ANN, territory=WEST)
    # 190 days at 130% are 146.2, and the East's 90 are 69.2.
    assert game.told(game.act("march_army", ANN, army=1, to=FAR))[-1].endswith("for Far, 147 days away.")
    places = [game.next_month() and game.army(1).place for _ in range(5)]
    assert places == [MIDDLE, MIDDLE, EAST, EAST, FAR]


def test_a_long_march_takes_years_and_halts_before_a_closed_route():
    game = Marches()
    game.act("set_route", territory=MIDDLE, to=EAST, days=400)
    game.act("raise_army", ANN, territory=WEST)
    game.act("march_army", ANN, army=1, to=FAR)
    game.advance()
    assert (game.army(1).place, game.army(1).progress) == (MIDDLE, 33_000)
    game.act("close_route", territory=FAR, to=EAST)
    game.advance()
    assert (game.army(1).place, game.army(1).path) == (EAST, ())
    with refused("no_route"):
        game.act("march_army", ANN, army=1, to=FAR)


def test_enemies_who_march_at_each_other_cannot_pass():
    game = Marches().at_war()
    for by, home, goal in ((ANN, MIDDLE, FAR), (BO, EAST, WEST)):
        game.act("raise_army", by, territory=home)
        game.act("march_army", by, army=game.state.last_ids["army"], to=goal)
    game.advance()
    assert game.army(1).place == game.army(2).place == game.battle().place
    for action, input in {"march_army": {"to": WEST}, "dismiss_army": {}, "split_army": {"size": 1}}.items():
        with refused("in_battle"):
            game.act(action, ANN, army=1, **input)


def test_armies_at_peace_share_a_place_and_peace_averts_a_battle():
    game = Marches().drawn_up()
    game.act("make_peace", ANN, war=1, character=game.wulf)
    assert game.battle().status == "waiting"
    game.act("make_peace", BO, war=1, character=game.edda)
    game.advance()
    assert [fight.status for fight in game.state[Battle]] == ["averted"] and not game.state[Siege]


def test_a_vassal_with_command_must_be_called_and_their_player_answers():
    game = Marches().at_war()
    game.act("declare_state", name="The West")
    game.act("grant_land", ANN, territory=MIDDLE, vassal=game.finn)
    game.accept(CY)
    with refused("no_vassals"):
        game.act("call_vassals", ANN, war=1, liege=game.wulf)
    game.act("raise_army", ANN, territory=MIDDLE, size=200)
    game.act("change_terms", ANN, territory=MIDDLE, vassal=game.finn, share=50, may_command=True)
    with refused("not_yours"):
        game.act("raise_army", ANN, territory=MIDDLE)
    game.act("call_vassals", ANN, war=1, liege=game.wulf, rally=WEST)
    with refused("not_yours"):
        game.act("answer_call", ANN, call=1)
    game.act("answer_call", CY, call=1, share=50)
    assert game.state[War][1].sides == ((game.wulf, game.finn), (game.edda,)) and not game.state[Call]
    assert [(game.army(id).size, game.army(id).path[-1]) for id in (2, 3)] == [(500, WEST), (400, WEST)]


def test_a_sworn_house_may_refuse_the_call():
    game = Marches().at_war()
    game.act("swear_fealty", CY, dynasty=game.house("Farling").id, liege=game.house("Westing").id)
    game.act("call_vassals", ANN, war=1, liege=game.wulf)
    assert game.told(game.act("answer_call", CY, call=1, comes=False)) == ["Finn refused the call of Wulf."]
    assert game.state[War][1].sides[0] == (game.wulf,) and not game.army(1)


def test_the_heir_takes_up_the_army_and_the_war_and_with_none_both_end():
    game = Marches().drawn_up()
    game.act("kill_character", character=game.wulf, **WHY)
    assert (game.army(1).lord, game.army(1).commander, game.battle().status) == (game.son, None, "waiting")
    assert game.state[War][1].sides[0] == (game.son,)
    game.act("kill_character", character=game.edda, **WHY)
    assert (game.army(2), game.state[War][1].ended, game.battle().status) == (None, 1201, "averted")
    war_is_sound(game.state)


def test_an_army_sent_home_before_the_turn_has_been_paid_for_its_months():
    game = Marches().with_rules(months=MONTHS[:4])
    game.act("raise_army", ANN, territory=WEST, size=1_000)
    before = balance(game.state, game.wulf)
    for _ in range(3):
        game.next_month()
    game.act("dismiss_army", ANN, army=1)
    assert before - balance(game.state, game.wulf) == 750
