"""Marriage by consent or ruling, until death or divorce."""

import pytest

from domain.dynasty.marriage import Marriage, Proposal
from tests.support.game import Game, player, refused

ANNA, BORIS, STRANGER = player(1), player(2), player(3)


@pytest.fixture
def couple(game):
    return {"suitor": game.person("Temur", player=1), "to": game.person("Saran", "F", player=2)}


def marry(game, one, other, **terms):
    game.act("marry", character=one, spouse=other, reason="Agreed in the thread.", **terms)


def test_a_wedding_needs_both_players(game, couple):
    with refused("no_proposal"):
        game.act("accept_marriage", BORIS, **couple)
    with refused("not_yours"):
        game.act("propose_marriage", BORIS, **couple)
    game.act("propose_marriage", ANNA, **couple)
    with refused("not_yours"):
        game.act("accept_marriage", ANNA, **couple)
    assert game[1].spouses == ()
    game.act("accept_marriage", BORIS, **couple)
    assert (game[1].spouses, game[2].spouses, list(game.state[Proposal])) == ((2,), (1,), [])


@pytest.mark.parametrize("side", [ANNA, BORIS])
def test_either_side_can_close_a_proposal_and_nobody_else(game, couple, side):
    game.act("propose_marriage", ANNA, **couple)
    with refused("not_yours"):
        game.act("decline_marriage", STRANGER, **couple)
    game.act("decline_marriage", side, **couple)
    with refused("no_proposal"):
        game.act("accept_marriage", BORIS, **couple)


def test_a_proposal_lapses_when_one_side_marries_another(game, couple):
    game.act("propose_marriage", ANNA, **couple)
    marry(game, couple["to"], game.person("Rival"))
    assert not game.state[Proposal]


def test_a_proposal_lapses_at_a_death(game):
    suitor = game.person("Greybeard", age=70, player=1)
    game.act("propose_marriage", ANNA, suitor=suitor, to=game.person("Saran", "F"))
    game.outlive(suitor)
    assert not game.state[Proposal]


@pytest.mark.parametrize(
    ("bride", "code"), [({"age": 14}, "under_age"), ({"age": None}, "age_unknown"), ({"died": 1199}, "dead")]
)
def test_both_are_living_and_of_age(game, bride, code):
    with refused(code):
        marry(game, game.person("Temur"), game.person("Saran", "F", **bride))


def test_the_age_of_majority_can_be_raised_and_never_lowered():
    game = Game(majority=18)
    with refused("under_age"):
        marry(game, game.person("Temur"), game.person("Saran", "F", 17))
    with refused("invalid_input"):
        Game(majority=14)


def test_nobody_marries_an_ancestor_a_descendant_or_a_sibling_but_cousins_may(game):
    grandfather = game.person("Grandfather", age=70)
    father, aunt = game.person("Father", age=45, father=grandfather), game.person("Aunt", "F", 44, father=grandfather)
    daughter, cousin = game.person("Daughter", "F", 20, father=father), game.person("Cousin", age=20, mother=aunt)
    for one, other in [(grandfather, daughter), (daughter, father), (father, aunt), (father, father)]:
        with refused("close_kin"):
            marry(game, one, other)
    marry(game, daughter, cousin)
    assert game[daughter].spouses == (cousin,)


@pytest.mark.parametrize("allowed", [1, 3])
def test_the_house_rule_says_how_many_spouses_one_may_have(allowed):
    game = Game(spouses=allowed)
    khan = game.person("Khan")
    for _ in range(allowed):
        marry(game, khan, game.person("Wife", "F"))
    with refused("already_married"):
        marry(game, khan, game.person("One more", "F"))


def test_either_partner_may_divorce_and_both_may_marry_again(game, couple):
    marry(game, 1, 2)
    with refused("not_yours"):
        game.act("divorce", STRANGER, character=2, spouse=1)
    game.act("divorce", BORIS, character=2, spouse=1)
    assert (game[1].spouses, game[2].spouses) == ((), ())
    marry(game, 2, 1)
    assert [(m.began, m.ended, m.ended_by) for m in game.state[Marriage]] == [
        (1200, 1200, "divorce"),
        (1200, None, None),
    ]


def test_death_ends_a_marriage(game):
    husband = game.person("Greybeard", age=70)
    widow = game.person("Saran", "F", 50, spouse=husband)
    game.outlive(husband)
    assert game[widow].spouses == ()
    assert (game.state[Marriage][1].ended, game.state[Marriage][1].ended_by) == (1201, "death")


@pytest.mark.parametrize(
    ("his", "agreed", "childs"), [("His", None, "His"), (None, None, "Hers"), ("His", "Hers", "Hers")]
)
def test_the_childrens_house_is_fixed_at_the_wedding(game, his, agreed, childs):
    bride, groom = game.person("Saran", "F", dynasty="Hers"), game.person("Temur", dynasty=his)
    marry(game, bride, groom, childrens_dynasty=agreed and game.house(agreed).id)
    game.act(
        "move_to_dynasty", character=groom, dynasty=game[game.person("Host", dynasty="Later")].dynasty, reason="Fled."
    )
    game.advance()
    assert game[4].dynasty == game.house(childs).id


def test_the_children_cannot_be_promised_to_a_third_house(game, couple):
    with refused("foreign_house"):
        marry(game, 1, 2, childrens_dynasty=game[game.person("Other", dynasty="Third")].dynasty)


def test_a_couple_who_wed_with_no_house_have_their_children_in_the_house_that_one_then_founds(game):
    groom = game.person("Temur", player=1)
    marry(game, groom, game.person("Saran", "F"))
    game.act("found_dynasty", ANNA, name="Barlas", founder=groom)
    game.advance()
    assert game[3].dynasty == game.house("Barlas").id
