"""A loss on a table that rolls by itself stays owed when the debtor dies."""

import pytest

from domain.dynasty.people import house, who
from domain.realm.dues import Due
from tests.support.own_actions import WHY, Shire, row

LUCK = {"name": "Luck", "dice": "d2", "when": "yearly", "to_age": 20, "rows": [row(1, 1, pay=-60), row(2, 2, pay=60)]}
SON = 4


def owed(game):
    return [(due.party, due.arrears) for due in game.state[Due]]


def test_many_minor_characters_with_empty_purses_gain_nothing():
    game = Shire(LUCK)
    pawns = [game.person(f"Pawn {n}", age=17, father=1, dynasty="Ash") for n in range(7)]
    winners, losers = (SON, *pawns[:3]), pawns[3:]
    game.advance({f"luck/{id}/": 1 for id in losers})
    for id in winners:
        game.act("transfer", payer=id, payee=1, amount=60)
    for id in losers:
        game.act("kill_character", character=id, **WHY)
    assert owed(game) == [(house(1), 60)] * 4
    game.act("change_game", parts={"named_tables": []})
    game.advance()
    assert (game.money(1), owed(game)) == (100, [])


def test_the_estate_pays_before_anyone_inherits_and_the_house_owes_the_rest():
    game = Shire(LUCK)
    game.advance({f"luck/{SON}/": 1})
    game.act("grant_money", character=SON, amount=25, **WHY)
    game.act("kill_character", character=SON, **WHY)
    assert (game.money(1), game.money(SON), owed(game)) == (100, 0, [(house(1), 35)])
    game.advance()
    assert (game.money(1), owed(game)) == (65, [])


def test_sparing_a_debtor_gives_the_debt_back_to_them():
    game = Shire(LUCK)
    game.advance({f"luck/{SON}/": 1})
    game.act("kill_character", character=SON, **WHY)
    game.act("spare_character", character=SON, **WHY)
    assert owed(game) == [(who(SON), 60)]


@pytest.mark.parametrize("dynasty", ["Birch", None])
def test_a_debt_never_passes_to_another_player_and_having_no_house_is_no_way_out(dynasty):
    game = Shire(LUCK)
    cousin = game.person("Cousin", age=17, father=2 if dynasty else None, dynasty=dynasty, player=1)
    game.advance({f"luck/{cousin}/": 1})
    game.act("kill_character", character=cousin, **WHY)
    assert owed(game) == [(who(1), 60)]


def test_a_moderators_fine_still_lapses_with_its_debtor():
    game = Shire()
    game.act("charge", characters=[SON], amount=50, **WHY)
    game.act("kill_character", character=SON, **WHY)
    game.advance()
    assert (game.money(1), owed(game)) == (100, [])
