"""Land, titles, inheritances and debts are offered, and bind nobody until they are accepted."""

import pytest

from domain.dynasty.consent import HeldAction
from domain.dynasty.marriage import Marriage
from domain.dynasty.offers import waiting_offers
from domain.realm.tenure import lords_of
from domain.realm.treasury import UNCLAIMED
from domain.ties.betrothals import Betrothal
from tests.support.game import player, refused
from tests.support.kingdom import ANN, BO, CY, Kingdom
from tests.support.realm import purses

CROWNLAND, HOLTWOOD, FEN = 1, 2, 3
WHY = {"reason": "So it was played"}


@pytest.fixture
def game():
    return Kingdom()


def test_a_grant_waits_for_the_vassal_and_shows_its_terms(game):
    (told,) = game.told(game.act("grant_land", ANN, territory=CROWNLAND, vassal=game.baron, share=40))
    assert "Aldric offers to grant Crownland to Cole, who would hold it as a vassal. It yields 1,000 a year." in told
    assert "pay 40% of that to the liege, may not grant it to another, and may not command its warriors." in told
    assert lords_of(game.state, CROWNLAND) == [game.king]
    for other in (ANN, BO):
        with refused("not_yours"):
            game.accept(other)
    game.accept(CY)
    assert (lords_of(game.state, CROWNLAND), waiting_offers(game.state)) == ([game.king, game.baron], [])


@pytest.mark.parametrize("by", [ANN, CY])
def test_either_side_can_end_an_offer_and_nobody_else(game, by):
    game.act("cede", ANN, territory=CROWNLAND, character=game.king, to=game.baron)
    with refused("not_yours"):
        game.act("decline_offer", BO, offer=1)
    (told,) = game.told(game.act("decline_offer", by, offer=1))
    assert ("was withdrawn" if by == ANN else "was declined") in told
    with refused("not_found"):
        game.act("accept_offer", CY, offer=1)


def test_nobody_is_asked_when_one_player_or_a_moderator_speaks_for_both(game):
    game.act("grant_land", ANN, territory=CROWNLAND, vassal=game.prince)
    game.act("grant_land", territory=HOLTWOOD, vassal=game.baron)
    assert [lords_of(game.state, id)[-1] for id in (CROWNLAND, HOLTWOOD)] == [game.prince, game.baron]


def test_a_grant_that_a_moderator_enters_for_a_player_still_waits(game):
    game.act("grant_land", territory=CROWNLAND, vassal=game.baron, on_behalf_of=1)
    assert lords_of(game.state, CROWNLAND) == [game.king]
    game.act("accept_offer", offer=1, on_behalf_of=3)
    assert lords_of(game.state, CROWNLAND) == [game.king, game.baron]


def test_the_same_offer_is_not_made_twice(game):
    game.act("grant_land", ANN, territory=CROWNLAND, vassal=game.baron)
    with refused("already_asked"):
        game.act("grant_land", ANN, territory=CROWNLAND, vassal=game.baron)


def test_the_first_to_accept_has_the_land_and_the_other_offer_lapses(game):
    for vassal in (game.duke, game.baron):
        game.act("grant_land", ANN, territory=CROWNLAND, vassal=vassal, may_grant=True)
    game.accept(CY)
    assert (lords_of(game.state, CROWNLAND), waiting_offers(game.state)) == ([game.king, game.baron], [])


def test_a_cession_lapses_if_the_liege_changes_the_terms_behind_it(game):
    game.act("grant_land", territory=CROWNLAND, vassal=game.duke, share=5, may_grant=True)
    (told,) = game.told(game.act("cede", BO, territory=CROWNLAND, character=game.duke, to=game.baron))
    assert "as a vassal of Aldric. The vassal would collect its tax and pay 5% of that to the liege, may grant" in told
    game.act("change_terms", ANN, territory=CROWNLAND, vassal=game.duke, share=100, may_grant=True)
    assert not game.state[HeldAction]


def test_a_dismissed_regents_offer_goes_with_them(game):
    game.act("nominate_regent", ANN, dynasty=game.vane, regent=game.duke)
    game.accept(BO)
    game.act("take_captive", captive=game.king, captor=game.baron, **WHY)
    game.act("cede", BO, territory=CROWNLAND, character=game.king, to=game.baron)
    game.act("nominate_regent", ANN, dynasty=game.vane)
    assert not game.state[HeldAction]


def test_a_captive_accepts_no_land(game):
    game.act("grant_land", ANN, territory=CROWNLAND, vassal=game.baron)
    game.act("take_captive", captive=game.baron, captor=game.duke, **WHY)
    with refused("captive"):
        game.accept(CY)


def test_only_the_granted_fief_of_an_heirless_vassal_returns_to_the_liege(game):
    game.act("grant_money", character=game.baron, amount=50_000, **WHY)
    game.act("grant_land", ANN, territory=CROWNLAND, vassal=game.baron)
    game.accept(CY)
    game.kill(game.baron)
    assert [lords_of(game.state, id) for id in (CROWNLAND, FEN)] == [[game.king], []]
    assert purses(game) == {UNCLAIMED: 50_000}


def test_land_cannot_be_pushed_on_an_enemy_to_be_looted():
    game = Kingdom(geography=True, war=True)
    game.act("grant_money", character=game.duke, amount=9_000, **WHY)
    game.act("declare_war", ANN, character=game.king, on=game.duke)
    game.act("grant_land", ANN, territory=CROWNLAND, vassal=game.duke)
    game.act("raise_army", ANN, territory=CROWNLAND)
    game.advance()
    assert (lords_of(game.state, CROWNLAND), purses(game)[game.duke]) == ([game.king], 10_000)


def test_nobody_is_made_an_heir_or_given_a_title_unasked(game):
    game.act("designate_heir", ANN, character=game.prince, heir=game.baron)
    game.act("create_title", name="Judge", rank="office", passes="appointment", under=1)
    game.act("appoint_to_title", ANN, title=2, holder=game.duke)
    assert (game[game.prince].heir, game.holder(2)) == (None, None)
    game.accept(BO)
    game.accept(CY)
    assert (game[game.prince].heir, game.holder(2)) == (game.baron, game.duke)


def test_a_proposal_that_was_swapped_for_another_is_not_accepted(game):
    couple = {"suitor": game.person("Bride", "F", dynasty="Marsh"), "to": game.prince}
    game.act("propose_marriage", CY, **couple)
    game.act("decline_marriage", CY, **couple)
    game.act("propose_marriage", CY, **couple, childrens_dynasty=game.marsh)
    with refused("not_found"):
        game.act("accept_marriage", ANN, **couple, proposal=1)


def wed_with_a_dowry(game, by, groom, bride, **terms):
    game.act("offer_betrothal", by, suitor=groom, to=bride, **terms)
    game.act("accept_betrothal", suitor=groom, to=bride)
    game.act("marry", character=groom, spouse=bride, **WHY)


def test_a_guests_debt_binds_only_his_own_estate(game):
    cousin, bride = game.person("Cousin", dynasty="Holt", player=1), game.person("Bride", "F", dynasty="Vane")
    game.act("offer_betrothal", ANN, suitor=cousin, to=bride, dowry=10**9, payer=cousin)
    game.act("hold_wedding", ANN, character=cousin)
    game.act("grant_money", character=cousin, amount=70, **WHY)
    game.kill(cousin)
    game.advance()
    assert (purses(game)[bride], purses(game)[game.duke], game.state[Betrothal][1].owed) == (70, 1_000, 0)


def test_a_guest_can_pledge_the_heads_purse_only_by_an_offer(game):
    cousin, bride = game.person("Cousin", dynasty="Holt", player=1), game.person("Bride", "F", dynasty="Vane")
    game.act("offer_betrothal", ANN, suitor=cousin, to=bride, dowry=500, payer=game.duke)
    assert not game.state[Betrothal]
    game.accept(BO)
    assert (game[cousin].betrothed, game.state[Betrothal][1].payer) == (bride, game.duke)


def test_a_dowry_is_collected_after_the_years_tax(game):
    bride = game.person("Bride", "F", dynasty="Marsh")
    wed_with_a_dowry(game, ANN, game.prince, bride, dowry=1_500, payer=game.king)
    for owed in (500, 0):
        game.advance()
        assert game.state[Betrothal][1].owed == owed
    assert (purses(game)[bride], purses(game)[game.king]) == (1_500, 500)


def test_a_dowry_is_forgiven_by_a_moderator_or_by_the_one_that_it_is_owed_to(game):
    for groom, forgiver in ((game.prince, {}), (game.king, {"on_behalf_of": 3})):
        wed_with_a_dowry(game, ANN, groom, game.person("Bride", "F", dynasty="Marsh"), dowry=900, payer=groom)
        betrothal = max(game.state[Betrothal].rows)
        with refused("not_yours"):
            game.act("forgive_dowry", ANN, betrothal=betrothal)
        game.act("forgive_dowry", betrothal=betrothal, **forgiver)
        assert game.state[Betrothal][betrothal].owed == 0


def test_the_terms_of_a_betrothal_hold_when_the_couple_marry_by_proposal(game):
    couple = {"suitor": game.prince, "to": game.person("Bride", "F", dynasty="Marsh")}
    game.act("offer_betrothal", ANN, **couple, childrens_dynasty=game.marsh)
    game.act("accept_betrothal", CY, **couple)
    with refused("agreed_terms"):
        game.act("propose_marriage", ANN, **couple, childrens_dynasty=game.vane)
    game.act("propose_marriage", ANN, **couple)
    game.act("accept_marriage", CY, **couple)
    assert game.state[Marriage][1].childrens_dynasty == game.marsh


def test_a_proposal_does_not_keep_another_players_relative_from_the_matchmaker():
    game = Kingdom(matchmaking="on")
    niece = game.person("Niece", "F", 21, father=game.baron, dynasty="Marsh")
    game.act("leave_to_matchmaker", CY, marriages=True)
    game.act("propose_marriage", ANN, suitor=game.prince, to=niece)
    game.advance({f"match/{niece}/": 1, "spouse": 1})
    assert game[niece].spouses and game.prince not in game[niece].spouses


@pytest.mark.parametrize("action", ["propose_marriage", "offer_betrothal"])
def test_founding_a_house_does_not_change_whose_the_children_would_be(game, action):
    couple = {"suitor": game.person("Knight", player=4), "to": game.person("Bride", "F", dynasty="Marsh")}
    game.act(action, player(4), **couple)
    game.act("found_dynasty", player(4), name="Upstart", founder=couple["suitor"])
    game.act("accept_marriage" if action == "propose_marriage" else "accept_betrothal", CY, **couple)
    if action == "offer_betrothal":
        game.act("hold_wedding", player(4), character=couple["suitor"])
        game.act("hold_wedding", CY, character=couple["to"])
    assert game.state[Marriage][1].childrens_dynasty == game.marsh


def test_a_proposal_lapses_if_neither_of_the_couple_is_still_of_the_childrens_house(game):
    game.act("propose_marriage", ANN, suitor=game.prince, to=game.person("Bride", "F", dynasty="Marsh"))
    game.act("found_cadet_branch", ANN, name="Vane of the Fen", founder=game.prince)
    assert waiting_offers(game.state) == []


def test_founding_a_house_takes_no_children_from_a_house_that_nobody_plays(game):
    knight = game.person("Knight", player=4)
    wife = game.person("Wife", "F", dynasty="Reed", spouse=knight)
    child = game.person("Child", age=2, father=knight, mother=wife, dynasty="Reed")
    game.act("found_dynasty", player(4), name="Upstart", founder=knight)
    reed = game.house("Reed").id
    assert (game[child].dynasty, game[child].player, game.state[Marriage][1].childrens_dynasty) == (reed, None, reed)


def test_a_regent_from_another_player_must_accept_and_can_step_down(game):
    game.act("nominate_regent", ANN, dynasty=game.vane, regent=game.duke)
    assert game.house("Vane").nominated_regent is None
    game.accept(BO)
    with refused("not_yours"):
        game.act("nominate_regent", CY, dynasty=game.vane)
    game.act("nominate_regent", BO, dynasty=game.vane)
    assert game.house("Vane").nominated_regent is None


def test_a_dowry_cannot_be_dodged_by_naming_a_pauper_of_ones_own_house(game):
    bride = game.person("Bride", "F", dynasty="Marsh")
    game.act("grant_money", character=game.princess, amount=2_000, **WHY)
    wed_with_a_dowry(game, ANN, game.prince, bride, dowry=3_000, payer=game.prince)
    game.advance()
    assert (purses(game)[bride], game.state[Betrothal][1].owed) == (3_000, 0)


def test_a_plot_that_waits_for_an_accomplice_shields_nobody(game):
    plot = {"target": game.duke, "location": "outdoors", "reason": "A feud"}
    game.act("file_plot", ANN, assassin=game.king, accomplices=[game.squire], **plot)
    real = game.act("file_plot", CY, assassin=game.baron, **plot)[0].position
    assert game.rolls(game.act("approve_plot", plot=real, **WHY))
