"""After any correction, the state is that of a campaign in which the roll came out so at first.

The oracle never rewinds. It starts again from a copy of the year's first morning and gives the same orders, one by
one, keeping its own notes of dice and rulings. From the real campaign it takes only the names of new things (their
ids), and the dice that had never been rolled, once it has checked that they come from the ruling's draw.

CORRECTIONS=500 pytest tests/disputes/test_oracle.py -s searches at length.
"""

import os
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import partial

import pytest
from msgspec import structs

from domain.campaign.order import aftermath
from domain.core.actions import action_of
from domain.core.dice import Dice, Modifier
from domain.core.draws import draws_of
from domain.core.orders import ActionTaken
from domain.core.playing import play
from domain.core.purposes import purpose_named
from domain.core.records import RECORDS
from domain.core.refusals import Refused
from domain.core.scene import Scene
from domain.core.undoing import StruckRoll
from domain.dynasty.death import end_life
from domain.dynasty.people import Character
from ledger.freezing import freeze, thaw
from tests.support.battlefield import MARTIAL, take_the_field
from tests.support.fair_game import FairGame
from tests.support.own_game import OWN_ACTIONS, OWN_GAME, own_business

CORRECTIONS = int(os.environ.get("CORRECTIONS", "48"))
IN_A_CAMPAIGN = 8
APART = {"advance", "take_back_year", "reverse_action", "set_rules", "cancel_request"}


def ordinary(kind):
    return kind.subject() != "disputes" and kind.NAME not in APART


@dataclass
class Note:
    """An order of the year, and what rulings have said about it."""

    past: object
    dice: dict
    added: dict = field(default_factory=lambda: defaultdict(tuple))
    overruled: set = field(default_factory=set)
    fell: bool = False
    kills: int | None = None


def comparable(state):
    """All that play changes, without the places in the log where secrets were sealed, and without blind rolls."""
    tables = {}
    for kind, table in state.tables.items():
        if not RECORDS[kind].LASTING and kind != "blind_roll":
            places = {name: None for name in ("seals", "event") if name in RECORDS[kind].__struct_fields__}
            # No order can name these, and their ids only keep them in order.
            places |= {"id": 0} if kind in ("secret_value", "field_value", "tribe_edit") else {}
            tables[kind] = [structs.replace(record, **places) for record in table]
    return tables


class Oracle:
    def __init__(self, game):
        self.game, self.morning, self.notes = game, freeze(game.head), {}
        self.first = game.head.position + 1

    def take_notes(self):
        for past in self.game.state.history:
            if past.id >= self.first and past.id not in self.notes and action_of(past.order).subject() != "disputes":
                self.notes[past.id] = Note(past, {die.key: die for roll in past.rolls for die in roll.dice})

    def state(self, draw):
        state = thaw(self.morning, 0).state
        for id, note in sorted(self.notes.items()):
            if not note.fell:
                self.give(state, id, note, draw)
        return state

    def give(self, state, id, note, draw):
        order, real = note.past.order, self.game.state.past(id)
        action = action_of(order)
        try:
            # An update is never dropped whole. It passes over each row that the rules now refuse.
            if not (note.kills or order.name == "update_almanac"):
                action.admit(state, order.actor)
        except Refused:
            note.fell = not note.past.blind
            assert real.fell or real.blind, f"{order} should have been dropped"
            return
        assert not real.fell, f"{self.game.state.tables['struck'].get(id)} should have stood"

        def never_rolled(label, sides):
            (die,) = (die for roll in real.rolls for die in roll.dice if die.key == label)
            assert (die.draw, die.sides) == (draw, sides), "a die is neither the action's own nor the ruling's"
            note.dice[label] = die
            return die.value

        names = defaultdict(list, roll=[roll.id for roll in real.rolls])
        for (kind, made), was in real.before.items():
            names[kind] += [made] * (was is None)
        state.numbering.follow(names)
        scene = Scene(state, order.actor, id, id)
        scene.dice = Dice(never_rolled, draw, note.dice, sealed=note.past.secret)
        scene.corrections, scene.overrulings = dict(note.added), note.overruled
        scene.record(ActionTaken(id, note.past.at, note.past.engine, order))
        if not note.kills:
            play(action, scene, aftermath, note.past.secret)
        elif (person := state[Character].get(note.kills)) and person.alive:
            end_life(scene, person.id, "by a moderator's ruling")
            aftermath(scene)
        state.settle()


def keys_of_the_same_side(past, roll):
    if roll.purpose == "tourney_bout":
        return [other.key for other in past.rolls if (other.purpose, other.character) == (roll.purpose, roll.character)]
    return ["every " + re.sub(r"\d+", "*", roll.key)]


def correct_something(game, oracle):
    random, state = game.random, game.state
    oracle.take_notes()
    by_purpose = defaultdict(list)
    for past in (past for past in state.history if past.id in oracle.notes):
        for roll in (roll for roll in past.rolls if roll.id not in state[StruckRoll]):
            by_purpose[roll.purpose].append((past, roll))
    if not by_purpose:
        return None
    past, roll = random.choice(by_purpose[random.choice(sorted(by_purpose))])
    note, purpose, draw = oracle.notes[past.id], purpose_named(roll.purpose), draws_of(state).next
    game.act("dispute_roll", roll=roll.id, reason="Wrong", findings={"character": roll.character})
    ruling = {"dispute": state.last_ids["dispute"], "reason": "So it was"}
    remedy = random.choice(["void", "overrule", *["correct"] * 3 * purpose.takes_modifiers])
    if remedy == "correct":
        value, every = random.choice((-20, -3, 3, 20)), random.random() < 0.25
        game.act(
            "correct_roll", **ruling, modifier={"name": "Fog", "value": value, "reason": "Missed"}, every_roll=every
        )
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
    found, expected = comparable(state), comparable(oracle.state(draw))
    assert {kind: rows for kind, rows in found.items() if rows != expected[kind]} == {
        kind: rows for kind, rows in expected.items() if rows != found[kind]
    }
    return remedy, roll.purpose


@pytest.mark.parametrize("seed", range(-(-CORRECTIONS // IN_A_CAMPAIGN)))
def test_a_corrected_campaign_equals_one_in_which_the_roll_fell_so_at_first(seed):
    steppe, expedition = seed % 3 != 1, seed % 3 != 0
    game = FairGame(
        seed, "steppe" if steppe else "violet-flower", violet_flower=expedition, **(MARTIAL if steppe else {})
    )
    if steppe:
        game.settle_the_steppe()
    if own := seed % 3 == 0:
        game.act("change_game", parts=OWN_GAME)
    if expedition:
        game.set_out()
    game.improvise(25, ordinary)
    oracle, made = Oracle(game), Counter()
    if steppe:
        game.advance()
    while made.total() < IN_A_CAMPAIGN:
        if game.random.random() < 0.4 or not made:
            game.random.choice(
                [game.quarrel, game.make_ties, partial(take_the_field, game)] * steppe + [game.skirmish] * expedition
            )()
        if own:
            game.go_about(own_business)
        game.improvise(10, ordinary)
        made.update(filter(None, [correct_something(game, oracle)]))

    game.audit()
    assert not own or {note.past.order.name for note in oracle.notes.values()} >= OWN_ACTIONS
    fallen = sum(note.fell for note in oracle.notes.values())
    print("\nPlayed:", *sorted({note.past.order.name for note in oracle.notes.values()}), end="")
    print(f"\n{made.total()} corrections over {len(oracle.notes)} actions, of which {fallen} fell: {sorted(made)}")
