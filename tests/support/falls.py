"""Whether each action that fell in a replay had cause to: something that it concerns is really gone or changed."""

import re
from contextlib import contextmanager, suppress

from domain.core.actions import action_of
from domain.core.records import Table
from domain.core.refusals import Refused
from domain.core.undoing import Struck
from domain.custom_fields.values import FieldValue
from domain.economy.records import Asset

# Records that come about by themselves are the same only if they belong to the same people or place.
BELONGING = {
    "character": lambda person: person.origin in ("born", "wed") and (person.mother, person.spouses[:1]),
    "battle": lambda battle: battle.place,
    "wardship": lambda wardship: wardship.ward,
}
# What else the price of an action, or the row that its dice lead to, can depend on.
PRICED_BY = (FieldValue.KIND, Asset.KIND)


class Timeline:
    """The year as it stands, so that any moment of it can be looked at later."""

    def __init__(self, state):
        self.history = {past.id: past for past in state.history}
        self.rows = {kind: dict(table.rows) for kind, table in state.tables.items()}

    def before(self, action):
        rows = {kind: dict(rows) for kind, rows in self.rows.items()}
        for past in (past for past in reversed(self.history.values()) if past.id >= action):
            for (kind, id), was in past.before.items():
                rows[kind][id] = was
        return {kind: {id: row for id, row in table.items() if row} for kind, table in rows.items()}

    def made_by(self, action, kind):
        after = self.before(action + 1)[kind]
        return [after[id] for each, id in self.history[action].made if each == kind]


@contextmanager
def reads_of(state):
    """Each look at a table, as its kind and a function that takes the same look at other rows."""
    reads = []

    class Watched(Table):
        @property
        def rows(self):
            reads.append((self.kind, dict))
            return vars(self)["rows"]

        def get(self, id):
            reads.append((self.kind, lambda rows: rows.get(id)))
            return vars(self)["rows"].get(id)

        def __contains__(self, id):
            return self.get(id) is not None

        def __getitem__(self, id):
            return self.get(id) or super().__getitem__(id)

        def where(self, field, value):
            def look(rows):
                return [rows[id] for id in sorted(rows) if getattr(rows[id], field) == value]

            reads.append((self.kind, look))
            return look(vars(self)["rows"])

    for table in state.tables.values():
        table.__class__ = Watched
    try:
        yield reads
    finally:
        for table in state.tables.values():
            table.__class__ = Table


def _renumbered(was, now, kind, id):
    """Whether the action that made a missing record has made the same thing under another id."""
    maker = next((past.id for past in was.history.values() if (kind, id) in past.made), None)
    if maker is None:
        return False
    old, new = was.made_by(maker, kind), now.made_by(maker, kind)
    place, belonging = [record.id for record in old].index(id), BELONGING.get(kind, lambda record: None)
    fresh = len(new) == len(old) and new[place].id not in {record.id for record in old}
    return fresh and belonging(new[place]) == belonging(old[place])


def _faults_of(was, now, state, past):
    action, then, today = action_of(past.order), was.before(past.id), now.before(past.id)
    if (struck := state[Struck].get(past.id)) and re.search(r"There is no [a-z ]+ \d+", struck.reason):
        yield f"its reason is not in the game's terms: {struck.reason}"
    for named in (named for named in action.named if named.kind in today and named.id not in today[named.kind]):
        if _renumbered(was, now, named.kind, named.id):
            yield f"{named.kind} {named.id} was only renumbered"
    with state.just_before(past.id), reads_of(state) as reads, suppress(Refused):
        action.admit(state, past.order.actor)
        action.sealed_for(state, past.order.actor)
        if struck and struck.reason.startswith("It would now cost"):  # its result decides that, and not its checks
            reads += ((named.kind, lambda rows, id=named.id: rows.get(id)) for named in action.named)
            reads += ((kind, dict) for kind in PRICED_BY)
    if all(look(then[kind]) == look(today[kind]) for kind, look in reads):
        yield "nothing that it depends on has changed"


def causeless_falls(was, state, undone=None):
    """`was` is the timeline before a ruling, and `undone` is the action that the ruling itself undid."""
    now = Timeline(state)
    for past in now.history.values():
        if past.fell and past.id != undone and past.id in was.history and not was.history[past.id].fell:
            yield from ((past.order, fault) for fault in _faults_of(was, now, state, past))
