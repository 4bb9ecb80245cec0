"""Land, purse and vassals go to the heir. With no heir, only a fief returns to its liege."""

import pytest

from domain.intrigue.items import Item
from domain.realm.abeyance import Abeyance
from domain.realm.territories import Territory
from domain.realm.treasury import UNCLAIMED
from tests.support.feud import item
from tests.support.game import refused
from tests.support.realm import purses

KHAN, DUKE, COUNT = 1, 2, 3


def son_of(realm, father, **details):
    return realm.person("Son", age=5, father=father, **{"dynasty": f"{realm[father].name}id"} | details)


@pytest.mark.parametrize("dead", [KHAN, DUKE, COUNT])
def test_an_heir_takes_the_same_place_and_the_purse(realm, dead):
    realm.pyramid().advance()
    son, before = son_of(realm, dead), purses(realm)
    realm.kill(dead)
    assert realm.lords() == [son if lord == dead else lord for lord in (KHAN, DUKE, COUNT)]
    assert purses(realm) == {son if lord == dead else lord: money for lord, money in before.items()}


@pytest.mark.parametrize(
    ("dead", "lords", "money"),
    [
        ([COUNT], [KHAN, DUKE], {KHAN: 150, DUKE: 150, UNCLAIMED: 701}),
        ([DUKE], [KHAN, COUNT], {KHAN: 150, UNCLAIMED: 150, COUNT: 701}),
        ([KHAN], [DUKE, COUNT], {UNCLAIMED: 150, DUKE: 150, COUNT: 701}),
        ([DUKE, COUNT], [KHAN], {KHAN: 150, UNCLAIMED: 851}),
        ([KHAN, DUKE, COUNT], [], {UNCLAIMED: 1_001}),
    ],
)
def test_with_no_heir_a_fief_escheats_to_the_nearest_living_liege_and_the_purse_is_unclaimed(realm, dead, lords, money):
    realm.pyramid().advance()
    realm.kill(*dead)
    assert (realm.lords(), purses(realm)) == (lords, money)


def test_a_vassal_who_dies_with_the_liege_escheats_to_the_lieges_heir(realm):
    realm.act("assign_territory", territory=1, holder=COUNT, reason="So that the vassal's death is recorded first.")
    realm.grant(KHAN)
    realm.advance()
    son = son_of(realm, COUNT)
    realm.kill(KHAN, COUNT)
    assert (realm.lords(), purses(realm)) == ([son], {son: 250, UNCLAIMED: 751})


def test_land_held_of_no_one_does_not_go_to_the_liege(realm):
    realm.pyramid().act("create_territory", name="Own hills", holder=COUNT)
    realm.kill(COUNT)
    assert realm.lords(2) == []


def test_someone_who_holds_no_seat_may_leave_everything_to_another_house(realm):
    cadet = son_of(realm, KHAN)
    realm.grant(cadet)
    realm.act("grant_money", character=cadet, amount=9, reason="A gift.")
    realm.act("designate_heir", character=cadet, heir=DUKE)
    realm.kill(cadet)
    assert (realm.lords(), purses(realm)) == ([KHAN, DUKE], {DUKE: 9})


def test_an_heir_with_two_places_in_a_territory_keeps_the_higher(realm):
    prince = son_of(realm, KHAN)
    realm.grant(DUKE)
    realm.grant(prince)
    realm.kill(KHAN)
    assert realm.lords() == [prince, DUKE]


def test_an_heir_who_rises_above_their_liege_gives_back_what_they_held_of_them(realm):
    prince = son_of(realm, KHAN)
    realm.grant(DUKE)
    realm.act("create_territory", name="Hills", holder=DUKE)
    realm.grant(prince, territory=2)
    realm.kill(KHAN)
    assert (realm.lords(1), realm.lords(2)) == ([prince, DUKE], [DUKE])


@pytest.fixture
def interregnum(realm):
    """The khan, overlord of one territory and holder of another, has died and left a vacant seat."""
    realm.pyramid().act("create_territory", name="Capital", holder=KHAN, yearly_yield=10)
    realm.son = son_of(realm, KHAN)
    realm.act("set_succession_law", dynasty=1, law="appointment")
    realm.advance()
    realm.kill(KHAN)
    return realm


def test_a_realm_and_its_tax_wait_whole_for_the_next_head(interregnum):
    realm = interregnum
    assert realm.state[Territory][2].holder is None
    realm.advance()
    with refused("insufficient_funds"):
        realm.act("award_unclaimed", character=DUKE, amount=1, reason="It is spoken for.")
    realm.act("appoint_head", dynasty=1, head=realm.son, reason="Elected.")
    assert (realm.lords(1), realm.state[Territory][2].holder) == ([realm.son, DUKE, COUNT], realm.son)
    assert purses(realm) == {realm.son: 320, DUKE: 300, COUNT: 1_402}


def test_what_escheats_to_a_waiting_estate_reaches_the_next_head(interregnum):
    realm = interregnum
    realm.kill(DUKE, COUNT)
    assert realm.state[Territory][1].holder is None
    realm.act("appoint_head", dynasty=1, head=realm.son, reason="Elected.")
    assert (realm.lords(), purses(realm)) == ([realm.son], {realm.son: 160, UNCLAIMED: 851})


def test_land_taken_from_a_waiting_estate_does_not_come_back_to_it(interregnum):
    realm = interregnum
    realm.act("assign_territory", territory=2, reason="Laid waste.")
    realm.act("appoint_head", dynasty=1, head=realm.son, reason="Elected.")
    assert realm.lords(2) == []


def test_an_estate_stops_waiting_when_its_house_dies_out(interregnum):
    realm = interregnum
    realm.kill(realm.son)
    assert (realm.lords(1), realm.lords(2), len(realm.state[Abeyance])) == ([DUKE, COUNT], [], 0)
    realm.act("award_unclaimed", character=DUKE, amount=160, reason="He buried them.")
    assert purses(realm) == {DUKE: 310, COUNT: 701}


@pytest.mark.parametrize(
    ("dying", "taker"),
    [((), "son"), (("son",), "khan"), (("son", "khan"), "prince")],
    ids=["seated", "extinct", "both"],
)
def test_an_heirloom_that_waited_goes_to_the_next_head_and_never_to_a_liege(realm, dying, taker):
    realm.pyramid().act("set_succession_law", dynasty=realm[DUKE].dynasty, law="appointment")
    people = {"khan": KHAN, "prince": son_of(realm, KHAN), "son": son_of(realm, DUKE)}
    sabre = item(realm, DUKE, "weapon", 1)
    realm.kill(DUKE)
    assert realm.state[Item][sabre].holder is None
    if dying:
        realm.kill(*(people[name] for name in dying))
    else:
        realm.act("appoint_head", dynasty=realm[DUKE].dynasty, head=people["son"], reason="Elected.")
    assert (realm.state[Item][sabre].holder, realm.state[Item][sabre].awaits) == (
        None if dying else people[taker],
        None,
    )
    assert realm.lords()[-2] == people[taker]


def test_a_waiting_estate_renounces_nothing_though_its_liege_may_revoke(realm):
    realm.pyramid().act("set_succession_law", dynasty=realm[DUKE].dynasty, law="appointment")
    son_of(realm, DUKE)
    realm.kill(DUKE)
    with refused("dead"):
        realm.act("renounce_grant", territory=1, vassal=DUKE)
    realm.act("revoke_grant", territory=1, vassal=DUKE)
    assert realm.lords() == [KHAN, COUNT]
