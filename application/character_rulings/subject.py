"""What a preview says that sparing a character, or overruling a roll, would not put right."""

from application.subjects import Subject
from domain.campaign.order import aftermath
from domain.character_rulings.left_over import Losses
from domain.character_rulings.life_and_death import SpareCharacter
from domain.character_rulings.overruling import killed_by, what_stays
from domain.core.actions import Action
from domain.core.actors import Actor
from domain.core.facts import Telling
from domain.core.playing import EXTREMES, trying
from domain.core.state import State
from domain.disputes.filing import Dispute
from domain.disputes.remedies import OverruleRoll


def _not_restored(state: State, action: Action, actor: Actor, spared: list[int]) -> list[Telling]:
    losses = [Losses.of(state, id) for id in spared]
    with trying(state, action, actor, EXTREMES[0], aftermath) as ruling:
        return [line for each in losses for line in each.left_after(ruling)]


def left_by_sparing(state: State, action: SpareCharacter, actor: Actor) -> list[Telling]:
    return _not_restored(state, action, actor, [action.character])


def left_by_overruling(state: State, action: OverruleRoll, actor: Actor) -> list[Telling]:
    if not action.from_now:
        return []
    roll = state[Dispute][action.dispute].roll
    spared = [person.id for person in killed_by(state, roll)]
    return [*_not_restored(state, action, actor, spared), *what_stays(state, roll)]


SUBJECT = Subject(caveats={SpareCharacter.NAME: left_by_sparing, OverruleRoll.NAME: left_by_overruling})
