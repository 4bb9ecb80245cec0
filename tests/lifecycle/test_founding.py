"""Founders' children, and characters whom a player makes up."""

from domain.dynasty.people import Character
from tests.support.game import player, refused

ME = player(1)


def test_a_founder_brings_their_children_and_later_ones(game):
    man = game.person("Batu", player=1)
    wife = game.person("Alan", "F", spouse=man, dynasty="Olkhunut", player=1)
    game.act("request_birth", ME, mother=wife, standing=True)
    game.advance()
    game.act("found_dynasty", ME, name="House Barlas", founder=man)
    game.advance()
    assert [child.dynasty for child in game.state[Character].where("father", man)] == [game.house("Barlas").id] * 2
    assert game[wife].dynasty == game.house("Olkhunut").id


def test_a_younger_son_takes_his_line_but_no_other_players_child(game):
    lord = game.person("Lord", age=70, dynasty="Kiyat", player=2)
    son = game.person("Son", age=45, father=lord, dynasty="Kiyat", player=1)
    mine = game.person("Mine", father=son, dynasty="Kiyat")
    grandchild = game.person("Grandchild", age=2, father=mine, dynasty="Kiyat", player=1)
    theirs = game.person("Theirs", father=son, dynasty="Kiyat", player=2)
    game.act("found_dynasty", ME, name="Barlas", founder=son, with_descendants=False)
    assert game[mine].dynasty == 1
    game.act("assign_character", character=mine, player=1)
    game.act("hand_over_house", dynasty=1, player=1, reason="Its player left")
    game.act("assign_character", character=theirs, player=2)
    game.act("bring_descendants", ME, dynasty=2)
    assert [game[id].dynasty for id in (lord, son, mine, grandchild, theirs)] == [1, 2, 2, 2, 1]
    with refused("no_change"):
        game.act("bring_descendants", ME, dynasty=2)


def test_a_wedding_agreed_with_another_player_keeps_its_terms(game):
    man = game.person("Batu", player=1)
    wife = game.person("Alan", "F", spouse=man, dynasty="Olkhunut", player=2)
    game.act("request_birth", player(2), mother=wife, standing=True)
    game.advance()
    game.act("found_dynasty", ME, name="Barlas", founder=man)
    game.advance()
    assert [child.dynasty for child in game.state[Character].where("father", man)] == [1, 1]


def test_a_main_with_an_impossible_father_is_refused_and_a_possible_one_waits_for_approval(game):
    father = game.person("Father", age=38, dynasty="Kiyat", player=1)
    son = {"name": "Son", "sex": "M", "father": father, "dynasty": 1}
    with refused("parent_too_young"):
        game.act("create_character", ME, **son, age=37, skills={"melee": 8})
    game.act("create_character", ME, **son, age=20, skills={"melee": 5})
    assert not game[2].may_inherit
    game.act("approve_auxiliary", character=2, reason="As agreed")
    assert game[2].may_inherit


def test_a_wedding_is_entered_only_for_a_player_whom_it_concerns(game):
    pair = {"character": game.person("Batu", player=1), "spouse": game.person("Alan", "F"), "reason": "As posted"}
    with refused("not_theirs"):
        game.act("marry", **pair, on_behalf_of=2)
    game.act("marry", **pair, on_behalf_of=1)
    assert game[1].spouses == (2,)
