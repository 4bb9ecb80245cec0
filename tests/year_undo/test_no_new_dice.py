"""Taking back a year, or reversing a month, is no reroll and no foresight, whatever is done in between."""

import os
import re
from collections import defaultdict

import pytest

from domain.core.dice import Rolled
from domain.core.years import Month, month_of
from domain.war.battles import Battle, waiting
from domain.year_undo.comparing import Replay
from ledger.audit import verify
from tests.support.battlefield import MARTIAL
from tests.support.disputes import KHAN, RIVAL, SON, WHY, khanate
from tests.support.fair_game import FairGame
from tests.support.feud import main
from tests.support.game import facts, player, refused
from tests.support.group_rolls import fever
from tests.support.own_game import OWN_GAME

# TAKE_BACKS=100 pytest tests/year_undo/test_no_new_dice.py searches at length.
CAMPAIGNS = int(os.environ.get("TAKE_BACKS", "6"))


def old_age(sides):
    return {"sides": sides, "bands": [{"from_age": 40, "chance": sides // 4}]}


def pox(sides, name="the pox"):
    rows = [{"low": 1, "high": 1, "outcome": "Dies", "effect": "dies"}, {"low": 2, "high": sides, "outcome": "Lives"}]
    return {"named_tables": [fever(rows, name, when="yearly")]}


def meddle(game):
    random = game.random
    for _ in range(random.randint(1, 4)):
        sides = random.choice((6, 20, 21, 100))
        match random.randrange(7):
            case 0:
                game.attempt("change_game", parts={"tables": {"old_age": old_age(sides)}})
            case 1:
                game.attempt(
                    "change_game",
                    parts={"tables": {"childhood": {"sides": sides, "bands": [{"from_age": 0, "chance": 1}]}}},
                )
            case 2:
                rows = [{"low": 1, "high": sides, "outcome": "healthy"}]
                game.attempt(
                    "change_game", parts={"tables": {"birth": [{"name": "birth", "sides": sides, "rows": rows}]}}
                )
            case 3:
                game.attempt("change_game", parts={"named_tables": []})
            case 4:
                game.attempt("change_game", parts=pox(sides, f"the pox {random.randrange(3)}"))
            case 5:
                game.attempt("reverse_action", action=random.choice(game.state.history[-6:]).id, **WHY)
            case _:
                game.improvise(6, lambda kind: kind.PERMISSION == "moderator" and not kind.ROLLS and not kind.CONFIRMED)


@pytest.mark.parametrize("seed", range(CAMPAIGNS))
def test_nobody_who_has_rolled_gets_a_new_die_whatever_is_ruled_between_take_backs(seed):
    game = FairGame(seed)
    game.settle_the_steppe()
    game.act("change_game", parts=pox(20))
    thrown, runs = defaultdict(set), 0
    while runs < 6 and game.state.rules.years:
        before = {who: set(dice) for who, dice in thrown.items()}
        rolls = facts(game.advance(), Rolled)
        for roll in rolls:
            for die in roll.dice:
                # The same person and the same part of the same roll. Any yearly table counts as any other.
                who = re.sub(r"named/\w+", "named", die.label)
                assert die in before.get(who, {die}), f"{who} was rolled again"
                thrown[who].add(die)
        if runs:
            known = set().union(*before.values())
            new = {die for roll in rolls for die in roll.dice} - known
            assert game.state[Replay][game.state.history[0].id].new_dice == len(new)
        if runs % 2:
            game.act("reverse_action", action=game.state.history[0].id, **WHY)
        else:
            game.act("take_back_year", year=1201, **WHY)
        meddle(game)
        runs += 1
    assert runs > 1 and len(thrown) > 30
    game.audit()


def play_time(game):
    """A month or the rest of the year, and then any battle that it brings about."""
    state = game.state
    month = {"from_year": state.year, "from_month": month_of(state)}
    events = (game.random.random() < 0.8 and game.attempt("next_month", **month)) or game.advance()
    return events + [event for fight in waiting(state) for event in game.attempt("fight_battle", battle=fight.id) or ()]


@pytest.mark.parametrize("seed", range(-(-CAMPAIGNS // 2)))
def test_no_siege_or_battle_gets_a_new_die_however_months_and_years_are_reversed(seed):
    game = FairGame(seed, **MARTIAL)
    game.settle_the_steppe()
    game.act("change_game", parts={"months": OWN_GAME["months"]})
    for land, lord in ((1, 1), (3, 11)):
        game.act("set_route", territory=land, to=land + 1, days=game.random.randint(20, 150))
        game.act("declare_war", character=lord, on=lord + 5)
        game.act("set_levy", territory=land, size=400, **WHY)
        game.act("raise_army", territory=land)
        game.act("march_army", army=game.state.last_ids["army"], to=land + 1)
    game.act("set_levy", territory=2, size=400, **WHY)
    game.act("raise_army", territory=2)
    thrown, repeats, fought = {}, 0, False
    for turn in range(60):
        if turn >= 12 and repeats > 5 and fought:
            break
        rolls = facts(play_time(game), Rolled)
        fought |= any(roll.purpose == "battle_round" for roll in rolls)
        for die in (die for roll in rolls for die in roll.dice):
            # A battle is known by its place, whatever number it has this time.
            number = re.match(r"battle/(\d+)", die.label)
            label = die.label.replace(number[0], game.state[Battle][int(number[1])].name) if number else die.label
            repeats += label in thrown
            assert thrown.setdefault(label, die) == die, f"{label} was rolled again"
        if game.state.year > 1200:
            game.act("take_back_year", year=1201, undo_later_actions=True, **WHY)
        elif game.random.random() < 0.6:
            game.act("reverse_action", action=game.random.choice(list(game.state[Month])).action, **WHY)
    assert repeats > 5 and fought
    assert verify(game.lines).voids == []
    game.audit()


def test_a_kept_die_counts_as_far_up_a_table_with_other_sides():
    game = khanate()
    (first,) = game.rolls(game.advance({"old_age": 5}), "old_age")
    for sides, total, alive in ((100, 23, False), (21, 5, False), (6, 2, True), (20, 5, False)):
        game.act("take_back_year", year=1201, **WHY)
        game.act("change_game", parts={"tables": {"old_age": old_age(sides)}})
        (again,) = game.rolls(game.advance(), "old_age")
        assert (again.dice, again.total, game[KHAN].alive) == (first.dice, total, alive)


DODGES = {
    "give_item": {"item": 1, "to": RIVAL},
    "grant_land": {"territory": 1, "vassal": RIVAL, "share": 0},
    "execute_captive": {"captive": 6},
    "accept_duel": {"duel": 1},
    "transfer": {"payer": KHAN, "payee": RIVAL, "amount": 500},
}


@pytest.mark.parametrize("dodge", DODGES)
def test_a_doomed_lord_can_change_nothing_that_the_year_settled(dodge):
    game = khanate()
    challenger, captive = main(game, "Challenger", 3), game.person("Captive")
    game.act("take_captive", captive=captive, captor=KHAN, **WHY)
    game.act("challenge", player(3), challenger=challenger, opponent=KHAN)
    game.act("grant_money", character=SON, amount=10, **WHY)
    game.advance({"old_age": 1})
    game.act("take_back_year", year=1201, **WHY)

    with refused("fate_known"):
        game.act(dodge, player(1), **DODGES[dodge])

    game.act("transfer", player(1), payer=SON, payee=RIVAL, amount=10)
    game.act("roll", player(1), expression="d20")
