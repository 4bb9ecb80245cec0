"""The year as it would have gone had there been no mistake.

The oracle never rewinds. It starts again from a copy of the year's first morning and gives the same orders, one by
one, keeping its own notes of dice and rulings. From the real campaign it takes only the names of new things (their
ids), and the dice that had never been rolled, once it has checked that they come from the ruling's draw.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from msgspec import structs

from domain.campaign.order import aftermath
from domain.core.actions import action_of
from domain.core.dice import Dice
from domain.core.held_dice import kept_dice
from domain.core.orders import ActionTaken
from domain.core.playing import EXTREMES, play, trying
from domain.core.records import RECORDS
from domain.core.refusals import Refused, require
from domain.core.scene import Scene
from domain.core.state import ENGINE
from domain.dynasty.death import end_life
from domain.dynasty.offers import Accepts
from domain.dynasty.people import Character
from domain.intrigue.plots import OnPlot, Plot
from domain.rolls.blind import BlindRoll
from ledger.snapshot_codec import decode_snapshot, encode_snapshot


def is_play(kind):
    """As against a ruling on earlier play."""
    return kind.subject() not in ("disputes", "year_undo")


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
            places |= {"id": 0} if kind in ("secret_value", "field_value", "tribe_edit", "volley") else {}
            tables[kind] = [structs.replace(record, **places) for record in table]
    return tables


class Oracle:
    def __init__(self, game):
        self.game, self.morning, self.notes = game, encode_snapshot(game.head), {}
        self.first, self.last_played = game.head.position + 1, {}

    def take_notes(self):
        self.last_played = {past.id: past for past in self.game.state.history}
        for past in self.game.state.history:
            if past.id >= self.first and past.id not in self.notes and is_play(action_of(past.order)):
                self.notes[past.id] = Note(past, {die.key: die for roll in past.rolls for die in roll.dice})

    def state(self, draw, timeline, amended):
        self.timeline, self.amended = timeline, amended
        state = decode_snapshot(self.morning, 0).state
        for id, note in sorted(self.notes.items()):
            if not note.fell:
                self.give(state, id, note, draw)
        return state

    def require_the_same_terms(self, state, note, offer):
        """As those of the offer that it answered before the ruling, which may be another between the same people."""
        waiting = {id: was for id, was in self.timeline.before(note.past.id)[offer.KIND].items() if was.waiting}
        alike = (was for was in waiting.values() if (was.maker, was.asked) == (offer.maker, offer.asked))
        seen = waiting.get(offer.id) or next(alike, None)
        amended = self.amended and (offer.KIND, offer.id) in self.timeline.history[self.amended].made
        require(seen == offer or (seen and not amended and seen.in_words(state) == offer.in_words(state)), "", "")

    def require_the_same_plot(self, state, action):
        """An accomplice agreed to all of a plot as it was filed, and a moderator judged it for its target."""
        (filed,) = self.timeline.made_by(action.plot, Plot.KIND)
        same_target = filed.target == state[Plot][action.plot].target
        require(action.NAME == "withdraw_plot" or (same_target and not getattr(action, "joins", False)), "", "")

    def costs_more(self, state, note, action):
        """Whether a player's action would now cost more than it ever did, with any new dice at either extreme."""
        if action.PERMISSION != "player":
            return False
        for extreme in EXTREMES:

            def faces(label, sides, extreme=extreme):
                return note.dice[label].value if label in note.dice else extreme(label, sides)

            with trying(state, action, note.past.order.actor, faces, aftermath):
                if state.cost - Counter(self.last_played[note.past.id].cost):
                    return True
        return False

    def give(self, state, id, note, draw):
        order, real = note.past.order, self.game.state.past(id)
        action = action_of(order)
        # An update is never dropped whole. It passes over each row that the rules now refuse.
        is_update = order.name == "update_almanac"
        # A move in a fight is given as its author meant it, which goes by how it last went.
        state.last_played = self.last_played.get(id)
        try:
            if not (note.kills or is_update):
                action.admit(state, order.actor)
            if isinstance(action, Accepts):
                self.require_the_same_terms(state, note, action.find_offer(state))
            if isinstance(action, OnPlot) and action.plot == self.amended:
                self.require_the_same_plot(state, action)
        except Refused:
            note.fell = not note.past.blind
            assert real.fell or real.blind, f"{order} should have been dropped"
            if note.past.blind:  # It stands as it was rolled, so it can still be unsealed.
                for blind_roll in self.timeline.made_by(id, BlindRoll.KIND):
                    state[BlindRoll].put(blind_roll)
                state.settle()
            return
        if real.fell and self.costs_more(state, note, action):
            note.fell = True
            return
        assert not real.fell, f"{order} should have stood: {self.game.state.tables['struck'].get(id)}"

        def never_rolled(label, sides):
            (die,) = (die for roll in real.rolls for die in roll.dice if die.key == label)
            is_kept = kept_dice(self.game.state).get(label) == die
            assert is_kept or (die.draw, die.sides) == (draw, sides), "a die is not its own, kept or the ruling's"
            note.dice[label] = die
            return die.value

        names = defaultdict(list, roll=[roll.id for roll in real.rolls])
        for (kind, made), was in real.before.items():
            names[kind] += [made] * (was is None)

        def give_it():
            state.numbering.follow(names)
            scene = Scene(state, order.actor, id, id)
            scene.dice = Dice(never_rolled, draw, note.dice, ENGINE, sealed=note.past.secret)
            scene.corrections, scene.overrulings = dict(note.added), note.overruled
            scene.record(ActionTaken(id, note.past.at, note.past.engine, order))
            if is_update:  # `play` would ask again whose people it names, and some may now never be born.
                action.decide(scene)
                aftermath(scene)
            elif not note.kills:
                play(action, scene, aftermath, note.past.secret)
            elif (person := state[Character].get(note.kills)) and person.alive:
                end_life(scene, person.id, "by a moderator's ruling")
                aftermath(scene)
            taken = {kind: ids for kind, ids in state.numbering.taken.items() if kind != "roll"}
            return [(kind, at) for kind in taken for at, id in enumerate(taken[kind]) if id not in state.tables[kind]]

        # What an action both makes and removes has no name in the real campaign, and must not use up another's.
        if passing := give_it():
            state.roll_back()
            for kind, place in passing:
                names[kind].insert(place, None)
            give_it()
        state.settle()
