"""A house keeps its player, who plays every member whom nobody else was given."""

from contextlib import nullcontext

import pytest

from domain.dynasty.consent import HeldAction
from domain.dynasty.people import Character
from tests.support.game import player, refused
from tests.support.kingdom import ANN, BO, CY, Kingdom
from tests.support.tellings import told_by

A_SON = {"sex": 1, "birth": 15}


@pytest.fixture
def game():
    return Kingdom()


def newest(game):
    return game[max(game.state[Character].rows)]


def child_of(game, father, mother, **marriage):
    game.act("marry", character=father, spouse=mother, reason="Agreed", **marriage)
    game.act("request_birth", mother=mother)
    game.advance(A_SON)
    assert (newest(game).father, newest(game).mother) == (father, mother)
    return newest(game)


def test_the_child_of_two_players_and_the_house_that_it_inherits_stay_with_the_houses_player():
    game = Kingdom()
    game.person("Osric", age=50, dynasty="Reed", player=4)
    son = game.person("Son", father=newest(game).id, dynasty="Reed")
    bride = game.person("Bride", "F", 22, father=game.duke, dynasty="Holt")
    child = child_of(game, son, bride)
    assert (game[son].player, game[bride].player, child.player) == (4, 2, 4)
    game.kill(game.house("Reed").head, son)
    assert (game.house("Reed").head, game.house("Reed").player) == (child.id, 4)


def test_a_players_marriage_into_an_unplayed_house_does_not_give_them_its_heirs(game):
    lord = game.person("Lord", dynasty="Reed")
    child = child_of(game, lord, game.person("Bride", "F", 22, dynasty="Holt"))
    game.kill(lord)
    assert (game.house("Reed").head, game.house("Reed").player, game[child.id].player) == (child.id, None, None)


def test_a_couple_with_no_house_keep_their_children(game):
    assert child_of(game, game.person("Rover"), game.person("Bride", "F", 22, player=4)).player == 4


def test_whoever_a_moderator_or_a_roster_adds_to_a_house_is_played_by_its_player(game):
    listed = game.person("Listed", dynasty="Vane")
    game.act("create_character", name="Made", sex="M", age=30, role="auxiliary", dynasty=game.vane)
    made = newest(game).id
    game.act("move_to_dynasty", character=(moved := game.person("Moved")), dynasty=game.vane, reason="A cousin")
    for id in (listed, made, moved):
        game.act("grant_money", character=id, amount=5, reason="A legacy")
        game.act("transfer", ANN, payer=id, payee=game.king, amount=5)
        game.act("designate_heir", ANN, character=id, heir=game.king)


def test_a_character_who_is_given_to_nobody_goes_to_the_houses_player(game):
    game.act("assign_character", character=game.prince, player=2)
    assert game[game.prince].player == 2
    game.act("assign_character", character=game.prince)
    assert game[game.prince].player == 1


def test_giving_away_the_head_does_not_give_away_the_house(game):
    game.act("assign_character", character=game.king, player=2)
    assert game.house("Vane").player == 1
    with refused("not_yours"):
        game.act("set_succession_law", BO, dynasty=game.vane, law="seniority")
    game.act("set_succession_law", ANN, dynasty=game.vane, law="seniority")


def test_a_house_that_nobody_plays_goes_to_the_player_of_its_head(game):
    lord, cousin = game.person("Lord", age=50, dynasty="Reed"), game.person("Cousin", dynasty="Reed")
    game.act("assign_character", character=lord, player=4)
    assert (game.house("Reed").player, game[cousin].player) == (4, 4)


def test_another_players_character_joins_a_house_only_with_consent_and_can_then_inherit_it(game):
    guest = game.person("Guest", age=30, player=2, role="main", skills={"melee": 7})
    game.act("assign_character", character=game.prince, player=2)
    events = game.act("adopt", BO, parent=game.prince, child=guest)
    assert game[guest].dynasty is None
    terms = "".join(word for word in told_by(events[-1].fact) if isinstance(word, str))
    assert "If they ever inherit its seat, the house passes to that player." in terms
    with refused("not_yours"):
        game.accept(BO)
    game.accept(ANN)
    assert (game[guest].dynasty, game[guest].player) == (game.vane, 2)
    game.kill(game.king, game.prince)
    assert (game.house("Vane").head, game.house("Vane").player, game[game.princess].player) == (guest, 2, 1)


def test_an_auxiliary_who_is_adopted_into_another_house_goes_to_its_player(game):
    game.act("adopt", ANN, parent=game.king, child=game.squire)
    assert game[game.squire].dynasty == game.holt
    game.accept(BO)
    assert (game[game.squire].dynasty, game[game.squire].player) == (game.vane, 1)


def test_a_father_cannot_legitimise_a_child_out_of_another_players_house(game):
    mother = game.person("Mother", "F", 30, dynasty="Holt")
    child = game.person("Child", age=5, father=game.king, mother=mother, dynasty="Holt", legitimate=False)
    game.act("legitimise", ANN, parent=game.king, child=child)
    assert (game[child].dynasty, game[child].legitimate) == (game.holt, False)
    game.act("decline_offer", BO, offer=1)
    assert (game[child].dynasty, len(game.state[HeldAction])) == (game.holt, 0)


def test_an_adoption_between_three_players_waits_for_each(game):
    game.act("assign_character", character=game.prince, player=3)
    game.act("adopt", CY, parent=game.prince, child=game.squire)
    with refused("not_yours"):
        game.accept(ANN)
    game.accept(BO)
    assert game[game.squire].adopter is None
    game.accept(ANN)
    assert game[game.squire].adopter == game.prince


def test_a_guest_cannot_found_a_cadet_branch_of_anothers_house_unasked(game):
    game.act("assign_character", character=game.prince, player=2)
    game.act("found_cadet_branch", BO, name="Vane of the Marsh", founder=game.prince)
    assert game[game.prince].dynasty == game.vane
    game.accept(ANN)
    assert game.house("Vane of the Marsh").player == 2


def test_a_widower_takes_an_unplayed_house_only_if_a_moderator_agrees(game):
    queen = game.person("Queen", "F", 25, dynasty="Reed")
    consort = game.person("Consort", player=4, role="main", skills={"melee": 6}, spouse=queen)
    game.kill(consort)
    game.act("promote", player(4), character=queen, skills={"melee": 6})
    assert (game[queen].player, game.house("Reed").player) == (None, None)
    game.accept()
    assert (game[queen].player, game[queen].role, game.house("Reed").player) == (4, "main", 4)


@pytest.mark.parametrize(("parent_lives", "allowed"), [(True, True), (False, False)])
def test_only_a_living_parents_player_speaks_for_a_child_whom_nobody_plays(game, parent_lives, allowed):
    parent = game.person("Parent", age=40, player=4)
    child = game.person("Child", age=8, father=parent)
    game.act("offer_wardship", ANN, ward=child, guardian=game.king)
    if not parent_lives:
        game.kill(parent)
    with nullcontext() if allowed else refused("not_yours"):
        game.act("accept_wardship", player(4), ward=child, guardian=game.king)
