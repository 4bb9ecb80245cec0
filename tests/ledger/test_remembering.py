"""An answer that is remembered is worked out again after any change to the records that it depends on."""

from domain.campaign.game import Rulebook
from domain.core.actors import Actor
from domain.core.history import PastAction
from domain.core.limits import yearly
from domain.core.orders import Order
from domain.core.remembering import remembered
from domain.core.state import ONLY, Calendar, State
from domain.dynasty.people import Character
from games import rules_of


def test_an_answer_lasts_until_a_write_and_follows_a_roll_back():
    asked = []

    @remembered(Character)
    def names(state):
        asked.append(state)
        return [person.name for person in state[Character]]

    state = State()
    state[Character].put(Character(2, "Bayar", "M", 1000))
    state.settle()
    assert names(state) == names(state) == ["Bayar"] and len(asked) == 1
    state[Character].put(Character(1, "Altan", "F", 1000))
    assert names(state) == ["Altan", "Bayar"]
    state.roll_back()
    assert names(state) == ["Bayar"]
    assert names(State()) == []


def test_a_yearly_limit_counts_again_when_an_action_is_replaced_or_the_year_ends():
    state, count = State(), yearly(1, "rolls", "roll").count
    state[Rulebook].put(Rulebook(ONLY, rules_of("steppe")))
    state[Calendar].put(Calendar(ONLY, "The Steppe", 1200, 1200))

    def taken(id, member, name="roll"):
        return PastAction(id, Order(name, {}, Actor("player", member)))

    state.history = [taken(1, 7), taken(2, 8), taken(3, 7, "rename")]
    assert (count(state, 7), count(state, 8)) == (1, 1)
    state.history.append(taken(4, 7))
    assert count(state, 7) == 2
    state.history[-1] = taken(4, 8)
    assert (count(state, 7), count(state, 8)) == (1, 2)
    state.history = [taken(5, 7)]
    assert (count(state, 7), count(state, 8)) == (1, 0)
