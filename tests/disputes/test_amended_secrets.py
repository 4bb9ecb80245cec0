"""A secret action is amended under its seal, and both the whole log and the public one still audit."""

import pytest

from domain.core.actors import HOST
from domain.core.revising import Amendment, RollsVoided, SecretAmended
from domain.custom_fields.values import SecretValue
from domain.intrigue.plots import Plot
from ledger.lines import public_line
from tests.support.disputes import WHY, amend, id_of
from tests.support.fair_game import ACTORS, FairGame
from tests.support.game import facts, refused

JUDGE, OTHER_JUDGE, ANA, BEN, CAI = ACTORS
ASSASSIN, FRIEND, TARGET, TARGETS_SON, STRANGER = 1, 6, 11, 13, 16


@pytest.fixture
def game():
    game = FairGame(0)
    game.settle_the_steppe()
    return game


def file_plot(game, by=ANA, **details):
    plot = {"assassin": ASSASSIN, "target": TARGET, "location": "outdoors", "reason": "A feud"}
    return id_of(game.act("file_plot", by, **plot | details))


def test_only_the_author_and_the_judges_are_told_what_changed(game):
    plot = file_plot(game, place="The mill", accomplices=[FRIEND])
    events = amend(game, plot, place="The ford", accomplices=[])

    assert (game.state[Plot][plot].place, game.state[Plot][plot].asked) == ("The ford", ())
    (told,) = (part for event in events for part in event.sealed if isinstance(part.fact, SecretAmended))
    assert [told.audience.admits(actor) for actor in ACTORS] == [True, True, True, False, False]
    assert [(each.action, each.alterations) for each in game.state[Amendment]] == [(plot, ())]
    assert not any("The ford" in str(public_line(line)) for line in game.lines)
    game.audit()


def test_a_rolled_plot_keeps_its_dice_and_can_still_be_unsealed(game):
    plot = file_plot(game, location="targets_home")
    approval = id_of(game.act("approve_plot", JUDGE, plot=plot, **WHY))
    before = game.state.past(approval).rolls[0]

    amend(game, plot, location="outdoors")
    outdoors = game.state.past(approval).rolls[0]
    amend(game, approval, modifiers=[{"name": "Asleep", "value": 20, "reason": "As posted"}])

    assert before.dice == outdoors.dice == game.state.past(approval).rolls[0].dice
    assert before.threshold < outdoors.threshold and not game[TARGET].alive
    game.act("unseal_plot", JUDGE, plot=plot, **WHY)
    game.audit()


def test_an_accomplice_is_asked_again(game):
    plot = file_plot(game, accomplices=[FRIEND])
    game.act("answer_plot", BEN, plot=plot, accomplice=FRIEND, joins=True)
    amend(game, plot, kind="open")
    assert (game.state[Plot][plot].accomplices, game.state[Plot][plot].asked) == ((), (FRIEND,))
    game.audit()


def test_a_plot_with_another_target_waits_again_and_its_roll_is_listed_as_a_void(game):
    plot = file_plot(game)
    game.act("approve_plot", JUDGE, plot=plot, **WHY)
    assert facts(amend(game, plot, target=TARGETS_SON), RollsVoided)
    assert (game.state[Plot][plot].status, game.state[Plot][plot].target) == ("open", TARGETS_SON)
    game.audit()


def test_an_approval_cannot_be_moved_to_another_plot(game):
    first, second = file_plot(game), file_plot(game, BEN, assassin=FRIEND, target=STRANGER)
    approval = id_of(game.act("approve_plot", JUDGE, plot=first, **WHY))
    with refused("not_amendable"):
        amend(game, approval, plot=second)


def test_a_moderator_with_a_stake_neither_amends_a_plot_nor_is_made_its_target(game):
    game.act("hand_over_house", HOST, dynasty=game[STRANGER].dynasty, player=OTHER_JUDGE.member, **WHY)
    against_the_judge, other = file_plot(game, target=STRANGER), file_plot(game)
    with refused("involved"):
        game.act("amend_action", OTHER_JUDGE, action=against_the_judge, changes={"guards": 9}, **WHY)
    with refused("not_amendable"):
        game.act("amend_action", JUDGE, action=other, changes={"target": STRANGER + 1}, **WHY)


def test_a_blind_roll_stays_blind_with_its_dice_and_audits_once_unsealed(game):
    roll = id_of(game.act("roll_blind", ANA, expression="d20+1", purpose="Listening"))
    (die,) = game.state.past(roll).rolls[0].dice
    for expression in ("d20+5", "d20+d6"):
        events = amend(game, roll, expression=expression)
        assert game.state.past(roll).rolls[0].dice[0] == die
        shown_to_the_asker = [part.fact for event in events for part in event.sealed if part.audience.admits(ANA)]
        assert {type(fact).TYPE for fact in shown_to_the_asker} == {"order", "secret_amended"}
    game.audit()
    game.act("unseal_roll", JUDGE, blind_roll=roll, **WHY)
    game.audit()


def test_a_secret_value_is_amended(game):
    game.act("define_field", name="Hoard", on="character", holds="number", seen_by="its_player")
    setting = id_of(game.act("set_field", JUDGE, field=1, character=ASSASSIN, value="19000"))
    game.act("add_to_field", JUDGE, field=1, character=ASSASSIN, amount="+1")
    amend(game, setting, value="1900")
    assert [value.value for value in game.state[SecretValue]] == ["1901"]
    game.audit()
