"""A moderator who also plays cannot use a replay for new dice, a secret or a quiet gain."""

import pytest

from application.previews.consequences import run
from domain.core.actors import Actor
from domain.core.orders import RulingMade
from domain.core.playing import EXTREMES
from domain.core.revising import RollsVoided
from domain.disputes.filing import Dispute
from domain.year_undo.reversing import ReverseAction
from tests.support.battlefield import Marches
from tests.support.disputes import FOG, KHAN, RIVAL, SON, WHY, dispute, id_of, khanate, reverse
from tests.support.feud import ESCAPES, FAILS, KILLS, approve, plot
from tests.support.game import facts, player, refused
from tests.support.realm import purses

# Member 1 plays the khan, and member 2 his rival. Member 100 plays nobody.
KHANS, RIVALS, NEUTRAL = (Actor("moderator", member, (1, 2, 100)) for member in (1, 2, 100))
SOLE = Actor("moderator", 1, (1,))


def flagged(game, events):
    return game.state[RulingMade][id_of(events)].own_interest


def poison_bought():
    game = khanate()
    game.act("stock_shop", name="Poison", use="assassination", bonus=2, price=0)
    return game, id_of(game.act("buy_item", player(2), character=RIVAL, ware=1))


@pytest.mark.parametrize("blow", [KILLS, FAILS])
@pytest.mark.parametrize("items", [[2], []], ids=["with the poison", "without it"])
def test_the_target_of_an_attempt_is_refused_any_replay_of_it_whatever_would_come_of_that(blow, items):
    game, purchase = poison_bought()
    (roll,) = game.rolls(game.act("check", character=RIVAL, test="spying", chance=10))
    approve(game, plot(game, RIVAL, KHAN, items=items), blow | ESCAPES)
    disputed = {"dispute": dispute(game, roll)}
    rulings = {
        "reverse_action": {"action": purchase},
        "amend_action": {"action": purchase, "changes": {"price": 0}},
        "correct_roll": disputed | {"modifier": FOG},
        "void_roll": disputed,
        "overrule_roll": disputed | {"outcome": "He was seen"},
    }
    for name, input in rulings.items():
        with refused("involved"):
            game.act(name, KHANS, **input, **WHY)
    assert not flagged(game, reverse(game, purchase, NEUTRAL))


@pytest.mark.parametrize("items", [[2], []], ids=["with the poison", "without it"])
def test_a_sole_moderator_who_was_the_target_is_flagged(items):
    game, purchase = poison_bought()
    approve(game, plot(game, RIVAL, KHAN, items=items), FAILS | ESCAPES)
    assert flagged(game, reverse(game, purchase, SOLE))


def test_a_plot_that_is_not_rolled_and_a_blind_roll_neither_refuse_nor_flag_their_target():
    game, purchase = poison_bought()
    plot(game, RIVAL, KHAN, items=[2])
    game.act("check", character=RIVAL, opponent=KHAN, test="spying", chance=10, blind=True)
    assert not flagged(game, reverse(game, purchase, KHANS))


def test_a_plotter_stands_aside_too_and_no_flag_gives_a_plotter_away():
    game = khanate()
    grant = id_of(game.act("grant_money", character=game.person("Stranger"), amount=5, **WHY))
    approve(game, plot(game, RIVAL, KHAN), FAILS | ESCAPES)
    with refused("involved"):
        reverse(game, grant, RIVALS)
    assert not flagged(game, reverse(game, grant, Actor("moderator", 2, (1, 2))))


def test_no_refusal_shows_a_moderator_that_another_player_of_their_house_made_an_attempt():
    game = khanate()
    cousin = game.person("Cousin", dynasty="Kiyat", player=3, role="main")
    grant = id_of(game.act("grant_money", character=game.person("Stranger"), amount=5, **WHY))
    attempt = id_of(approve(game, plot(game, cousin, RIVAL), FAILS | ESCAPES))
    assert KHANS.member in game.state.past(attempt).audience.involved

    preview = run(game.state, ReverseAction.parse({"action": grant, **WHY}), KHANS, EXTREMES[0])

    assert preview.stops_at == attempt and not flagged(game, reverse(game, grant, KHANS))


@pytest.mark.parametrize("undone", ["the battle", "the march"])
def test_a_moderator_cannot_void_their_own_battle_by_a_reversal_unless_there_is_no_other(undone):
    game = Marches().at_war()
    for land in (1, 3):
        game.act("raise_army", territory=land, size=1_000)
    actions = {"the march": id_of(game.act("amend_army", army=1, place=3, **WHY))}
    actions["the battle"] = id_of(game.act("fight_battle", battle=1))
    with refused("involved"):
        reverse(game, actions[undone], KHANS)
    with refused("involved"):
        game.act("amend_action", KHANS, action=actions["the march"], changes={"place": 4}, **WHY)

    events = reverse(game, actions[undone], Actor("moderator", 1, (1, 2)))

    assert facts(events, RollsVoided) and flagged(game, events)


def test_a_moderator_may_reverse_their_own_payment_past_rolls_that_stand_but_not_once_it_is_disputed():
    game = khanate()
    first, second = (id_of(game.act("transfer", payer=KHAN, payee=SON, amount=amount)) for amount in (1, 2))
    game.act("check", character=KHAN, test="spying", chance=10)
    assert flagged(game, reverse(game, first, KHANS))

    game.act("dispute_action", player(2), action=second, reason="Too much")
    with refused("involved"):
        reverse(game, second, KHANS)
    with refused("involved"):
        game.act("amend_action", KHANS, action=second, changes={"amount": 1}, **WHY)
    reverse(game, second, NEUTRAL)
    assert game.state[Dispute][1].remedy == "reversed"


@pytest.mark.parametrize(("gift", "is_flagged"), [("money", True), ("an item", True), ("nothing", False)])
def test_a_reversal_is_flagged_if_it_gives_its_moderator_something_back_through_a_later_action(gift, is_flagged):
    game = khanate()
    made = id_of(game.act("create_character", player(2), name="Groom", sex="M", age=20, role="auxiliary"))
    groom = game.state.last_ids["character"]
    game.act("transfer", player(1), payer=KHAN, payee=groom if gift == "money" else SON, amount=300)
    game.act("give_item", player(1), item=1, to=groom if gift == "an item" else SON)

    assert flagged(game, reverse(game, made, KHANS)) == is_flagged
    assert purses(game)[KHAN] == (500 if gift == "money" else 200)
