"""Each player action in the golden logs is tried again, just before it was taken, by a player with no part in it."""

from collections import Counter

import pytest

from domain.core.actions import ACTIONS
from domain.core.actors import Actor
from domain.core.orders import ActionTaken
from domain.core.refusals import Forbidden, Missing, Refused
from domain.dynasty.people import Character
from ledger import procedure
from ledger.head import Head, in_steps
from ledger.lines import read_entry
from tests.golden.corpus import ADD_ONE, LOGS, lines_of, orders_in

STRANGER = 9_999

# What any player may do, and why. With one of the fields that follow, it is someone's own again.
FOR_ANYONE = {
    "dispute_roll": ("Every roll is everyone's business.",),
    "dispute_action": ("Every action is everyone's business.",),
    "roll": ("Free dice change nothing.", "character"),
    "roll_blind": ("Free dice change nothing.", "character"),
    "create_character": ("It is how a player joins.", "dynasty", "father", "mother"),
    "roll_hero": ("It is how a player joins an expedition.", "character", "player"),
    "found_tribe": ("A new tribe is its founder's own.", "dynasty"),
    "leave_to_matchmaker": ("It speaks only for the asker's own people.",),
    "mark_ready": ("It speaks only for the asker.",),
    "ask_moderators": ("Any player may write to them.",),
}


def is_for_anyone(action):
    if action.NAME == "seal_order":
        return is_for_anyone(ACTIONS[action.action].parse(action.given))
    return action.NAME in FOR_ANYONE and not any(getattr(action, field) for field in FOR_ANYONE[action.NAME][1:])


def refusal(state, action, member, bench):
    try:
        action.admit(state, Actor("player", member, bench))
    except Refused as refused:
        return refused
    return None


def player_actions(name):
    """Each with the state before it, if some player may take it. A moderator may have entered it for them."""
    head = Head()
    for step in in_steps(map(read_entry, lines_of(name))):
        first = step[0].event
        if isinstance(first.fact, ActionTaken):
            order = first.fact.order or first.sealed[0].fact
            action = procedure.action_of(order)
            if action.PERMISSION == "player":
                players = {order.actor.member, action.on_behalf_of, *(each.player for each in head.state[Character])}
                action, bench = action.model_copy(update={"on_behalf_of": None}), order.actor.bench
                if any(not refusal(head.state, action, member, bench) for member in players - {None}):
                    yield head.state, action, bench
        head.replay(step)


def try_as_a_stranger(logs):
    """How often each action was tried where a right is needed, and what went wrong."""
    tried, holes = Counter(), {}
    for name in logs:
        for state, action, bench in player_actions(name):
            refused = refusal(state, action, STRANGER, bench)
            tried[action.NAME, is_for_anyone(action)] += 1
            # Missing, for a secret that is not theirs to know of. Its owner found it.
            if not (refused is None if is_for_anyone(action) else isinstance(refused, Forbidden | Missing)):
                holes[action.NAME] = f"In {name}, a stranger's {action!r} was answered with {refused!r}."
    return tried, holes


def test_a_stranger_is_refused_every_player_action_for_lack_of_right():
    tried, holes = try_as_a_stranger(LOGS)
    assert holes == {}
    due = {(name, False) for name, kind in ACTIONS.items() if kind.PERMISSION == "player"}
    due -= {(name, False) for name, (_, *fields) in FOR_ANYONE.items() if not fields}
    assert not (due | {(name, True) for name in FOR_ANYONE}) - tried.keys(), ADD_ONE


@pytest.mark.parametrize("name", ["renounce_grant", "withdraw_birth_request"])
def test_an_action_that_forgets_who_is_asking_is_caught(name, monkeypatch):
    check = ACTIONS[name].check
    monkeypatch.setattr(ACTIONS[name], "check", lambda action, state, _: check(action, state, Actor("moderator")))
    logs = [log for log in LOGS if any(order["name"] == name for order in orders_in(lines_of(log)))]
    assert try_as_a_stranger(logs)[1].keys() == {name}
