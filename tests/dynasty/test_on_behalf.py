"""A moderator enters what a player posted."""

import pytest

from domain.core.orders import ActionTaken, Ruled
from tests.support.game import MODERATOR, facts, player, refused

POST = "https://forum.example/thread/7#post-3"
HERO = {"name": "Temur", "sex": "M", "age": 20, "skills": {"melee": 5}}


def test_the_record_names_the_moderator_the_player_and_the_post(game):
    (taken,) = facts(game.act("create_character", on_behalf_of=1, post=POST, **HERO), ActionTaken)
    assert (taken.order.actor, taken.order.input["on_behalf_of"], taken.order.input["post"]) == (MODERATOR, 1, POST)
    assert game[1].player == 1


def test_the_moderator_then_has_only_that_players_rights(game):
    game.act("create_character", on_behalf_of=1, **HERO)
    with refused("one_main"):
        game.act("create_character", on_behalf_of=1, **HERO)
    with refused("not_yours"):
        game.act("rename", on_behalf_of=2, character=1, name="Fool")


def test_consent_can_be_entered_for_each_side(game):
    couple = {"suitor": game.person("Temur", player=1), "to": game.person("Saran", "F", player=2)}
    game.act("propose_marriage", on_behalf_of=1, **couple)
    with refused("not_yours"):
        game.act("accept_marriage", on_behalf_of=1, **couple)
    game.act("accept_marriage", on_behalf_of=2, **couple)
    assert game[1].spouses == (2,)


def test_a_player_acts_on_nobodys_behalf(game):
    with refused("role"):
        game.act("create_character", player(2), on_behalf_of=1, **HERO)


@pytest.mark.parametrize("post", ["javascript:alert(1)", "forum.example/7", 'https://x/"><b>'])
def test_a_post_is_a_web_link(game, post):
    with refused("invalid_input"):
        game.act("create_character", on_behalf_of=1, post=post, **HERO)


@pytest.mark.parametrize(
    ("ruling", "input", "flagged"),
    [
        ("award_merit", {"character": 1, "skill": "spy"}, True),
        ("award_merit", {"character": 2, "skill": "spy"}, False),
        ("exempt", {"dynasty": 1}, True),
        ("permit_mains", {"player": MODERATOR.member}, True),
        ("permit_mains", {"player": 1}, False),
        ("hand_over_house", {"dynasty": 2, "player": MODERATOR.member}, True),
    ],
)
def test_a_ruling_in_the_moderators_own_interest_is_flagged(game, ruling, input, flagged):
    game.person("Own", player=MODERATOR.member, role="main", dynasty="Mine")
    game.person("Other", player=1, role="main", dynasty="Theirs")
    assert [made.own_interest for made in facts(game.act(ruling, reason="So.", **input), Ruled)] == [flagged]
