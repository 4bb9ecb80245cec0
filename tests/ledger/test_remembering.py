"""An answer that is remembered is worked out again after any change to the records that it depends on."""

from domain.core.remembering import remembered
from domain.core.state import State
from domain.dynasty.people import Character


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
