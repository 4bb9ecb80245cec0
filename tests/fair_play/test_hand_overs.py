"""When a house changes player, or someone dies, nothing that was pending is left to catch anyone out."""

import pytest

from domain.duel.duels import Duel
from domain.dynasty.offers import waiting_offers
from domain.dynasty.people import Character
from domain.intrigue.odds import Circumstances, odds_of
from domain.intrigue.plots import Plot
from domain.lifecycle.conception import BirthRequest
from domain.ties.betrothals import Betrothal
from tests.support.game import player, refused
from tests.support.houses import API, KIYAT, ONGGIRAT, TEMUJIN, Houses
from tests.support.kingdom import ANN, BO, CY, Kingdom

WHY = {"reason": "So it was played"}
PLOT = {"location": "outdoors", "reason": "A feud"}
LEAVINGS = {
    "to another player": lambda game: game.act("hand_over_house", dynasty=game.vane, player=4, **WHY),
    "to nobody": lambda game: game.act("hand_over_house", dynasty=game.vane, **WHY),
    "by revocation": lambda game: game.act("release_player", player=1, **WHY),
}
leaving = pytest.mark.parametrize("leave", LEAVINGS.values(), ids=LEAVINGS)


@pytest.fixture
def game():
    game = Kingdom()
    game.bride, game.wife = (game.person(name, "F", dynasty="Holt") for name in ("Bride", "Wife"))
    game.act("marry", character=game.king, spouse=game.wife, **WHY)
    return game


def make_every_offer(game):
    game.act("propose_marriage", ANN, suitor=game.prince, to=game.bride)
    game.act("offer_betrothal", ANN, suitor=game.princess, to=game.squire, dowry=9, payer=game.king)
    game.act("offer_wardship", ANN, ward=game.squire, guardian=game.king)
    game.act("challenge", ANN, challenger=game.king, opponent=game.duke)
    game.act("plan_family", ANN, wife=game.wife, children=3)
    game.act("grant_land", ANN, territory=1, vassal=game.duke)
    assert len({offer.KIND for offer in waiting_offers(game.state)}) == 6


@leaving
def test_every_offer_lapses_when_its_maker_changes_player(game, leave):
    make_every_offer(game)
    leave(game)
    assert waiting_offers(game.state) == []


def test_every_offer_lapses_when_its_people_die(game):
    make_every_offer(game)
    game.kill(game.king, game.prince)
    assert waiting_offers(game.state) == []


def test_an_offer_to_a_house_passes_to_its_new_player(game):
    make_every_offer(game)
    game.act("hand_over_house", dynasty=game.holt, player=4, **WHY)
    assert len(waiting_offers(game.state)) == 6
    with refused("not_yours"):
        game.accept(BO)
    game.accept(player(4))


@leaving
def test_a_plot_lapses_when_its_leader_changes_player(game, leave):
    plot = game.act("file_plot", ANN, assassin=game.king, target=game.baron, **PLOT)[0].position
    leave(game)
    assert game.state[Plot][plot].standing(game.state[Character].rows) == "void"
    with refused("plot_closed"):
        game.act("approve_plot", plot=plot, **WHY)


@leaving
@pytest.mark.parametrize("answered", [True, False])
def test_an_accomplice_who_changes_player_is_out_of_the_plot_and_does_not_hold_it_up(game, leave, answered):
    plot = game.act("file_plot", CY, assassin=game.baron, target=game.duke, accomplices=[game.king], **PLOT)[0].position
    if answered:
        game.act("answer_plot", ANN, plot=plot, accomplice=game.king, joins=True)
    leave(game)
    filed = game.state[Plot][plot]
    assert odds_of(filed, Circumstances.of(game.state, filed)).accomplices == ()
    game.act("approve_plot", plot=plot, **WHY)


def test_giving_up_a_house_does_not_save_it_from_a_plot(game):
    plot = game.act("file_plot", CY, assassin=game.baron, target=game.king, **PLOT)[0].position
    LEAVINGS["to nobody"](game)
    game.act("approve_plot", plot=plot, **WHY)


@leaving
def test_the_standing_orders_of_the_former_player_end(game, leave):
    lady = game.person("Lady", "F", dynasty="Vane", spouse=game.baron)
    game.act("request_birth", ANN, mother=lady, standing=True)
    game.act("nominate_regent", dynasty=game.vane, regent=game.duke)
    game.act("designate_heir", character=game.prince, heir=game.duke)
    game.act("challenge", challenger=game.king, opponent=game.duke)
    game.act("accept_duel", duel=1)
    game.act("fight_round", ANN, duel=1, fighter=game.king)
    game.act("offer_betrothal", suitor=game.prince, to=game.bride)
    game.act("hold_wedding", ANN, character=game.prince)
    leave(game)
    state = game.state
    assert (game.house("Vane").nominated_regent, game[game.prince].heir, len(state[BirthRequest])) == (None, None, 0)
    assert (state[Duel][1].ending, state[Betrothal][1].ready) == ("lapsed", ())


def test_a_revoked_players_house_is_open_and_their_offers_are_gone(application, client):
    houses = Houses(application, client)
    houses.act("Ana", "challenge", challenger=TEMUJIN, opponent="Alchi")
    houses.ask("Mod", "PATCH", f"{API}/members/{houses.ids['Ana']}", json={"revoked": True}).raise_for_status()
    assert (houses.player_of(KIYAT), houses.get(None, "offers")["items"]) == (None, [])
    assert houses.ask(None, "POST", f"{API}/applications", json={"dynasty": KIYAT, "name": "Dee"}).is_success


def test_a_revoked_players_co_player_carries_on(application, client, regnal):
    houses = Houses(application, client)
    houses.enrol("Cem")
    application.accounts.set_co_player("steppe", houses.ids["Cem"], houses.ids["Ben"], None)
    regnal("revoke", "steppe", "Ben")
    assert (houses.player_of(ONGGIRAT), application.accounts.co_players("steppe")) == ("Cem", {})


def test_the_inbox_asks_about_a_member_who_was_revoked_and_still_has_characters(application, client):
    houses = Houses(application, client)
    application.accounts.change("steppe", houses.ids["Ana"], revoked=True)
    (notice,) = houses.get("Mod", "notices")["inbox"]
    assert notice["text"] == "Ana can no longer play, but still has characters."
    houses.act("Mod", notice["answers"][0]["action"], **notice["answers"][0]["input"], **WHY)
    assert (houses.player_of(KIYAT), houses.texts("Mod", "inbox")) == (None, [])


@pytest.mark.parametrize("years", [0, 2])
def test_a_player_who_gives_up_a_house_starts_afresh_only_with_a_moderators_approval(game, years):
    game.act("hand_over_house", dynasty=game.vane, on_behalf_of=1, **WHY)
    for _ in range(years):
        game.advance()
    game.act("create_character", ANN, name="Anew", sex="M", age=25, skills={"assassin": 6})
    with refused("unapproved"):
        game.act("found_dynasty", ANN, name="Anew", founder=max(game.state[Character].rows))


def test_nor_do_they_take_the_house_back_through_its_dead(game):
    game.act("kill_character", character=game.person("Uncle", dynasty="Vane", role="main", player=1), **WHY)
    game.act("hand_over_house", dynasty=game.vane, on_behalf_of=1, **WHY)
    game.act("promote", ANN, character=game.prince, skills={"melee": 6})
    assert (game[game.prince].player, len(waiting_offers(game.state))) == (None, 1)


def test_the_moderators_are_shown_what_a_player_did_before_giving_up_a_house(application, client):
    houses = Houses(application, client)
    houses.act("Ana", "swear_fealty", dynasty=KIYAT, liege=ONGGIRAT, share=100)
    houses.ask("Ana", "POST", f"{API}/dynasties/{KIYAT}/give-up").raise_for_status()
    (notice,) = houses.get("Mod", "notices")["inbox"]
    assert notice["text"].startswith("Ana gave up House Kiyat this year.")
    assert "swear fealty" in houses.page("Mod", notice["answers"][0]["path"]).lower()
