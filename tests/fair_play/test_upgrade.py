"""A campaign that was played under the old rules of ownership, and goes on under today's."""

from io import BytesIO

import pytest

from application.audits import log_of
from application.notices import inbox_of
from domain.core.actors import HOST, Actor
from domain.dynasty.control import Party, player_for
from domain.dynasty.people import Character, Dynasty
from formats.backups.archives import take_log
from ledger.audit import verify
from ledger.head import Head, in_steps
from ledger.lines import read_entry
from tests.golden.corpus import lines_of
from tests.support.game import Game, refused

CAMPAIGN = "old"
INTRUDER = Actor("player", 2)


@pytest.fixture
def application(application):
    take_log(application, CAMPAIGN, BytesIO(b"\n".join(lines_of("left_waiting"))))
    return application


def house(application, name):
    with application.read(CAMPAIGN) as reader:
        return next(each for each in reader.all(Dynasty) if each.name == name)


def questions(application):
    with application.read(CAMPAIGN) as reader:
        asked = [notice for notice in inbox_of(application, reader) if notice.key.startswith("outsider")]
    return {notice.text.split()[1]: notice for notice in asked}


def audits(application):
    return all(verify(log_of(application, CAMPAIGN, public)).ok for public in (False, True))


def test_the_inbox_asks_about_each_house_whose_head_regent_or_heir_is_another_players(application):
    assert {"Headless", "Warded", "Heirloom"} <= questions(application).keys()
    while asked := questions(application):
        answer = next(iter(asked.values())).answers[0]
        application.act(CAMPAIGN, answer.action, answer.input)
    with application.read(CAMPAIGN) as reader:
        assert reader.one(Character, house(application, "Headless").head).player == 4
    assert audits(application)


def test_a_regent_who_was_never_named_is_refused_in_the_very_first_action_after_the_upgrade():
    game = Game.__new__(Game)
    game.head, game.lines = Head(), lines_of("left_waiting")
    for step in in_steps(map(read_entry, game.lines)):
        game.head.replay(step)
    warded = game.house("Warded")
    assert game[warded.regent].player == INTRUDER.member
    with refused("not_yours"):
        game.act("transfer", INTRUDER, payer=warded.head, payee=warded.regent, amount=1)
    game.act("transfer", Actor("player", warded.player), payer=warded.head, payee=warded.regent, amount=1)
    assert game[game.house("Warded").regent].player == warded.player


def test_a_house_stays_with_its_player_when_an_heir_that_nobody_agreed_to_inherits(application):
    heirloom = house(application, "Heirloom")
    application.act(
        CAMPAIGN, "kill_character", {"character": heirloom.head, "how": "of a fever", "reason": "As posted"}
    )
    with application.read(CAMPAIGN) as reader:
        assert reader.one(Character, house(application, "Heirloom").head).player == 2
        assert player_for(reader, Party(heirloom.id, "house")) == 6


@pytest.mark.parametrize("answer", ["accept", "decline"])
def test_every_offer_that_was_left_waiting_can_be_answered(application, answer):
    kinds = set()
    while offers := [offer for offer in application.listed(CAMPAIGN, "offers", {}) if offer.kind not in kinds]:
        step = getattr(offers[0], answer)
        application.act(CAMPAIGN, step.action, step.input, HOST)
        kinds.add(offers[0].kind)
    assert kinds >= {"proposal", "betrothal", "wardship", "duel", "proposed_plan"}
    assert audits(application)
