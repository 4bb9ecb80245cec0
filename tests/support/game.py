"""The rules with scripted dice and no database."""

from collections import Counter
from contextlib import contextmanager
from fractions import Fraction
from functools import cache
from math import prod

import pytest

from domain.core.actions import RETIRED, action_named, action_of
from domain.core.actors import HOST, Actor
from domain.core.dice import Rolled
from domain.core.orders import Order
from domain.core.refusals import Refused
from domain.core.state import ENGINE
from domain.dynasty.consent import HeldAction
from domain.dynasty.people import Character, Dynasty
from games import rules_of
from ledger import procedure
from ledger.head import Head
from ledger.lines import read_entry, write_entries
from ledger.snapshot_codec import decode_snapshot, encode_snapshot

MODERATOR = Actor("moderator", 100, (100,))
NOON = "2026-01-01T12:00:00.000Z"


def player(member):
    return Actor("player", member, MODERATOR.bench)


# A sealed draw's dice are numbered in the order rolled. Tests call those of a plot by their purposes.
PLOT_DICE = {"assassination": "sealed/0", "escape": "sealed/1", "questioning": "sealed/2"}


def _known_as(label):
    return next((f"{purpose} {label}" for purpose, key in PLOT_DICE.items() if label.startswith(key)), label)


def scripted(dice):
    """A list gives faces in order. A dict gives them by any part of the label. Any other die shows its highest."""
    if callable(dice):
        return dice
    if isinstance(dice, dict):
        return lambda label, sides: next((face for part, face in dice.items() if part in _known_as(label)), sides)
    faces = iter(dice)
    return cache(lambda label, sides: next(faces, sides))


def facts(events, kind):
    return [event.fact for event in events if isinstance(event.fact, kind)]


class Game:
    def __init__(self, year=1200, preset="living_world", game="steppe", **rules):
        self.head, self.lines = Head(), []
        self.act(
            "open",
            HOST,
            name="Test",
            year=year,
            preset=preset,
            rules=rules,
            game=rules_of(game),
            epoch="",
            commitment="",
        )

    @property
    def state(self):
        return self.head.state

    def __getitem__(self, id):
        return self.state[Character][id]

    def house(self, name):
        return next(house for house in self.state[Dynasty] if house.name == name)

    def act(self, action, by=MODERATOR, /, dice=(), engine=ENGINE, **input):
        for prelude in self._preludes(action, by, input):
            self._keep(procedure.begin(self.head, *prelude, NOON))
        events = self._keep(self._begin(self.head, action, by, input, engine))
        while procedure.pending_in(self.state):
            events += self._keep(procedure.conclude(self.head, b"", "", "", faces=scripted(dice)))
            if postlude := procedure.postlude(self.state):
                events += self._keep(procedure.begin(self.head, *postlude, NOON))
        return events

    def accept(self, by=MODERATOR):
        """The latest action that is held for someone's consent."""
        return self.act("accept_offer", by, offer=max(self.state[HeldAction].rows))

    def advance(self, dice=(), **input):
        return self.act("advance", dice=dice, from_year=self.state.year, **input)

    def rolls(self, events, purpose=None):
        return [roll for roll in facts(events, Rolled) if purpose in (None, roll.purpose)]

    def person(self, name, sex="M", age=25, father=None, mother=None, spouse=None, **details):
        """Bring someone in by roster, which allows any age and skills. `dynasty` is a name."""
        id = self.state[Character].next_id
        links = {"father": father and self[father].ref, "mother": mother and self[mother].ref}
        born, spouses = None if age is None else self.state.year - age, [self[spouse].ref] if spouse else []
        row = {"ref": f"r{id}", "name": name, "sex": sex, "born": born, "spouses": spouses} | links | details
        self.act("import_roster", people=[row])
        return id

    def outlive(self, *ids):
        """Advance a year in which exactly these die. They must be due a roll for old age or childhood."""
        events = self.advance({f"{purpose}/{id}/": 1 for id in ids for purpose in ("old_age", "childhood")})
        assert not any(self[id].alive for id in ids), "someone was not due a fatal roll"
        return events

    def odds(self, action, observe, by=MODERATOR, /, **input):
        """The exact chance of each `observe(state, events)`, from every way that the dice can fall."""
        head = decode_snapshot(encode_snapshot(self.head), self.head.position)
        head.position += len(self._begin(head, action, by, input))
        head.state.settle()
        chances, fall = Counter(), []
        while True:
            thrown = []

            def faces(label, sides, fall=fall, thrown=thrown):
                thrown.append([fall[len(thrown)][0] if len(thrown) < len(fall) else 1, sides])
                return thrown[-1][0]

            events = procedure.conclude(head, b"", "", "", faces=faces)
            chances[observe(head.state, events)] += Fraction(1, prod(sides for _, sides in thrown))
            head.state.roll_back()
            while thrown and thrown[-1][0] == thrown[-1][1]:
                thrown.pop()
            if not thrown:
                return dict(chances)
            thrown[-1][0] += 1
            fall = thrown

    def _preludes(self, name, by, input):
        if name in ("next_month", "advance"):
            action = action_named(name).parse(input)
            for prelude in procedure.preludes(self.state, action):
                procedure.admit(self.state, action, Order(name, action.input(), by))
                yield prelude

    def _begin(self, head, name, by, input, engine=ENGINE):
        order = Order(name, (RETIRED.get((name, engine)) or action_named(name)).parse(input).input(), by)
        action = action_of(order)
        procedure.admit(head.state, action, order, engine)
        return procedure.begin(head, action, order, NOON, engine)

    def _keep(self, events):
        entries = write_entries(events, self.head.hash, lambda position: self.lines[position - 1])
        self.lines += [entry.line for entry in entries]
        assert [read_entry(entry.line).event for entry in entries] == events, "an event did not survive storage"
        self.head.settle(entries)
        return events


@contextmanager
def refused(code):
    """The block must be refused, and for this reason."""
    with pytest.raises(Refused) as caught:
        yield caught
    assert caught.value.code == code, str(caught.value)
