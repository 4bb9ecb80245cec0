"""A tribe's profile."""

import pytest

from domain.world.questionnaire import TOPICS
from domain.world.tribes import PROFILE_EDITS, Tribe, TribeEdit
from tests.support.game import player, refused

ANNA, BORIS = player(1), player(2)


@pytest.fixture
def tribe(game):
    game.act("found_tribe", ANNA, name="The Riders", answers={"bow": "Horn.", "food": "Curds.\r\nMillet."})
    return lambda: game.state[Tribe][1]


def test_the_bow_is_compulsory_and_cannot_be_erased(game, tribe):
    for answers in ({}, {"bow": "  "}):
        with refused("no_bow"):
            game.act("found_tribe", BORIS, name="The Unarmed", answers=answers)
    with refused("no_bow"):
        game.act("describe_tribe", ANNA, tribe=1, answers={"bow": ""})


def test_every_topic_can_be_answered(game, tribe):
    game.act("describe_tribe", ANNA, tribe=1, answers={key: f"About {key}." for key in TOPICS})
    assert tribe().answers == {key: f"About {key}." for key in TOPICS}


def test_each_edit_is_kept_with_its_year_and_author(game, tribe):
    game.advance()
    game.act("describe_tribe", tribe=1, answers={"bow": "Yew.", "food": ""}, on_behalf_of=1)
    assert tribe().answers == {"bow": "Yew."}
    assert [(e.year, e.author, e.entry, e.before, e.after) for e in game.state[TribeEdit]] == [
        (1200, 1, "food", "", "Curds.\nMillet."),
        (1200, 1, "bow", "", "Horn."),
        (1201, 1, "food", "Curds.\nMillet.", ""),
        (1201, 1, "bow", "Horn.", "Yew."),
    ]


def test_the_glossary_takes_changes_and_strikes_words_in_any_letter_case(game, tribe):
    for word, meaning in (("Tarpai", "A horse."), ("olom", "A ford."), ("TARPAI", "Our horse."), ("Olom", None)):
        game.act("define_word", ANNA, tribe=1, word=word, meaning=meaning)
    assert tribe().glossary == {"Tarpai": "Our horse."}


def test_a_profile_is_its_founders_until_a_house_leads_the_tribe(game, tribe):
    game.person("Batu", dynasty="Kiyat", player=1)
    with refused("not_yours"):
        game.act("describe_tribe", BORIS, tribe=1, name="Mine")
    game.act("describe_tribe", ANNA, tribe=1, dynasty=1)
    game.act("hand_over_house", dynasty=1, player=2, reason="Anna has left.")
    with refused("not_yours"):
        game.act("define_word", ANNA, tribe=1, word="olom", meaning="A ford.")
    game.act("describe_tribe", BORIS, tribe=1, name="The Walkers")
    assert (tribe().name, tribe().answers["bow"]) == ("The Walkers", "Horn.")


@pytest.fixture
def of_a_house(game, tribe):
    game.person("Khan", dynasty="Kiyat", player=1, role="main")
    game.act("describe_tribe", ANNA, tribe=1, dynasty=1)
    return tribe


def test_a_tribe_that_leaves_its_house_does_not_go_back_to_a_former_player(game, of_a_house):
    game.act("hand_over_house", dynasty=1, player=2, reason="Anna has left")
    game.act("describe_tribe", BORIS, tribe=1, clear=["dynasty"])
    game.act("define_word", BORIS, tribe=1, word="Ger", meaning="A tent")
    with refused("not_yours"):
        game.act("describe_tribe", ANNA, tribe=1, name="Mine again")


def test_a_regent_can_edit_a_tribe_and_cannot_take_it(game, of_a_house):
    game.person("Child", age=3, father=1, dynasty="Kiyat", player=1)
    regent = game.person("Rival", dynasty="Merkit", player=2, role="main")
    game.act("nominate_regent", dynasty=1, regent=regent)
    game.act("kill_character", character=1, reason="A fall")
    game.act("define_word", BORIS, tribe=1, word="Ger", meaning="A tent")
    for theft in ({"dynasty": 2}, {"clear": ["dynasty"]}):
        with refused("not_yours"):
            game.act("describe_tribe", BORIS, tribe=1, **theft)


def test_a_released_players_tribe_goes_to_the_successor(game, tribe):
    game.act("release_player", player=1, successor=2, reason="Anna has left")
    game.act("describe_tribe", BORIS, tribe=1, name="The New Riders")
    with refused("not_yours"):
        game.act("describe_tribe", ANNA, tribe=1, name="The Old Riders")


def test_each_player_has_a_limit_of_edits_of_their_own(game, tribe):
    for id in range(3, PROFILE_EDITS.most + 1):
        game.state[TribeEdit].put(TribeEdit(id, 1, 1200, 1, "food", False, "", "Curds."))
    game.state.settle()
    with refused("limit"):
        game.act("define_word", ANNA, tribe=1, word="Ger", meaning="A tent")
    game.act("found_tribe", BORIS, name="The Others", answers={"bow": "Yew."})
