"""Two properties of any correction, reversal or amendment, in campaigns that are played at random.

Afterwards the state is that of a campaign in which the mistake was never made, and no action has fallen without cause.
Every fourth campaign is played on a real site, where some actions are posted through the forms.

CORRECTIONS=500 pytest tests/disputes/test_oracle.py -s searches at length.
"""

import os
import re
from collections import Counter, defaultdict
from functools import partial

import pytest
from msgspec import structs

from domain.core.actions import action_of
from domain.core.dice import Modifier
from domain.core.draws import draws_of
from domain.core.purposes import purpose_named
from domain.core.undoing import StruckRoll
from domain.core.years import month_of
from domain.dynasty.people import Character
from tests.support.battlefield import MARTIAL, take_the_field
from tests.support.economy import ECONOMY_ACTIONS, economy_business
from tests.support.fair_game import MEMBERS, FairGame
from tests.support.falls import Timeline, causeless_falls
from tests.support.improviser import Improviser
from tests.support.oracle import Note, Oracle, comparable, is_play
from tests.support.own_game import OWN_ACTIONS, OWN_GAME, own_business
from tests.support.site_game import SiteGame

CORRECTIONS = int(os.environ.get("CORRECTIONS", "60"))
IN_A_CAMPAIGN = 12
APART = {"advance", "set_rules", "cancel_request"}
WHY = {"reason": "So it was"}


def ordinary(kind):
    return is_play(kind) and kind.NAME not in APART


def any_of(game, choices):
    """From lists by kind. Each kind is as likely as any other, so that rare ones are tried too."""
    return game.random.choice(choices[game.random.choice(sorted(choices))])


def keys_of_the_same_side(past, roll):
    if roll.purpose == "tourney_bout":
        return [other.key for other in past.rolls if (other.purpose, other.character) == (roll.purpose, roll.character)]
    return ["every " + re.sub(r"\d+", "*", roll.key)]


def rule_on_a_roll(game, oracle):
    """Like the two that follow, it returns what it ruled and on which action, or None if it found nothing to do."""
    random, state, by_purpose = game.random, game.state, defaultdict(list)
    for past in (past for past in state.history if past.id in oracle.notes):
        for roll in (roll for roll in past.rolls if roll.id not in state[StruckRoll]):
            by_purpose[roll.purpose].append((past, roll))
    if not by_purpose:
        return None
    past, roll = any_of(game, by_purpose)
    note, purpose = oracle.notes[past.id], purpose_named(roll.purpose)
    game.act("dispute_roll", roll=roll.id, reason="Wrong", findings={"character": roll.character})
    ruling = {"dispute": state.last_ids["dispute"], **WHY}
    remedy = random.choice(["void", "overrule", *["correct"] * 3 * purpose.takes_modifiers])
    if remedy == "correct":
        value, every = random.choice((-20, -3, 3, 20)), random.random() < 0.25
        fog = {"name": "Fog", "value": value, "reason": "Missed"}
        game.act("correct_roll", **ruling, modifier=fog, every_roll=every)
        for key in keys_of_the_same_side(past, roll) if every and not past.secret else [roll.key]:
            note.added[key] += (Modifier("Fog", value, "Missed"),)
    elif remedy == "void":
        game.act("void_roll", **ruling)
        for die in roll.dice:
            del note.dice[die.key]
    else:
        living = [person.id for person in state[Character] if person.alive]
        dies = random.choice(living) if living and random.random() < 0.3 else None
        game.act("overrule_roll", **ruling, outcome="Otherwise", dies=dies)
        note.overruled.add(roll.key)
        note.fell = past.secret or not purpose.overruled_alone
        if dies:
            oracle.notes[state.history[-1].id] = Note(state.history[-1], {}, kills=dies)
    return remedy, past


def any_standing_action(game, oracle):
    by_name = defaultdict(list)
    for note in oracle.notes.values():
        if not note.fell and note.past.order.name != "advance":
            by_name[note.past.order.name].append(note)
    return any_of(game, by_name)


def reverse_an_action(game, oracle):
    note = any_standing_action(game, oracle)
    if not game.attempt("reverse_action", action=note.past.id, **WHY):
        return None
    note.fell = True
    return "reverse", note.past


def amend_an_action(game, oracle):
    note = any_standing_action(game, oracle)
    asked = action_of(note.past.order)
    for _ in range(0 if note.past.blind else 12):
        other = Improviser(game.random, game.state, MEMBERS).input_for(type(asked))
        fields = sorted(other.keys() - {"post", "reason"})
        changes = {field: other[field] for field in game.random.sample(fields, min(len(fields), 1))}
        if game.attempt("amend_action", action=note.past.id, changes=changes, **WHY):
            given = game.state.history[-1].order.input["changes"]  # a form may have put it another way
            order = structs.replace(note.past.order, input=asked.input() | given)
            note.past = structs.replace(note.past, order=order)
            return "amend", note.past
    return None


def put_something_right(game, oracle):
    oracle.take_notes()
    before, draw = Timeline(game.state), draws_of(game.state).next
    if not (ruled := game.random.choice((rule_on_a_roll, reverse_an_action, amend_an_action))(game, oracle)):
        return None
    remedy, past = ruled

    expected = comparable(oracle.state(draw, before, amended=past.id if remedy == "amend" else None))
    found = comparable(game.state)
    assert {kind: rows for kind, rows in found.items() if rows != expected[kind]} == {
        kind: rows for kind, rows in expected.items() if rows != found[kind]
    }
    assert list(causeless_falls(before, game.state, undone=past.id)) == []
    return remedy


def march_on(game):
    """An army sets out for another land, and a month passes."""
    armies, lands = (list(game.state.tables[kind].rows) for kind in ("army", "territory"))
    if armies and lands:
        game.attempt("march_army", army=game.random.choice(armies), to=game.random.choice(lands))
    game.attempt("next_month", from_year=game.state.year, from_month=month_of(game.state))


@pytest.mark.parametrize("seed", range(-(-CORRECTIONS // IN_A_CAMPAIGN)))
def test_a_campaign_that_is_put_right_equals_one_without_the_mistake_and_nothing_falls_without_cause(seed, request):
    steppe, expedition, own, on_a_site = seed % 3 != 1, seed % 3 != 0, seed % 3 == 0, seed % 4 == 2
    start = partial(SiteGame, *map(request.getfixturevalue, ("application", "client"))) if on_a_site else FairGame
    game = start(seed, "steppe" if steppe else "violet-flower", violet_flower=expedition, **(MARTIAL if steppe else {}))
    if steppe:
        game.settle_the_steppe()
        game.act("change_game", parts=OWN_GAME if own else {"months": OWN_GAME["months"]})
    if expedition:
        game.set_out()
    game.may_post = True
    game.improvise(25, ordinary)
    oracle, made = Oracle(game), Counter()
    if steppe:
        game.advance()
    in_the_steppe = [game.quarrel, game.make_ties, partial(take_the_field, game), partial(march_on, game)]
    while made.total() < IN_A_CAMPAIGN:
        if game.random.random() < 0.4 or not made:
            game.random.choice(in_the_steppe * steppe + [game.skirmish] * 2 * expedition)()
        if own:
            game.go_about(own_business)
        if own and made.total() % 3 == 0:
            game.go_about(economy_business)
        game.improvise(5, ordinary)
        made.update(filter(None, [put_something_right(game, oracle)]))

    game.audit()
    played = {note.past.order.name for note in oracle.notes.values()}
    assert not own or played >= OWN_ACTIONS | ECONOMY_ACTIONS
    assert not on_a_site or game.posted.total() > 5
    fallen = sum(note.fell for note in oracle.notes.values())
    print("\nPlayed:", *sorted(played), *(["\nPosted:", dict(game.posted)] if on_a_site else []), end="")
    print(f"\n{made.total()} rulings over {len(oracle.notes)} actions, of which {fallen} fell: {dict(made)}")
