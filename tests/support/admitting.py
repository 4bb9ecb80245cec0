"""Asking the rules about an action without taking it."""

from domain.core.refusals import Refused
from domain.dynasty.people import Character
from projections.reading.state_view import StateView


def is_admitted(state, action, actor):
    try:
        action.admit(state, actor)
    except Refused:
        return False
    return True


class _StateReader:
    """The part of a `Reader` that a view uses. It hides nothing."""

    def __init__(self, state):
        self._state, self.get, self.rules = state, state.get, state.rules

    def all(self, kind, only_the_living=None):
        return list(self._state[kind]) if only_the_living is None else self._state[kind].where("alive", True)

    def having(self, kind, column, values):
        return [record for value in values for record in self._state[kind].where(column, value)]

    def look_up(self, index, group, values, load):
        return load(values)

    def share(self, key, work):
        return work(self)


class ViewOf(StateView):
    """A page's view of a state, without the cost of writing read models."""

    def __init__(self, state):
        super().__init__(_StateReader(state))
        self._people, self.count_towards = state[Character], state.count_towards

    def one_of_the_dead(self):
        return next(iter(self._people.where("alive", False)), None)
