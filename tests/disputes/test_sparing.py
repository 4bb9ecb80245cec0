"""Sparing someone gives back what their death changed, unless somebody has changed it since."""

from io import BytesIO

import pytest

from application.previews.actions import preview_action
from domain.core.records import RECORDS
from domain.intrigue.captivity import Captive
from domain.realm.dues import Due
from domain.realm.treasury import Payment
from domain.ties.betrothals import Betrothal
from domain.ties.wards import keeping_of
from domain.war.wars import War
from formats.backups.archives import take_log
from tests.support.battlefield import ANN, CY, MARTIAL, WEST, WHY, Marches, take_the_field, war_is_sound
from tests.support.fair_game import FairGame
from tests.support.game import facts
from tests.support.village import CAMPAIGN


def in_play(state):
    return {kind: dict(table.rows) for kind, table in state.tables.items() if not RECORDS[kind].LASTING}


class Lordship(Marches):
    """Wulf has an army, a war, a prisoner, a betrothed, a ward, a hostage and a stipend. His heir is of age."""

    def __init__(self):
        super().__init__(ties=True)
        self.act("correct_character", character=self.son, born=1180, **WHY)
        self.bride = self.person("Bera", "F", dynasty="Farling", player=3)
        self.ward, self.hostage = (self.person(name, age=13, dynasty="Farling", player=3) for name in ("Wilf", "Hob"))
        self.prisoner = self.person("Pate", dynasty="Easting", player=2)
        self.at_war().act("raise_army", ANN, territory=WEST, size=500)
        self.act("take_captive", captive=self.prisoner, captor=self.wulf, **WHY)
        self.act("demand_ransom", ANN, captive=self.prisoner, amount=300)
        self.act("offer_betrothal", suitor=self.wulf, to=self.bride)
        self.act("offer_wardship", ward=self.ward, guardian=self.wulf)
        self.act("offer_wardship", ward=self.hostage, guardian=self.wulf, kind="hostage")
        self.act("credit", amount=30, characters=[self.wulf], yearly=True, reason="A pension")

    def kill(self, id):
        return self.act("kill_character", character=id, **WHY)

    def spare(self, id):
        events = self.act("spare_character", character=id, **WHY)
        war_is_sound(self.state)
        return events

    def bonds(self):
        kept = [tie and tie.guardian for tie in (keeping_of(self.state, id) for id in (self.ward, self.hostage))]
        return {
            "army": (self.army(1).lord, self.army(1).commander),
            "war": (self.state[War][1].sides, self.state[War][1].raging),
            "prisoner": (self.state[Captive].get(self.prisoner), self[self.prisoner].captor),
            "betrothal": (self.state[Betrothal][1].status, self[self.wulf].betrothed, self[self.bride].betrothed),
            "kept": kept,
            "dues": list(self.state[Due]),
        }


@pytest.fixture
def game():
    return Lordship()


@pytest.mark.parametrize("victim", ["wulf", "edda", "bride", "ward", "prisoner"])
def test_sparing_at_once_leaves_every_record_as_it_was(game, victim):
    before = in_play(game.state)
    events = game.kill(getattr(game, victim)) + game.spare(getattr(game, victim))
    assert in_play(game.state) == before
    for holder in (0, game.wulf, game.edda, game.son):
        assert (
            sum(paid.amount * ((paid.payee == holder) - (paid.payer == holder)) for paid in facts(events, Payment)) == 0
        )


@pytest.mark.parametrize("victim", ["wulf", "bride", "ward", "prisoner"])
def test_after_a_later_turn_every_bond_that_nobody_has_changed_comes_back(game, victim):
    before = game.bonds()
    game.kill(getattr(game, victim))
    game.advance()
    assert game.bonds() != before
    game.spare(getattr(game, victim))
    assert game.bonds() == before


def test_bonds_come_back_after_a_death_in_the_turn_and_from_the_heirs_heir(game):
    game.person("Wyn", age=18, father=game.wulf, dynasty="Westing", player=1)
    game.act("correct_character", character=game.wulf, born=1140, **WHY)
    before = game.bonds()
    game.outlive(game.wulf)
    game.kill(game.son)
    game.spare(game.wulf)
    assert {**game.bonds(), "kept": None} == {**before, "kept": None}
    assert keeping_of(game.state, game.ward).guardian == game.wulf


def test_bonds_come_back_after_a_death_from_before_the_upgrade(game):
    before = game.bonds()
    game.act("kill_character", engine=2, character=game.wulf, **WHY)
    game.advance()
    game.spare(game.wulf)
    assert game.bonds() == before


def test_a_war_that_lapsed_for_want_of_an_heir_goes_on():
    game = Marches().at_war()
    game.act("kill_character", character=game.edda, **WHY)
    game.advance()
    assert not game.state[War][1].raging
    game.act("spare_character", character=game.edda, **WHY)
    assert game.state[War][1].raging


def test_what_was_played_since_the_death_stands(game):
    game.kill(game.wulf)
    game.act("march_army", ANN, army=1, to=WEST + 1)
    game.act("join_war", war=1, character=game.finn, beside=game.edda)
    game.act("release_captive", ANN, captive=game.prisoner)
    game.act("send_home", ANN, ward=game.hostage)
    game.act("offer_wardship", CY, ward=game.ward, guardian=game.finn)
    game.act("offer_betrothal", suitor=game.son, to=game.bride)
    game.advance()
    game.spare(game.wulf)
    bonds = game.bonds()
    assert (game.army(1).lord, game.army(1).place) == (game.wulf, WEST + 1)
    assert bonds["war"] == (((game.wulf,), (game.edda, game.finn)), True)
    assert (bonds["prisoner"], bonds["kept"]) == ((None, None), [game.finn, None])
    assert bonds["betrothal"] == ("death", None, game.son)


def test_a_peace_that_the_heir_made_stands(game):
    game.kill(game.wulf)
    game.act("end_war", war=1, **WHY)
    game.spare(game.wulf)
    assert not game.state[War][1].raging


def test_the_preview_lists_what_stays(application):
    game = FairGame(0, **MARTIAL)
    game.settle_the_steppe()
    game.act("take_captive", captive=8, captor=1, **WHY)
    game.act("take_captive", captive=9, captor=1, **WHY)
    game.act("kill_character", character=1, **WHY)
    game.act("release_captive", captive=8)
    game.act("transfer", payer=3, payee=6, amount=420)
    take_log(application, CAMPAIGN, BytesIO(b"\n".join(game.lines)))
    preview = preview_action(application, CAMPAIGN, "spare_character", {"character": 1, **WHY})
    prisoner, money, _ = preview.sections[-1].lines
    assert "does not get back the prisoner son" in prisoner and prisoner in preview.summary
    assert money.endswith("does not get back 420 of the estate's money, which the heir no longer has.")
    assert any("came back the prisoner daughter" in line for line in preview.lines)


@pytest.mark.parametrize("seed", range(4))
def test_sparing_anyone_at_any_time_keeps_war_sound_and_audits(seed):
    game = FairGame(seed, **MARTIAL)
    game.settle_the_steppe()
    for _ in range(4):
        game.make_ties()
        take_the_field(game)
        lords = [id for id in (1, 6, 11, 16) if game[id].alive]
        before, victim = in_play(game.state), game.random.choice(lords or [3])
        if game.attempt("kill_character", character=victim, **WHY):
            game.act("spare_character", character=victim, **WHY)
            assert in_play(game.state) == before
            game.act("kill_character", character=victim, **WHY)
        game.advance()
        for id in (id for id in game.random.sample(range(1, 26), 25) if not game[id].alive):
            game.act("spare_character", character=id, **WHY)
            war_is_sound(game.state)
    game.audit()
