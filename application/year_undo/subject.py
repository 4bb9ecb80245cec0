"""What a preview says that taking back a year would lose."""

from application.subjects import Subject
from domain.core.actors import Actor
from domain.core.facts import Telling
from domain.core.state import State
from domain.year_undo.taking_back import TakeBackYear


def rulings_lost(state: State, action: TakeBackYear, actor: Actor) -> list[Telling]:
    turn = state.history[0]
    if not (turn.added or turn.overruled):
        return []
    return [("Modifiers and overrulings on this turn's rolls go with it. Those rolls can be disputed again.",)]


SUBJECT = Subject(caveats={TakeBackYear.NAME: rulings_lost})
