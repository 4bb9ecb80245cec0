"""Filing a plot, freezing its scene, and the moderators' part."""

import pytest

from domain.core.actors import Actor
from domain.intrigue.plots import Plot, open_plots
from tests.support import game as games
from tests.support.feud import ESCAPES, FAILS, KILLS, approve, chances, item, main, modifier, plot
from tests.support.game import Game, player, refused

ASSASSIN, TARGET, FRIEND = 1, 2, 3


def feud(game):
    for member, name in enumerate(("Jamukha", "Temujin", "Altan"), 1):
        main(game, name, member, dynasty=f"{name}id")
    return game


@pytest.fixture
def game(game):
    return feud(game)


@pytest.fixture
def clock(monkeypatch):
    return lambda time: monkeypatch.setattr(games, "NOON", f"2026-01-01T{time}:00.000Z")


def test_armour_and_charms_gained_after_the_filing_come_too_late(game):
    mail = item(game, TARGET, "armour", 3)
    id = plot(game, ASSASSIN, TARGET)
    game.act("declare_armour", player(2), character=TARGET, armour=mail)
    item(game, TARGET, "protection", 4)
    game.act("award_merit", character=TARGET, skill="survival", reason="Too late")
    assert chances(game, id) == (13, 18)


def test_what_was_worn_and_carried_at_the_filing_still_counts_once_it_is_gone(game):
    mail, dagger = item(game, TARGET, "armour", 3), item(game, ASSASSIN, "assassination", 2)
    item(game, TARGET, "protection", 1, "Food taster")
    item(game, TARGET, "protection", 1, "Food taster")
    item(game, ASSASSIN, "assassination", 5, "Left at home")
    game.act("declare_armour", player(2), character=TARGET, armour=mail)
    id = plot(game, ASSASSIN, TARGET, items=[dagger, dagger])
    game.act("declare_armour", player(2), character=TARGET)
    game.act("give_item", player(1), item=dagger, to=FRIEND)
    assert chances(game, id)[0] == 13 - 3 + 2 - 1


def test_armour_that_was_given_away_no_longer_protects(game):
    mail = item(game, TARGET, "armour", 3)
    game.act("declare_armour", player(2), character=TARGET, armour=mail)
    game.act("give_item", player(2), item=mail, to=FRIEND)
    assert chances(game, plot(game, ASSASSIN, TARGET))[0] == 13


def test_armour_that_comes_back_must_be_put_on_again(game):
    mail = item(game, TARGET, "armour", 3)
    game.act("declare_armour", player(2), character=TARGET, armour=mail)
    game.act("give_item", player(2), item=mail, to=FRIEND)
    game.act("give_item", item=mail, to=TARGET)
    assert chances(game, plot(game, ASSASSIN, TARGET))[0] == 13


@pytest.mark.parametrize(
    ("confirmed", "kill"), [(None, 13 - 3 + 2), ("2026-01-01 14:30+01:00", 13), ("2026-01-01 13:30:00 UTC", 13)]
)
def test_the_time_of_a_post_freezes_the_scene_only_once_a_moderator_confirms_it(game, clock, confirmed, kill):
    mail = item(game, TARGET, "armour", 3)
    clock("14:00")
    game.act("declare_armour", player(2), character=TARGET, armour=mail)
    dagger = item(game, ASSASSIN, "assassination", 2)
    clock("15:00")
    id = plot(game, ASSASSIN, TARGET, items=[dagger], posted_at="2026-01-01 13:30")
    game.act("review_plot", plot=id, posted_at=confirmed)
    assert chances(game, id)[0] == kill


def test_a_moderator_can_enter_armour_that_was_posted_before_the_plot(game, clock):
    mail = item(game, TARGET, "armour", 3)
    clock("15:00")
    id = plot(game, ASSASSIN, TARGET)
    declaration = {"character": TARGET, "armour": mail, "posted_at": "2026-01-01 14:00"}
    with refused("role"):
        game.act("declare_armour", player(2), **declaration)
    game.act("declare_armour", on_behalf_of=2, **declaration)
    assert chances(game, id)[0] == 10


@pytest.mark.parametrize(
    ("time", "code"),
    [("2026-01-01 12:59", "before_the_year"), ("2026-01-01 15:01", "after_filing"), ("1830", "invalid_input")],
)
def test_a_post_falls_between_the_new_year_and_the_filing(game, clock, time, code):
    clock("13:00")
    game.advance()
    clock("15:00")
    id = plot(game, ASSASSIN, TARGET)
    with refused(code):
        game.act("review_plot", plot=id, posted_at=time)


def test_the_earlier_plot_resolves_first_and_a_killing_voids_the_later(game, clock):
    clock("14:00")
    filed_first = plot(game, ASSASSIN, TARGET)
    posted_first = plot(game, FRIEND, TARGET)
    game.act("review_plot", plot=posted_first, posted_at="2026-01-01 13:00")
    assert [waiting.id for waiting in open_plots(game.state)] == [posted_first, filed_first]
    with refused("out_of_turn"):
        approve(game, filed_first)
    approve(game, posted_first, KILLS | ESCAPES)
    with refused("plot_closed"):
        approve(game, filed_first)
    game.advance()


def test_an_open_plot_never_holds_up_the_turn_and_carries_on_in_the_new_year(game):
    id = plot(game, ASSASSIN, TARGET)
    game.advance()
    approve(game, id, KILLS | ESCAPES)
    assert game[TARGET].died == 1201


@pytest.mark.parametrize(("rule", "kill"), [("full", 8), ("half", 11), ("none", 13)])
def test_a_plot_keeps_the_house_rule_that_it_was_filed_under(rule, kill):
    game = feud(Game(assassination_survival=rule))
    id = plot(game, ASSASSIN, main(game, "Wary", 4, survival=5))
    game.act("set_rules", rules={"assassination_survival": "half" if rule == "full" else "full"}, reason="Why not")
    assert chances(game, id)[0] == kill


def test_each_accomplice_answers_before_the_roll_and_only_those_who_agree_count(game):
    shy, own = main(game, "Shy", 4), game.person("Servant", player=1)
    id = plot(game, ASSASSIN, TARGET, accomplices=[FRIEND, shy, own])
    with refused("not_yours"):
        game.act("answer_plot", player(1), plot=id, accomplice=FRIEND, joins=True)
    game.act("answer_plot", player(3), plot=id, accomplice=FRIEND, joins=True)
    with refused("unanswered"):
        approve(game, id)
    game.act("answer_plot", player(4), plot=id, accomplice=shy, joins=False)
    assert chances(game, id) == (15, 16)


def test_one_attempt_a_year_binds_every_attacker_but_not_a_plot_that_was_never_rolled(game):
    game.act("withdraw_plot", player(1), plot=plot(game, ASSASSIN, TARGET))
    game.act("reject_plot", plot=plot(game, ASSASSIN, TARGET), reason="Out of character")
    approve(game, plot(game, ASSASSIN, TARGET), FAILS | ESCAPES)
    with refused("once_a_year"):
        plot(game, ASSASSIN, TARGET)
    friends = plot(game, FRIEND, TARGET, accomplices=[ASSASSIN])
    with refused("once_a_year"):
        game.act("answer_plot", player(1), plot=friends, accomplice=ASSASSIN, joins=True)
    game.advance(carry_over=True)
    assert plot(game, ASSASSIN, TARGET) in game.state[Plot]


def test_a_secret_open_plot_needs_the_targets_word_from_before_it_and_outlasts_their_leaving(game):
    hasty = plot(game, ASSASSIN, TARGET, kind="secret_open")
    game.act("declare_whereabouts", player(2), character=TARGET, place="The river", alone=True)
    with refused("not_alone"):
        approve(game, hasty)
    game.act("withdraw_plot", player(1), plot=hasty)
    id = plot(game, ASSASSIN, TARGET, kind="secret_open", guards=9)
    game.act("declare_whereabouts", player(2), character=TARGET, place="Among friends")
    with refused("flat_escape"):
        approve(game, id, escape_modifiers=modifier(-1))
    assert chances(game, id) == (13, 10)


def test_a_review_corrects_the_scene_and_replaces_modifiers_while_an_approval_only_adds(game):
    id = plot(game, ASSASSIN, TARGET)
    game.act("review_plot", plot=id, location="targets_home", guards=3, modifiers=modifier(4) + modifier(1, "Drunk"))
    game.act("review_plot", plot=id, weapon="poison", modifiers=modifier(2, "fog"), escape_modifiers=modifier(-2))
    with refused("discretion"):
        approve(game, id, escape_modifiers=modifier(-2, "Moonlight"))
    assert chances(game, id, modifiers=modifier(3, "Drunk")) == (5 + 1 + 2 + 3, 20 - 5 - 3 - 2)


@pytest.mark.parametrize(
    ("details", "code"),
    [
        ({"reason": None}, "no_reason"),
        ({"accomplices": [TARGET]}, "own_target"),
        ({"accomplices": [FRIEND, FRIEND]}, "named_twice"),
        ({"proxy": FRIEND}, "main"),
        ({"proxy": 4}, "not_yours"),
        ({"proxy": 4, "hireling": True}, "two_proxies"),
        ({"items": [1]}, "not_held"),
        ({"items": [2]}, "wrong_item"),
        ({"battle": "Red Ford", "location": "indoors"}, "not_outdoors"),
        ({"by": player(3)}, "not_yours"),
    ],
)
def test_a_plot_that_breaks_the_rules_is_refused(game, details, code):
    game.person("Another's servant", player=3)
    item(game, FRIEND, "assassination", 1)
    item(game, ASSASSIN, "armour", 1)
    with refused(code):
        plot(game, ASSASSIN, TARGET, **details)


def test_a_moderator_whose_house_is_involved_counts_as_a_player(game):
    plotter, victim, judge = (Actor("moderator", member, (1, 2, 100)) for member in (1, 2, 100))
    id = plot(game, ASSASSIN, TARGET, by=plotter, accomplices=[FRIEND])
    with refused("not_found"):
        game.act("reject_plot", victim, plot=id, reason="I would rather live")
    with refused("involved"):
        approve(game, id, by=plotter)
    with refused("not_yours"):
        game.act("answer_plot", plotter, plot=id, accomplice=FRIEND, joins=True)
    with refused("involved"):
        game.act("answer_plot", plotter, plot=id, accomplice=FRIEND, joins=True, on_behalf_of=3)
    game.act("reject_plot", judge, plot=id, reason="No cause")
    assert not game.state[Plot][id].own_interest


def test_an_involved_moderator_cannot_probe_for_a_plot_by_filing_its_twin(game):
    victim = Actor("moderator", 2, (2, 100))
    first = plot(game, ASSASSIN, TARGET)
    with refused("not_yours"):
        plot(game, ASSASSIN, TARGET, by=victim)
    twin = plot(game, ASSASSIN, TARGET, by=victim, on_behalf_of=1)
    approve(game, first, FAILS | ESCAPES)
    with refused("once_a_year"):
        approve(game, twin)


def test_the_only_moderator_rules_on_their_own_plot_and_the_flag_is_sealed(game):
    id = plot(game, ASSASSIN, TARGET)
    events = approve(game, id, KILLS | ESCAPES, by=Actor("moderator", 1, (1,)))
    assert game.state[Plot][id].own_interest
    assert "ruled" not in [event.fact.TYPE for event in events]


def test_a_child_of_nine_neither_plots_nor_duels(game):
    child = game.person("Child", age=9, player=1)
    for attempt in (
        lambda: plot(game, child, TARGET),
        lambda: plot(game, ASSASSIN, TARGET, proxy=child),
        lambda: plot(game, ASSASSIN, TARGET, accomplices=[child]),
        lambda: game.act("challenge", challenger=child, opponent=TARGET),
        lambda: game.act("challenge", challenger=TARGET, opponent=child),
    ):
        with refused("too_young"):
            attempt()


def test_a_dead_accomplice_gives_no_answer_and_is_not_waited_for(game):
    id = plot(game, ASSASSIN, TARGET, accomplices=[FRIEND])
    game.act("kill_character", character=FRIEND, reason="A fall")
    with refused("dead"):
        game.act("answer_plot", player(game[FRIEND].player), plot=id, accomplice=FRIEND, joins=False)
    assert chances(game, id)[0] == 13
