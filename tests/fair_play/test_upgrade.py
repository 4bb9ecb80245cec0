"""A campaign that was played under the old rules of ownership, and goes on under today's."""

from io import BytesIO

import pytest

from court.inquests import log_of
from court.notices import inbox_of
from domain.core.actors import HOST, Actor
from domain.dynasty.control import Party, player_for
from domain.dynasty.people import Character, Dynasty
from exchange.backups import take_log
from ledger.audit import verify
from ledger.head import Head, in_steps
from ledger.lines import read_entry
from tests.golden.corpus import lines_of
from tests.support.game import Game, refused

CAMPAIGN = "old"
INTRUDER = Actor("player", 2)


@pytest.fixture
def court(court):
    take_log(court, CAMPAIGN, BytesIO(b"\n".join(lines_of("left_waiting"))))
    return court


def house(court, name):
    with court.read(CAMPAIGN) as reader:
        return next(each for each in reader.all(Dynasty) if each.name == name)


def questions(court):
    with court.read(CAMPAIGN) as reader:
        asked = [notice for notice in inbox_of(court, reader) if notice.key.startswith("outsider")]
    return {notice.text.split()[1]: notice for notice in asked}


def audits(court):
    return all(verify(log_of(court, CAMPAIGN, public)).ok for public in (False, True))


def test_the_inbox_asks_about_each_house_whose_head_regent_or_heir_is_another_players(court):
    assert {"Headless", "Warded", "Heirloom"} <= questions(court).keys()
    while asked := questions(court):
        answer = next(iter(asked.values())).answers[0]
        court.act(CAMPAIGN, answer.action, answer.input)
    with court.read(CAMPAIGN) as reader:
        assert reader.one(Character, house(court, "Headless").head).player == 4
    assert audits(court)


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


def test_a_house_stays_with_its_player_when_an_heir_that_nobody_agreed_to_inherits(court):
    heirloom = house(court, "Heirloom")
    court.act(CAMPAIGN, "kill_character", {"character": heirloom.head, "how": "of a fever", "reason": "As posted"})
    with court.read(CAMPAIGN) as reader:
        assert reader.one(Character, house(court, "Heirloom").head).player == 2
        assert player_for(reader, Party(heirloom.id, "house")) == 6


@pytest.mark.parametrize("answer", ["accept", "decline"])
def test_every_offer_that_was_left_waiting_can_be_answered(court, answer):
    kinds = set()
    while offers := [offer for offer in court.listed(CAMPAIGN, "offers", {}) if offer.kind not in kinds]:
        step = getattr(offers[0], answer)
        court.act(CAMPAIGN, step.action, step.input, HOST)
        kinds.add(offers[0].kind)
    assert kinds >= {"proposal", "betrothal", "wardship", "duel", "proposed_plan"}
    assert audits(court)
