"""Titles pass with a seat, by their own law or by appointment, and take their lands along."""

import pytest

from domain.dynasty.people import Character
from domain.dynasty.regnal_numbers import regnal_names
from domain.dynasty.succession import Reign
from domain.realm.tenure import grant_to, lords_of
from domain.titles.lands import Appanage
from tests.support.game import refused
from tests.support.kingdom import ANN, BO, CROWN, CY, Kingdom

WHY = {"reason": "So it was played"}


def test_a_title_and_its_land_follow_the_seat():
    game = Kingdom()
    told = game.told(game.kill(game.king))
    assert "Aldric, the second of that name, became King of the Isles after Aldric." in told
    assert game.tenures() == [(game.king, "appointment", "death"), (game.prince, "succession", None)]
    assert lords_of(game.state, 1) == [game.prince]


def test_a_title_with_its_own_law_leaves_the_house_and_takes_only_its_own_land():
    game = Kingdom("law")
    game.act("change_title", title=CROWN, law="ultimogeniture", **WHY)
    game.act("move_to_dynasty", character=game.princess, dynasty=game.holt, **WHY)
    game.act("create_territory", name="Home farm", holder=game.king)
    game.kill(game.king)
    assert (game.holder(), game.house("Vane").head) == (game.princess, game.prince)
    assert (lords_of(game.state, 1), lords_of(game.state, 4)) == ([game.princess], [game.prince])


def test_a_title_that_came_through_a_mother_goes_back_to_her_kin_and_not_the_fathers():
    game = Kingdom("law")
    sister = game.person("Elder", "F", age=30, father=game.king, dynasty="Vane")
    boy = game.person("Boy", age=5, father=game.duke, mother=sister, dynasty="Holt")
    game.kill(game.prince, sister, game.king)
    assert game.holder() == boy
    game.kill(boy)
    assert game.holder() == game.princess


def test_an_office_falls_vacant_and_its_land_waits_for_the_next_holder():
    game = Kingdom()
    game.act("create_territory", name="Tower", holder=game.duke)
    office = {"passes": "appointment", "under": CROWN, "holder": game.duke, "territories": [4]}
    game.act("create_title", name="Constable", rank="office", **office)
    game.kill(game.duke)
    assert (game.holder(2), lords_of(game.state, 4)) == (None, [game.squire])
    with refused("not_yours"):
        game.act("appoint_to_title", BO, title=2, holder=game.squire)
    game.act("appoint_to_title", ANN, title=2, holder=game.baron)
    game.accept(CY)
    assert (game.holder(2), lords_of(game.state, 4)) == (game.baron, [game.baron])


def test_a_fief_that_escheats_is_granted_again_with_its_title_on_the_same_terms():
    game = Kingdom()
    game.act("grant_land", territory=1, vassal=game.baron, share=40)
    game.act("create_title", name="Warden", rank="lord", holder=game.baron, under=CROWN, territories=[1])
    with refused("hereditary"):
        game.act("appoint_to_title", ANN, title=2, holder=game.duke)
    game.kill(game.baron)
    game.kill(game.king)
    assert lords_of(game.state, 1) == [game.prince]
    game.act("appoint_to_title", ANN, title=2, holder=game.duke)
    game.accept(BO)
    assert lords_of(game.state, 1) == [game.prince, game.duke]
    assert grant_to(game.state, 1, game.duke).share == 40


def test_land_that_is_conquered_no_longer_goes_with_the_title():
    game = Kingdom()
    game.act("conquer", territory=1, conqueror=game.duke, **WHY)
    game.kill(game.king)
    assert (lords_of(game.state, 1), list(game.state[Appanage])) == ([game.duke], [])


def test_a_title_waits_with_a_vacant_seat():
    game = Kingdom()
    game.act("set_succession_law", dynasty=game.vane, law="appointment")
    game.kill(game.king)
    assert game.holder() is None
    game.act("appoint_head", dynasty=game.vane, head=game.princess, **WHY)
    assert (game.holder(), lords_of(game.state, 1)) == (game.princess, [game.princess])


def test_a_cadet_branch_takes_up_the_titles_of_an_extinct_line():
    game = Kingdom()
    game.act("found_cadet_branch", ANN, name="Vane of the Fells", founder=game.prince)
    game.kill(game.king)
    assert game.holder() == game.princess
    game.kill(game.princess)
    assert (game.holder(), lords_of(game.state, 1)) == (game.prince, [game.prince])


@pytest.mark.parametrize("passes", ["seat", "law", "appointment"])
def test_a_life_given_back_in_a_later_year_brings_back_the_title_and_its_land(passes):
    game = Kingdom(passes)
    game.kill(game.king)
    game.advance()
    game.act("spare_character", character=game.king, **WHY)
    assert (game.tenures()[-1], lords_of(game.state, 1)) == ((game.king, "restoration", None), [game.king])
    assert [carried.lord for carried in game.state[Appanage]] == [game.king]


def test_an_office_that_was_given_to_another_is_not_taken_back_for_the_spared():
    game = Kingdom("appointment")
    game.kill(game.king)
    game.act("confer_title", title=CROWN, holder=game.duke, **WHY)
    game.advance()
    game.act("spare_character", character=game.king, **WHY)
    assert (game.holder(), lords_of(game.state, 1)) == (game.duke, [game.duke])


def test_a_head_who_abdicates_gives_up_seat_title_and_land_and_does_not_come_back():
    game = Kingdom()
    game.act("create_territory", name="Home farm", holder=game.king)
    game.act("abdicate", ANN, character=game.king)
    assert game.tenures()[0] == (game.king, "appointment", "abdication")
    assert lords_of(game.state, 1) == lords_of(game.state, 4) == [game.prince]
    game.kill(game.prince, game.princess)
    assert (game.house("Vane").seat, game.holder()) == ("vacant", None)
    assert [reign.ended_by for reign in game.state[Reign].where("dynasty", game.vane)] == ["abdication", "death"]


def test_a_title_that_was_laid_down_never_returns_by_law():
    game = Kingdom("law")
    game.act("abdicate", ANN, character=game.king, title=CROWN)
    assert (game.holder(), game.house("Vane").head) == (game.prince, game.king)
    game.kill(game.prince, game.princess)
    assert game.holder() is None


@pytest.mark.parametrize(("action", "more"), [("disinherit", {}), ("take_vow", {"order": "the Grey Brothers"})])
@pytest.mark.parametrize("passes", ["seat", "law"])
def test_the_barred_are_passed_over_even_if_named_and_their_children_are_not(passes, action, more):
    game = Kingdom(passes)
    grandson = game.person("Edric", age=2, father=game.prince, dynasty="Vane")
    game.act("designate_heir", ANN, character=game.king, heir=game.prince)
    game.act(action, ANN, character=game.prince, **more)
    game.kill(game.king)
    assert game.holder() == game.house("Vane").head == grandson


def test_the_vowed_do_not_marry_until_released():
    game = Kingdom()
    bride = game.person("Isolde", "F")
    game.act("take_vow", ANN, character=game.prince, order="the Grey Brothers")
    with refused("vowed"):
        game.act("propose_marriage", ANN, suitor=game.prince, to=bride)
    with refused("rules"):
        game.act("take_vow", ANN, character=game.king, order="the Grey Brothers")
    game.act("release_from_vow", character=game.prince, **WHY)
    game.act("marry", character=game.prince, spouse=bride, **WHY)
    with refused("married"):
        game.act("take_vow", ANN, character=game.prince, order="the Grey Brothers")


def test_regnal_numbers_count_on_from_any_that_is_given():
    names = ["Louis XIV Dieudonné", "Anne", "Louis", "Hugh", "hugh", "Otto", "Otto", "Mary C"]
    rulers = [Character(id, name, None, None) for id, name in enumerate(names)]
    reigns = [(ruler, 4 if ruler.id == 5 else None) for ruler in (*rulers, rulers[3])]
    expected = ["Louis XIV", "Anne", "Louis XV", "Hugh I", "hugh II", "Otto IV", "Otto V", "Mary C"]
    assert list(regnal_names(reigns).values()) == expected


def test_a_kings_death_is_one_line_for_all_his_vassals_castles():
    game = Kingdom()
    for id in range(4, 9):
        game.act("create_territory", name=f"Castle {id}", holder=game.king)
        game.act("grant_land", territory=id, vassal=game.duke)
    told = game.told(game.kill(game.king))
    assert "The lordship over 5 granted territories passed from Aldric to Aldric by inheritance." in told
    assert not [line for line in told if "Castle" in line]
    assert lords_of(game.state, 8) == [game.prince, game.duke]


def test_an_estate_finds_kin_through_the_mother_before_more_distant_kin_of_the_father():
    game = Kingdom()
    mother = game.person("Mother", "F", age=45, father=game.person("Sire", age=70, died=1199), dynasty="Holt")
    uncle = game.person("Uncle", age=40, father=game[mother].father, dynasty="Holt")
    only = game.person("Only", age=5, father=game.prince, mother=mother, dynasty="Vane")
    game.act("create_territory", name="Farm", holder=only)
    game.kill(game.prince, only)
    assert lords_of(game.state, 4) == [mother]
    game.kill(mother)
    assert lords_of(game.state, 4) == [uncle]
