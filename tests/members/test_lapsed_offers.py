"""The maker of an offer is told when it lapses, and nobody else is."""

import pytest

from tests.support.houses import BORTE, TEMUJIN

PROPOSAL = "This offer has lapsed: Temujin asks to marry Börte."


def lapses(houses, who):
    return [text for text in houses.texts(who, "news") if "has lapsed" in text]


@pytest.mark.parametrize("dies", [BORTE, TEMUJIN])
@pytest.mark.parametrize(
    ("action", "told"),
    [("propose_marriage", PROPOSAL), ("offer_betrothal", "This offer has lapsed: Temujin is offered in betrothal")],
)
def test_only_the_suitor_is_told_when_a_death_ends_an_offer(houses, action, told, dies):
    houses.act("Ana", action, suitor=TEMUJIN, to=BORTE)
    assert lapses(houses, "Ana") == []
    houses.act("Mod", "kill_character", character=dies, reason="A fever")
    (lapse,) = lapses(houses, "Ana")
    assert lapse.startswith(told) and "This offer has lapsed" in houses.page("Ana", "/notices")
    assert lapses(houses, "Ben") == lapses(houses, "Mod") == []
    assert "lapsed" not in houses.page("Ana", "/chronicle")


@pytest.mark.parametrize("answer", ["accept_marriage", "decline_marriage"])
def test_an_offer_that_was_answered_has_not_lapsed(houses, answer):
    houses.act("Ana", "propose_marriage", suitor=TEMUJIN, to=BORTE)
    houses.act("Ben", answer, suitor=TEMUJIN, to=BORTE)
    assert lapses(houses, "Ana") == []


def test_the_player_who_made_it_is_told_when_the_suitor_changes_hands(houses):
    houses.act("Ana", "propose_marriage", suitor=TEMUJIN, to=BORTE)
    houses.act("Mod", "assign_character", character=TEMUJIN, player="Ben")
    assert [text[: len(PROPOSAL)] for text in lapses(houses, "Ana")] == [PROPOSAL] and lapses(houses, "Ben") == []


def test_the_notice_goes_when_a_ruling_brings_the_offer_back(houses):
    houses.act("Ana", "propose_marriage", suitor=TEMUJIN, to=BORTE)
    death = houses.act("Mod", "kill_character", character=BORTE, reason="A fever")
    assert len(lapses(houses, "Ana")) == 1
    houses.act("Mod", "reverse_action", action=death["action"], reason="The wrong woman")
    assert lapses(houses, "Ana") == [] and len(houses.texts("Ben", "awaiting")) == 1
