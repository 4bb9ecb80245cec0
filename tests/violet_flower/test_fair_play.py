"""No player can take, burden or hold up what is another's on an expedition."""

import pytest

from domain.violet_flower.encounter.field import Encounter
from domain.violet_flower.encounter.rounds import MAX_ROUNDS
from domain.violet_flower.heroes import HEROES
from tests.support.browser import cookie_for
from tests.support.expedition import SKILLS, Expedition, modifier
from tests.support.game import player, refused
from tests.support.village import enrol

ANN, BO = player(1), player(2)
WHY = {"reason": "So it was"}


@pytest.fixture
def game():
    return Expedition()


@pytest.mark.parametrize("load", [{"item": "Stones", "count": 11}, {"jade": 2_750}])
def test_a_gift_cannot_weigh_down_another_players_hero(game, load):
    ann, bo = game.hero("Ann", ANN), game.hero("Bo", BO)
    game.act("award_loot", fighter=ann, item="Stones", count=40, jade=9_000, **WHY)
    with refused("too_heavy"):
        game.act("give_gear", ANN, fighter=ann, to=bo, **load)
    game.act("give_gear", ANN, fighter=ann, to=bo, item="Stones", count=10)
    game.act("give_gear", ANN, fighter=ann, to=game.followers(ann)[0].id, **load)


def test_ordering_first_does_not_stop_an_ally_changing_weapon(game):
    ann, bo = game.hero("Ann", ANN, gear=["spear"]), game.hero("Bo", BO, gear=["spear", "bow"])
    game.meet(ann, bo, count=3)
    game.round()
    game.order("order_attack", "Ann", ANN)
    game.act("ready_gear", BO, fighter=bo, weapon="bow")
    with refused("strikes_declared"):
        game.act("ready_gear", ANN, fighter=ann, weapon="none")


def test_each_player_has_a_limit_of_heroes_of_their_own(game):
    for number in range(HEROES.most):
        game.act("retire_hero", ANN, hero=game.rolled(f"Hero {number}", ANN), reason="Poor dice")
    with refused("limit"):
        game.act("roll_hero", ANN, name="One more")
    game.act("roll_hero", BO, name="Bo")


def test_a_player_cannot_begin_rounds_for_ever(game):
    game.meet(game.hero(by=ANN))
    game.state[Encounter].edit(game.fight, round=MAX_ROUNDS)
    with refused("limit"):
        game.act("begin_round", ANN, encounter=game.fight)


@pytest.mark.parametrize("successor", [None, 2])
def test_a_released_players_hero_goes_to_the_successor_or_to_nobody(game, successor):
    hero = game.hero(by=ANN)
    game.act("release_player", player=1, successor=successor, **WHY)
    assert game.sheet(hero).player == successor
    with refused("not_yours"):
        game.act("rest_company", ANN, hero=hero)


def test_a_fight_asks_whoever_now_plays_the_hero_or_else_the_moderators(application, client):
    application.found("quest", {"year": 1200, "rules": {"violet_flower": True}})
    ann, bo, mo = (
        enrol(application, *each, "quest")[0] for each in (("Ann", "player"), ("Bo", "player"), ("Mo", "moderator"))
    )
    for action, input in (
        ("import_roster", {"people": [{"ref": "i", "name": "Itzel", "sex": "F", "born": 1180, "player": ann}]}),
        ("roll_hero", {"character": 1}),
        ("choose_hero_skills", {"hero": 1, **SKILLS}),
        ("set_out", {"hero": 1}),
        ("begin_encounter", {"name": "The ford", "heroes": [1]}),
        ("add_foes", {"encounter": 1, "name": "Raiders"}),
        ("begin_round", {"encounter": 1, "modifiers": modifier(20)}),
    ):
        application.act("quest", action, input)

    def asked():
        pages = {ann: "notices", bo: "notices", mo: "moderate"}
        texts = {
            id: client.get(f"/c/quest/{page}", headers=cookie_for(application, "quest", id)).text
            for id, page in pages.items()
        }
        return [id for id, text in texts.items() if "is waiting for orders" in text]

    assert asked() == [ann]
    application.act("quest", "assign_character", {"character": 1, "player": bo})
    assert asked() == [bo]
    application.act("quest", "release_player", {"player": bo, **WHY})
    assert asked() == [mo]
