"""Reversing an action: the year is as if it had never been taken, and later play stands wherever it can."""

import pytest

from domain.core.actors import HOST, Actor
from domain.core.orders import RulingMade
from domain.core.revising import RollsVoided
from domain.core.rewinding import ActionDropped
from domain.core.undoing import Struck
from domain.disputes.filing import Dispute
from ledger.audit import verify
from ledger.lines import public_line
from tests.support.battlefield import ANN, BO, EAST, WEST, Marches
from tests.support.disputes import KHAN, RIVAL, SON, WHY, id_of, khanate, overrule, play_of, reverse
from tests.support.fair_game import FairGame
from tests.support.feud import ESCAPES, KILLS, approve, plot
from tests.support.game import MODERATOR, facts, player, refused
from tests.support.realm import purses


def test_a_wrong_death_by_ruling_is_reversed_with_his_army_war_captive_and_betrothal():
    game = Marches(ties=True).at_war()
    bride, captive = game.person("Bride", "F"), game.person("Captive")
    game.act("raise_army", ANN, territory=WEST, size=500)
    game.act("take_captive", captive=captive, captor=game.wulf, **WHY)
    game.act("offer_betrothal", ANN, suitor=game.wulf, to=bride)
    game.act("accept_betrothal", suitor=game.wulf, to=bride)
    before = play_of(game)
    killing = id_of(game.act("kill_character", character=game.wulf, **WHY))
    assert game.army(1).lord == game.son and game[bride].betrothed is None

    reverse(game, killing)

    assert play_of(game) == before and game.state[Struck][killing].reason == WHY["reason"]


def test_a_wrong_marriage_leaves_no_divorce_behind_and_later_play_stands():
    game = khanate()
    bride = game.person("Bride", "F")
    wedding = id_of(game.act("marry", character=SON, spouse=bride, **WHY))
    game.act("transfer", player(1), payer=KHAN, payee=RIVAL, amount=50)

    events = reverse(game, wedding)

    assert (game[SON].spouses, game[SON].marriages, purses(game)) == ((), (), {KHAN: 450, RIVAL: 50})
    assert not facts(events, ActionDropped) and not facts(events, RollsVoided)


def test_an_import_is_reversed_and_only_what_named_its_people_falls():
    game = khanate()
    stranger = game.person("Stranger")
    roster = game.state.history[-1].id
    gift = id_of(game.act("transfer", player(1), payer=KHAN, payee=stranger, amount=5))
    game.act("transfer", player(1), payer=KHAN, payee=RIVAL, amount=7)

    (dropped,) = facts(reverse(game, roster), ActionDropped)

    assert (dropped.action, dropped.member, purses(game)) == (gift, 1, {KHAN: 493, RIVAL: 7})
    assert (
        dropped.why
        == f"The character “Stranger” never came about, because action {roster} (import roster) was reversed."
    )


def test_a_reversed_action_stays_reversed_when_an_earlier_one_is_reversed_too():
    game = khanate()
    first, second = (id_of(game.act("transfer", payer=KHAN, payee=RIVAL, amount=amount)) for amount in (10, 20))
    game.act("transfer", payer=KHAN, payee=RIVAL, amount=40)
    reverse(game, second)
    reverse(game, first)
    assert purses(game)[RIVAL] == 40
    with refused("already_struck"):
        reverse(game, second)


def test_reversing_a_roll_is_a_void_and_both_audits_list_it():
    game = FairGame(1)
    game.settle_the_steppe()
    payment = id_of(game.act("transfer", payer=1, payee=6, amount=5))
    rolled = id_of(game.act("roll", expression="d20"))
    reverse(game, payment)
    assert verify(game.lines).voids == []

    game.act("reverse_action", action=rolled, reason="The wrong die")

    game.audit()
    for lines in (game.lines, map(public_line, game.lines)):
        assert [note.text for note in verify(lines).voids] == ["reverse_action: The wrong die (roll 1)"]


def test_a_battle_that_falls_with_a_reversed_action_is_listed_as_a_void_too():
    game = Marches().at_war()
    raising = id_of(game.act("raise_army", ANN, territory=WEST, size=1_000))
    game.act("raise_army", BO, territory=EAST, size=1_000)
    game.act("amend_army", army=1, place=EAST, **WHY)
    fought = game.rolls(game.act("fight_battle", battle=1))
    assert facts(reverse(game, raising), RollsVoided) == [RollsVoided(tuple(roll.id for roll in fought))]


def final_actions(game):
    yield 1
    yield id_of(game.act("hide_text", text="a slur", **WHY))
    yield id_of(game.act("begin_epoch", HOST, epoch="1", commitment="1", **WHY))
    (roll,) = game.rolls(game.act("roll", expression="d6"))
    yield id_of(overrule(game, roll))
    yield id_of(reverse(game, id_of(game.act("transfer", payer=KHAN, payee=RIVAL, amount=1))))
    blind = id_of(game.act("roll_blind", expression="d6", purpose="A hunch"))
    yield id_of(game.act("unseal_roll", blind_roll=blind, **WHY))


def test_the_opening_hidings_epochs_corrections_and_unsealings_can_be_neither_reversed_nor_amended():
    game = khanate()
    for action in list(final_actions(game)):
        with refused("final"):
            reverse(game, action)
        with refused("final"):
            game.act("amend_action", action=action, changes={"reason": "Another"}, **WHY)


def test_an_action_of_last_year_and_a_number_that_is_no_action_are_refused():
    game = khanate()
    payment = id_of(game.act("transfer", payer=KHAN, payee=RIVAL, amount=1))
    game.advance()
    mistyped = dict.fromkeys((payment + 1, game.head.position, 10**6), "There is no action")
    for action, words in ({payment: "is from an earlier year"} | mistyped).items():
        with refused("out_of_reach") as refusal:
            reverse(game, action)
        assert words in str(refusal.value)


def test_reversing_the_turn_takes_the_year_back():
    game = khanate()
    turn = id_of(game.advance({"old_age": 1}))
    reverse(game, turn)
    assert (game.state.year, game[KHAN].alive) == (1200, True)
    game.advance()
    assert not game[KHAN].alive


def test_a_murder_is_reversed_only_by_a_moderator_from_whom_it_is_not_sealed():
    game = khanate()
    murder = id_of(approve(game, plot(game, RIVAL, KHAN), KILLS | ESCAPES))
    with refused("involved"):
        reverse(game, murder, Actor("moderator", 1, (1, MODERATOR.member)))

    events = reverse(game, murder)

    assert game[KHAN].alive and facts(events, RollsVoided) and not facts(events, ActionDropped)


@pytest.mark.parametrize(("moderator", "flagged"), [(1, True), (2, True), (3, False)])
def test_a_reversal_is_flagged_by_what_the_action_changed_and_not_only_by_what_it_named(moderator, flagged):
    game = khanate()
    game.act("grant_money", character=RIVAL, amount=5, **WHY)
    charge = id_of(game.act("charge", amount=5, every_house=True, **WHY))
    ruling = id_of(reverse(game, charge, Actor("moderator", moderator, (moderator, 100))))
    assert game.state[RulingMade][ruling].own_interest == flagged


def test_a_disputed_action_is_upheld_reversed_or_amended_and_lapses_if_it_falls():
    game = khanate()
    grant = id_of(game.act("grant_money", character=SON, amount=10, **WHY))
    gift = id_of(game.act("transfer", payer=SON, payee=RIVAL, amount=10))
    for action in (grant, gift):
        game.act("dispute_action", player(2), action=action, reason="Too much")
    with refused("already_disputed"):
        game.act("dispute_action", player(1), action=gift, reason="I agree")
    with refused("not_a_roll"):
        game.act("void_roll", dispute=1, **WHY)
    with refused("involved"):
        game.act("uphold_roll", Actor("moderator", 1, (1, 100)), dispute=1, **WHY)

    game.act("uphold_roll", dispute=1, **WHY)
    for remedy, input in (("amend_action", {"changes": {"amount": 20}}), ("reverse_action", {})):
        game.act("dispute_action", player(2), action=grant, reason="Still wrong")
        game.act(remedy, action=grant, **input, **WHY)

    assert [raised.remedy for raised in game.state[Dispute]] == ["upheld", "lapsed", "amended", "reversed"]


def test_a_reversed_announcement_is_withdrawn_and_the_others_stay():
    game = khanate()
    wrong, _ = (id_of(game.act("announce", text=text)) for text in ("Orders close on Monday", "Welcome"))
    reverse(game, wrong)
    assert [each.text for each in game.state.tables["announcement"]] == ["Welcome"]


def test_rolls_that_vanish_from_a_later_month_are_listed_as_a_void_although_the_month_stands():
    game = Marches().with_rules(months=("Spring", "Autumn")).at_war()
    game.act("raise_army", ANN, territory=WEST, size=1_000)
    march = id_of(game.act("march_army", ANN, army=1, to=EAST))
    month = game.act("next_month", from_year=1200, from_month=1)

    (voided,) = facts(reverse(game, march), RollsVoided)

    assert voided.rolls == tuple(roll.id for roll in game.rolls(month)) and not game.state.past(id_of(month)).fell


@pytest.mark.parametrize("undone", ["march an army", "begin the next month"])
def test_a_battle_that_falls_gives_the_reversal_as_its_cause(undone):
    game = Marches().with_rules(months=("Spring", "Autumn")).at_war()
    game.act("raise_army", ANN, territory=WEST, size=1_000)
    game.act("raise_army", BO, territory=EAST, size=1_000)
    march = game.act("march_army", ANN, army=1, to=EAST)
    ids = {"march an army": id_of(march), "begin the next month": id_of(game.next_month())}
    game.act("fight_battle", battle=1)

    (dropped,) = facts(reverse(game, ids[undone]), ActionDropped)

    cause = f"action {ids[undone]} ({undone}) was reversed"
    assert dropped.why == f"The battle “Battle of East” never came about, because {cause}."


def test_a_player_may_have_only_so_many_disputes_open():
    game = khanate()
    *payments, last = (id_of(game.act("transfer", payer=KHAN, payee=RIVAL, amount=1)) for _ in range(21))
    (roll,) = game.rolls(game.act("roll", expression="d6"))
    for payment in payments:
        game.act("dispute_action", player(2), action=payment, reason="Too little")
    for name, input in (("dispute_action", {"action": last}), ("dispute_roll", {"roll": roll.id})):
        with refused("limit"):
            game.act(name, player(2), reason="Wrong", **input)

    game.act("dispute_roll", player(1), roll=roll.id, reason="Wrong")
    game.act("uphold_roll", dispute=1, **WHY)
    game.act("dispute_action", player(2), action=last, reason="Too little")
