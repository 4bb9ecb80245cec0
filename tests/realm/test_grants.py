"""The pyramid of grants, and the tax that flows up it."""

import pytest

from domain.core.actors import Actor
from domain.core.orders import Ruled
from domain.realm.territories import Grant, Territory
from tests.support.game import facts, player, refused
from tests.support.realm import purses

KHAN, DUKE, COUNT = 1, 2, 3


def test_nothing_is_taxed_or_granted_before_a_state_is_declared(game):
    holder, other = game.person("Batu"), game.person("Orda")
    game.act("create_territory", name="Onon", holder=holder)
    game.advance()
    assert purses(game) == {}
    with refused("no_state"):
        game.act("grant_land", territory=1, vassal=other)
    game.act("declare_state", name="The Khanate")
    game.advance()
    assert purses(game) == {holder: 1_000}
    with refused("already_declared"):
        game.act("declare_state", name="Another")


def test_moderators_create_land_people_and_trade_and_change_their_yields(realm):
    realm.act("create_territory", name="Herders", source="people", holder=DUKE, yearly_yield=70)
    realm.act("create_territory", name="Salt road", source="trade")
    realm.act("set_yield", territory=1, yearly_yield=0, reason="Drought.")
    realm.act("rename_territory", territory=1, name="Dust")
    realm.advance()
    assert purses(realm) == {DUKE: 70}
    with refused("name_taken"):
        realm.act("create_territory", name="DUST")
    with refused("role"):
        realm.act("create_territory", player(1), name="Mine", holder=KHAN)


def test_tax_flows_up_with_each_share_rounded_down(realm):
    realm.pyramid().advance()
    assert purses(realm) == {COUNT: 701, DUKE: 150, KHAN: 150}


def test_the_liege_collects_where_the_vassal_may_not_tax(realm):
    realm.grant(DUKE, share=10)
    realm.grant(COUNT, may_tax=False)
    realm.advance()
    assert purses(realm) == {DUKE: 901, KHAN: 100}


def test_only_the_holders_player_grants(realm):
    with refused("not_yours"):
        realm.act("grant_land", player(2), territory=1, vassal=DUKE)
    realm.act("grant_land", player(1), territory=1, vassal=DUKE, may_grant=True)
    realm.accept(player(2))
    with refused("not_yours"):
        realm.act("grant_land", player(1), territory=1, vassal=COUNT)


@pytest.mark.parametrize(
    ("lacking", "action", "input"),
    [
        ("may_grant", "grant_land", {"vassal": COUNT}),
        ("may_grant", "cede", {"character": DUKE, "to": COUNT}),
        ("may_tax", "grant_land", {"vassal": COUNT, "may_tax": True}),
        ("may_command", "grant_land", {"vassal": COUNT, "may_command": True}),
        ("may_command", "muster", {"commander": DUKE, "purpose": "War"}),
    ],
)
def test_a_power_that_was_not_granted_can_be_neither_used_nor_passed_on(realm, lacking, action, input):
    realm.grant(DUKE, **{lacking: False})
    with refused("no_power"):
        realm.act(action, player(2), territory=1, **input)
    realm.act("change_terms", player(1), territory=1, vassal=DUKE, may_grant=True, may_command=True)
    realm.act(action, player(2), territory=1, **input)


def test_a_stranger_to_a_territory_cannot_muster_it_and_its_overlord_can(realm):
    realm.grant(DUKE)
    realm.act("muster", player(1), territory=1, commander=KHAN, purpose="War")
    with refused("no_power"):
        realm.act("muster", player(3), territory=1, commander=COUNT, purpose="War")


def test_a_power_taken_from_a_vassal_is_lost_by_those_below(realm):
    realm.pyramid().act("change_terms", player(1), territory=1, vassal=DUKE, share=60, may_grant=True)
    assert [(g.share, g.powers) for g in realm.state[Grant]] == [(60, ("tax", "grant")), (30, ("tax", "grant"))]


def test_no_one_becomes_their_own_lieges_liege_through_any_land(realm):
    realm.pyramid().act("create_territory", name="Hills", holder=COUNT)
    for territory, vassal in ((1, COUNT), (1, DUKE), (1, KHAN), (2, KHAN)):
        with refused("loop"):
            realm.grant(vassal, territory)


def test_revoking_leaves_the_vassals_vassal_holding_of_the_liege(realm):
    realm.pyramid()
    with refused("not_yours"):
        realm.act("revoke_grant", player(1), territory=1, vassal=COUNT)
    realm.act("revoke_grant", player(1), territory=1, vassal=DUKE)
    assert realm.lords() == [KHAN, COUNT]
    realm.act("renounce_grant", player(3), territory=1, vassal=COUNT)
    assert (realm.lords(), realm.state[Territory][1].holder) == ([KHAN], KHAN)
    with refused("no_grant"):
        realm.act("revoke_grant", player(1), territory=1, vassal=COUNT)


def test_a_cession_keeps_the_liege_above_and_the_vassal_below(realm):
    other = realm.person("Other")
    realm.pyramid().act("cede", player(2), territory=1, character=DUKE, to=other)
    realm.accept()
    assert realm.lords() == [KHAN, other, COUNT]
    with refused("loop"):
        realm.act("cede", player(1), territory=1, character=KHAN, to=COUNT)
    realm.act("cede", player(1), territory=1, character=KHAN, to=other)
    realm.accept()
    assert realm.lords() == [other, COUNT]


@pytest.mark.parametrize(("keep", "lords"), [(False, [4]), (True, [4, DUKE, COUNT])])
def test_a_conqueror_takes_the_whole_or_only_the_overlords_place(realm, keep, lords):
    invader = realm.person("Invader")
    realm.pyramid().act("conquer", territory=1, conqueror=invader, keep_vassals=keep, reason="Stormed.")
    assert realm.lords() == lords


def test_a_vassal_with_no_command_conquers_nothing(realm):
    realm.grant(DUKE, may_command=False)
    with refused("no_power"):
        realm.act("conquer", territory=1, conqueror=DUKE, reason="Revolt.")


def test_assigning_a_territory_ends_its_grants_and_is_flagged_if_it_is_the_moderators_own(realm):
    events = realm.pyramid().act("assign_territory", Actor("moderator", 2, (2,)), territory=1, reason="Laid waste.")
    assert (realm.lords(), len(realm.state[Grant])) == ([], 0)
    assert facts(events, Ruled)[0].own_interest


def test_a_regent_grants_for_a_captive_head_until_the_release(realm):
    realm.act("nominate_regent", player(1), dynasty=1, regent=DUKE)
    realm.accept(player(2))
    realm.act("take_captive", captive=KHAN, captor=COUNT, reason="Ambushed.")
    with refused("regency"):
        realm.act("grant_land", player(1), territory=1, vassal=COUNT)
    realm.act("grant_land", player(2), territory=1, vassal=COUNT)
    realm.accept(player(3))
    realm.act("release_captive", player(3), captive=KHAN)
    assert realm.house("Khanid").regent is None
    with refused("not_yours"):
        realm.act("revoke_grant", player(2), territory=1, vassal=COUNT)


def test_a_nominee_of_another_house_takes_up_the_regency_on_being_freed(realm):
    realm.act("nominate_regent", dynasty=1, regent=DUKE)
    for captive in (DUKE, KHAN):
        realm.act("take_captive", captive=captive, captor=COUNT, reason="Ambushed.")
    assert realm.house("Khanid").regent is None
    realm.act("release_captive", captive=DUKE)
    assert realm.house("Khanid").regent == DUKE


def test_a_house_handed_over_brings_its_land_and_purse_to_the_new_player(realm):
    realm.advance()
    realm.act("hand_over_house", dynasty=1, player=9, reason="The player has left.")
    for action, input in (
        ("transfer", {"payer": KHAN, "payee": DUKE, "amount": 1}),
        ("grant_land", {"territory": 1, "vassal": DUKE}),
    ):
        with refused("not_yours"):
            realm.act(action, player(1), **input)
        realm.act(action, player(9), **input)
