"""Amending an action: it keeps its number, its author, its records' ids and its dice."""

import pytest

from domain.core.actors import Actor
from domain.core.facts import Mention
from domain.core.orders import RulingMade
from domain.core.revising import ActionAmended, RollsVoided
from domain.core.rewinding import ActionDropped
from tests.support.battlefield import ANN, EAST, MIDDLE, WEST, Marches
from tests.support.disputes import KHAN, RIVAL, SON, WHY, WIFE, amend, id_of, khanate, play_of, reverse
from tests.support.game import facts, player, refused
from tests.support.group_rolls import DEADLY, add_table, fever, roll_over
from tests.support.realm import purses

FEVER = fever(DEADLY)


def test_an_extra_zero_is_taken_away_and_only_the_spending_that_needed_it_falls():
    game = khanate()
    grant = id_of(game.act("grant_money", character=SON, amount=19_000, **WHY))
    game.act("transfer", player(1), payer=SON, payee=RIVAL, amount=1_000)
    too_much = id_of(game.act("transfer", player(1), payer=SON, payee=RIVAL, amount=5_000))

    events = amend(game, grant, amount=1_900)

    assert purses(game) == {KHAN: 500, SON: 900, RIVAL: 1_000}
    assert [(each.action, each.why) for each in facts(events, ActionDropped)] == [
        (too_much, "That takes 5,000, and Son has 900.")
    ]


def test_an_amendment_holds_through_later_replays_and_can_be_amended_again():
    game = khanate()
    earlier, gift = (id_of(game.act("transfer", payer=KHAN, payee=RIVAL, amount=amount)) for amount in (1, 100))
    amend(game, gift, amount=10)
    amend(game, gift, payee=SON)
    reverse(game, earlier)
    assert purses(game) == {KHAN: 490, SON: 10}


def test_the_player_whose_action_is_amended_is_named_with_each_change():
    game = khanate()
    gift = id_of(game.act("transfer", player(1), payer=KHAN, payee=SON, amount=100))
    events = game.act("amend_action", Actor("moderator", 2, (2,)), action=gift, changes={"payee": RIVAL}, **WHY)

    (amended,) = facts(events, ActionAmended)
    named = [word for word in amended.tell() if isinstance(word, Mention)]
    assert named == [Mention("member", 1), Mention("character", SON), Mention("character", RIVAL)]
    assert game.state[RulingMade][id_of(events)].own_interest, "the new payee is the moderator's own"


def test_an_army_raised_in_the_wrong_place_keeps_its_number_and_its_march():
    game = Marches()
    raising = id_of(game.act("raise_army", ANN, territory=WEST, size=500))
    game.act("march_army", ANN, army=1, to=EAST)
    amend(game, raising, territory=MIDDLE)
    assert (game.army(1).place, game.army(1).path, game.army(2)) == (MIDDLE, (EAST,), None)


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"amount": 600}, "insufficient_funds"),
        ({"payer": RIVAL, "payee": KHAN}, "not_yours"),
        ({"amount": 100}, "no_change"),
        ({"amount": -1}, "invalid_input"),
        ({"amuont": 1}, "invalid_input"),
        ({"on_behalf_of": 2}, "fixed"),
    ],
)
def test_an_amendment_must_have_been_allowed_to_the_author_at_the_time(changes, code):
    game = khanate()
    gift = id_of(game.act("transfer", player(1), payer=KHAN, payee=RIVAL, amount=100))
    game.act("grant_money", character=KHAN, amount=1_000, **WHY)
    before = play_of(game), list(game.state.history)
    with refused(code):
        amend(game, gift, **changes)
    assert (play_of(game), game.state.history) == before


def test_an_amended_table_is_read_with_the_same_dice():
    game = khanate()
    add_table(game, fever([DEADLY[0] | {"outcome": "Coughs", "effect": "none"}, DEADLY[1]], "a cough"))
    events = roll_over(game, FEVER, [1], characters=[RIVAL])

    again = amend(game, id_of(events), table="a cough")

    assert game[RIVAL].alive and not facts(again, RollsVoided)
    assert [roll.dice for roll in game.rolls(again)] == [roll.dice for roll in game.rolls(events)]


def test_an_amendment_cannot_swap_one_die_for_another_even_in_two_steps():
    game = khanate()
    table = id_of(roll_over(game, FEVER, [2, 1], characters=[SON, RIVAL]))
    with refused("would_reroll"):
        amend(game, table, characters=[SON, WIFE])

    assert facts(amend(game, table, characters=[SON]), RollsVoided) and game[RIVAL].alive
    with refused("would_reroll"):
        amend(game, table, characters=[SON, WIFE])
    amend(game, table, characters=[SON, RIVAL])
    assert not game[RIVAL].alive


def test_an_amendment_does_not_change_how_secret_an_action_is():
    game = khanate()
    for blind in (False, True):
        check = id_of(game.act("check", character=KHAN, opponent=RIVAL, test="spying", chance=10, blind=blind))
        with refused("not_amendable"):
            amend(game, check, blind=not blind)


def grant_of_land(game):
    offer = id_of(game.act("grant_land", player(1), territory=1, vassal=RIVAL, share=10))
    return offer, game.act("accept_offer", player(2), offer=1), {"share": 90}


def proposal(game):
    bride = game.person("Bride", "F", dynasty="Merkit", player=2)
    offer = id_of(game.act("propose_marriage", player(1), suitor=SON, to=bride, childrens_dynasty=2))
    return offer, game.act("accept_marriage", player(2), suitor=SON, to=bride), {"childrens_dynasty": 1}


def challenge(game):
    offer = id_of(game.act("challenge", player(1), challenger=KHAN, opponent=RIVAL))
    return offer, game.act("accept_duel", player(2), duel=1), {"weapon": 1}


@pytest.mark.parametrize("bargain", [grant_of_land, proposal, challenge])
def test_an_acceptance_falls_if_its_offer_is_amended_and_can_be_given_again(bargain):
    game = khanate()
    earlier = id_of(game.act("grant_money", character=SON, amount=10, **WHY))
    offer, accepted, changes = bargain(game)
    assert not facts(amend(game, earlier, amount=20), ActionDropped)

    (dropped,) = facts(amend(game, offer, **changes), ActionDropped)

    assert (dropped.action, dropped.member) == (id_of(accepted), 2) and "terms of the offer" in dropped.why
    order = accepted[0].fact.order
    game.act(order.name, order.actor, **order.input)


def test_an_acceptance_is_not_turned_to_an_earlier_offer_that_a_reversal_brings_back():
    game = khanate()
    couple = {"suitor": SON, "to": game.person("Bride", "F", dynasty="Merkit", player=2)}
    game.act("propose_marriage", player(1), childrens_dynasty=1, **couple)
    refusal = id_of(game.act("decline_marriage", player(2), **couple))
    game.act("propose_marriage", player(1), childrens_dynasty=2, **couple)
    game.act("accept_marriage", player(2), **couple)

    dropped = facts(reverse(game, refusal), ActionDropped)

    assert [each.name for each in dropped] == ["propose_marriage", "accept_marriage"] and not game[SON].spouses


def test_an_acceptance_stands_if_a_reversal_brings_back_an_earlier_offer_on_the_same_terms():
    game = khanate()
    couple = {"suitor": SON, "to": game.person("Bride", "F", dynasty="Merkit", player=2)}
    game.act("offer_betrothal", player(1), **couple)
    refusal = id_of(game.act("decline_betrothal", player(2), **couple))
    game.act("offer_betrothal", player(1), **couple)
    game.act("accept_betrothal", player(2), **couple)

    dropped = facts(reverse(game, refusal), ActionDropped)

    assert [each.name for each in dropped] == ["offer_betrothal"]
    assert game[SON].betrothed == couple["to"]


def test_an_import_is_amended_and_its_other_people_and_houses_keep_their_numbers():
    game = khanate()
    people = [{"ref": name, "name": name, "sex": "M", "born": 1170, "dynasty": f"{name}id"} for name in ("Al", "Bo")]
    roster = id_of(game.act("import_roster", people=people))
    kept, house = game.state.last_ids["character"], game.house("Boid").id
    game.act("transfer", payer=KHAN, payee=kept, amount=5)

    amend(game, roster, people=[people[1] | {"born": 1171}])

    assert (game[kept].born, game[kept].dynasty, purses(game)[kept]) == (1171, house, 5)
    assert kept - 1 not in game.state.tables["character"]


def test_a_purchase_falls_if_a_ruling_raises_its_price_above_what_was_paid():
    game = khanate()
    ware = {"name": "Mail", "use": "armour", "bonus": 1}
    stocking = id_of(game.act("stock_shop", price=10, **ware))
    purchase = id_of(game.act("buy_item", player(1), character=KHAN, ware=1))
    for price in (5, 10):
        assert not facts(amend(game, stocking, price=price), ActionDropped)
        assert purses(game)[KHAN] == 500 - price

    (dropped,) = facts(amend(game, stocking, price=400), ActionDropped)

    assert (dropped.action, dropped.why) == (purchase, "It would now cost 400, and its player had agreed to 10.")
    assert purses(game)[KHAN] == 500 and len(game.state.tables["item"]) == 1

    sale = id_of(game.act("stock_shop", price=20, **ware))
    game.act("buy_item", player(1), character=KHAN, ware=1)
    assert facts(reverse(game, sale), ActionDropped) and purses(game)[KHAN] == 500


def test_a_table_roll_falls_if_its_fine_is_raised_unless_a_moderator_imposed_the_roll():
    def tolls(fine):
        row = {"low": 1, "high": 20, "outcome": "A toll", "pay": -fine}
        return {
            "named_tables": [{"name": "Road", "rolls_for": "character", "dice": "d20", "players": 1, "rows": [row]}]
        }

    game = khanate()
    change = id_of(game.act("change_game", parts=tolls(50)))
    game.act("grant_money", character=SON, amount=300, **WHY)
    roll = id_of(game.act("roll_named_table", player(1), table="Road", character=SON))
    game.act("roll_named_table", table="Road", character=KHAN)

    (dropped,) = facts(amend(game, change, parts=tolls(200)), ActionDropped)

    assert (dropped.action, purses(game)) == (roll, {SON: 300, KHAN: 300})


def test_an_amendment_is_told_in_plain_words():
    game = Marches()
    raising = id_of(game.act("raise_army", ANN, territory=WEST))
    march = id_of(game.act("march_army", ANN, army=1, to=EAST))
    for action, changes, words in (
        (march, {"to": MIDDLE}, "the destination changed from East to Middle."),
        (raising, {"size": 100}, "the size was set to 100."),
        (raising, {"size": None}, "the size, which was 100, was left out."),
    ):
        assert any(line.endswith(words) for line in game.told(amend(game, action, **changes)))
